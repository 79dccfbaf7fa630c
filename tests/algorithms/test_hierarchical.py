import itertools
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy

from playground import Agglomerative, Divisive, InputError
from playground.algorithms.clustering.agglomerative import LINKAGES
from playground.algorithms.clustering.hierarchy import MAX_TABLE_POINTS, spans
from playground.algorithms.clustering.linkage import TableClusters
from playground.data.distances import METRICS
from playground.oracle import agglomerative, divisive
from tests.algorithms.point_sets import CHANGES_OF_UNIT, cloud, lattice, point_sets

MODELS = [*(Agglomerative(linkage=linkage) for linkage in LINKAGES), Divisive()]
each_model = pytest.mark.parametrize("model", MODELS, ids=[*LINKAGES, "divisive"])
metrics = st.sampled_from(list(METRICS))


def verdict(run, X):
    return (divisive if isinstance(run.algorithm, Divisive) else agglomerative).ORACLE.check(run, X).verdict


@pytest.mark.parametrize(
    ("linkage", "heights"),
    [
        ("single", [1, 2, 4]),
        ("complete", [1, 2, 7]),
        ("average", [1, 2, 5.5]),
        ("ward", [1, 2, 5.5 * 2**0.5]),
    ],
)
def test_merges_worked_by_hand(linkage, heights):
    run = Agglomerative(2, linkage).fit([0, 1, 5, 7])
    assert [step.height for step in run.steps[1:]] == pytest.approx(heights)
    assert [step.labels.tolist() for step in run.steps] == [[0, 1, 2, 3], [0, 0, 1, 2], *[[0, 0, 1, 1]] * 2]


def test_splits_worked_by_hand():
    # 9.5 is the most remote. 6 follows (3.5 from it, 4.67 from the rest); 3 stays (4.75 against 2.5).
    run = Divisive(3).fit([0, 1, 3, 6, 9.5])
    assert [step.height for step in run.steps[1:]] == [9.5, 3.5, 3, 1]
    assert run.steps[1].labels.tolist() == [0, 0, 0, 1, 1]
    assert run.final.labels.tolist() == [0, 0, 0, 1, 2]


@pytest.mark.parametrize(
    ("linkage", "metric"),
    [("ward", "euclidean"), *((name, metric) for name in LINKAGES if name != "ward" for metric in METRICS)],
)
@pytest.mark.parametrize(("n", "d"), [(400, 2), (150, 30)])
def test_the_tree_is_scipys(linkage, metric, n, d):
    X = cloud(1, n, d)
    tree = Agglomerative(3, linkage, metric).fit(X).final.tree
    expected = hierarchy.linkage(X, linkage, metric.replace("manhattan", "cityblock"))
    assert np.array_equal(tree[:, [0, 1, 3]], expected[:, [0, 1, 3]])
    assert np.allclose(tree[:, 2], expected[:, 2], rtol=1e-10, atol=1e-14)
    assert np.array_equal(spans(tree)[0], hierarchy.leaves_list(expected))


@each_model
@given(X=point_sets, metric=metrics)
def test_clusters_nest_and_heights_never_fall(model, X, metric):
    model = model if getattr(model, "linkage", "") == "ward" else replace(model, metric=metric)
    run = model.fit(X)
    assert hierarchy.is_valid_linkage(run.final.tree) and hierarchy.is_monotonic(run.final.tree)
    steps = run.steps[::-1] if isinstance(model, Divisive) else run.steps
    assert [step.clusters for step in steps] == list(range(len(X), 0, -1))
    for fine, coarse in itertools.pairwise(steps):
        assert len(set(zip(fine.labels, coarse.labels, strict=True))) == fine.labelled
    assert len(set(run.final.labels)) == 3
    if isinstance(model, Agglomerative):
        assert agglomerative.merges_nearest_pairs(run, X)
    else:
        assert verdict(run, X) in ("agrees", "tie or convention")


