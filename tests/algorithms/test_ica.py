import numpy as np
import pytest

import playground as pg
from playground.algorithms.dimensions.ica import CONTRASTS
from playground.oracle.ica import ORACLE


def mixture(d, seed=0):
    rng = np.random.default_rng(seed)
    sources = np.column_stack([rng.laplace(size=1000), rng.uniform(size=(1000, d - 1))])
    return sources @ rng.normal(size=(d, d)) + 3


def test_two_mixed_coins_by_hand():
    coins, A = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]]), np.array([[2, 1], [0, 3]])
    run = pg.FastICA(fun="cube").fit(coins @ A.T)
    np.testing.assert_allclose(np.abs(run.predict(coins @ A.T)), 1, atol=1e-6)
    np.testing.assert_allclose(sorted(np.abs(run.final.mixing.T).tolist()), [[1, 3], [2, 0]], atol=1e-6)


@pytest.mark.parametrize("fun", CONTRASTS)
@pytest.mark.parametrize("d", [2, 4])
def test_agreement_with_scikit_learn_up_to_sign_and_order(fun, d):
    X = mixture(d)
    run = pg.FastICA(fun=fun, tol=1e-10).fit(X)
    assert (run.status, ORACLE.check(run, X).verdict) == ("converged", "agrees")
    for step in run.steps[1:]:
        np.testing.assert_allclose(np.cov(step.sources(X).T, bias=True), np.eye(d), atol=1e-9)
        np.testing.assert_allclose(step.mean + step.sources(X) @ step.mixing.T, X, atol=1e-9)


def test_an_unfinished_run_is_told_from_a_wrong_one():
    X = mixture(4)
    assert ORACLE.check(pg.FastICA(max_iter=1).fit(X), X).verdict == "not converged"
    assert ORACLE.check(pg.FastICA().fit(mixture(4, seed=1)), X).verdict == "disagrees"


@pytest.mark.parametrize("contrast", CONTRASTS.values(), ids=list(CONTRASTS))
def test_each_contrast_has_its_derivatives_and_scores_a_gaussian_zero(contrast):
    s, h = np.linspace(-3, 3, 13), 1e-4
    g, slope = contrast.derivatives(s)
    np.testing.assert_allclose((contrast.G(s + h) - contrast.G(s - h)) / (2 * h), g, atol=1e-6)
    np.testing.assert_allclose(
        (contrast.G(s + h) - 2 * contrast.G(s) + contrast.G(s - h)) / h**2, slope, atol=1e-4
    )
    rng = np.random.default_rng(0)
    normal, flat = rng.normal(size=50_000), rng.uniform(-(3**0.5), 3**0.5, 50_000)
    assert contrast.non_gaussianity(normal) < contrast.non_gaussianity(flat) / 50


@pytest.mark.parametrize(("scale", "offset"), [(1, 1e8), (1e6, 0), (1e-6, 0), ([1e6, 1e-6], 0)])
def test_units_and_offsets_do_not_matter(scale, offset):
    ours, theirs = (pg.FastICA().fit(X).predict(X) for X in (mixture(2), mixture(2) * scale + offset))
    np.testing.assert_allclose(ours, theirs, atol=1e-4)


@pytest.mark.parametrize("X", [[[1, 0.1], [2, 0.1], [3, 0.1]], [[1, 2], [2, 4], [4, 8]], [[1, 2], [3, 1]]])
def test_points_on_a_line_have_no_two_sources(X):
    with pytest.raises(pg.InputError, match="cannot find 2 sources"):
        pg.FastICA().fit(X)
