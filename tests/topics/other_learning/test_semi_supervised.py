import numpy as np
import pytest

from playground.data.source import generated, real
from playground.experiments.building import build_scene
from playground.experiments.controls import arena_presets
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.scene.fields import Grid
from playground.scene.panels import Gesture
from playground.topics.other_learning.semi_supervised import TOPIC, reveal
from playground.wording import percent
from tests.experiments.common import assert_sound


@pytest.mark.parametrize("method", TOPIC.methods)
@pytest.mark.parametrize("classes", [2, 3])
def test_the_last_field_and_score_are_the_models(method, classes):
    built = build_scene(TOPIC, Experiment(Setup(generated("blobs", classes=classes, noise=0.4), method)))
    problem, run, panel = built.current.problem, built.current.run, built.scene.panels[0]
    drawn = panel.layers[0].classes.values[-1]
    grid = Grid(problem.bounds, *drawn.shape[::-1])
    assert np.array_equal(run.classes[drawn.ravel()], run.predict(grid.points))
    guesses = run.final.labels if method == "propagation" else run.predict(problem.X)
    assert panel.note.values[-1] == f"accuracy {percent((guesses == built.problem.y)[problem.y < 0].mean())}"


def test_self_training_wraps_every_classifier():
    choices = next(c for c in Plan.of(TOPIC, Setup(method="self-training")).controls() if c.name == "model")
    assert {"knn", "decision-tree"} <= choices.setting.options.keys() <= arena_presets("classes").keys()
    for name in choices.setting.options:
        setup = Setup(generated("blobs", n=30), "self-training", {"model": name, "n_rounds": 2})
        built = build_scene(TOPIC, Experiment(setup))
        assert not built.error and len(built.scene.captions) == 3, name
        assert_sound(built.scene)


def clicked(settings, row):
    fit = Plan.of(TOPIC, Setup(settings=settings)).fit()
    changed = settings | reveal(fit, Gesture("reveal", *fit.problem.X[row] + 1e-4))
    return changed, Plan.of(TOPIC, Setup(settings=changed)).fit().problem


def test_clicks_reveal_hide_and_falsify_but_leave_two_classes():
    before = Plan.of(TOPIC, Setup()).fit().problem
    hidden, given = np.argmin(before.y), np.argmax(before.y)
    settings, problem = clicked({}, hidden)
    assert np.flatnonzero(problem.y != before.y).tolist() == [hidden]
    assert problem.y[hidden] == problem.y_test[hidden]
    assert np.array_equal(clicked(settings, hidden)[1].y, before.y)
    assert clicked({"tool": "wrong"}, hidden)[1].y[hidden] == 1 - before.y_test[hidden]
    assert np.array_equal(clicked({}, given)[1].y, before.y)


@pytest.mark.parametrize("clicks", [3.0, (1, 2, 0), ((1, 2),), ((1, 2, 7),)])
def test_malformed_clicks_give_a_message(clicks):
    assert (
        "Reset the clicked labels" in build_scene(TOPIC, Experiment(Setup(settings={"clicks": clicks}))).error
    )


@pytest.mark.parametrize("setup", [Setup(real("penguins")), TOPIC.lessons["wrong-label"].setup])
def test_slow_propagation_ends_settled_and_the_captions_cover_every_round(setup):
    built = build_scene(TOPIC, Experiment(setup).with_settings(solve=True))
    *_, earlier, last_round, _ = built.scene.ticks
    assert built.current.run.status == "converged"
    assert built.scene.captions[-2].sentence.startswith(f"Rounds {earlier + 1} to {last_round}:")
    assert built.scene.captions[-1].sentence.startswith("After 500 rounds")