@each_model
@pytest.mark.parametrize(("factor", "shift"), CHANGES_OF_UNIT)
def test_unit_and_origin_do_not_matter(model, factor, shift):
    plain, moved = (model.fit(X).final.tree for X in (cloud(0), cloud(0) * factor + shift))
    assert np.allclose(moved / [1, 1, factor, 1], plain, rtol=0, atol=1e-6)


@each_model
def test_the_check_tells_agreement_from_other_data(model):
    X = cloud(0)
    run = model.fit(X)
    assert verdict(run, X) == "agrees"
    for other in cloud(1), X[::-1], X[:30], 1.01 * X:
        assert verdict(run, other) == "disagrees"
    assert verdict(model.fit(lattice(0)), lattice(1)) == "disagrees"


@each_model
def test_the_check_recognises_ties(model):
    verdicts = {verdict(model.fit(lattice(seed) / 10), lattice(seed) / 10) for seed in range(10)}
    assert verdicts - {"agrees"} == {"tie or convention"}


def test_the_check_notices_the_wrong_linkage():
    run = Agglomerative(linkage="average").fit(cloud(0))
    assert verdict(replace(run, algorithm=Agglomerative(linkage="complete")), cloud(0)) == "disagrees"


def test_a_chain_deeper_than_the_recursion_limit():
    final = Agglomerative(2, "single").fit(np.arange(1100) ** 2).final
    assert final.tree[:, 2].tolist() == list(range(1, 2198, 2))
    assert final.labels.tolist() == [0] * 1099 + [1]
    assert sorted(spans(final.tree)[0]) == list(range(1100))


@each_model
def test_degenerate_data(model):
    assert replace(model, n_clusters=1).fit([[1, 2]]).final.labels.tolist() == [0]
    assert model.fit(np.repeat([0, 1, 5], 70)).final.labels.tolist() == [0] * 70 + [1] * 70 + [2] * 70
    with pytest.raises(InputError, match="only 2 distinct points"):
        model.fit([0, 0, 1])


@pytest.mark.parametrize("X", [np.zeros(300), np.eye(300) * np.linspace(1, 2, 300)], ids=["copies", "star"])
def test_many_clusters_with_one_nearest_neighbour_do_not_take_cubic_work(monkeypatch, X):
    asked, find = [], TableClusters.find_neighbour
    monkeypatch.setattr(TableClusters, "find_neighbour", lambda self, a: asked.append(a) or find(self, a))
    Agglomerative(1, "average").fit(X)
    assert len(asked) < 10 * len(X)


@each_model
def test_each_step_is_yielded_when_it_happens(model):
    X = cloud(0, 20)
    for done, (step, recorded) in enumerate(zip(model.learn(X, None), model.fit(X).steps, strict=True)):
        assert np.count_nonzero(step.tree[:, 2] > 0) == done
        assert step.height == recorded.height and np.array_equal(step.labels, recorded.labels)


def test_equally_near_pairs_merge_before_the_clusters_that_they_make():
    tree = Agglomerative(1, "complete").fit([0, 0, 0, 5, 5, 5]).final.tree
    assert tree[:, :2].tolist() == [[0, 1], [3, 4], [2, 6], [5, 7], [8, 9]]


@each_model
def test_memory_is_half_a_square_table_or_none(model):
    X = cloud(0, 1500)
    tracemalloc.start()
    model.fit(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    tables = 0 if getattr(model, "linkage", "") in ("ward", "single") else 0.5
    assert peak < (tables + 0.25) * 8 * len(X) ** 2


def test_refusals():
    with pytest.raises(InputError, match="Euclidean only"):
        Agglomerative(metric="manhattan").fit(cloud(0))
    for model in Agglomerative(linkage="average"), Divisive():
        with pytest.raises(InputError, match="at most 5,000"):
            model.fit(range(MAX_TABLE_POINTS + 1))
