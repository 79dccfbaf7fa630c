"""Points that move along a curve as their scores change: the sigmoid, or a loss of the margin."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.descent.losses import log_loss
from playground.arrays import Floats, Ints
from playground.data.problem import Problem
from playground.data.splits import stratified_sample
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.layers import Layer, Lines, Points, Tween
from playground.scene.panels import Axis, Key, Panel
from playground.scene.shapes import rectangles

MAX_POINTS = 200  # each costs two numbers at every step


class LossCurve(NamedTuple):
    label: str
    of_margin: Callable[[Floats], Floats]


LOG = LossCurve("log loss", lambda m: log_loss(m, np.array(1)))


def sampled_rows(problem: Problem) -> Ints:
    """The training points that are drawn on a curve: all, or a sample of each class."""
    rows = np.arange(len(problem.X))
    return rows if len(rows) <= MAX_POINTS else rows[stratified_sample(problem.y, MAX_POINTS)]


def moving_points(problem: Problem, x: Floats, y: Floats, x_axis: Axis, y_axis: Axis, **style: Any) -> Points:
    """`x` and `y` are (steps, sampled points)."""
    rows = sampled_rows(problem)
    colors = problem.palette[problem.y[rows]]
    return Points(Tween(_coarse(x, x_axis)), Tween(_coarse(y, y_axis)), color=colors, rows=rows, **style)


def _coarse(values: Floats, axis: Axis) -> Floats:
    """Rounded to a power of 2 near a pixel, so that they compress to a third of the size."""
    grain = 2.0 ** np.floor(np.log2((axis.high - axis.low) / 400))
    return np.round(values / grain) * grain


def loss_panel(
    problem: Problem,
    margins: Floats,
    curves: Sequence[LossCurve],
    x: Axis,
    top: float,
    *,
    layers: Sequence[Layer] = (),
    keys: Sequence[Key] = (),
    **options: Any,
) -> Panel:
    """The points sit on the first curve; one beyond the panel is drawn at its edge."""
    along = np.union1d(np.linspace(x.low, x.high, 161), [0, 1e-9, 1])
    drawn: list[Layer] = [rectangles([x.low], 0, -top, 2 * top, color=ACCENT, fill=0.06)]
    legend = []
    for curve, color, dash in zip(curves, (INK, MUTED, MUTED), ("solid", "dash", "dot"), strict=False):
        drawn.append(Lines(along, curve.of_margin(along), color=color, dash=dash, label=curve.label))  # type: ignore[arg-type]
        legend.append(Key(curve.label, color, "line" if dash == "solid" else dash))  # type: ignore[arg-type]
    margins = margins.clip(x.low, x.high)
    heights = np.minimum(curves[0].of_margin(margins), top)
    y = Axis("Loss", -0.05 * top, 1.04 * top)
    return Panel(
        "Loss of each point",
        x,
        y,
        [*drawn, *layers, moving_points(problem, margins, heights, x, y, size=9)],
        legend=[*legend, Key("misclassified", ACCENT, "area"), *keys],
        **options,
    )
