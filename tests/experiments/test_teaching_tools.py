"""Every page and method has each teaching tool, or is listed with the reason, here or in its expectations.

Share and the picture's export have no exceptions, and nor have lessons, compare, the animation, exported code
and the check on pages with methods; the other tests in this folder cover those.
"""

from importlib.util import find_spec

import pytest

from playground.data.drawing import blank_canvas
from playground.data.source import generated
from playground.experiments import catalog
from playground.experiments.building import sweepable
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.topics.evaluation.arena import KINDS, build_arena_scene
from playground.topics.preparation.overview import build_data_scene
from playground.topics.preparation.preprocessing.building import build_cleaning_scene
from playground.ui.toolbar import tools_of
from tests.experiments.common import LISTED_METHODS, assert_sound, opening_scene
from tests.experiments.expectations import expected

# The pages that fit no single algorithm. None exports a script, since none has a run of the Python API to
# repeat; each exports its table instead. A lecturer's title and prompt work on all three.
LACKING = {
    "data": {
        "Compare": "there is no run to pin",
        "Sweep": "there is no score to plot",
        "animation": "there are two steps at most",
        "check": "nothing is fitted",
    },
    "preprocessing": {
        "Sweep": "its only number is the test share, which no page sweeps",
        "drawing": "only on plain points: a stroke would discard a table's other columns and incomplete rows",
    },
    "arena": {
        "Lessons": "there is one step, so the answer would show before the prediction",
        "Compare": "it is a comparison",
        "Sweep": "the entrants share no setting",
        "animation": "there is one step",
        "drawing": "the plots are too small; a drawing made on another page follows here",
        "check": "each entrant is checked on its own page",
    },
}
STAGE = {
    "data": build_data_scene,
    "preprocessing": lambda source: build_cleaning_scene(Experiment(Setup(source))),
    "arena": lambda source: build_arena_scene(
        source, KINDS["classifiers"], lambda slug, _: slug, lambda _: None
    ),
}


def is_drawable(built):
    return any(getattr(panel, "drawable", False) for panel in built.scene.panels)


@pytest.mark.parametrize("slug", catalog.entries())
def test_a_page_has_each_tool_unless_it_is_listed(slug):
    topic = catalog.load(slug)
    wanted, present = {"Lessons", "Compare", "Sweep", "Share", "Export"}, set(tools_of(topic))
    if not topic.methods:
        built = STAGE[slug](topic.source)
        assert not built.error and assert_sound(built.scene)
        found = {
            "drawing": is_drawable(built),
            "animation": len(built.scene.captions) > 1,
            "check": find_spec(f"playground.oracle.{slug}"),
        }
        wanted, present = wanted | set(found), present | set(filter(found.get, found))
    assert wanted - present == set(LACKING.get(slug, ()))


@pytest.mark.parametrize(
    "source", [generated("moons"), generated("line"), blank_canvas()], ids=lambda s: s.name
)
def test_plain_points_can_be_drawn_on_while_they_are_cleaned(source):
    assert is_drawable(STAGE["preprocessing"](source))


@pytest.mark.parametrize(("slug", "method"), LISTED_METHODS)
def test_a_method_has_each_tool_unless_it_is_listed(slug, method):
    topic, setup = catalog.load(slug), Setup(method=method)
    plan, built = Plan.of(topic, setup), opening_scene(slug, method)
    run, problem = built.current.run, built.current.problem
    counterpart = plan.method.oracle.counterpart(run, problem.X, problem.y if run.algorithm.target else None)
    has = {
        "points": not plan.method.make_problem,
        "drawing": is_drawable(built),
        "sweep": sweepable(plan),
        "counterpart": counterpart,
    }
    lacks = set(expected(slug, method).lacks)
    assert {tool for tool in has if not has[tool]} == lacks | ({"drawing"} if "points" in lacks else set())
