import numpy as np
import pytest
from hypothesis import given
from scipy import stats

import playground as pg
from playground.oracle.estimation import GAUSSIAN_ORACLE, POSTERIOR_ORACLE
from tests.algorithms.point_sets import cloud, point_sets

THETA = np.linspace(0.01, 0.99, 9)


def test_a_coin_by_hand():
    prior, *_, final = pg.CoinEstimation(a=2, b=3).fit([1, 1, 0, 1]).steps
    assert np.isnan(prior.mle) and prior.map == pytest.approx(1 / 3)
    assert (final.mle, final.map, final.mean) == pytest.approx((3 / 4, 4 / 7, 5 / 9))
    assert final.deviation == pytest.approx(stats.beta(5, 4).std())
    np.testing.assert_allclose(final.log_posterior(THETA), stats.beta(5, 4).logpdf(THETA))
    np.testing.assert_allclose(final.log_likelihood(THETA), np.log(THETA**3 * (1 - THETA)))


def test_a_mean_by_hand():
    final = pg.MeanEstimation(prior_mean=1, prior_deviation=1, sigma=2).fit([2, 4, 4, 6]).final
    assert (final.mle, final.map, final.deviation**2) == pytest.approx((4, 2.5, 0.5))
    np.testing.assert_allclose(final.log_posterior(THETA), stats.norm(2.5, 0.5**0.5).logpdf(THETA))
    each = stats.norm(THETA, 2).logpdf([[2], [4], [4], [6]])
    np.testing.assert_allclose(final.log_likelihood(THETA), each.sum(axis=0))


def test_a_gaussian_by_hand():
    gaussian = pg.GaussianEstimation().fit([[0, 0], [3, 0], [0, 3]]).final.gaussian
    np.testing.assert_allclose(gaussian.means, [[1, 1]])
    np.testing.assert_allclose(gaussian.covariances, [[[2, -1], [-1, 2]]])


@given(point_sets)
def test_the_map_lies_between_the_prior_and_the_mle_and_the_posterior_narrows(X):
    steps = pg.MeanEstimation(prior_mean=0).fit(X).steps
    assert all(min(0, step.mle) <= step.map <= max(0, step.mle) for step in steps[1:])
    assert (np.diff([step.deviation for step in steps]) < 0).all()


@pytest.mark.parametrize(
    ("algorithm", "X"),
    [
        (pg.CoinEstimation(1, 1), np.ones((3, 1))),
        (pg.CoinEstimation(1, 1), np.zeros((1000, 1))),
        (pg.CoinEstimation(100, 2), (cloud(0, 5000, 1) > 0) * 1.0),
        (pg.MeanEstimation(), cloud(0)),
        (pg.MeanEstimation(5, 100, 0.1), cloud(0, 300)),
        (pg.MeanEstimation(-5, 0.1, 10), cloud(0, 1)),
    ],
)
def test_the_conjugate_update_is_bayes_rule_by_brute_force(algorithm, X):
    assert POSTERIOR_ORACLE.check(algorithm.fit(X), X).verdict == "agrees"


@pytest.mark.parametrize("covariance_type", ["full", "diag", "spherical"])
@pytest.mark.parametrize("X", [cloud(0, 400, 3), cloud(0) + 1e8, pg.Scaler.z_score(cloud(0)).apply(cloud(0))])
def test_scipy_agrees_on_the_gaussian(covariance_type, X):
    run = pg.GaussianEstimation(covariance_type).fit(X)
    assert run.final.n == len(X) and GAUSSIAN_ORACLE.check(run, X).verdict == "agrees"


def test_a_toss_is_0_or_1():
    with pytest.raises(pg.InputError, match="1 for heads"):
        pg.CoinEstimation().fit([0, 2])
