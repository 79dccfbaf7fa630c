import tracemalloc
from collections import deque

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.data.distances import distances
from playground.data.source import generated
from playground.evaluation.metrics import adjusted_rand
from playground.oracle.dbscan import ORACLE
from tests.algorithms.point_sets import CHANGES_OF_UNIT, cloud, point_sets

settings = st.builds(pg.DBSCAN, st.sampled_from([0.3, 1.0, 1.5, 2.0]), st.integers(1, 8))


def test_by_hand_noise_becomes_a_border_point_and_the_radius_is_inclusive():
    run = pg.DBSCAN(eps=1, min_samples=3).fit([0, 1, 2, 3, 10])
    assert [step.labels.tolist() for step in run.steps] == [
        [-1] * 5,
        [-1] * 5,
        [0, 0, 0, -1, -1],
        *[[0, 0, 0, 0, -1]] * 3,
    ]
    assert run.final.core.tolist() == [False, True, True, False, False]
    assert "1 cluster and 1 noise point" in run.reason


def test_a_shared_border_point_joins_the_first_cluster():
    X = np.array([2, 1.5, 1.5, 1, 0, -1, -1.5, -1.5, -2])
    for points in (X, -X):
        assert pg.DBSCAN(eps=1, min_samples=4).fit(points).final.labels.tolist() == [0] * 5 + [1] * 4


def test_each_visit_is_yielded_when_it_happens():
    for visits, step in enumerate(pg.DBSCAN(eps=1).learn(cloud(0), None)):
        assert np.count_nonzero(step.log.n_neighbors) == step.visits == visits


def visits_with_a_plain_queue(close, min_samples):
    order = []
    for p in range(len(close)):
        queue = deque([p] * (p not in order))
        while queue:
            order.append(queue.popleft())
            if close[order[-1]].sum() >= min_samples:
                queue += [q for q in np.flatnonzero(close[order[-1]]) if q not in order and q not in queue]
    return order


@given(point_sets, settings)
def test_every_step_follows_the_textbook(X, dbscan):
    run, close = dbscan.fit(X), distances(X, X) <= dbscan.eps
    assert run.final.log.visited_at.argsort().tolist() == visits_with_a_plain_queue(close, dbscan.min_samples)
    for step in run.steps:
        clustered = step.labels >= 0
        assert np.array_equal(clustered, close[step.core].any(axis=0))
        assert np.array_equal(step.labels[clustered], run.final.labels[clustered])
    assert ORACLE.check(run, X).verdict == "agrees"


@pytest.mark.parametrize(("d", "eps"), [(2, 0.05), (2, 0.2), (2, 3.0), (5, 1.0)])
def test_agrees_with_scikit_learn_on_many_points(d, eps):
    X = cloud(1, 1500, d)
    assert ORACLE.check(pg.DBSCAN(eps).fit(X), X).verdict == "agrees"


@pytest.mark.parametrize(("factor", "shift"), CHANGES_OF_UNIT)
def test_units_do_not_matter(factor, shift):
    X = cloud(2, 200)
    moved = pg.DBSCAN(0.5 * factor).fit(X * factor + shift)
    assert np.array_equal(moved.final.labels, pg.DBSCAN(0.5).fit(X).final.labels)


def test_memory_stays_linear_when_the_radius_covers_everything():
    X = cloud(0, 4000)
    tracemalloc.start()
    run = pg.DBSCAN(eps=1e6).fit(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert not run.final.labels.any()
    assert peak < 600 * len(X)  # a table of all pairs would take 4,000 bytes per point, at one byte each


@pytest.mark.parametrize(
    ("X", "min_samples", "labels"),
    [([[1, 2]], 1, [0]), ([[1, 2]], 2, [-1]), ([[1, 2]] * 300, 300, [0] * 300), ([0, 5, 9], 1, [0, 1, 2])],
)
def test_degenerate_data(X, min_samples, labels):
    assert pg.DBSCAN(1e-200, min_samples).fit(X).final.labels.tolist() == labels


def test_bad_requests_are_refused():
    with pytest.raises(pg.InputError, match="eps must be above 0"):
        pg.DBSCAN(eps=0)
    with pytest.raises(pg.InputError, match="only the points it was fitted on"):
        pg.DBSCAN().fit([0, 1]).predict([2])


@pytest.mark.parametrize("eps", [0.1, 0.3, 0.5])
def test_distances_that_equal_the_radius_up_to_rounding_are_no_disagreement(eps):
    X = np.random.default_rng(0).integers(0, 30, (300, 2)) * 0.1
    assert ORACLE.check(pg.DBSCAN(eps).fit(X), X).verdict in ("agrees", "tie or convention")


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
@pytest.mark.parametrize("n", [150, 2000])
def test_the_automatic_radius_parts_two_moons_in_any_unit_and_number(unit, n):
    moons = generated("moons", n=n, noise=0.15).frame
    run = pg.DBSCAN(eps="auto").fit(unit * moons.iloc[:, :2].to_numpy())
    assert adjusted_rand(run.final.labels, moons["class"].factorize()[0]) > 0.85
    assert 0.01 < run.algorithm.eps / unit < 1


def test_the_automatic_radius_leaves_one_crowd_whole():
    lattice = np.indices((12, 12)).reshape(2, -1).T
    assert pg.DBSCAN(eps="auto").fit(lattice).final.labels.max() == 0
    assert pg.DBSCAN(eps="auto").fit(np.repeat([[0, 0], [1, 1]], 9, axis=0)).final.labels.max() == 1


@pytest.mark.parametrize("spacing", [0.1, 0.123, 1])
def test_the_automatic_radius_reaches_the_next_point_of_a_grid(spacing):
    grid = np.indices((12, 12)).reshape(2, -1).T
    run = pg.DBSCAN("auto", min_samples=3).fit(spacing * np.vstack([grid, grid + 30]))
    assert np.bincount(run.final.labels + 1).tolist() == [0, 144, 144]


def test_the_automatic_radius_does_not_crumble_evenly_spread_points():
    X = generated("uniform", n=5000).frame.iloc[:, :2]
    assert pg.DBSCAN("auto", min_samples=7).fit(X).final.labels.max() == 0


def test_the_check_refuses_neighbourhoods_that_scikit_learn_could_not_hold():
    X = np.random.default_rng(0).random((4000, 2))
    with pytest.raises(pg.InputError, match="smaller ε"):
        ORACLE.check(pg.DBSCAN(eps=2).fit(X), X)
