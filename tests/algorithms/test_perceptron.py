import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.algorithms.linear.mistake_bound import mistake_bound
from playground.oracle.perceptron import HINGE, PERCEPTRON


def labelled(seed=0, gap=0.15, n=80, d=2):
    """Separable by a plane for a positive gap; a negative one makes the classes overlap."""
    X = np.random.default_rng(seed).normal(size=(n, d))
    y = (X[:, 0] > 0.3).astype(int)
    X[:, 0] += gap * (2 * y - 1)
    return X, y


def test_the_perceptron_by_hand():
    run = pg.Perceptron().fit([[2, 1], [1, 3], [0, -1]], [1, 0, 1])
    assert [step.theta.tolist() for step in run.steps] == [
        [0, 0, 0],
        [1, 2, 1],
        [0, 1, -2],
        [1, 3, -1],
        [0, 2, -4],
        [1, 4, -3],
    ]
    assert [(step.epoch, step.point) for step in run.steps[1:]] == [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0)]
    assert run.status == "converged"


def test_the_bound_by_hand():
    bound = mistake_bound(np.array([[0, 1.0, 2], [0, 1, -2], [0, 2, 0]]), np.array([0, 1, 0.3]))
    assert (bound.radius, bound.margin, bound.mistakes) == pytest.approx((5**0.5, 1, 5))


@given(st.integers(0, 999), st.booleans(), st.integers(1, 4))
def test_each_update_mends_a_mistake_and_the_bound_holds(seed, shuffle, d):
    X, y = labelled(seed, d=d)
    run = pg.Perceptron(shuffle=shuffle, max_iter=1000).fit(X, y)
    signed = run.algorithm.signed_points(X, y)
    bound = mistake_bound(signed, run.final.theta)
    for step in run.steps[1:]:
        k = step.iteration
        assert signed[step.point] @ step.before <= 0
        assert k * bound.margin <= step.theta @ bound.direction + 1e-9
        assert step.theta @ step.theta <= k * bound.radius**2 + 1e-9
    assert run.status == "converged" and np.array_equal(run.predict(X), y)


@pytest.mark.parametrize("gap", [0.02, -0.4])
@pytest.mark.parametrize("offset", [True, False])
@pytest.mark.parametrize("shuffle", [True, False])
def test_the_perceptron_agrees_with_scikit_learn(gap, offset, shuffle):
    X, y = labelled(gap=gap, n=400)
    run = pg.Perceptron(offset, shuffle, max_iter=10).fit(X, y)
    assert PERCEPTRON.check(run, X, y).verdict == "agrees"
    assert offset or run.final.theta[0] == 0


def test_xor_never_settles_and_has_no_bound():
    X, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    run = pg.Perceptron().fit(X, y)
    assert run.status == "capped" and "no line" in run.reason
    assert mistake_bound(run.algorithm.signed_points(X, y), run.final.theta) is None


def test_hinge_descent_by_hand():
    # Both margins are 0, so g = −mean of y(1, x) = (0, −2), and the rate is 1 / (1 + 1 × 1 × 1).
    run = pg.HingeClassifier(learning_rate=1, lam=1).fit([-1, 3], [0, 1])
    assert (*run.steps[1].theta, run.steps[1].cost) == pytest.approx((0, 1, 0.5))
    # Now no margin is below 1, and only the penalty acts, at the rate ⅓.
    assert run.steps[2].theta == pytest.approx([0, 2 / 3])


def test_the_hinge_gradient_matches_finite_differences():
    X, y = labelled(gap=-0.3)
    step = pg.HingeClassifier(lam=0.2).fit(X, y).steps[3]

    def cost(theta):
        return (
            np.maximum(0, 1 - (2 * y - 1) * (theta[0] + X @ theta[1:])).mean() + 0.1 * theta[1:] @ theta[1:]
        )

    slopes = [(cost(step.before + e) - cost(step.before - e)) / 2e-7 for e in 1e-7 * np.eye(3)]
    np.testing.assert_allclose((step.before - step.theta) / step.rate, slopes, atol=1e-7)


@pytest.mark.parametrize("offset", [True, False])
@pytest.mark.parametrize("solver", ["batch", "sgd"])
def test_hinge_descent_reaches_the_svm_optimum(offset, solver):
    X, y = labelled(gap=-0.2)
    run = pg.HingeClassifier(offset, 0.2, solver, max_iter=3000).fit(X, y)
    assert HINGE.check(run, X, y).verdict == "agrees"
    short = pg.HingeClassifier(offset, solver=solver, learning_rate=0.01, max_iter=2).fit(X, y)
    assert HINGE.check(short, X, y).verdict == "not converged"


@pytest.mark.parametrize("model", [pg.Perceptron(), pg.HingeClassifier()])
def test_other_than_two_classes_gives_a_message(model):
    with pytest.raises(pg.InputError, match="one class"):
        model.fit([1, 2], [0, 0])
    with pytest.raises(pg.InputError, match="one-vs-rest"):
        model.fit([1, 2, 3], [0, 1, 2])
