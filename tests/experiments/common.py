import dataclasses
import re
from functools import cache

import numpy as np
import plotly.graph_objects as go
import pytest

from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.scene.encoding import encode
from playground.scene.layers import Dragged, Steps, Trace, Tween
from playground.scene.panels import Panel
from playground.settings import Choice, Flag, MultiChoice, Number
from tests.experiments.expectations import expected

SLUGS = catalog.topic_slugs()


def cases(listing):
    """One test per item of `listing(topic)` for every topic; the test gets the slug and then the item."""
    params = []
    for slug in SLUGS:
        try:
            items = list(listing(catalog.load(slug)))
        except Exception:  # a topic that cannot be imported fails its own test, and not everyone's
            items = [None]
        params += [
            pytest.param(slug, item, id=f"{slug}-{'-'.join(np.atleast_1d(item).astype(str))}")
            for item in items
        ]
    return params


METHODS = cases(lambda topic: topic.methods)
LISTED_METHODS = [case for case in METHODS if expected(*case.values).listed]
VIEWS = cases(lambda topic: [(name, view) for name, method in topic.methods.items() for view in method.views])
LESSONS = cases(lambda topic: topic.lessons)


def opening_scene(slug, method, view=""):
    """A method on its default data and settings. Many tests read it, so it is built once."""
    return _opening_scene(slug, method, view or next(iter(catalog.load(slug).methods[method].views)))


@cache
def _opening_scene(slug, method, view):
    return build_scene(catalog.load(slug), Experiment(Setup(method=method), view))


def extremes(setting):
    if isinstance(setting, Number):
        return {min(setting.stops), max(setting.stops), setting.slider_values[0], setting.slider_values[-1]}
    if isinstance(setting, MultiChoice):
        return [(), tuple(setting.options)]
    return list(setting.options) if isinstance(setting, Choice) else [False, True] * isinstance(setting, Flag)


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif dataclasses.is_dataclass(value):
        yield from texts_in(list(vars(value).values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts_in(item)


def assert_sound(scene):
    """What the player assumes of every scene."""
    steps = len(scene.captions)
    assert 1 <= steps <= 600
    assert scene.layout == "grid" or 1 <= len(scene.panels) <= 3
    assert scene.ticks is None or len(scene.ticks) == steps
    for text in texts_in(dataclasses.replace(scene, listings=())):  # source code may say np. and inf
        assert not re.search(r"\b(nan|NaN|inf)\b|np\.", text), text
    for panel in scene.panels:
        own_steps = steps if panel.clock is None else panel.clock[-1] + 1
        layers = panel.layers if isinstance(panel, Panel) else []
        for axis in filter(None, [panel.x, panel.y, panel.z]) if isinstance(panel, Panel) else ():
            assert np.isfinite([axis.low, axis.high]).all() and axis.low != axis.high, (panel.title, axis)
        for owner in [panel, *layers]:
            for name, value in vars(owner).items():
                value = value.otherwise if isinstance(value, Dragged) else value
                if isinstance(value, Steps | Tween) and getattr(owner, "until", None) is None:
                    table = value.values if getattr(value, "at", None) is None else value.at
                    assert len(table) == (own_steps - 1) * getattr(value, "frames", 1) + 1, (
                        panel.title,
                        name,
                    )
            if isinstance(owner, Trace):
                for spec in owner.spec.values if isinstance(owner.spec, Steps) else [owner.spec]:
                    go.Figure([_with_named_colors(spec)])
    return encode(scene)


def _with_named_colors(spec):
    return {
        key: _with_named_colors(value)
        if isinstance(value, dict)
        else "red"
        if key.endswith("color")
        else value
        for key, value in spec.items()
    }
