import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

import playground as pg
from playground.algorithms.neighbours.knn import KNN_METRICS
from playground.algorithms.neighbours.search import nearest
from playground.data.distances import distances
from playground.oracle.knn import ORACLE
from tests.algorithms.point_sets import CHANGES_OF_UNIT, cloud, lattice, point_sets

WEIGHTS = ["uniform", "distance"]
X, Y = cloud(0, 90), np.random.default_rng(0).integers(3, size=90)


def test_a_vote_worked_by_hand():
    points, labels = [1, 4, 5, 9], ["near", "far", "far", "near"]
    equal, weighted = (pg.KNN(3, weights=weights).fit(points, labels) for weights in WEIGHTS)
    assert [equal.predict([0], step)[0] for step in range(3)] == ["near", "far", "far"]  # the second is a tie
    found = weighted.algorithm.neighbours(weighted.final, np.zeros((1, 1)))
    assert weighted.algorithm.votes(weighted.final, found)[0] == pytest.approx([1 / 4 + 1 / 5, 1])
    assert weighted.predict([0, 4]).tolist() == ["near", "far"]


@pytest.mark.parametrize("p", [1, 1.5, 2, 3, 10])
def test_minkowski_distance_matches_scipy_and_cannot_overflow(p):
    assert distances(X, X, "minkowski", p) == pytest.approx(cdist(X, X, "minkowski", p=p), rel=1e-12)
    assert distances(1e45 * X, 1e45 * X, "minkowski", p) == pytest.approx(
        1e45 * cdist(X, X, "minkowski", p=p)
    )


@pytest.mark.parametrize("metric", KNN_METRICS)
@pytest.mark.parametrize("make", [cloud, lattice])
@pytest.mark.parametrize("k", [1, 7, 30])
def test_the_search_finds_what_sorting_every_distance_does(metric, make, k):
    points, queries = make(1, 1301), np.vstack([make(1, 300), 3 * make(2, 100)])
    D = distances(queries, points, metric, 3)
    found = nearest(queries, points, k, metric, 3)
    np.testing.assert_allclose(found.distances, np.sort(D, axis=1)[:, :k], atol=1e-14)
    np.testing.assert_array_equal(found.rows, D.argsort(axis=1, kind="stable")[:, :k])


@pytest.mark.parametrize("metric", KNN_METRICS)
@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize("k", [1, 4, 90])
def test_agrees_with_scikit_learn(metric, weights, k):
    run, queries = pg.KNN(k, metric, weights=weights).fit(X, Y), cloud(0, 200) + 0.1
    theirs = ORACLE.counterpart(run, X, Y).build().fit(X, Y)
    np.testing.assert_array_equal(run.predict(queries), theirs.predict(queries))
    assert ORACLE.check(run, X, Y).verdict == "agrees"


def test_the_check_tells_a_tie_from_a_fault():
    points = lattice(0, 90)
    run = pg.KNN(3).fit(points, Y)
    assert ORACLE.check(run, points, Y).verdict == "tie or convention"
    assert ORACLE.check(pg.KNN(3).fit(X, Y), X, Y[::-1]).verdict == "disagrees"


@pytest.mark.parametrize("weights", WEIGHTS)
def test_leave_one_out_equals_refitting_without_each_point(weights):
    run = pg.KNN(4, weights=weights).fit(X[:40], Y[:40])
    votes = run.algorithm.votes(run.final, run.algorithm.leave_one_out(run.final, np.arange(40)))
    theirs = cross_val_predict(KNeighborsClassifier(4, weights=weights), X[:40], Y[:40], cv=LeaveOneOut())
    np.testing.assert_array_equal(votes.argmax(axis=1), theirs)


@given(point_sets, st.integers(1, 70), st.sampled_from(list(KNN_METRICS)), st.sampled_from(WEIGHTS))
def test_votes_add_up_and_no_point_is_its_own_left_out_neighbour(points, k, metric, weights):
    rows = np.arange(len(points))
    run = pg.KNN(k, metric, weights=weights).fit(points, rows % 3)
    model, found = run.algorithm, run.algorithm.leave_one_out(run.final, rows)
    assert (found.rows != rows[:, None]).all() and (np.diff(found.distances) >= 0).all()
    np.testing.assert_allclose(model.running_votes(run.final, found)[:, -1], model.votes(run.final, found))
    np.testing.assert_allclose(model.scores(run.final, points).sum(axis=1), 1)


@pytest.mark.parametrize(("factor", "shift"), CHANGES_OF_UNIT)
def test_a_change_of_unit_changes_nothing(factor, shift):
    moved = pg.KNN().fit(X * factor + shift, Y).predict(cloud(1) * factor + shift)
    np.testing.assert_array_equal(moved, pg.KNN().fit(X, Y).predict(cloud(1)))


def test_degenerate_inputs():
    run = pg.KNN(9).fit([0, 1, 2], [0, 1, 1])
    assert run.predict([0]) == [1] and "all 3 vote" in run.reason
    with pytest.raises(pg.InputError, match="one class"):
        pg.KNN().fit([0, 1], [1, 1])
    with pytest.raises(pg.InputError, match="at least 1"):
        pg.KNN(metric="minkowski", p=0.5)


@pytest.mark.parametrize("spreads", [(1,), (1, 0), (0, 0), (1, 1e6), (1, 1, 1, 1), (1,) * 9])
def test_the_search_copes_with_any_shape_of_data(spreads):
    points, queries = np.split(np.random.default_rng(0).normal(size=(1100, len(spreads))) * spreads, [900])
    expected = cdist(queries, points).argsort(axis=1, kind="stable")[:, :5]
    np.testing.assert_array_equal(nearest(queries, points, 5).rows, expected)
