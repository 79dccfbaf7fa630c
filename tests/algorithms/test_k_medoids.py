from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground import InputError, KMedoids
from playground.algorithms.clustering.k_medoids import MAX_POINTS
from playground.data.distances import METRICS
from playground.oracle.k_medoids import ORACLE, scipy_distances
from tests.algorithms.point_sets import CHANGES_OF_UNIT, cloud, point_sets


def test_worked_by_hand():
    run = KMedoids(2, init=[[0], [1]]).fit([0, 1, 2, 10, 11, 15])
    assert [(step.cost, step.removed, step.added) for step in run.steps] == [(34, -1, -1), (7, 0, 4)]
    assert run.final.centers.tolist() == [[11], [1]]
    assert run.final.labels.tolist() == [1, 1, 1, 0, 0, 0]
    assert run.predict([5, 7]).tolist() == [1, 0]


def test_build_starts_from_the_median_which_an_outlier_does_not_move():
    steps = KMedoids(2, init="build").fit([0, 1, 2, 3, 1000]).steps
    assert [step.centers[:, 0].tolist() for step in steps] == [[2], [2, 1000]]


@given(point_sets, st.integers(1, 4), st.sampled_from(list(METRICS)), st.sampled_from(["random", "build"]))
def test_every_swap_is_the_best_by_brute_force(X, k, metric, init):
    run, D = KMedoids(k, metric, init).fit(X), scipy_distances(X, metric)
    for before, step in zip(run.steps, run.steps[1:], strict=False):
        if step.phase == "swap":
            swaps = ([*np.delete(before.medoids, j), i] for j in range(k) for i in range(len(X)))
            assert step.cost == pytest.approx(min(D[medoids].min(axis=0).sum() for medoids in swaps))
            assert step.cost < before.cost
    assert len(set(run.final.labels)) == k
    assert ORACLE.check(run, X).verdict in ["agrees"] + ["tie or convention"] * (metric == "cosine")


def test_placed_points_snap_to_distinct_points():
    start = KMedoids(3, init=[[0.1]] * 3).fit([0, 0, 1, 5, 9]).steps[0]
    assert start.centers[:, 0].tolist() == [0, 1, 5]


@pytest.mark.parametrize(("factor", "shift"), CHANGES_OF_UNIT)
def test_unit_and_origin_do_not_matter(factor, shift):
    plain, moved = (KMedoids().fit(X).final for X in (cloud(0), cloud(0) * factor + shift))
    assert np.array_equal(plain.medoids, moved.medoids)


@pytest.mark.parametrize(
    ("settings", "X", "message"),
    [
        ({}, [0, 0, 1], "only 2 distinct points"),
        ({}, range(MAX_POINTS + 1), "at most 3,000"),
        ({"init": [[0]]}, [0, 1, 2], "must list 3 points"),
        ({"init": [[0, 0]] * 3}, [0, 1, 2], "2 columns but X has 1"),
    ],
)
def test_refusals(settings, X, message):
    with pytest.raises(InputError, match=message):
        KMedoids(**settings).fit(X)


def test_the_check_notices_other_data_and_a_missed_swap():
    run = KMedoids().fit(cloud(0))
    assert ORACLE.check(run, cloud(1)).verdict == "disagrees"
    assert ORACLE.check(run, cloud(0, n=20)).verdict == "disagrees"
    assert ORACLE.check(replace(run, steps=run.steps[:1]), cloud(0)).verdict == "disagrees"
