import re

import numpy as np
import pytest

from playground.data.source import generated, real
from playground.scene.boundaries import in_data_units
from playground.scene.layers import Points
from playground.wording import num, vec
from tests.topics.scenes import assert_field_is_the_prediction, layers_at, scene_and_fit


def test_the_caption_gives_the_cost():
    scene, fit = scene_and_fit("logistic-regression")
    assert f"J is now {num(fit.run.final.cost)}" in scene.captions[-1].sentence


@pytest.mark.parametrize("settings", [{}, {"degree": 3}, {"penalty": "l1"}, {"solver": "adam", "degree": 2}])
def test_every_step_works_out_the_same_weights(settings):
    scene, fit = scene_and_fit("logistic-regression", view="weights", **settings)
    (name,) = {caption.worked.split(" ← ")[0] for caption in scene.captions[1:]}
    theta = fit.run.steps[3].theta
    assert scene.captions[3].worked.endswith(vec(theta) if name == "θ" else num(theta[int(name[3:-1])], 3))


@pytest.mark.parametrize("label", [0, 1])
@pytest.mark.parametrize("loss", ["log", "squared"])
def test_the_marked_point_goes_from_its_score_to_its_loss(label, loss):
    problem = scene_and_fit("logistic-regression")[1].problem
    x = problem.X[problem.y == label][5]
    scene, fit = scene_and_fit("logistic-regression", point=(x + 1e-4).tolist(), loss=loss, penalty="l2")
    z = fit.run.steps[4].theta @ [1, *x]
    p = 1 / (1 + np.exp(-z))
    own = p if label else 1 - p
    printed = [part.split(" = ")[-1].replace("−", "-") for part in scene.captions[4].worked.split(";")]
    expected = [z, p, -np.log(own) if loss == "log" else (1 - own) ** 2 / 2]
    assert list(map(float, printed)) == pytest.approx(expected, rel=0.006)
    ring = layers_at(scene.panels[1], 4, Points)[-1]
    assert (ring.x, ring.y) == pytest.approx((np.clip(z, -8, 8), p))  # beyond the axis, it waits at the edge


def test_points_lie_on_the_sigmoid_between_0_and_1():
    scene, _ = scene_and_fit("logistic-regression")
    points = layers_at(scene.panels[1], len(scene.captions) - 1, Points)[0]
    assert points.y.min() >= 0 and points.y.max() <= 1
    assert points.y == pytest.approx(1 / (1 + np.exp(-points.x)), abs=0.006)


def test_coefficients_in_own_units_give_the_same_scores():
    _, fit = scene_and_fit("logistic-regression", source=real("penguins"))
    own = in_data_units(fit.run.final.theta, fit.problem.scaler)
    expected = fit.run.algorithm.log_odds(fit.run.final, fit.problem.X)
    np.testing.assert_allclose(own[0] + fit.problem.raw @ own[1:], expected, atol=1e-9)


def test_a_batch_is_not_said_to_be_larger_than_the_data():
    scene, _ = scene_and_fit(
        "logistic-regression", source=generated("blobs", n=20), batch_size=50, max_iter=10
    )
    assert "uses a random batch" in scene.captions[1].sentence


def test_the_worked_l1_step_can_be_checked_by_hand():
    scene, _ = scene_and_fit("logistic-regression", view="weights", penalty="l1", solver="plain", lam=0.05)
    worked = [caption.worked.replace("−", "-") for caption in scene.captions if "shrink" in caption.worked]
    found = [re.search(r"shrink\((\S+) - (\S+) × \(?([-\d.]+)\)?, (\S+)\) = (\S+)", text) for text in worked]
    assert any(found)
    for match in filter(None, found):
        before, rate, slope, by, after = map(float, match.groups())
        moved = before - rate * slope
        assert np.sign(moved) * max(abs(moved) - by, 0) == pytest.approx(after, abs=0.005)


@pytest.mark.parametrize("settings", [{}, {"threshold": 0.8, "degree": 3}])
def test_the_last_field_is_the_prediction(settings):
    assert_field_is_the_prediction(*scene_and_fit("logistic-regression", **settings))
