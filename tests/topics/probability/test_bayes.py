import numpy as np
import pytest
from scipy.stats import norm

from playground.data.source import generated
from playground.scene.fields import Grid
from playground.scene.panels import Gesture
from playground.topics.probability.bayes import line as bayes_line
from playground.topics.probability.bayes import plane as bayes_plane
from playground.topics.probability.bayes.common import total_risk
from tests.topics.scenes import fitted


@pytest.mark.parametrize("classes", [2, 4])
def test_the_last_field_is_the_prediction(classes):
    result = fitted("bayes", source=generated("densities", classes=classes), prior=0.2, loss="0 5; 1 0")
    field = bayes_plane.rule_scene(result).panels[0].layers[0]
    rows, columns = field.classes.values[-1].shape
    expected = result.run.predict(Grid(field.extent, columns, rows).points)
    np.testing.assert_array_equal(field.classes.values[-1].ravel(), expected)


@pytest.mark.parametrize(
    ("method", "settings"),
    [
        ("line", {"bells": [[-1, 1], [1, 1]]}),
        ("plane", {"gaussians": [[0, -1, 3, 0, 0, 1], [0, 1, 3, 0, 0, 1]]}),
    ],
)
def test_the_total_risk_is_the_textbook_integral(method, settings):
    result, border = fitted("bayes", method, prior=0.5, loss="0 4; 1 0", **settings), -np.log(4) / 2
    expected = 0.5 * (4 * norm.cdf(border - 1) + norm.sf(border + 1))
    assert total_risk(result, result.run.final) == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("covariance", ["shared", "full"])
def test_an_ellipse_passes_through_its_dropped_handle(covariance):
    change = bayes_plane.on_gesture(fitted("bayes", covariance=covariance), Gesture("axis", 3, 3, item=3))
    handles = bayes_plane.by_hand_scene(fitted("bayes", covariance=covariance, **change)).panels[0].handles
    assert any(np.allclose((handle.x, handle.y), 3) for handle in handles)


def test_a_bell_widens_to_its_dropped_handle():
    change = bayes_line.on_gesture(fitted("bayes", "line"), Gesture("deviation", 3, 0, item=1))
    assert bayes_line.by_hand_scene(fitted("bayes", "line", **change)).panels[0].handles[
        -1
    ].x == pytest.approx(3)


def test_the_floor_under_posteriors_is_not_shown_as_a_result():
    scene = bayes_line.rule_scene(fitted("bayes", "line", bells=[[-1, 1], [2, 1e-4]], query_x=-1.0))
    assert [row[4:] for row in scene.panels[2].rows.values[-1]] == [["1", "0"], ["0", "1"]]
    assert scene.captions[-1].worked.endswith("= 1 × 0 = 0")
