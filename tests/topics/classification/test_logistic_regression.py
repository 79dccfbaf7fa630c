import re

import numpy as np
import pytest

from playground.data.source import generated, real
from playground.scene.boundaries import in_data_units
from playground.wording import num
from tests.topics.scenes import assert_field_is_the_prediction, scene_and_fit


def test_the_caption_gives_the_cost():
    scene, fit = scene_and_fit("logistic-regression")
    assert f"J = {num(fit.run.final.cost)}" in scene.captions[-1].sentence


def test_coefficients_in_own_units_give_the_same_scores():
    _, fit = scene_and_fit("logistic-regression", source=real("penguins"))
    own = in_data_units(fit.run.final.theta, fit.problem.scaler)
    expected = fit.run.algorithm.log_odds(fit.run.final, fit.problem.X)
    np.testing.assert_allclose(own[0] + fit.problem.raw @ own[1:], expected, atol=1e-9)


def test_a_batch_is_not_said_to_be_larger_than_the_data():
    scene, _ = scene_and_fit(
        "logistic-regression", source=generated("blobs", n=20), batch_size=50, max_iter=10
    )
    assert "of a random batch" in scene.captions[1].sentence


def test_the_worked_l1_step_can_be_checked_by_hand():
    scene, _ = scene_and_fit("logistic-regression", penalty="l1", solver="plain", lam=0.05)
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
