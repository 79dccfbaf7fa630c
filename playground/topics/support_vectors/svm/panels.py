"""The side panels of an SVM run: its objectives, its accuracy, and the points by their margins."""

from dataclasses import replace

import numpy as np

from playground.arrays import Array, Floats
from playground.scene.colors import ACCENT, GOOD, MUTED, PART_COLORS
from playground.scene.curves import axis_around, curve_panel
from playground.scene.layers import Lines, Points, Steps
from playground.scene.panels import Axis, Curve, Key, Panel
from playground.topics.support_vectors.svm.frames import SVMFrames
from playground.wording import num

MAX_POINTS = 300
# Points are placed in units of a 240th of their axis, so that a byte holds each coordinate.
TOP = 240
MIN_MARGIN, MAX_MARGIN = -2, 4
ACROSS = (MAX_MARGIN - MIN_MARGIN) / TOP
MARGIN_AXIS = Axis("y f(x): boundary at 0, margin at 1", -8, TOP + 8, offset=MIN_MARGIN, scale=ACROSS)
AT_ONE = (1 - MIN_MARGIN) / ACROSS


def objectives_panel(frames: SVMFrames) -> Panel:
    dual, primal = (np.where((s > 0) & np.isfinite(s), s, np.nan) for s in (frames.dual, frames.primal))
    curves = [Curve("dual", frames.ticks, dual, GOOD)]
    if np.isfinite(primal).any():
        curves.append(Curve("primal", frames.ticks, primal, ACCENT))
    notes = [
        f"gap = {num(p - d if p - d > 1e-9 * p else 0, 3)}"
        if np.isfinite(p)
        else f"dual {num(d)}" * bool(d > 0)
        for p, d in zip(primal, frames.dual, strict=True)
    ]
    title = "Primal and dual objectives" if len(curves) > 1 else "Dual objective"
    powers = np.log10(np.append(dual, primal))
    powers = powers[np.isfinite(powers)]
    decades = [np.floor(powers.min()), np.ceil(powers.max())] if len(powers) else [0, 1]
    y = axis_around("", 10.0 ** np.array(decades), log=True)
    return curve_panel(title, "Step", curves, x=_step_axis(frames), y=y, note=Steps(notes))


def accuracy_panel(frames: SVMFrames) -> Panel:
    curves = [Curve(part, frames.ticks, 100 * a, PART_COLORS[part]) for part, a in frames.accuracy.items()]
    return curve_panel("Accuracy (%)", "Step", curves, x=_step_axis(frames))


def _step_axis(frames: SVMFrames) -> Axis:
    """It grows by half when the run outgrows it, so that a change of C seldom moves it."""
    last = frames.ticks[-1]
    end = max(last, 10) if last <= 40 else 62 * 1.5 ** max(np.ceil(np.log(last / 62) / np.log(1.5)), 0)
    return axis_around("Step", [0, end], whole=True)


def kkt_panel(frames: SVMFrames) -> Panel:
    C, reached = frames.fit.run.algorithm.C, frames.alpha.max()
    bounded = 2 * reached > C
    highest = C if bounded else reached or 1.0
    y = Axis("α", -12, TOP + 12, ticks={0.0: "0", TOP / 2: "C/2", float(TOP): "C"})
    top = TOP if bounded else 2 * TOP
    allowed = Lines([-TOP, AT_ONE, AT_ONE, 2 * TOP], [top, top, 0, 0], color=GOOD, width=7, opacity=0.3)
    return Panel(
        "KKT conditions",
        MARGIN_AXIS,
        y if bounded else replace(y, scale=highest / TOP, ticks=None),
        [allowed, _by_margin(frames, frames.alpha, highest)],
        legend=[Key("where the points lie at the optimum", GOOD, "area")],
    )


def hinge_panel(frames: SVMFrames, slack: Floats) -> Panel:
    highest = 1 - MIN_MARGIN
    return Panel(
        "Slack is the hinge loss",
        MARGIN_AXIS,
        Axis("ξ", -12, TOP + 12, scale=highest / TOP),
        [Lines([0, AT_ONE, 2 * TOP], [TOP, 0, 0], color=MUTED), _by_margin(frames, slack, highest)],
        note=Steps([f"Σξ = {num(total, 3)}" for total in slack.sum(axis=1)]),
    )


def _by_margin(frames: SVMFrames, heights: Floats, highest: float) -> Points:
    """The training points, placed across by y f(x). Those beyond an axis are drawn at its end."""
    problem = frames.fit.problem
    rows = np.arange(len(problem.X))[:: -(-len(problem.X) // MAX_POINTS)]
    margins = frames.margins[:, rows]
    return Points(
        Steps(_as_bytes((margins - MIN_MARGIN) / ACROSS)),
        Steps(_as_bytes(heights[:, rows] / highest * TOP)),
        color=problem.palette[problem.y[rows]],
        size=7,
        opacity=Steps(np.isfinite(margins)) if frames.voting else 1.0,
        rows=rows,
    )


def _as_bytes(places: Floats) -> Array:
    return (np.fmin(np.fmax(places, 0), TOP) + 0.5).astype(np.uint8)
