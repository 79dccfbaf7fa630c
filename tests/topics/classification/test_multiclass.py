import pytest

from tests.topics.scenes import assert_field_is_the_prediction, scene_and_fit


def test_the_caption_gives_the_class_of_the_query():
    scene, fit = scene_and_fit("multiclass", "one-vs-one", query=(2, 1))
    assert (
        f"query point is {fit.problem.classes[fit.run.predict([[2, 1]])[0]]}." in scene.captions[-1].sentence
    )


@pytest.mark.parametrize(
    ("method", "settings"),
    [
        *((method, {}) for method in ("one-vs-rest", "one-vs-one", "codes", "softmax")),
        ("one-vs-one", {"model": "perceptron"}),
    ],
)
def test_the_last_field_is_the_prediction(method, settings):
    assert_field_is_the_prediction(*scene_and_fit("multiclass", method, **settings))
