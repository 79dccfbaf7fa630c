"""k-means and k-medoids, step by step."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from playground.algorithms.clustering.centres import nearest_centre
from playground.algorithms.clustering.k_means import KMeansStep
from playground.data.distances import METRICS, squared_distances
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import curve_panel
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Steps
from playground.scene.panels import Caption, Curve, Key, Scene
from playground.scene.plane import data_panel, marker_size, training_dots
from playground.scene.prediction import with_query
from playground.scene.units import Positions, in_model_units
from playground.scene.worked import worked
from playground.topics.clustering.cluster_bars import cluster_bars
from playground.topics.clustering.k_means.centres import (
    cell_layer,
    centre_layers,
    centre_table,
    nearest_prediction,
    outlier_rings,
    point_facts,
    spokes,
)
from playground.topics.clustering.starts import start_handles
from playground.wording import count, num


def k_means_scene(fit: FitResult) -> Scene:
    X, steps = fit.problem.X, fit.run.steps
    # Cells show the assignment, so they stay put while an update moves the centroids.
    # A long run may have kept an update without the assignment before it.
    redrawn = np.array([step.phase == "assign" for step in steps]) | (np.diff(fit.run.indices, prepend=0) > 1)
    cells = cell_layer(
        fit,
        [step.centers for step in compress(steps, redrawn)],
        np.maximum(np.cumsum(redrawn) - 1, 0),
        since=int(redrawn.argmax()),
    )
    size = marker_size(len(X))
    weighing = [step for step in steps if len(step.centers) < fit.run.algorithm.n_clusters]
    points = [
        training_dots(
            fit.problem, color=Steps(np.array([step.labels for step in steps])), since=len(weighing)
        )
    ]
    if weighing:
        D2 = np.array([nearest_centre(X, step.centers)[1] for step in weighing])
        sizes = size * (0.25 + 1.9 * np.sqrt(D2 / D2.max(axis=1, keepdims=True)))
        points.append(
            training_dots(fit.problem, color=MUTED, size=Steps(sizes), opacity=0.75, until=len(weighing))
        )
    inertia = [
        step.inertia if len(step.centers) == fit.run.algorithm.n_clusters else np.nan for step in steps
    ]
    positions = Positions(fit.problem)
    captions = [_k_means_caption(fit, positions, step, steps[max(i - 1, 0)]) for i, step in enumerate(steps)]
    return _scene(fit, [cells, *points], "Inertia J", inertia, captions)


def _k_means_caption(fit: FitResult, positions: Positions, step: KMeansStep, before: KMeansStep) -> Caption:
    X, algorithm = fit.problem.X, fit.run.algorithm
    inertia = in_model_units(fit.problem, num(step.inertia))
    change = f"The inertia goes from {num(before.inertia)} to {inertia}"
    if step.phase == "seed":
        return _seed_caption(fit, positions, step, before)
    if step.phase == "assign":
        i = int(np.argmax(step.labels != before.labels))
        squares = ", ".join(num(d, 3) for d in squared_distances(X[i : i + 1], step.centers)[0])
        moved = (
            f"Each point joins its nearest centroid. The inertia is {inertia}"
            if step.iteration == 1 or not step.changed
            else f"Each point joins its nearest centroid, and {step.changed:,} of {len(X):,} change cluster. "
            f"{change}"
        )
        return Caption(
            f"Iteration {step.iteration}, assignment step. {moved}.",
            in_model_units(fit.problem, "c_{i} ← argmin_{j} ‖x_{i} − μ_{j}‖²"),
            f"point {positions.point(X[i])}: argmin({squares}) = {step.labels[i] + 1}",
        )
    moves = np.linalg.norm(step.centers - before.centers, axis=1)
    j = int(moves.argmax())
    members, mean = X[step.labels == j], positions.point(step.centers[j])
    if j not in step.reseeded:
        total, centre = (
            len(members) * positions.in_data_units(members.mean(axis=0)),
            positions.in_data_units(step.centers[j]),
        )
        mean = worked("{} / {}", total, len(members), equals=centre, digits=positions.digits)
    empty = "".join(f" Cluster {e + 1} was empty, so it takes the farthest point." for e in step.reseeded[:2])
    return Caption(
        f"Iteration {step.iteration}, update step. Each centroid moves to the mean of its points. "
        f"{change}.{empty}"
        if algorithm.n_clusters > 1
        else f"Iteration {step.iteration}, update step. The centroid moves to the mean of all points. "
        f"{change}.",
        "μ_{j} ← (Σ_{i ∈ Cⱼ} x_{i}) / |C_{j}|",
        f"μ_{{{j + 1}}} ← {mean}",
    )


def _seed_caption(fit: FitResult, positions: Positions, step: KMeansStep, before: KMeansStep) -> Caption:
    algorithm, j = fit.run.algorithm, len(step.centers)
    latest = f"μ_{{{j}}} = {positions.point(step.centers[-1])}"
    if algorithm.init != "k-means++":
        how = "random points" if algorithm.init == "random" else "the positions that you chose"
        return Caption(
            f"The run starts with {count(j, 'centroid')} at {how}. Drag a ring to change where a centroid "
            "starts.",
            "J = Σ_{i} min_{j} ‖x_{i} − μ_{j}‖²",
            in_model_units(fit.problem, f"J = {num(step.inertia)}"),
        )
    sizes = (
        " Points that are drawn larger are more likely to be chosen next." if j < algorithm.n_clusters else ""
    )
    if j == 1:
        n = len(fit.problem.X)
        return Caption(
            f"k-means++ chooses a random point as centroid 1.{sizes}",
            "P(x) = 1 / n",
            f"P = {worked('1 / {}', n, equals=1 / n)}; {latest}",
        )
    D2 = nearest_centre(step.centers[-1:], before.centers)[1][0]
    return Caption(
        f"Centroid {j} is chosen at random, with a higher probability for points far from the earlier "
        f"centroids.{sizes}",
        in_model_units(fit.problem, "P(x) = D(x)² / Σ_{i} D(x_{i})²"),
        f"P = {worked('{} / {}', D2, before.inertia, equals=D2 / before.inertia)}; {latest}",
    )


def k_medoids_scene(fit: FitResult) -> Scene:
    X, steps, k = fit.problem.X, fit.run.steps, fit.run.algorithm.n_clusters
    full = [step for step in steps if len(step.centers) == k]
    early = len(steps) - len(full)
    cells = cell_layer(
        fit, [step.centers for step in full], np.maximum(np.arange(len(steps)) - early, 0), early
    )
    rule = "E = Σ_{i} min_{j} d(x_{i}, m_{j})"
    metric, positions = METRICS[fit.run.algorithm.metric], Positions(fit.problem)
    captions = [
        Caption(
            f"Start: {len(step.centers)} of {count(k, 'medoid')} chosen from the points. The total {metric} "
            f"distance is {num(step.cost)}. Drag a ring to change where a medoid starts.",
            rule,
            in_model_units(fit.problem, f"E = {num(step.cost)}"),
        )
        if step.phase == "seed"
        else Caption(
            f"Swap {i - early}: the point at {positions.point(X[step.added])} replaces the medoid at "
            f"{positions.point(X[step.removed])}. This is the best of {k * (len(X) - k):,} possible swaps, "
            f"and lowers the cost to {num(step.cost)}.",
            f"{rule}; swap while ΔE < 0",
            in_model_units(fit.problem, f"ΔE = {_difference(step.cost, steps[i - 1].cost)}"),
        )
        for i, step in enumerate(steps)
    ]
    points = training_dots(fit.problem, color=Steps(np.array([step.labels for step in steps])))
    cost = [step.cost if len(step.centers) == k else np.nan for step in steps]
    return _scene(fit, [cells, points], "Cost E: total distance", cost, captions)


def _difference(after: float, before: float) -> str:
    return worked("{} − {}", after, before, equals=after - before)


def _named(step: Any, before: Any) -> tuple[int, int]:
    """The points in the step's caption, or −1."""
    if step.phase == "assign":
        return int(np.argmax(step.labels != before.labels)), -1
    return (step.added, step.removed) if step.phase == "swap" else (-1, -1)


