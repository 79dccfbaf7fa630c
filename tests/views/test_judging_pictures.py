import re

import numpy as np
import pytest
from sklearn import metrics

from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.scene.comparison import frozen
from playground.scene.fields import Grid
from playground.scene.layers import Field, Labels
from playground.topics.evaluation.cross_validation.two_models import p_text


def built(slug, method="", view="", **settings):
    return build_scene(catalog.load(slug), Experiment(Setup(None, method, settings), view))


@pytest.mark.parametrize(
    ("slug", "method", "settings"),
    [
        ("evaluation", "", {"settle": "f1"}),
        ("cross-validation", "search", {"n_tuned": 1}),
        *(("combining", method, {}) for method in ("majority", "weighted", "gating", "stacking")),
    ],
)
def test_the_last_field_is_the_prediction(slug, method, settings):
    found = built(slug, method, **settings)
    panel = frozen(found.scene.panels[0], len(found.scene.captions) - 1)
    field = next(layer for layer in panel.layers if isinstance(layer, Field))
    grid = Grid(field.extent, *field.classes.shape[::-1])
    np.testing.assert_array_equal(field.classes.ravel(), found.current.run.predict(grid.points))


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
    assert "training points are judged" in built("evaluation", test_share=0).scene.captions[0].sentence
    assert "test share" in built("cross-validation", "two-models", "mcnemar", test_share=0).error


def test_each_fold_rings_the_mistakes_that_its_sentence_counts():
    scene = built("cross-validation").scene
    ringed = np.count_nonzero(scene.panels[0].layers[-1].size.values, axis=1)
    told = [re.search(r"the (\d+) held out: (\d+) right", c.sentence).groups() for c in scene.captions[1:-1]]
    assert ringed[1:-1].tolist() == [int(held) - int(right) for held, right in told]
    assert ringed[-1] == ringed[1:-1].sum() > 0


@pytest.mark.parametrize("view", ["folds", "t-test", "wilcoxon", "mcnemar"])
def test_a_model_against_itself_is_no_difference(view):
    scene = built("cross-validation", "two-models", view, first="knn", second="knn").scene
    assert "No difference" in scene.captions[-1].sentence


def test_rounding_never_moves_p_across_the_line():
    assert [p_text(p) for p in (0.04996, 0.0504, 0.2345)] == ["0.04996", "0.05", "0.23"]


def test_the_table_says_that_mcnemar_does_not_judge_the_folds():
    table = built("cross-validation", "two-models").scene.panels[2]
    assert table.rows.values[-1][-1][0] == "McNemar, test set"
