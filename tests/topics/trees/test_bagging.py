import pytest

from playground.data.source import generated, real
from tests.topics.scenes import assert_field_is_the_prediction, scene_and_fit


def test_the_bootstrap_standard_error_of_the_mean_matches_the_formula():
    scene, fit = scene_and_fit(
        "bagging", source=real("penguins"), view="bootstrap", n_estimators=100, max_depth=1
    )
    x = fit.problem.raw[:, 0]
    assert float(scene.panels[1].note.values[-1].split()[-1]) == pytest.approx(
        x.std() / len(x) ** 0.5, rel=0.2
    )


@pytest.mark.parametrize("source", [None, generated("blobs", classes=3, noise=0.6)])
def test_the_field_is_the_vote(source):
    scene, fit = scene_and_fit("bagging", source=source)
    for step in (0, 1, -1):
        assert_field_is_the_prediction(scene, fit, step)
