"""The cost of a descent, step by step. Most of its fall is in the opening steps, so those get most room."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.scene.curves import axis_around, curve_panel
from playground.scene.panels import Axis, Curve, Panel
from playground.settings import log_steps

STEP_ZERO = 0.5  # its place on a logarithmic axis
DENSE_TICKS = 200  # up to this many steps, there is room for ticks between the powers of 10


def cost_panel(steps: Sequence[int], costs: Any, last: int, y: Axis, **options: Any) -> Panel:
    """The axis runs to step `last`."""
    last = max(last, 1)
    # Ticks go on past the end, since a comparison stretches this axis over the other run too.
    marks = log_steps(1, DENSE_TICKS) * (last <= DENSE_TICKS) + log_steps(1, 10_000, (1,))
    ticks = {STEP_ZERO: "0", **{float(mark): f"{mark:,.0f}" for mark in marks}}
    x = axis_around("Step (log scale)", [STEP_ZERO, last], log=True, ticks=ticks)
    curve = Curve("cost", np.maximum(steps, STEP_ZERO), costs)
    return curve_panel("Cost J", "", [curve], x=x, y=y, **options)
