"""What the pictures of k-means and k-medoids share: moving centres, their trails and their cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.data.distances import distances
from playground.scene.colors import ACCENT, INK
from playground.scene.fields import Grid, class_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Gesture
from playground.scene.plane import marker_size
from playground.topics.clustering.k_means.voronoi import voronoi_cells
from playground.topics.clustering.starts import starting_centres

OUTLIER_FENCE = 3.0  # Tukey's "far out": this many interquartile ranges above the third quartile


def centre_table(fit: FitResult) -> Floats:
    """(steps, k, 2), with NaN for a centre that is not yet chosen."""
    table = np.full((len(fit.run.steps), fit.run.algorithm.n_clusters, 2), np.nan)
    for row, step in zip(table, fit.run.steps, strict=True):
        row[: len(step.centers)] = step.centers
    return table


def move_start(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    start = starting_centres(centre_table(fit)).copy()
    start[gesture.item % len(start)] = gesture.x, gesture.y
    return {"init": start.tolist()}


def centre_layers(table: Floats, noun: str) -> list[Layer]:
    colors = np.arange(table.shape[1])
    x, y = table[..., 0], table[..., 1]
    return [
        Lines(x.T, y.T, color=INK, width=1.5, dash="dot", upto=Steps(np.arange(len(table)) + 1)),
        Points(
            Tween(x),
            Tween(y),
            color=colors,
            size=19,
            outline=INK,
            tips=[f"{noun.capitalize()} {j + 1}" for j in colors],
            coordinates=True,
        ),
    ]


def cell_layer(fit: FitResult, centres: Sequence[Floats], at: Any, since: int = 0) -> Layer:
    """The regions nearest to each set of `centres`; step t shows set `at[t]`."""
    bounds, metric = fit.problem.bounds, metric_of(fit)
    colors = np.arange(len(centres[0]))
    if metric == "euclidean":
        cells = [voronoi_cells(sites, bounds) for sites in centres]
        x, y = (Steps([cell[..., axis] for cell in cells], at) for axis in (0, 1))
        return Lines(x, y, color=colors, fill=0.13, width=0.8, since=since)
    grid = Grid(bounds)
    nearness = -np.array([distances(grid.points, sites, metric) for sites in centres])
    scaled = 10 * nearness / (np.ptp(nearness) or 1)
    return class_field(grid, scaled, colors, at=at, tint=(0.13, 0.13), border=0.8, since=since)


def metric_of(fit: FitResult) -> str:
    return getattr(fit.run.algorithm, "metric", "euclidean")


def outlier_rings(fit: FitResult) -> Points:
    """Rings, at the last step, round the points that are unusually far from their centre."""
    X, final = fit.problem.X, fit.run.final
    if metric_of(fit) == "euclidean":  # the page then opens without loading SciPy
        to_centre = np.linalg.norm(X - final.centers[final.labels], axis=1)
    else:
        to_centre = distances(X, final.centers, metric_of(fit))[np.arange(len(X)), final.labels]
    lower, upper = np.percentile(to_centre, [25, 75])
    far = X[to_centre > upper + OUTLIER_FENCE * (upper - lower)]
    size = marker_size(len(X)) + 10
    return Points(far[:, 0], far[:, 1], color=ACCENT, hollow=True, size=size, since=len(fit.run.steps) - 1)
