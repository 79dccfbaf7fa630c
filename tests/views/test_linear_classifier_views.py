import re

import numpy as np
import pytest

from playground.data.source import generated, real
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.scene.boundaries import in_own_units
from playground.scene.comparison import frozen
from playground.scene.fields import Grid
from playground.scene.layers import Field, Lines
from playground.wording import num


def built(slug, method="", source=None, **settings):
    found = build_scene(catalog.load(slug), Experiment(Setup(source, method, settings)))
    return found.scene, found.current


def last_layers(scene, kind, panel=0):
    return [
        layer
        for layer in frozen(scene.panels[panel], len(scene.captions) - 1).layers
        if isinstance(layer, kind)
    ]


@pytest.mark.parametrize(
    ("slug", "method", "settings"),
    [
        ("logistic-regression", "", {}),
        ("logistic-regression", "", {"threshold": 0.8, "degree": 3}),
        *(("multiclass", method, {}) for method in ("one-vs-rest", "one-vs-one", "codes", "softmax")),
        ("multiclass", "one-vs-one", {"model": "perceptron"}),
    ],
)
def test_the_last_field_is_the_prediction(slug, method, settings):
    scene, fit = built(slug, method, **settings)
    (field,) = (layer for layer in last_layers(scene, Field) if layer.classes is not None and layer.border)
    grid = Grid(field.extent, *field.classes.shape[::-1])
    assert np.array_equal(field.classes.ravel(), fit.run.predict(grid.points))


@pytest.mark.parametrize("method", ["perceptron", "hinge"])
def test_each_tinted_half_plane_is_the_prediction(method):
    scene, fit = built("perceptron", method)
    for code, half in enumerate(layer for layer in last_layers(scene, Lines) if layer.fill):
        corners = np.column_stack([half.x, half.y])
        assert fit.run.algorithm.scores(fit.run.final, corners[:2]) == pytest.approx([0, 0], abs=1e-9)
        assert fit.run.predict(corners[2:]).tolist() == [code, code]


def test_captions_carry_the_runs_numbers():
    scene, fit = built("logistic-regression")
    assert f"J = {num(fit.run.final.cost)}" in scene.captions[-1].sentence
    scene, fit = built("perceptron")
    wrong = (fit.run.predict(fit.problem.X, step=3) != fit.problem.y).sum()
    assert f"point {fit.run.steps[3].point + 1} had" in scene.captions[3].sentence
    assert f"leaves {wrong} point" in scene.captions[3].sentence
    scene, fit = built("multiclass", "one-vs-one", query=(2, 1))
    assert f"the query is {fit.problem.classes[fit.run.predict([[2, 1]])[0]]}." in scene.captions[-1].sentence


def test_coefficients_in_own_units_give_the_same_scores():
    _, fit = built("logistic-regression", source=real("penguins"))
    own = in_own_units(fit.run.final.theta, fit.problem.scaler)
    expected = fit.run.algorithm.log_odds(fit.run.final, fit.problem.X)
    np.testing.assert_allclose(own[0] + fit.problem.raw @ own[1:], expected, atol=1e-9)


def test_the_hinge_step_shows_no_rounding_error_for_balanced_classes():
    scene, _ = built("perceptron", "hinge", learning_rate=10.0, lam=2.0)
    assert scene.captions[-1].worked.startswith("(0, ")


def test_a_batch_is_not_said_to_be_larger_than_the_data():
    scene, _ = built("logistic-regression", source=generated("blobs", n=20), batch_size=50, max_iter=10)
    assert "of a random batch" in scene.captions[1].sentence


def test_the_worked_l1_step_can_be_checked_by_hand():
    scene, _ = built("logistic-regression", penalty="l1", solver="plain", lam=0.05)
    worked = [caption.worked.replace("−", "-") for caption in scene.captions if "shrink" in caption.worked]
    found = [re.search(r"shrink\((\S+) - (\S+) × \(?([-\d.]+)\)?, (\S+)\) = (\S+)", text) for text in worked]
    assert any(found)
    for match in filter(None, found):
        before, rate, slope, by, after = map(float, match.groups())
        moved = before - rate * slope
        assert np.sign(moved) * max(abs(moved) - by, 0) == pytest.approx(after, abs=0.005)


def test_a_balanced_offset_is_shown_as_zero():
    topic = catalog.load("perceptron")
    scene = build_scene(topic, Experiment(topic.lessons["margin"].setup)).scene
    assert frozen(scene.panels[0], 1).note.startswith("θ = (0, ")
