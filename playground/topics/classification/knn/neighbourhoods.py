"""The shapes that a distance gives: the ball around a query, and the cell around each point."""

from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.data.distances import distances
from playground.data.problem import Problem
from playground.scene.colors import INK, MUTED
from playground.scene.layers import Dragged, Lines, Steps, Tween
from playground.scene.shapes import segments
from playground.scene.snapping import snapped

QUERY = "query"  # the handle's name
BALL_SIZES = 96
BALL_STYLE: dict[str, Any] = {"color": INK, "fill": 0.07, "width": 1.5}


def ball_layer(model: Any, query: Floats, radii: Floats, dragged: Floats) -> Lines:
    """All places within a radius of the query: `radii` has one per step, and `dragged` one per cell."""
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    outline = np.column_stack([np.cos(angles), np.sin(angles)])
    outline /= distances(outline, np.zeros((1, 2)), model.metric, model.p)
    # A ball for every cell would be large to send, so a cell only picks one from a range of sizes.
    roots = np.sqrt(dragged)
    ladder = np.linspace(roots.min(), roots.max(), BALL_SIZES)
    picked = np.searchsorted((ladder[1:] + ladder[:-1]) / 2, roots)
    x, y = (
        Dragged(
            QUERY,
            snapped(at + np.outer(ladder**2, offsets)),
            Tween(at + np.outer(radii, offsets)),
            picked,
        )
        for at, offsets in zip(query, outline.T, strict=True)
    )
    return Lines(x, y, follows=QUERY, **BALL_STYLE)


def wedge_layer(problem: Problem, query: Floats, radii: Floats, places: Floats, dragged: Floats) -> Lines:
    """Cosine distance sees only directions, so its ball is a wedge from the origin."""
    reach = 3 * np.abs(problem.bounds).max()

    def wedges(centres: Floats, sizes: Floats) -> tuple[Floats, Floats]:
        spread = np.arccos(1 - sizes)[:, None] * np.linspace(-1, 1, 5)
        angles = np.pad(np.arctan2(centres[:, 1:], centres[:, :1]) + spread, ((0, 0), (1, 0)))
        lengths = reach * (np.arange(6) > 0)
        return lengths * np.cos(angles), lengths * np.sin(angles)

    x, y = (
        Dragged(QUERY, table, Steps(resting))
        for table, resting in zip(wedges(places, dragged), wedges(query[None], radii), strict=True)
    )
    return Lines(x, y, **BALL_STYLE)


def while_dragged(value: float, otherwise: Any) -> Dragged:
    """The same value in every cell: the player reads the last row of a table that is too short."""
    return Dragged(QUERY, np.array([value]), otherwise)


def voronoi_walls(problem: Problem) -> Lines:
    """The walls between the places nearest to each training point, by Euclidean distance."""
    from scipy.spatial import Voronoi

    left, right, bottom, top = problem.bounds
    centre, size = np.array([left + right, bottom + top]) / 2, right - left
    # Four far sites close every real cell, and keep points on one line from being a special case.
    far = 1000.0 * np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])
    diagram = Voronoi(np.vstack([far, (problem.X - centre) / size]))
    real = (diagram.ridge_points >= len(far)).all(axis=1)
    ends = centre + size * diagram.vertices[np.array(diagram.ridge_vertices)[real]]
    border = np.not_equal(*problem.y[diagram.ridge_points[real] - len(far)].T)
    return segments(
        ends[:, 0], ends[:, 1], color=np.where(border, INK, MUTED), width=np.where(border, 1.4, 0.6)
    )
