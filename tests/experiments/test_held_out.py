"""Which pages hold points out by default, and what they say about it."""

from dataclasses import replace

import numpy as np
import pytest

from playground.data.source import example, generated
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.topics.evaluation.arena import KINDS, build_arena_scene
from tests.experiments.common import LESSONS, METHODS
from tests.experiments.expectations import expected

ABOUT_GENERALISATION = {case.values[0] for case in METHODS if expected(*case.values).holds_out}
FEW_ROWS = example("Few", np.random.default_rng(0).normal(size=(14, 2)), np.arange(14) % 2)


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_only_pages_about_generalisation_hold_points_out_and_they_give_the_counts(slug, method):
    plan = Plan.of(catalog.load(slug), Setup(method=method))
    if plan.method.make_problem:
        return
    problem = plan.problem()
    if expected(slug, method).listed:
        assert bool(len(problem.X_test)) == expected(slug, method).holds_out
    counts = f"{len(problem.X)} training points and {len(problem.X_test)} test points (hollow)."
    assert (counts in problem.notes) == bool(len(problem.X_test))


@pytest.mark.parametrize("slug", sorted(ABOUT_GENERALISATION))
def test_a_few_rows_are_split_only_on_request(slug):
    topic = catalog.load(slug)
    plan = Plan.of(topic, Setup(FEW_ROWS, list(topic.methods)[-1]))
    assert plan.values()["test_share"] == 0 and len(plan.problem().X) == 14
    assert plan.problem().notes == ("With only 14 points, none is held out for testing.",)
    assert len(replace(plan, settings={"test_share": 0.3}).problem().X_test) >= 4


def test_the_arena_trains_on_all_of_a_few_rows():
    built = build_arena_scene(FEW_ROWS, KINDS["classifiers"], lambda slug, _: slug, lambda _: None)
    assert len(built.problem.X) == 14 and "Training accuracy" in built.scores


def test_gradient_descent_ends_on_the_line_of_the_plotted_points():
    topic = catalog.load("gradient-descent")
    slope, intercept = np.polyfit(topic.source.frame["x"], topic.source.frame["y"], 1)
    theta = build_scene(topic, Experiment()).current.run.final.theta
    assert theta == pytest.approx([intercept, slope], abs=1e-3)


def test_the_test_share_can_still_be_set():
    plan = Plan.of(catalog.load("gradient-descent"), Setup(generated("line", n=60), "", {"test_share": 0.2}))
    assert (len(plan.problem().X), len(plan.problem().X_test)) == (48, 12)


@pytest.mark.parametrize(("slug", "name"), [case for case in LESSONS if case.values[0] == "gradient-descent"])
def test_a_released_link_to_a_lesson_keeps_its_split_and_its_text(slug, name):
    def with_share(share):
        lesson = Experiment.of_lesson(topic, name)
        a = lesson.pinned and replace(lesson.pinned, settings={**lesson.pinned.settings, "test_share": share})
        return replace(lesson.with_settings(test_share=share), pinned=a)

    topic = catalog.load(slug)
    assert with_share(0.2).follows_lesson(topic) and not with_share(0.5).follows_lesson(topic)
    assert topic.lessons[name].explain(build_scene(topic, with_share(0.2)).fits).holds
