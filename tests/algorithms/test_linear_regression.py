from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model

from playground import InputError, LinearRegression
from playground.algorithms.descent.least_squares import LeastSquares
from playground.oracle.linear_regression import ORACLE

CLOSED_FORM = LinearRegression(solver="closed_form")


def cloud(seed=0, d=3):
    rng = np.random.default_rng(seed)
    X = rng.normal(0.5, 1, (40, d))
    return X, 2 + X @ rng.normal(size=d) + rng.normal(0, 0.3, 40)


def test_one_step_by_hand():
    start, step = LinearRegression(learning_rate=0.1, max_iter=1).fit([1, 2], [2, 4]).steps
    assert start.cost == pytest.approx(5)
    assert step.gradient == pytest.approx([-3, -5])
    assert step.theta == pytest.approx([0.3, 0.5])
    assert step.cost == pytest.approx((1.2**2 + 2.7**2) / 4)


@given(st.integers(0, 1000), st.integers(1, 5), st.floats(0.01, 0.99))
def test_below_the_stability_limit_the_cost_never_rises(seed, d, share):
    X, y = cloud(seed, d)
    run = LinearRegression(learning_rate=share * LeastSquares(X, y).stability_limit, max_iter=60).fit(X, y)
    assert (np.diff([step.cost for step in run.steps]) <= 1e-12).all()
    assert run.status != "diverged"


@pytest.mark.parametrize(("share", "max_iter"), [(1.01, 300), (1.5, 3), (1.5, 1000), (1e200, 10)])
def test_above_the_stability_limit_it_diverges_with_finite_steps(share, max_iter):
    X, y = cloud()
    rate = share * LeastSquares(X, y).stability_limit
    run = LinearRegression(learning_rate=rate, max_iter=max_iter).fit(X, y)
    assert run.status == "diverged"
    assert "learning rate" in run.reason
    assert all(np.isfinite([step.cost, *step.theta]).all() for step in run.steps)


@pytest.mark.parametrize(
    ("solver", "gap"), [("batch", 1e-5), ("mini_batch", 0.05), ("sgd", 0.05), ("closed_form", 1e-12)]
)
def test_every_solver_finds_scikit_learns_line(solver, gap):
    X, y = cloud()
    final = LinearRegression(solver=solver, max_iter=3000).fit(X, y).final
    expected = linear_model.LinearRegression().fit(X, y)
    assert [final.intercept, *final.weights] == pytest.approx([expected.intercept_, *expected.coef_], abs=gap)


def test_sgd_takes_scikit_learns_steps_on_the_same_order_of_points():
    X, y = cloud()
    run = LinearRegression(solver="sgd", learning_rate=0.05, max_iter=40).fit(X, y)
    order = [step.batch[0] for step in run.steps[1:]]
    expected = linear_model.SGDRegressor(penalty=None, learning_rate="constant", eta0=0.05, shuffle=False)
    assert run.predict(X) == pytest.approx(expected.partial_fit(X[order], y[order]).predict(X))


def test_decay_shrinks_the_rate():
    run = LinearRegression(solver="sgd", learning_rate=0.1, decay=1, max_iter=3).fit(*cloud())
    assert [step.rate for step in run.steps[1:]] == pytest.approx([0.1, 0.1 / 2, 0.1 / 3])


@pytest.mark.parametrize("unit", [1e-3, 1, 1e3])
def test_descent_stops_at_the_first_small_gradient_without_knowing_the_answer(unit, monkeypatch):
    monkeypatch.setattr(LeastSquares, "optimum", property(lambda _: pytest.fail("It read the answer.")))
    X, y = cloud()
    run = LinearRegression(tol=1e-3).fit(X, unit * y)
    Z = np.column_stack([np.ones(len(X)), (X - X.mean(axis=0)) / X.std(axis=0)])
    before, last = (np.linalg.norm((run.predict(X, at) / unit - y) @ Z / len(X)) / y.std() for at in (-2, -1))
    assert run.status == "converged" and last <= 1e-3 < before


