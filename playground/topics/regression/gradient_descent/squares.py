"""The line that the visitor drags, and each point's squared error drawn as a square."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.colors import ACCENT, INK
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Layer, Lines, Steps, Tween
from playground.scene.panels import Gesture, Handle, Panel
from playground.scene.shapes import corners
from playground.scene.snapping import snapped
from playground.scene.units import Positions

LINE = "line"  # the name of the two handles
ASPECT = 1.25  # the plot's width over its height
HANDLE_PLACES = np.array([0.12, 0.88])  # as shares of the plot's width


def y_unit(problem: Problem) -> float:
    """The distance along y that is drawn as long as 1 along x."""
    left, right, bottom, top = problem.bounds
    return ASPECT * (top - bottom) / (right - left)


def with_fixed_shape(panel: Panel, problem: Problem) -> Panel:
    """The panel with y in multiples of `y_unit`, at equal scale, so that squares are square on any screen."""
    unit = y_unit(problem)

    def scaled(y: Any) -> Any:
        if isinstance(y, Dragged):
            return replace(y, table=scaled(y.table), otherwise=scaled(y.otherwise))
        return replace(y, values=scaled(y.values)) if isinstance(y, Steps | Tween) else np.divide(y, unit)

    marks: list[Any] = [*panel.layers, *panel.handles]
    marks = [replace(mark, y=scaled(mark.y)) for mark in marks]
    return replace(
        panel,
        y=replace(panel.y, low=panel.y.low / unit, high=panel.y.high / unit, scale=unit),
        layers=marks[: len(panel.layers)],
        handles=marks[len(panel.layers) :],
        movable=[(x, y / unit) for x, y in panel.movable],
        equal=True,
    )


def start_while_dragged(per_step: Floats) -> Dragged:
    """Whichever step is on show, a visitor who holds the line sees that line."""
    return Dragged(LINE, per_step[:1], Tween(per_step))


def error_squares(problem: Problem, x: Floats, y: Floats, predicted: Floats) -> Layer:
    """One side of each square joins a point to the line. `predicted` is (steps, points)."""
    left, right, bottom, top = problem.bounds
    # A diverging line leaves the plot by more than a canvas can draw.
    predicted = snapped(predicted.clip(bottom - 8 * (top - bottom), top + 8 * (top - bottom)), top - bottom)
    away = 1 if (x - x.mean()) @ (y - y.mean()) >= 0 else -1  # the side on which a good line is not covered
    far = snapped(x + away * (predicted - y) / y_unit(problem), right - left)
    xs, ys = map(start_while_dragged, corners(x, far, y, predicted))
    # Many large squares get a paler fill, or together they would hide the line.
    overlap = (np.minimum(np.abs(predicted - y) / (top - bottom), 1) ** 2).sum(axis=1)
    fill = start_while_dragged(0.14 / (overlap / 2).clip(1, 4))
    return Lines(xs, ys, color=ACCENT, width=0.8, fill=fill, opacity=0.5)


def _handle_positions(problem: Problem, theta: Floats) -> tuple[Floats, Floats]:
    """The handle of a line that is off the plot waits at the edge."""
    left, right, bottom, top = problem.bounds
    x = left + HANDLE_PLACES * (right - left)
    return x, (theta[0] + theta[1] * x).clip(bottom, top)


def line_handles(problem: Problem, start: Floats) -> list[Handle]:
    x, y = _handle_positions(problem, start)
    return [
        Handle(LINE, f"{side} end of your line", float(x[i]), float(y[i]), i, INK, moves="y", rewinds=True)
        for i, side in enumerate(("Left", "Right"))
    ]


def move_line(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    """Descent starts from the line through the two handles."""
    x, y = _handle_positions(fit.problem, fit.run.steps[0].theta)
    y[gesture.item] = gesture.y * y_unit(fit.problem)
    slope, digits = (y[1] - y[0]) / (x[1] - x[0]), Positions(fit.problem).digits + 2
    return {"start": tuple(float(f"{value:.{digits}g}") for value in (y[0] - slope * x[0], slope))}
