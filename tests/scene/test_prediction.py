"""The query point that a visitor asks for: what it says is the run's own prediction, and adds up."""

import re
from dataclasses import replace

import numpy as np
import pytest

from playground.data.source import generated
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.placing import with_source
from playground.experiments.topic import Setup
from playground.scene.panels import Gesture
from playground.scene.prediction import OptionalQuery
from tests.experiments.common import assert_sound, cases
from tests.scene.arithmetic import claims
from tests.scene.test_printed_arithmetic import UNITS
from tests.topics.scenes import built

ASKABLE = cases(lambda topic: [n for n, m in topic.methods.items() if isinstance(m.options, OptionalQuery)])
# Their last step is about several models, and the run itself predicts nothing.
WITHOUT_ONE_MODEL = {"k-fold"}


def said_by(scene):
    (steps,) = (panel.prediction for panel in scene.panels if getattr(panel, "prediction", None))
    return steps.values


def assert_says(caption, fit, query, step=-1):
    problem = fit.problem
    expected = fit.run.predict([query[: problem.X.shape[1]]], step)[0]
    if problem.regression:
        number = float(caption.sentence.rsplit("= ", 1)[1][:-1].replace("−", "-").replace(",", ""))
        assert number == pytest.approx(expected, rel=0.006)
    else:
        verdict = (
            f"class {problem.classes[expected]}" if fit.run.algorithm.target else f"cluster {expected + 1}"
        )
        assert caption.sentence.endswith(f"{verdict}.")


def place_in(problem, across, up):
    left, right, bottom, top = problem.bounds
    return left + across * (right - left), bottom + up * (top - bottom)


@pytest.mark.parametrize(("slug", "name"), ASKABLE)
def test_the_worked_prediction_is_the_runs_own(slug, name, subtests):
    calm = built(slug, name)
    assert sum(getattr(panel, "askable", False) for panel in calm.scene.panels) == 1
    assert not any(getattr(panel, "prediction", None) for panel in calm.scene.panels)
    sources = {
        "default": None,
        "years": UNITS["standardised years"],
        "three": generated("blobs", classes=3, n=60),
    }
    for (label, source), spot in zip(sources.items(), [(0.45, 0.55), (0.7, 0.6), (0.3, 0.35)], strict=True):
        with subtests.test(label):
            query = place_in(built(slug, name, source=source).problem, *spot)
            found = built(slug, name, source=source, query=query)
            assert_sound(found.scene)
            said = said_by(found.scene)
            assert [claim for c in said for claim, holds in claims(c.worked) if not holds] == []
            if name not in WITHOUT_ONE_MODEL:
                assert_says(said[-1], found.current, query)


@pytest.mark.parametrize(
    "slug",
    [
        "gradient-descent",
        "svm",
        "k-means",
        "logistic-regression",
        "decision-tree",
        "neural-network",
        "perceptron",
    ],
)
def test_each_step_predicts_with_that_steps_model(slug):
    query = place_in(built(slug).problem, 0.52, 0.45)
    found = built(slug, view="margin" * (slug == "svm"), query=query)
    run, said = found.current.run, said_by(found.scene)
    shown = {
        tick: caption for tick, caption in zip(found.scene.ticks, said, strict=True) if tick in run.indices
    }
    for tick, caption in shown.items():
        assert_says(caption, found.current, query, run.indices.index(tick))
    assert len({caption.worked for caption in shown.values()}) > 2


@pytest.mark.parametrize(("slug", "name"), ASKABLE)
def test_gestures_place_and_hide_it(slug, name):
    on_gesture = catalog.load(slug).methods[name].on_gesture
    assert on_gesture(None, Gesture("query", 1.0, 2.0)) == {"query": (1.0, 2.0)}
    assert on_gesture(None, Gesture("hide query", 1.0, 2.0)) == {"query": None}


def test_a_sweep_answers_at_each_value():
    scene = build_scene(
        catalog.load("svm"), Experiment(Setup(settings={"query": (0.5, 0.2)}), sweep="C")
    ).scene
    lines = [caption.worked for caption in said_by(scene)]
    assert len(lines) == len(scene.captions) and len(set(lines)) > 5
    assert all(re.match(r"f = ", line) for line in lines)


def test_asking_does_not_leave_a_lesson():
    topic = catalog.load("svm")
    asked = Experiment.of_lesson(topic, "outlier").with_settings(query=(0.0, 0.0))
    assert asked.follows_lesson(topic)
    assert not asked.with_settings(C=0.123).follows_lesson(topic)


def test_it_stays_in_place_when_the_data_is_standardised():
    topic, setup = (
        catalog.load("logistic-regression"),
        Setup(UNITS["years"], settings={"query": (2007.0, 41.0)}),
    )
    setup = with_source(topic, setup, replace(UNITS["years"], standardize=True))
    assert np.abs(setup.settings["query"]).max() < 2
    assert said_by(build_scene(topic, Experiment(setup)).scene)[-1].sentence.startswith(
        "At (2\u202f007, 41), standardised"
    )


def test_a_query_of_the_wrong_shape_gets_a_message():
    assert "two numbers" in built("svm", query=(1.0, 2.0, 3.0)).error
