import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import playground as pg
from playground.evaluation.roc import threshold_curve

Y, SCORES = np.array([1, 0, 1, 1, 0]), np.array([0.9, 0.7, 0.6, 0.3, 0.1])


def test_five_points_by_hand():
    curve = threshold_curve(Y, SCORES)
    np.testing.assert_allclose(curve.roc, [[0, 0, 0.5, 0.5, 0.5, 1], [0, 1 / 3, 1 / 3, 2 / 3, 1, 1]])
    assert curve.auc == pytest.approx(4 / 6)
    assert curve.average_precision == pytest.approx((1 + 2 / 3 + 3 / 4) / 3)
    at = curve.at(0.6)  # a score on the threshold is not above it
    assert at == (1, 1, 2, 1)
    assert (at.sensitivity, at.specificity, at.precision, at.accuracy, at.f1) == (1 / 3, 0.5, 0.5, 0.4, 0.4)
    assert np.isnan(curve.confusion.precision[0])


@pytest.mark.parametrize("y", [[1, 0], [0, 1]])
@pytest.mark.parametrize("score", [0.5, 1e20])
def test_a_tie_counts_as_half_in_either_order(y, score):
    assert threshold_curve(np.array(y), np.full(2, score)).auc == 0.5


def test_neighbouring_floats_are_told_apart():
    scores = 1 + np.arange(4) * np.finfo(float).eps
    assert threshold_curve(np.array([0, 1, 0, 1]), scores).auc == 0.75


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(-4, 4)), max_size=30))
def test_agreement_with_scikit_learn_with_many_ties(rows):
    y, scores = np.array([(0, 0), (1, 1), *rows]).T
    curve = threshold_curve(y, scores / 3)
    np.testing.assert_allclose(
        curve.roc, metrics.roc_curve(y, scores, drop_intermediate=False)[:2], atol=1e-15
    )
    assert curve.auc == pytest.approx(metrics.roc_auc_score(y, scores))
    assert curve.average_precision == pytest.approx(metrics.average_precision_score(y, scores))
    assert list(curve.at(0)) == list(metrics.confusion_matrix(y, scores > 0).ravel())


def test_one_class_and_overflow_are_named():
    with pytest.raises(pg.InputError, match="both classes"):
        threshold_curve(np.ones(5, dtype=int), SCORES)
    with pytest.raises(pg.InputError, match="too large to compute"):
        threshold_curve(Y, SCORES * np.inf)
