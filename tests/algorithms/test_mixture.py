import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

import playground as pg
from playground.algorithms.probability.gaussians import COVARIANCE_TYPES, Gaussians, bayes_rule
from playground.oracle.mixture import ORACLE
from playground.scene.ellipses import CIRCLE
from tests.algorithms.point_sets import CHANGES_OF_UNIT, cloud, point_sets

TILTED = Gaussians.of(np.array([[1.0, -2.0]]), np.array([[[4, 1.5], [1.5, 1]]]), np.array([3.0, 0.2]))


def test_the_log_density_is_scipys_even_where_the_density_underflows():
    X = np.vstack([cloud(0), [1e4, -1e4]])
    expected = multivariate_normal([1, -2], [[4, 1.5], [1.5, 1]]).logpdf(X)
    np.testing.assert_allclose(TILTED.log_density(X)[0], expected, rtol=1e-10)


def test_an_ellipse_is_a_contour_and_samples_have_the_covariance():
    drop = TILTED.log_density(TILTED.means) - TILTED.log_density(TILTED.from_noise(2 * CIRCLE.T)[0])
    np.testing.assert_allclose(drop, 2)
    drawn = TILTED.sample(np.zeros(40_000, dtype=int), np.random.default_rng(0))
    np.testing.assert_allclose(np.cov(drawn.T), [[4, 1.5], [1.5, 1]], rtol=0.03)


def test_bayes_rule_survives_terms_that_underflow():
    posteriors, log_evidence = bayes_rule(np.log([[1], [3]]) - 5000)
    np.testing.assert_allclose(posteriors, [[0.25], [0.75]])
    np.testing.assert_allclose(log_evidence, np.log(4) - 5000)


def test_one_round_by_hand():
    # Both start with variance 1/4, so each point's log-odds for its own component are 2² / (2/4) = 8.
    run = pg.GaussianMixture(2, init=[[-1], [1]], max_iter=1).fit([-1, 1])
    assert [step.phase for step in run.steps] == ["start", "E", "M", "E"]
    np.testing.assert_allclose(run.final.gaussians.means, [[-np.tanh(4)], [np.tanh(4)]])
    np.testing.assert_allclose(run.final.gaussians.covariances.ravel(), 1 - np.tanh(4) ** 2)
    np.testing.assert_allclose(run.final.weights, 0.5)


@given(point_sets, st.sampled_from(list(COVARIANCE_TYPES)), st.sampled_from(["random", "k-means"]))
def test_the_likelihood_never_falls(X, covariance_type, init):
    run = pg.GaussianMixture(3, covariance_type, init, max_iter=15).fit(X)
    assert (np.diff([step.log_likelihood for step in run.steps]) > -1e-7).all()
    assert run.final.weights.sum() == pytest.approx(1)
    np.testing.assert_allclose(run.final.explain(X)[0].sum(axis=0), 1)
    np.testing.assert_array_equal(run.predict(X), run.final.labels)


@pytest.mark.parametrize("covariance_type", COVARIANCE_TYPES)
@pytest.mark.parametrize("d", [1, 2, 4])
def test_scikit_learn_agrees_from_the_same_start(covariance_type, d):
    X = cloud(3, 300, d)
    assert ORACLE.check(pg.GaussianMixture(3, covariance_type, "random").fit(X), X).verdict == "agrees"


@pytest.mark.parametrize(("factor", "shift"), CHANGES_OF_UNIT)
@pytest.mark.parametrize("X", [cloud(1), np.arange(10.0)[:, None] * [1, 1]], ids=["cloud", "line"])
def test_units_do_not_change_the_clusters(X, factor, shift):
    plain, changed = (pg.GaussianMixture(2).fit(data).final.labels for data in (X, X * factor + shift))
    np.testing.assert_array_equal(plain, changed)
    assert len(set(plain)) == 2


def test_a_far_start_and_a_collapse_stay_finite_and_the_check_explains_them():
    X = np.vstack([cloud(0), [40, 40]])
    for far in ([40, 40], [1e6, -1e6]):
        run = pg.GaussianMixture(2, init=[[0, 0], far]).fit(X)
        assert np.isfinite([step.log_likelihood for step in run.steps]).all()
        assert ORACLE.check(run, X).verdict == "tie or convention"


def test_samples_follow_the_weights():
    final = pg.GaussianMixture(2).fit(np.vstack([cloud(0, 30), cloud(0, 90) + 50])).final
    new, which = final.sample(4000)
    np.testing.assert_allclose(np.bincount(which) / 4000, final.weights, atol=0.02)
    np.testing.assert_array_equal(final.explain(new)[0].argmax(axis=0), which)


def test_impossible_requests_name_their_cause():
    with pytest.raises(pg.InputError, match="only 2 distinct points"):
        pg.GaussianMixture(3).fit([0, 0, 1])
    with pytest.raises(pg.InputError, match="3 means"):
        pg.GaussianMixture(3, init=[[0, 0]])
    assert np.isfinite(pg.GaussianMixture(1).fit([[1, 2]]).final.log_likelihood)
