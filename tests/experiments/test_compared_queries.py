"""Both runs of a comparison answer for one query."""

from dataclasses import replace

import numpy as np
import pytest

from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.settings import Placed, declared
from tests.experiments.common import METHODS, cases

WITH_QUERIES = cases(lambda topic: [name for name, method in topic.methods.items() if method.queries])


@pytest.mark.parametrize(("slug", "name"), METHODS)
def test_a_method_with_a_query_point_declares_it(slug, name):
    method = catalog.load(slug).methods[name]
    labels = [s.label for s in declared(type(method.options)).values() if isinstance(s, Placed)]
    assert bool(method.queries) == any("query" in label.lower() or "Point" in label for label in labels)


def asked(method, fit):
    """In the data's own units."""
    offset, scale = fit.problem.scaler.offset, fit.problem.scaler.scale
    places = [np.atleast_1d(place) for place in method.queries(fit).values() if place is not None]
    return np.array([offset[: len(place)] + scale[: len(place)] * place for place in places])


@pytest.mark.parametrize("dragged", [False, True])
@pytest.mark.parametrize(("slug", "name"), WITH_QUERIES)
def test_run_a_is_asked_about_the_query_of_run_b(slug, name, dragged):
    topic = catalog.load(slug)
    method, source = topic.methods[name], topic.default_source(name)
    options = method.queries(build_scene(topic, Experiment(Setup(method=name))).current)
    at_a, at_b = ({key: np.full(np.shape(p), x).tolist() for key, p in options.items()} for x in (0.0, 1.0))
    a = Setup(replace(source, standardize=not source.standardize), name, at_a)
    b = Setup(source, name, at_b if dragged else {})
    view = next((view for view in ("query", "trick") if view in method.views), "")
    built, alone = (build_scene(topic, Experiment(b, view, pinned)) for pinned in (a, None))
    for fit in built.fits:
        assert asked(method, fit) == pytest.approx(asked(method, alone.current))
        assert asked(method, fit).size or not dragged  # an optional query is hidden until it is placed
    for handle in built.scene.panels[1].handles:
        if handle.name == "query" and handle.moves == "xy":
            ring = built.scene.panels[0].layers[-1]
            assert [*ring.x, *ring.y] == pytest.approx(method.queries(built.fits[0])["query"])
    assert not any("oint" in panel.title for panel in built.scene.panels[:2])
