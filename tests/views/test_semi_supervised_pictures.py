import numpy as np
import pytest

from playground.data.source import generated, real
from playground.topics.controls import entrants
from playground.topics.experiment import Experiment
from playground.topics.plan import Plan
from playground.topics.semi_supervised import TOPIC, reveal
from playground.topics.staging import stage
from playground.topics.topic import Setup
from playground.views.fields import Grid
from playground.views.scene import Gesture
from playground.wording import percent
from tests.topics.common import assert_sound


@pytest.mark.parametrize("method", TOPIC.methods)
@pytest.mark.parametrize("classes", [2, 3])
def test_the_last_field_and_score_are_the_models(method, classes):
    staged = stage(TOPIC, Experiment(Setup(generated("blobs", classes=classes, noise=0.4), method)))
    problem, run, panel = staged.current.problem, staged.current.run, staged.scene.panels[0]
    drawn = panel.layers[0].classes.values[-1]
    grid = Grid(problem.bounds, *drawn.shape[::-1])
    assert np.array_equal(run.classes[drawn.ravel()], run.predict(grid.points))
    guesses = run.final.labels if method == "propagation" else run.predict(problem.X)
    assert panel.note.values[-1] == f"{percent((guesses == staged.problem.y)[problem.y < 0].mean())} right"


def test_self_training_wraps_every_classifier():
    choices = next(c for c in Plan.of(TOPIC, Setup(method="self-training")).controls() if c.name == "model")
    assert {"knn", "decision-tree"} <= choices.setting.options.keys() <= entrants("classes").keys()
    for name in choices.setting.options:
        setup = Setup(generated("blobs", n=30), "self-training", {"model": name, "n_rounds": 2})
        staged = stage(TOPIC, Experiment(setup))
        assert not staged.error and len(staged.scene.captions) == 3, name
        assert_sound(staged.scene)


def clicked(settings, row):
    trial = Plan.of(TOPIC, Setup(settings=settings)).fit()
    changed = settings | reveal(trial, Gesture("reveal", *trial.problem.X[row] + 1e-4))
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
    assert "Reset the clicked labels" in stage(TOPIC, Experiment(Setup(settings={"clicks": clicks}))).error


@pytest.mark.parametrize("setup", [Setup(real("penguins")), TOPIC.lessons["wrong-label"].setup])
def test_slow_propagation_ends_settled_and_the_captions_cover_every_round(setup):
    staged = stage(TOPIC, Experiment(setup).with_settings(solve=True))
    *_, earlier, last_round, _ = staged.scene.ticks
    assert staged.current.run.status == "converged"
    assert staged.scene.captions[-2].sentence.startswith(f"Rounds {earlier + 1} to {last_round}:")
    assert staged.scene.captions[-1].sentence.startswith("After 500 rounds")
