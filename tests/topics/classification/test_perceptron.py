import numpy as np
import pytest

from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.scene.comparison import frozen
from playground.scene.layers import Lines
from tests.topics.scenes import layers_at, scene_and_fit


@pytest.mark.parametrize("method", ["perceptron", "hinge"])
def test_each_tinted_half_plane_is_the_prediction(method):
    scene, fit = scene_and_fit("perceptron", method)
    for code, half in enumerate(
        layer for layer in layers_at(scene.panels[0], len(scene.captions) - 1, Lines) if layer.fill
    ):
        corners = np.column_stack([half.x, half.y])
        assert fit.run.algorithm.scores(fit.run.final, corners[:2]) == pytest.approx([0, 0], abs=1e-9)
        assert fit.run.predict(corners[2:]).tolist() == [code, code]


def test_a_caption_names_the_mistake_and_counts_those_left():
    scene, fit = scene_and_fit("perceptron")
    wrong = (fit.run.predict(fit.problem.X, step=3) != fit.problem.y).sum()
    assert f"point {fit.run.steps[3].point + 1} is a mistake" in scene.captions[3].sentence
    assert f"misclassifies {wrong} point" in scene.captions[3].sentence


def test_the_hinge_step_shows_no_rounding_error_for_balanced_classes():
    scene, _ = scene_and_fit("perceptron", "hinge", learning_rate=10.0, lam=2.0)
    assert scene.captions[-1].worked.startswith("(0, ")


def test_a_balanced_offset_is_shown_as_zero():
    topic = catalog.load("perceptron")
    scene = build_scene(topic, Experiment(topic.lessons["margin"].setup)).scene
    assert frozen(scene.panels[0], 1).note.startswith("θ = (0, ")
