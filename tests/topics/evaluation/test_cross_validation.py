import re

import numpy as np
import pytest
from scipy import stats

from playground.scene.evaluation_panels import p_text
from playground.topics.evaluation.cross_validation import significance
from tests.topics.scenes import assert_field_is_the_prediction, built, fitted, scene_and_fit


def test_each_fold_rings_the_mistakes_that_its_sentence_counts():
    scene = built("cross-validation").scene
    ringed = np.count_nonzero(scene.panels[0].layers[-1].size.values, axis=1)
    told = [
        re.search(r"the (\d+) held out\. It classifies (\d+)", c.sentence).groups()
        for c in scene.captions[1:-1]
    ]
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


def test_equal_models_have_no_t_to_shrink():
    scene = significance.t_scene(fitted("cross-validation", "two-models", first="logistic-regression"))
    assert scene.captions[-1].sentence.startswith("No difference")


def test_the_last_field_is_the_prediction():
    assert_field_is_the_prediction(*scene_and_fit("cross-validation", "search", n_tuned=1))


def test_mcnemar_asks_for_test_points():
    assert "test share" in built("cross-validation", "two-models", "mcnemar", test_share=0).error


def test_the_paired_t_test_comes_first_and_the_corrected_one_decides():
    scene, fit = scene_and_fit("cross-validation", "two-models", "t-test")
    d, rows = fit.run.final.differences, scene.panels[2].rows.values
    paired, corrected = np.array(rows[-1])[:, 1:].T.tolist()
    assert float(paired[1]) == pytest.approx(stats.sem(d), rel=5e-3)
    assert paired[3:] == [p_text(stats.ttest_1samp(d, 0).pvalue), "yes"] and corrected[4] == "no"
    assert np.array(rows[significance.PAIRED_P])[:, 1:].T.tolist() == [paired, [""] * 5]
    shared = re.search(r"share ([\d.]+)%", scene.captions[significance.OVERLAP].sentence)[1]
    assert float(shared) == pytest.approx(100 * 8 / 9, abs=1)
    assert "not significant" in scene.captions[-1].sentence
