from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.algorithms.descent.optimizers import OPTIMIZER_NAMES
from playground.oracle.logistic_regression import ORACLE, counterpart


def overlapping(n_classes=2, seed=0, n=90, d=3):
    rng, y = np.random.default_rng(seed), np.arange(n) % n_classes
    return 0.7 * rng.normal(size=(n_classes, d))[y] * (np.arange(d) < 2) + rng.normal(size=(n, d)), y


def test_first_steps_by_hand():
    # At θ = 0 every p is ½, so g = mean of (½ − y)(1, x) = (0, −½), and H = mean of ¼ (1, x)(1, x)ᵀ.
    X, y = [0, 1, 2, 3], [0, 0, 1, 1]
    run = pg.LogisticRegression(solver="plain", learning_rate=0.2).fit(X, y)
    assert run.steps[0].cost == pytest.approx(np.log(2))
    assert run.steps[1].theta == pytest.approx([0, 0.1])
    assert pg.LogisticRegression().fit(X, y).steps[1].theta == pytest.approx([-2.4, 1.6])


@pytest.mark.parametrize("loss", ["log", "squared"])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_derivatives_match_finite_differences(loss, n_classes):
    J = pg.LogisticRegression(loss=loss, penalty="l2", lam=0.3, degree=2).cost_on(
        *overlapping(n_classes, d=2)
    )
    theta = 0.3 * np.random.default_rng(1).normal(size=J.l1.shape)
    nudges = 1e-6 * np.eye(theta.size).reshape(-1, *theta.shape)
    slopes, curves = ([(f(theta + e) - f(theta - e)) / 2e-6 for e in nudges] for f in (J.cost, J.gradient))
    np.testing.assert_allclose(J.gradient(theta).ravel(), slopes, atol=1e-8)
    if loss == "log":
        np.testing.assert_allclose(J.hessian(theta), np.reshape(curves, (theta.size, -1)), atol=1e-7)


def test_scores_too_large_to_exponentiate_still_have_their_cost_and_gradient():
    J, theta = pg.LogisticRegression().cost_on(np.array([[-1.0], [1]]), np.array([0, 1])), np.array([0, -1e3])
    assert (J.cost(theta), *J.gradient(theta)) == pytest.approx((1000, 0, -1))


@given(
    st.integers(0, 999),
    st.integers(2, 4),
    st.sampled_from(["plain", "newton"]),
    st.sampled_from(["none", "l1", "l2"]),
    st.sampled_from(["zero", "random", "wrong"]),
)
def test_the_cost_never_rises(seed, n_classes, solver, penalty, init):
    model = pg.LogisticRegression(solver=solver, penalty=penalty, init=init, max_iter=60)
    run = model.fit(*overlapping(n_classes, seed))
    assert (np.diff([step.cost for step in run.steps]) <= 1e-12).all()
    assert solver == "plain" or run.status == "converged"


@pytest.mark.parametrize("penalty", ["none", "l2", "l1"])
@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(("solver", "degree"), [("newton", 1), ("newton", 2), ("momentum", 1)])
def test_agrees_with_scikit_learn(penalty, n_classes, solver, degree):
    X, y = overlapping(n_classes)
    run = pg.LogisticRegression(solver=solver, penalty=penalty, lam=0.04, degree=degree, tol=1e-8).fit(X, y)
    assert ORACLE.check(run, X, y).verdict == "agrees"


@pytest.mark.parametrize("solver", ["newton", "plain", "momentum", "adagrad", "adam"])
def test_l1_has_the_same_exact_zeros_as_scikit_learn(solver):
    X, y = overlapping(d=6)
    run = pg.LogisticRegression(solver=solver, penalty="l1", lam=0.05).fit(X, y)
    theirs = counterpart(run, X, y).build().fit(X, y).coef_[0]
    assert 0 < (theirs == 0).sum() < 6
    assert list(run.final.weights == 0) == list(theirs == 0)


@pytest.mark.parametrize("solver", OPTIMIZER_NAMES)
@pytest.mark.parametrize("batch_size", ["all", 20])
def test_every_optimiser_gets_near_the_minimum(solver, batch_size):
    X, y = overlapping()
    best = pg.LogisticRegression().fit(X, y).final.cost
    assert pg.LogisticRegression(solver=solver, batch_size=batch_size).fit(X, y).final.cost < 1.25 * best


def test_the_threshold_moves_predictions_but_not_the_fit():
    X, y = overlapping()
    usual, strict = (pg.LogisticRegression(threshold=t).fit(X, y) for t in (0.5, 0.7))
    assert np.array_equal(usual.final.theta, strict.final.theta)
    assert strict.predict(X).sum() < usual.predict(X).sum()
    assert np.array_equal(strict.predict(X), counterpart(strict, X, y).build().fit(X, y).predict(X))


@pytest.mark.parametrize("solver", ["newton", "plain", "adam"])
def test_separable_data_has_no_finite_optimum(solver):
    run = pg.LogisticRegression(solver=solver).fit([0, 1, 2, 3], ["no", "no", "yes", "yes"])
    assert np.isfinite(run.final.cost) and run.status == "capped" and "there is no minimum" in run.reason
    assert list(run.predict([0, 3])) == ["no", "yes"]
    assert pg.LogisticRegression(penalty="l2").fit([0, 1, 2, 3], [0, 0, 1, 1]).status == "converged"


def test_one_separable_class_among_three_has_no_finite_optimum():
    X, y = overlapping(3)
    assert "there is no minimum" in pg.LogisticRegression().fit(X + 20 * (y == 2)[:, None], y).reason


@pytest.mark.parametrize(
    "change", [lambda X: X + 1e8, lambda X: X * 1e6, lambda X: X * 1e-6, lambda X: X[:, [0, 1, 2, 2]]]
)
def test_units_and_copied_columns_do_not_change_the_probabilities(change):
    (X, y), model = overlapping(3), pg.LogisticRegression()
    moved = model.fit(change(X), y)
    assert moved.status == "converged"
    expected = model.probabilities(model.fit(X, y).final, X)
    np.testing.assert_allclose(model.probabilities(moved.final, change(X)), expected, atol=1e-5)


def test_overflow_ends_the_run_as_diverged():
    run = pg.LogisticRegression(solver="plain", learning_rate=50, penalty="l2", lam=10).fit(*overlapping())
    assert run.status == "diverged" and "α = 50" in run.reason and np.isfinite(run.final.theta).all()


def test_impossible_requests_name_their_cause():
    with pytest.raises(pg.InputError, match="one class"):
        pg.LogisticRegression().fit([1, 2], [0, 0])
    with pytest.raises(pg.InputError, match="convex"):
        pg.LogisticRegression(loss="squared").fit(*overlapping())


def test_the_check_tells_unfinished_from_wrong():
    X, y = overlapping()
    short = pg.LogisticRegression(solver="plain", max_iter=2).fit(X, y)
    assert ORACLE.check(short, X, y).verdict == "not converged"
    false_claim = replace(short, status="converged", steps=[replace(short.final, steepness=0)])
    assert ORACLE.check(false_claim, X, y).verdict == "disagrees"


def test_one_separable_class_is_not_called_separable_data():
    run = pg.LogisticRegression().fit([[0], [1], [2], [3], [9], [10]], [0, 1, 0, 1, 2, 2])
    assert run.reason.startswith("At least one class is separable, so larger weights")
