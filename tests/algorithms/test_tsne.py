import numpy as np
import pytest
from sklearn import manifold

import playground as pg
from playground.algorithms.dimensions.tsne import conditional_probabilities, forces
from playground.data.distances import squared_distances
from playground.evaluation.trustworthiness import trustworthiness
from playground.oracle.tsne import ORACLE

_rng = np.random.default_rng(0)
GROUPS = 4 * np.eye(6)[np.arange(90) % 5] + _rng.normal(size=(90, 6))
_angle = _rng.uniform(0, 12, 90)
HELIX = np.column_stack([np.cos(_angle), np.sin(_angle), _angle / 8])


def test_three_points_by_hand():
    # w = 1/2, 1/2 and 1/3, each counted twice, so q = 3/16, 3/16 and 1/8.
    cost, attraction, repulsion = forces((1 - np.eye(3)) / 6, np.array([[0.0, 0], [1, 0], [0, 1]]))
    assert cost == pytest.approx(-np.log([3 / 16, 3 / 16, 1 / 8]).mean())
    np.testing.assert_allclose([attraction[0], repulsion[0]], [[-1 / 12] * 2, [-3 / 32] * 2])


@pytest.mark.parametrize("perplexity", [2, 10, 89])
@pytest.mark.parametrize("outlier", [0, 1e6])
def test_every_point_gets_the_perplexity_asked_for(perplexity, outlier):
    X = np.vstack([GROUPS[1:], np.full(6, outlier)])
    P = conditional_probabilities(squared_distances(X, X), perplexity)
    assert not P.diagonal().any()
    np.testing.assert_allclose(P.sum(axis=1), 1)
    np.testing.assert_allclose(2 ** -(P * np.log2(P + 1e-300)).sum(axis=1), perplexity, rtol=1e-4)


def test_the_gradient_matches_finite_differences():
    P = conditional_probabilities(squared_distances(GROUPS[:8], GROUPS[:8]), 3)
    P, Y = (P + P.T) / 16, HELIX[:8, :2]
    _, attraction, repulsion = forces(P, Y)
    slopes = [(forces(P, Y + h)[0] - forces(P, Y - h)[0]) / 2e-6 for h in 1e-6 * np.eye(16).reshape(-1, 8, 2)]
    np.testing.assert_allclose(4 * (attraction - repulsion).ravel(), slopes, atol=1e-7)


@pytest.mark.parametrize(("X", "init"), [(GROUPS, "random"), (HELIX, "pca")])
def test_trustworthiness_is_within_two_hundredths_of_scikit_learns(X, init):
    run = pg.TSNE(perplexity=15, init=init).fit(X)
    check = ORACLE.check(run, X)
    assert check.verdict == "agrees"
    assert abs(check.measures[0].ours - check.measures[0].theirs) < 0.02
    assert run.final.kl_divergence < run.steps[0].kl_divergence / 4


def test_the_score_is_scikit_learns():
    assert trustworthiness(GROUPS, GROUPS[:, :2]) == pytest.approx(
        manifold.trustworthiness(GROUPS, GROUPS[:, :2])
    )
    assert trustworthiness(GROUPS, 3 * GROUPS) == 1


@pytest.mark.parametrize("moved", [GROUPS + 1e8, GROUPS * 1e6, GROUPS * 1e-6])
def test_units_and_offsets_do_not_matter(moved):
    ours, theirs = (pg.TSNE(max_iter=5).fit(X).final.embedding for X in (GROUPS, moved))
    np.testing.assert_allclose(ours, theirs, atol=1e-3 * np.abs(ours).max())


@pytest.mark.parametrize("X", [[0, 1, 5], [[0, 0]] * 6 + [[1, 1]] * 6, np.arange(20), np.eye(5)], ids=len)
@pytest.mark.parametrize("init", ["random", "pca"])
def test_few_repeated_or_equidistant_points_stay_finite(X, init):
    for step in pg.TSNE(perplexity=2, init=init).fit(X).steps:
        assert np.abs(step.embedding).max() < 1e3 and 0 <= step.kl_divergence < 10


@pytest.mark.parametrize(
    ("X", "cause"),
    [([1, 2], "from 3"), (np.arange(5001), "to 5,000"), ([1] * 40, "the same"), (GROUPS[:30], "Lower it")],
)
def test_what_cannot_be_mapped_says_why(X, cause):
    with pytest.raises(pg.InputError, match=cause):
        pg.TSNE().fit(X)


def test_a_small_set_recovers_from_strong_exaggeration():
    run = pg.TSNE(perplexity=25, early_exaggeration=20, max_iter=200).fit(HELIX[:35])
    assert run.final.kl_divergence < run.steps[0].kl_divergence / 4
