from sklearn import metrics

from playground.scene.comparison import frozen
from playground.scene.layers import Labels
from tests.topics.scenes import assert_field_is_the_prediction, built, scene_and_fit


def test_the_matrix_and_the_area_are_those_of_the_test_points():
    found = built("evaluation", view="confusion")
    problem, run = found.problem, found.current.run
    matrix = frozen(found.scene.panels[1], len(found.scene.captions) - 1)
    counts = next(layer.text for layer in matrix.layers if isinstance(layer, Labels))
    theirs = metrics.confusion_matrix(problem.y_test, run.predict(problem.X_test), labels=[1, 0])
    assert counts == theirs.ravel().astype(str).tolist()
    auc = metrics.roc_auc_score(problem.y_test, run.algorithm.scores(run.final, problem.X_test))
    assert f"{auc:.3f}" in found.scene.captions[-2].sentence


def test_without_test_points_the_page_says_what_it_judges():
    assert "the training set is used" in built("evaluation", test_share=0).scene.captions[0].sentence


def test_the_last_field_is_the_prediction():
    assert_field_is_the_prediction(*scene_and_fit("evaluation", settle="f1"))
