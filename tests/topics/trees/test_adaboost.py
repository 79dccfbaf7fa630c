import numpy as np
import pytest

from playground.data.source import example, generated
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.topics.trees.adaboost.views import MARGIN_BINS
from tests.experiments.common import texts_in
from tests.topics.scenes import assert_field_is_the_prediction, scene_and_fit


def test_margins_are_positive_exactly_where_the_vote_is_right():
    scene, fit = scene_and_fit("adaboost", view="margins", n_estimators=5)
    right = np.sum(fit.run.predict(fit.problem.X) == fit.problem.y)
    assert scene.panels[1].layers[0].y.values[-1, MARGIN_BINS // 2 :, 2].sum() == right
    assert f"{right} points of" in scene.captions[-1].sentence


def test_a_stump_that_always_says_the_same_draws_no_cut():
    scene, _ = scene_and_fit("adaboost")
    constant = ["“always" in caption.sentence for caption in scene.captions]
    assert any(constant) and not all(constant)
    cuts, regions = scene.panels[0].layers[1], scene.panels[1].layers[0]
    assert [len(x) for x in cuts.x.values] == [1 - same for same in constant]
    assert [len(x) for x in regions.x.values] == [2 - same for same in constant]


@pytest.mark.parametrize("view", ["rounds", "margins"])
def test_a_tree_without_mistakes_has_an_infinite_vote_wherever_it_is_shown(view):
    topic = catalog.load("adaboost")
    found = build_scene(
        topic, Experiment(Setup(example("Apart", [[0, 0], [1, 0], [3, 1], [4, 1]], [0, 0, 1, 1])), view)
    )
    said = [text for text in texts_in(found.scene) if text.startswith("ε = 0")]
    assert said and all("α → ∞" in text for text in said)
    assert np.isnan(
        [c.y for panel in found.scene.panels for c in panel.curves if c.label == "tree weight α"]
    ).all()
    assert list(topic.methods["adaboost"].numbers(found.current)["α"]) == [np.inf]


@pytest.mark.parametrize("source", [None, generated("blobs", classes=3, noise=0.6)])
@pytest.mark.parametrize("method", ["adaboost", "three"])
def test_the_field_is_the_vote(method, source):
    scene, fit = scene_and_fit("adaboost", method, source=source)
    for step in (0, 1, -1):
        assert_field_is_the_prediction(scene, fit, step)
