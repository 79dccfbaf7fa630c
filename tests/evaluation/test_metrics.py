import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from playground.data.distances import METRICS
from playground.evaluation.metrics import accuracy, adjusted_rand, r_squared, rmse, silhouettes
from tests.algorithms.point_sets import CHANGES_OF_UNIT, cloud, lattice


def test_scores_worked_by_hand():
    y, predicted = np.array([1.0, 2, 3, 6]), np.array([1.0, 2, 3, 2])
    assert accuracy(y, predicted) == 0.75
    assert rmse(y, predicted) == 2
    assert r_squared(y, predicted) == pytest.approx(1 - 16 / 14)


@pytest.mark.parametrize("value", [2.0, 0.1])
def test_a_constant_target_scores_one_or_zero(value):
    y = np.full(3, value)
    assert (r_squared(y, y), r_squared(y, y + 1)) == (1, 0)


def test_silhouettes_worked_by_hand():
    X = np.array([[0.0], [1], [5]])
    assert silhouettes(X, np.array([7, 7, 2])) == pytest.approx([4 / 5, 3 / 4, 0])
    assert not silhouettes(X, np.zeros(3)).any()
    assert not silhouettes(np.zeros((4, 2)), np.array([0, 0, 1, 1])).any()


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("make", [cloud, lattice])
def test_silhouettes_agree_with_scikit_learn(make, metric):
    X, labels = make(0, 300), np.arange(300) % 3
    assert np.allclose(silhouettes(X, labels, metric), reference.silhouette_samples(X, labels, metric=metric))


@pytest.mark.parametrize(("factor", "shift"), CHANGES_OF_UNIT)
def test_unit_and_origin_do_not_matter(factor, shift):
    X, labels = cloud(0), np.arange(60) % 3
    moved = X * factor + shift
    assert np.allclose(silhouettes(moved, labels), silhouettes(X, labels), atol=1e-6)
    assert r_squared(*moved.T) == pytest.approx(reference.r2_score(*X.T))


@given(st.lists(st.tuples(st.integers(-1, 3), st.sampled_from("abc")), min_size=1, max_size=30))
def test_adjusted_rand_agrees_with_scikit_learn(pairs):
    labels, others = map(np.array, zip(*pairs, strict=True))
    assert adjusted_rand(labels, others) == pytest.approx(reference.adjusted_rand_score(labels, others))
    assert adjusted_rand(labels, -labels) == 1
