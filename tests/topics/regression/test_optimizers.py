import numpy as np
import pytest

from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.scene.layers import Lines
from playground.scene.worked import worked
from tests.topics.scenes import built, layers_at


def test_the_race_draws_the_chosen_racers_and_their_step_sizes():
    shown = built("optimizers", racers=("plain", "adagrad"), follow="adagrad")
    steps = shown.current.run.steps
    plain, adagrad = layers_at(shown.scene.panels[0], 2, Lines)
    assert [plain.x[2], plain.y[2], adagrad.x[2], adagrad.y[2]] == pytest.approx(
        steps[2].thetas[[0, 3]].ravel()
    )
    rates = 0.2 / np.hypot(steps[1].gradients[3], steps[2].gradients[3])
    with_bars = built("optimizers", view="3d", racers=("plain", "adagrad"))
    for bars, rate in zip(layers_at(with_bars.scene.panels[2], 2, Lines), rates, strict=True):
        assert bars.y.max(axis=1) == pytest.approx([0.05, rate])
    move = steps[2].thetas[3] - steps[1].thetas[3]
    line = worked("−{} × {}", rates, steps[2].gradients[3], equals=move, digits=2)
    assert shown.scene.captions[2].worked == f"Δθ = {line}"


def test_racers_that_are_level_share_the_lead():
    topic = catalog.load("optimizers")
    captions = build_scene(topic, Experiment(topic.lessons["momentum"].setup)).scene.captions
    # Momentum's first step is a plain one.
    assert "Gradient descent and Momentum have the lowest" in captions[1].sentence
    assert "Momentum has the lowest" in captions[-1].sentence


def test_the_race_speaks_only_of_the_racers_that_are_shown():
    def said(*racers, sweep=""):
        setup = Setup(settings={"learning_rate": 2.0, "racers": racers})
        scene = build_scene(catalog.load("optimizers"), Experiment(setup, sweep=sweep)).scene
        return " ".join([*(caption.sentence for caption in scene.captions), scene.ending])

    assert said("plain", "adam").endswith("Gradient descent diverged. Lower the learning rate α = 2.")
    for text in said("rmsprop", "adam"), said("rmsprop", "adam", sweep="max_iter"):
        assert "Adam" in text and not any(
            word in text for word in ("Gradient descent", "SGD", "Momentum", "iverged")
        )