def _scene(
    fit: FitResult,
    layers: Sequence[Layer],
    cost_name: str,
    costs: Sequence[float],
    captions: Sequence[Caption],
) -> Scene:
    run, table = fit.run, centre_table(fit)
    rings, noun = outlier_rings(fit), "medoid" if hasattr(run.final, "medoids") else "centroid"
    legend = [Key(noun, INK), Key("path", INK, "dot"), Key("starting position (drag it)", INK, "hollow")]
    main = data_panel(
        fit.problem,
        "Clusters",
        [*layers, rings, *centre_layers(table, noun)],
        point_facts(fit, noun),
        Steps(np.array([_named(step, run.steps[max(i - 1, 0)]) for i, step in enumerate(run.steps)])),
        handles=start_handles(table, noun),
        legend=legend + [Key("outlier", ACCENT, "hollow")] * (len(rings.x) > 0),
    )
    main = with_query(main, fit, run.steps, nearest_prediction, lambda query: [spokes(table, query)])
    curve = curve_panel(
        in_model_units(fit.problem, cost_name),
        "Step",
        [Curve(cost_name, run.indices, costs, INK)],
        zero=True,
        note=Steps([num(cost) if np.isfinite(cost) else "" for cost in costs]),
    )
    k = run.algorithm.n_clusters
    sizes = np.array([np.bincount(step.labels + 1, minlength=k + 1)[1:] for step in run.steps])
    bars = cluster_bars("Points in each cluster", sizes, ",")
    return Scene([main, curve, bars], captions, run.indices, run_steps=run.steps)