def test_the_check_accepts_a_small_gradient_between_nearly_equal_features():
    X, y = cloud()
    X[:, 1] = X[:, 0] + 1e-7 * X[:, 1]
    run = LinearRegression().fit(X, y)
    assert run.status == "converged" and ORACLE.check(run, X, y).verdict == "not converged"


def test_a_ravine_is_not_mistaken_for_convergence():
    X, y = cloud()
    run = LinearRegression(max_iter=200).fit(X + 1e8, y)
    assert run.status == "capped"
    assert "standardise" in run.reason


def test_the_closed_form_keeps_its_digits_on_badly_scaled_columns():
    x = np.linspace(1e5, 3e6, 30)
    theta = [7e-4, 7e-7, -3e-15]
    run = CLOSED_FORM.fit(np.column_stack([x, x**2]), np.polyval(theta[::-1], x))
    assert run.final.theta == pytest.approx(theta, rel=1e-9, abs=0)


@pytest.mark.parametrize("solver", ["batch", "closed_form"])
@pytest.mark.parametrize(
    ("X", "y", "expected"),
    [
        ([[1.0]], [5], [5]),
        ([[1, 2], [2, 4], [3, 6]], [1, 2, 3], [1, 2, 3]),
        ([[0.1], [0.1], [0.1]], [1, 2, 6], [3, 3, 3]),
        ([[1], [2], [3]], [0.1, 0.1, 0.1], [0.1, 0.1, 0.1]),
        ([[1], [2], [3]], [0, 0, 0], [0, 0, 0]),
        ([[1, 0, 2, 1], [0, 1, 1, 3]], [1, 2], [1, 2]),
    ],
    ids=["one row", "collinear", "constant x", "constant y", "zero y", "more columns than rows"],
)
def test_degenerate_data(solver, X, y, expected):
    X, y = np.array(X, dtype=float), np.array(y, dtype=float)
    run = LinearRegression(solver=solver).fit(X, y)
    assert run.status == "converged"
    assert run.predict(X) == pytest.approx(expected, abs=1e-5)
    assert ORACLE.check(run, X, y).verdict != "disagrees"


def test_the_start_is_used_and_must_fit_the_data():
    assert LinearRegression(start=(1, -2)).fit([0, 1], [0, 1]).steps[0].theta.tolist() == [1, -2]
    with pytest.raises(InputError, match="4 numbers"):
        LinearRegression(start=(1, -2)).fit(*cloud())


@pytest.mark.parametrize(
    ("model", "verdict"),
    [
        (LinearRegression(), "agrees"),
        (CLOSED_FORM, "agrees"),
        (LinearRegression(max_iter=3), "not converged"),
        (LinearRegression(tol=0.1), "not converged"),
        (LinearRegression(learning_rate=3), "not converged"),
        (LinearRegression(solver="sgd", max_iter=50), "not converged"),
    ],
)
def test_the_check_is_fair_to_an_honest_run_and_catches_other_data(model, verdict):
    X, y = cloud()
    run = model.fit(X, y)
    assert ORACLE.check(run, X, y).verdict == verdict
    assert ORACLE.check(run, X, y[::-1]).verdict == "disagrees"


def test_the_check_catches_a_false_claim_of_convergence():
    X, y = cloud()
    run = replace(LinearRegression(max_iter=3).fit(X, y), status="converged")
    assert ORACLE.check(run, X, y).verdict == "disagrees"


@pytest.mark.parametrize("solver", ["batch", "mini_batch"])
@pytest.mark.parametrize(("rate", "advice"), [(0.1, "raise α towards 0.4"), (0.45, "Lower α towards 0.4")])
def test_a_stopped_run_points_to_the_best_rate(solver, rate, advice):
    """The curvatures are 4 and 1, so the best rate is 2/5. A batch of all the points has no noise."""
    model = LinearRegression(solver=solver, learning_rate=rate, max_iter=40, tol=0)
    assert advice in model.fit([[-2], [2]], [0, 1]).reason


def test_a_level_direction_does_not_count_for_the_best_rate():
    assert LeastSquares(np.array([[2.0], [2.0]]), np.array([0.0, 1.0])).best_rate == pytest.approx(1 / 5)
