"""What becomes of points placed by hand when a page's data changes.

Settings hold such coordinates in the model's units, as links and saved experiments do. When those units
change, the coordinates are converted, so that each point stays where it is on the plot's axes.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.data.problem import Problem
from playground.data.scaling import Scaler
from playground.data.source import Source
from playground.errors import InputError
from playground.experiments.plan import Plan
from playground.experiments.topic import Method, Setup, Topic
from playground.settings import Placed


def with_source(topic: Topic, setup: Setup, source: Source | None) -> Setup:
    """`setup` on other data; None stands for the page's default.

    Placed points stay where they are if the axes are the same, as when Standardise is switched or a point is
    drawn. On any other data they mean nothing, and are dropped.
    """
    changed = replace(setup, source=source)
    if not topic.methods:
        return changed
    old, new = Plan.of(topic, setup), Plan.of(topic, changed)
    if old.source == new.source:
        return changed
    # A setup keeps the settings of all the page's methods. Where two share a name, the current one decides.
    carried: dict[str, Any] = {}
    for name in sorted(topic.methods, key=lambda name: name == old.method_name):
        carried |= _placed_on(replace(old, method_name=name, method=topic.methods[name]), new.source)
    settings = {name: value for name, value in setup.settings.items() if name not in carried}
    return replace(changed, settings=settings | {name: v for name, v in carried.items() if v is not None})


def _placed_on(plan: Plan, source: Source) -> dict[str, Any]:
    """One method's placed settings on the new data, with None for those that are dropped."""
    placed = {name: plan.settings[name] for name in plan.placed() if name in plan.settings}
    switched = replace(plan.source, standardize=source.standardize) == source
    drawn_on = source.canvas is not None and source.x == plan.source.x
    if plan.method.own_problem or (drawn_on and not (source.standardize or plan.source.standardize)):
        return placed
    # Principal components are other axes once the columns are scaled.
    if not (switched or drawn_on) or (source.components and not plan.method.requirements.wide):
        return dict.fromkeys(placed)
    # Such as the kernel trick's u and v, which start on coordinates that are round in the model's units.
    starts = getattr(plan.options, "starting_places", None) if switched else None
    if not placed and not starts:
        return {}
    try:
        old, new = plan.problem(), replace(plan, source=source).problem()
    except InputError:
        return dict.fromkeys(placed)
    placed = (starts(old) if starts else {}) | placed
    return {name: _converted(plan.method, name, value, old, new) for name, value in placed.items()}


def _converted(method: Method, name: str, value: Any, old: Problem, new: Problem) -> Any:
    # The old model units are to the new ones what standardised units are to the data's own.
    before, after = old.scaler, new.scaler
    units = Scaler(after.apply(before.offset)[:2], (before.scale / after.scale)[:2])
    try:
        converted = method.conversions.get(name, _points)(np.array(value, dtype=float), units, new)
        return Placed(name, "").checked(name, converted)
    except (ValueError, IndexError):  # a link may hold numbers of any shape
        return None


def _points(points: Floats, units: Scaler, new: Problem) -> Floats:
    """The plot's area changes with the units, and a point outside it could not be dragged back."""
    return units.undo(points).clip(new.bounds[::2], new.bounds[1::2])
