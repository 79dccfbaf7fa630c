import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from playground import InputError, KMeans
from playground.oracle.k_means import ORACLE
from tests.algorithms.point_sets import CHANGES_OF_UNIT, cloud, clouds, point_sets

starts = st.sampled_from(["random", "k-means++"])


def test_worked_by_hand():
    run = KMeans(2, init=[[0], [2]]).fit([0, 2, 10, 12])
    assert [step.phase for step in run.steps] == ["seed", "assign", "update", "assign", "update", "assign"]
    assert [step.inertia for step in run.steps] == [164, 164, 56, 24, 4, 4]
    assert [step.changed for step in run.steps[1::2]] == [4, 1, 0]
    assert run.final.centers.tolist() == [[1], [11]]
    assert run.predict([5.9, 6.1]).tolist() == [0, 1]


@given(point_sets, st.integers(1, 4), starts)
def test_each_step_does_its_job_and_inertia_never_rises(X, k, init):
    run = KMeans(k, init=init).fit(X)
    assert np.diff([step.inertia for step in run.steps]).max() <= 1e-9
    for step in run.steps:
        D2 = cdist(X, step.centers, "sqeuclidean")
        own = D2.min(axis=1) if step.phase == "seed" else D2[range(len(X)), step.labels]
        assert step.inertia == pytest.approx(own.sum())
        if step.phase == "assign":
            assert own == pytest.approx(D2.min(axis=1))
        if step.phase == "update":
            assert np.allclose(step.centers, [X[step.labels == j].mean(axis=0) for j in range(k)])


@given(clouds, st.integers(1, 4), starts)
def test_agrees_with_scikit_learn(X, k, init):
    run = KMeans(k, init=init).fit(X)
    reseeded = any(step.reseeded for step in run.steps)
    assert ORACLE.check(run, X).verdict in ["agrees"] + ["tie or convention"] * reseeded


def test_plus_plus_picks_in_proportion_to_squared_distance():
    pairs = [KMeans(2, seed=seed).fit([0, 1, 3]).steps[1].centers[:, 0] for seed in range(600)]
    assert np.mean([second == 3 for first, second in pairs if first == 0]) == pytest.approx(0.9, abs=0.05)


@pytest.mark.parametrize(("factor", "shift"), CHANGES_OF_UNIT)
def test_unit_and_origin_do_not_matter(factor, shift):
    plain, moved = (KMeans().fit(X).final for X in (cloud(0), cloud(0) * factor + shift))
    assert np.array_equal(plain.labels, moved.labels)
    assert moved.inertia / factor**2 == pytest.approx(plain.inertia, rel=1e-6)


def test_too_few_distinct_points():
    with pytest.raises(InputError, match="only 2 distinct points"):
        KMeans(3).fit([0, 0, 1])


def test_an_empty_cluster_is_reseeded():
    run = KMeans(2, init=[[0], [100]]).fit([0, 1, 5])
    assert run.steps[2].reseeded == (1,)
    assert run.final.centers.tolist() == [[0.5], [5]]


@pytest.mark.parametrize("settings", [{"stop": "centers"}, {"stop": "inertia"}, {"max_iter": 1}])
def test_other_stopping_rules_stop_earlier(settings):
    X = np.random.default_rng(0).random((300, 2))
    run = KMeans(5, init="random", tol=0.2, **settings).fit(X)
    assert len(run.steps) < len(KMeans(5, init="random").fit(X).steps)
    assert run.status == ("capped" if "max_iter" in settings else "converged")
    assert ORACLE.check(run, X).verdict == "not converged"


def test_the_check_notices_other_data():
    assert ORACLE.check(KMeans().fit(cloud(0)), cloud(1)).verdict == "disagrees"


@pytest.mark.parametrize("init", ["random", "k-means++"])
def test_points_whose_squared_distances_underflow_are_refused(init):
    with pytest.raises(InputError, match="too close together"):
        KMeans(init=init).fit([[1, i * 1e-170] for i in range(9)])


def test_the_ending_states_a_small_tolerance_in_full():
    run = KMeans(2, stop="inertia", tol=1e-4, init=[[0], [10]]).fit([-1, 1.001, 9, 11])
    assert "by 0.01% or less" in run.reason
