import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.algorithms.linear.bias_variance import (
    TrueCurve,
    decompose_with_curve,
    decompose_without_curve,
    fresh_noise,
    refits,
)
from playground.algorithms.linear.lasso_path import corners
from playground.oracle.polynomial import ORACLE, counterpart


def sine(n, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-3, 3, (n, 1))
    return x, 2 * np.sin(1.3 * x[:, 0]) + rng.normal(0, 0.6, n)


@pytest.mark.parametrize(
    ("algorithm", "weight", "penalty"),
    [
        (pg.PolynomialRegression(1), 2, 0),
        (pg.Ridge(1, 1.0), 1, 0.5),
        (pg.Lasso(1, 0.5), 1.5, 0.75),
        (pg.Lasso(1, 2.0), 0, 0),
    ],
)
def test_one_weight_by_hand(algorithm, weight, penalty):
    # The slope is 2. Ridge divides it by 1 + λ, and the lasso takes λ off it.
    step = algorithm.fit([-1, 1], [8, 12]).final
    assert (step.intercept, step.penalty) == pytest.approx((10, penalty))
    assert (step.weights[0], step.mean_loss) == pytest.approx((weight, (2 - weight) ** 2 / 2))


def test_orthogonal_columns_join_the_lasso_at_their_own_correlations():
    path = list(corners(np.eye(3), np.array([1.0, -3, 2])))
    assert [(corner.lam, corner.column) for corner in path] == [(3, 1), (2, 2), (1, 0), (0, -1)]
    assert path[2].weights.tolist() == [0, -2, 1]


@given(st.integers(2, 40), st.integers(1, 15), st.integers(0, 99), st.booleans())
def test_every_step_meets_the_conditions_for_a_minimum(n, degree, seed, repeated):
    X, y = sine(n, seed)
    X = X.round() if repeated else X
    for kind in (pg.Ridge, pg.Lasso):
        run = kind(degree, 1e-5).fit(X, y)
        terms = run.final.terms(X)
        for t, step in enumerate(run.steps):
            pull, w = (y - run.predict(X, t)) @ terms / n, step.weights
            if kind is pg.Ridge:
                np.testing.assert_allclose(pull, step.lam * w, atol=1e-9)
            else:
                assert np.abs(pull).max() <= step.lam + 1e-9
                np.testing.assert_allclose(pull[w != 0], step.lam * np.sign(w[w != 0]), atol=1e-9)
        assert np.diff([step.mean_loss for step in run.steps]).max() <= 1e-10


@pytest.mark.parametrize("lam", [1e-3, 0.02, 0.3])
@pytest.mark.parametrize("kind", [pg.Ridge, pg.Lasso])
@pytest.mark.parametrize("n_features", [1, 2])
def test_weights_and_exact_zeros_match_scikit_learn(kind, lam, n_features):
    X, y = sine(50)
    X = np.column_stack([X, sine(50, 1)[0]])[:, :n_features]
    run = kind(10 // n_features, lam).fit(X, y)
    theirs = counterpart(run, X, y).build().fit(X, y)[-1].coef_
    np.testing.assert_allclose(run.final.weights, theirs, atol=1e-7)
    assert ((run.final.weights == 0) == (theirs == 0)).all()
    assert (run.final.weights == 0).any() == (kind is pg.Lasso)
    assert ORACLE.check(run, X, y).verdict == "agrees"


@pytest.mark.parametrize("kind", [pg.Ridge, pg.Lasso])
def test_the_check_rejects_a_fit_to_other_answers(kind):
    X, y = sine(30)
    assert ORACLE.check(kind().fit(X, 1.05 * y - 0.05 * y.mean()), X, y).verdict == "disagrees"


def test_each_degree_is_the_least_squares_polynomial():
    X, y = sine(30)
    run = pg.PolynomialRegression(9).fit(X, y)
    for degree in range(10):
        np.testing.assert_allclose(
            run.predict(X, degree), np.polynomial.Polynomial.fit(X[:, 0], y, degree)(X[:, 0])
        )


@pytest.mark.parametrize("algorithm", [pg.PolynomialRegression(6), pg.Ridge(12), pg.Lasso(12)])
@pytest.mark.parametrize(("shift", "scale"), [(1e8, 1), (0, 1e6), (0, 1e-6)])
def test_the_unit_of_x_does_not_matter(algorithm, shift, scale):
    X, y = sine(30)
    moved = X * scale + shift
    np.testing.assert_allclose(
        algorithm.fit(moved, y).predict(moved), algorithm.fit(X, y).predict(X), atol=1e-5
    )


@pytest.mark.parametrize("algorithm", [pg.PolynomialRegression(), pg.Ridge(12, 0), pg.Lasso(12, 0)])
@pytest.mark.parametrize(
    ("x", "y", "expected", "reason"),
    [
        ([1], [5], [5], "the same x"),
        ([0.1, 0.1, 0.1], [1, 2, 6], [3, 3, 3], "the same x"),
        ([0.1, 0.7, 0.1, 0.7], [1, 4, 3, 6], [2, 5, 2, 5], "other curves"),
        ([1, 2, 4], [7, 7, 7], [7, 7, 7], "other curves"),
    ],
)
def test_degenerate_data_is_fitted_and_explained(algorithm, x, y, expected, reason):
    run = algorithm.fit(x, y)
    np.testing.assert_allclose(run.predict(x), expected)
    assert reason in run.reason


def test_bias_and_variance_by_hand():
    split = decompose_without_curve(np.array([[[1.0], [3.0]]]), np.array([5.0]))
    assert (split.bias, split.variance, split.measured) == (9, 1, 10)


TRUTH = TrueCurve(lambda x: 2 * np.sin(1.3 * x), 0.6)


@pytest.mark.parametrize("algorithm", [pg.PolynomialRegression(7), pg.Ridge(7, 1e-3), pg.Lasso(7, 0.01)])
def test_the_parts_add_up_to_the_error_of_independent_fits(algorithm):
    rng = np.random.default_rng(0)
    X, at = np.linspace(-3, 3, 25)[:, None], np.linspace(-3, 3, 200)[:, None]
    run = algorithm.fit(X, TRUTH.f(X[:, 0]))
    split = decompose_with_curve(refits(run, fresh_noise(X, TRUTH, 400, rng), at), at, TRUTH, rng)
    parts = split.bias + split.variance + split.noise
    np.testing.assert_allclose(parts, split.measured, rtol=0.015)

    def noisy(X):
        return TRUTH.f(X[:, 0]) + rng.normal(0, TRUTH.sigma, len(X))

    errors = [np.mean((algorithm.fit(X, noisy(X)).predict(at) - noisy(at)) ** 2) for _ in range(200)]
    # Both sides are means of about 200 independent draws.
    assert abs(parts[-1] - np.mean(errors)) < 3 * np.std(errors) * np.sqrt(2 / 200)


def test_variance_at_the_training_points_is_the_noise_times_parameters_over_points():
    rng, (X, y) = np.random.default_rng(0), sine(40)
    answers = refits(pg.PolynomialRegression(5).fit(X, y), fresh_noise(X, TRUTH, 1000, rng), X)
    expected = TRUTH.sigma**2 * np.arange(1, 7) / 40
    np.testing.assert_allclose(
        decompose_with_curve(answers, X, TRUTH, rng).variance, expected, rtol=3 * np.sqrt(2 / 500)
    )
