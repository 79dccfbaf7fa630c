"""Curves over the steps of a run, and the axes that suit them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.scene.layers import Layer, Lines, Points, Steps
from playground.scene.panels import Axis, Curve, Key, Panel


def axis_around(
    title: str, values: Any, *, log: bool = False, zero: bool = False, steady: bool = False, **options: Any
) -> Axis:
    """An axis that shows the finite `values` (and 0, if asked) with a small margin.

    A `steady` one reaches out to round numbers, so that a small change of a setting leaves it where it is.
    """
    values = np.asarray(values, dtype=float).ravel()
    values = values[np.isfinite(values)]
    log = log and bool((values > 0).any())
    values = np.log10(values[values > 0]) if log else np.append(values, [0] * (zero or not len(values)))
    low, high = float(values.min()), float(values.max())
    reach = max(abs(low), abs(high))
    spread = high - low > 1e-9 * reach
    if steady and spread:
        low, high = _rounded_outwards(low, high)
    margin = (0.03 if steady else 0.05) * (high - low) if spread else 0.1 * reach or 1.0
    low, high = low - margin, high + margin
    return Axis(title, *((10**low, 10**high) if log else (low, high)), log=log, **options)


def _rounded_outwards(low: float, high: float) -> tuple[float, float]:
    quarter = (high - low) / 4
    decade = 10.0 ** math.floor(math.log10(quarter))
    unit = decade * max((factor for factor in (2, 5) if factor * decade <= quarter), default=1)
    return unit * math.floor(low / unit + 1e-9), unit * math.ceil(high / unit - 1e-9)


def curve_panel(
    title: str,
    x_title: str,
    curves: Sequence[Curve],
    *,
    log: bool = False,
    zero: bool = False,
    x: Axis | None = None,
    y: Axis | None = None,
    layers: Sequence[Layer] = (),
    **options: Any,
) -> Panel:
    """Curves with one value per step (NaN for none), drawn up to the current step. A click goes to a step."""
    positions = np.asarray(curves[0].x, dtype=float)
    drawn: list[Layer] = [*layers]
    for curve in curves:
        xs, ys = np.asarray(curve.x, dtype=float), np.asarray(curve.y, dtype=float)
        drawn += [
            Lines(
                xs,
                ys,
                color=curve.color,
                width=1.5,
                dash=curve.dash,
                opacity=0.3,
                label=curve.label,
                discrete=True,
            ),
            Lines(xs, ys, color=curve.color, width=2.5, dash=curve.dash, upto=Steps(np.arange(len(xs)) + 1)),
            Points(Steps(xs), Steps(ys), color=curve.color, symbol=0, size=9),
        ]
    keys = [Key(c.label, c.color, "line" if c.dash == "solid" else c.dash) for c in curves]
    return Panel(
        title,
        x or axis_around(x_title, positions, steady=True, whole=bool((positions % 1 == 0).all())),
        y or axis_around("", np.concatenate([curve.y for curve in curves]), log=log, zero=zero, steady=True),
        drawn,
        **{"legend": keys if len(keys) > 1 else (), "seek": positions, "curves": curves, **options},
    )
