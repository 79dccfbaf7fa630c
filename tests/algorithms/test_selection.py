from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_selection import r_regression

import playground as pg
from playground.algorithms.selection.filtering import correlations, mutual_information
from playground.algorithms.selection.subsets import vote
from playground.oracle.selection import EMBEDDED, FILTER, WRAPPER, wrapper_counterpart

ALL = [
    pg.FilterSelection(),
    pg.FilterSelection("information"),
    pg.SequentialSelection(),
    pg.SequentialSelection("backward"),
    pg.L1Selection(),
]


def table(n=60, seed=0, classes=2):
    """Two informative columns, a twin of the first, and three of noise."""
    y = np.arange(n) % classes
    X = np.random.default_rng(seed).normal(size=(n, 6))
    X[:, :2] += y[:, None] * [1.8, 1.2]
    X[:, 2] = X[:, 0] + 0.2 * X[:, 2]
    return X, y


def test_filter_scores_by_hand():
    X, y = np.array([[0, 0, 0, 0.1], [0, 1, 1, 0.1], [1, 0, 2, 0.1], [1, 1, 3, 0.1]]), np.array([0, 0, 1, 1])
    np.testing.assert_allclose(correlations(X, y), [1, 0, np.sqrt(1 / 1.25), 0])
    np.testing.assert_allclose(mutual_information(X, y, 2), [1, 0, 1, 0])


def test_information_sees_a_class_in_the_middle_that_correlation_misses():
    X, y = np.arange(8.0)[:, None], np.array([0, 0, 1, 1, 1, 1, 0, 0])
    assert (correlations(X, y)[0], mutual_information(X, y, 4)[0]) == pytest.approx((0, 1))


def test_correlation_is_pearsons_for_two_classes():
    X, y = table()
    np.testing.assert_allclose(correlations(X, y), np.abs(r_regression(X, y)))


def test_points_as_near_as_the_last_neighbour_all_vote():
    y = np.array([0, 1, 1, 0])
    assert vote(np.array([[1.0, 1, 1, 9], [1, 2, 2, 9]]), y, 1).tolist() == [1, 0]


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("criterion", ["correlation", "information"])
def test_the_filter_agrees_with_scikit_learn(criterion, classes):
    X, y = table(classes=classes)
    assert FILTER.check(pg.FilterSelection(criterion, 3).fit(X, y), X, y).verdict == "agrees"


@pytest.mark.parametrize(
    ("direction", "size", "classes"),
    [("forward", 2, 2), ("forward", 4, 3), ("backward", 2, 3), ("backward", "auto", 2)],
)
def test_the_wrapper_selects_what_scikit_learn_does(direction, size, classes):
    X, y = table(classes=classes)
    run = pg.SequentialSelection(direction, size).fit(X, y)
    assert (wrapper_counterpart(run, X, y).build().fit(X, y).get_support() == run.final.selected).all()


def test_equally_near_neighbours_are_a_convention_but_other_answers_are_not():
    X, y = table()
    X = X[:, :3].round()
    run = pg.SequentialSelection(n_features_to_select=1).fit(X, y)
    assert WRAPPER.check(run, X, y).verdict == "tie or convention"
    X, y = table()
    assert WRAPPER.check(pg.SequentialSelection().fit(X[:, ::-1], y), X, y).verdict == "disagrees"


@pytest.mark.parametrize("lam", [0.003, 0.05, 0.3])
def test_l1_has_the_zeros_of_scikit_learn(lam):
    X, y = table()
    assert EMBEDDED.check(pg.L1Selection(lam).fit(X, y), X, y).verdict == "agrees"


@pytest.mark.parametrize("algorithm", ALL)
@given(n=st.integers(5, 30), seed=st.integers(0, 99))
def test_each_step_moves_one_column_and_the_kept_subset_is_on_the_way(algorithm, n, seed):
    *steps, last = algorithm.fit(*table(n, seed)).steps
    for before, step in pairwise(steps):
        assert np.flatnonzero(before.selected != step.selected).tolist() == [step.feature]
        assert step.selected[step.feature] == (step.phase == "add")
    assert any((step.selected == last.selected).all() for step in steps)


@pytest.mark.parametrize("algorithm", ALL)
def test_a_shift_and_text_labels_change_nothing(algorithm):
    X, y = table()
    assert (
        algorithm.fit(X + 1e8, np.array(["a", "b"])[y]).final.selected == algorithm.fit(X, y).final.selected
    ).all()


def test_the_lasso_keeps_one_of_two_identical_columns_and_no_constant_one():
    X, y = table()
    X = np.column_stack([X[:, 0], X[:, 0], np.full(len(y), 0.1)])
    assert pg.L1Selection(0.001).fit(X, y).final.selected.tolist() in (
        [True, False, False],
        [False, True, False],
    )


@pytest.mark.parametrize("algorithm", ALL)
def test_one_column_works_and_one_class_is_refused(algorithm):
    X, y = table()
    assert algorithm.fit(X[:, 0], y).final.selected.tolist() == [True]
    with pytest.raises(pg.InputError, match="same class"):
        algorithm.fit(X, 0 * y)


def test_too_few_points_and_too_many_classes_are_refused():
    with pytest.raises(pg.InputError, match="fewer folds"):
        pg.SequentialSelection().fit(*table(4))
    with pytest.raises(pg.InputError, match="two classes"):
        pg.L1Selection().fit(*table(classes=3))


def test_a_search_that_would_take_too_long_is_refused_before_it_starts():
    with pytest.raises(pg.InputError, match="5,049 subsets on 400 points"):
        pg.SequentialSelection("backward").fit(np.zeros((400, 100)), np.arange(400) % 2)
