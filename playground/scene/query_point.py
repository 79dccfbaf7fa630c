"""A point to classify that the user can drag, and the bars that show what the classes get there."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.data.problem import Problem
from playground.errors import InputError
from playground.scene.fields import Grid
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Lines, Steps
from playground.scene.panels import Axis, Gesture, Handle, Panel
from playground.scene.shapes import corners, rectangles
from playground.settings import Settings, placed


@dataclass(frozen=True)
class QueryOptions(Settings):
    query: Any = placed("Query point", "The point to classify. You can also drag it, or click the plot.")


def query_point(fit: FitResult) -> Floats:
    """As a table of one row. Until it is placed, it lies between the first two classes."""
    problem, placed_at = fit.problem, fit.options.query
    if placed_at is None:
        return 0.7 * problem.X[problem.y == 1].mean(axis=0)[None] + 0.3 * problem.X[problem.y == 0].mean(
            axis=0
        )
    if np.shape(placed_at) != (2,):
        raise InputError("The query point must be two numbers. Click the plot to place it again.")
    return np.clip([placed_at], problem.bounds[::2], problem.bounds[1::2])


def queries(fit: FitResult) -> dict[str, Floats]:
    return {"query": query_point(fit)[0]}


def drag_grid(problem: Problem) -> Grid:
    """The places for which answers are sent ahead, so that the bars follow a drag."""
    return Grid(problem.bounds, 42, 30)


def query_controls(fit: FitResult) -> dict[str, Any]:
    """The options of a panel on which the query can be dragged or placed by a click."""
    grid, (x, y) = drag_grid(fit.problem), query_point(fit)[0]
    return {"handles": [Handle("query", "Query point", x, y, **grid.edges)], "click": "query"}


def bars_panel(
    problem: Problem, title: str, y: Axis, heights: Floats, dragged: Floats, notes: list[str]
) -> Panel:
    """`heights` and `notes` are per step; `dragged` has the final heights at each node of `drag_grid`."""
    places = np.arange(len(problem.classes))
    (x, tops), (_, moving) = (
        corners(places - 0.35, places + 0.35, 0.0, h) for h in (heights, dragged.round(2))
    )
    bars = Lines(
        x[0], Dragged("query", moving, Steps(tops)), color=problem.palette[places], fill=0.85, width=2
    )
    return Panel(
        title,
        Axis(
            "",
            -0.6,
            len(places) - 0.4,
            ticks=dict(zip(places.astype(float).tolist(), problem.classes, strict=True)),
        ),
        y,
        [rectangles([-1], len(places), 0, 0, width=1), bars],
        note=Dragged("query", ["by the final model"], Steps(notes)),
    )


def move_query(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    return {"query": (gesture.x, gesture.y)}
