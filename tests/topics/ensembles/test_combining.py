import pytest

from tests.topics.scenes import assert_field_is_the_prediction, scene_and_fit


@pytest.mark.parametrize("method", ["majority", "weighted", "gating", "stacking"])
def test_the_last_field_is_the_prediction(method):
    assert_field_is_the_prediction(*scene_and_fit("combining", method))
