import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import Lasso, Ridge

from playground.algorithms.descent import losses, penalties
from playground.algorithms.descent.batches import mini_batches
from playground.algorithms.descent.least_squares import LeastSquares
from playground.algorithms.descent.optimizers import OPTIMIZER_NAMES, Optimizer, State
from playground.algorithms.descent.surfaces import SURFACES

rng = np.random.default_rng(0)
SCORES, SCORE_TABLE = rng.normal(0, 2, 12), rng.normal(0, 2, (12, 3))
TWO, THREE = np.arange(12) % 2, np.arange(12) % 3
X = rng.normal(size=(60, 4))
Y = 3 + X @ [2, 0, -1, 0] + rng.normal(0, 0.3, 60)
NOT_THE_INTERCEPT = np.array([0, 1, 1, 1, 1])


def finite_differences(f, at):
    nudges = 1e-6 * np.eye(at.size).reshape(-1, *at.shape)
    return np.reshape([(f(at + h) - f(at - h)) / 2e-6 for h in nudges], at.shape)


@pytest.mark.parametrize(
    ("loss", "z", "y", "mean"),
    [
        (losses.SQUARED, SCORES, Y[:12], metrics.mean_squared_error(Y[:12], SCORES) / 2),
        (losses.LOG, SCORES, TWO, metrics.log_loss(TWO, losses.sigmoid(SCORES))),
        (losses.CROSS_ENTROPY, SCORE_TABLE, THREE, metrics.log_loss(THREE, losses.softmax(SCORE_TABLE))),
    ],
)
def test_a_loss_matches_scikit_learn_and_its_derivative_matches_finite_differences(loss, z, y, mean):
    assert loss.value(z, y).mean() == pytest.approx(mean)
    expected = finite_differences(lambda z: loss.value(z, y).sum(), z)
    assert loss.derivative(z, y) == pytest.approx(expected, abs=1e-6)


def test_huge_scores_do_not_overflow():
    z, y = np.array([1e6, -1e6]), np.array([1, 1])
    assert losses.LOG.value(z, y).tolist() == [0, 1e6]
    assert losses.LOG.derivative(z, y).tolist() == [0, -1]
    assert losses.CROSS_ENTROPY.value(np.column_stack([0 * z, z]), y).tolist() == [0, 1e6]


def test_penalties_by_hand():
    w = np.array([3.0, -0.5, -2.0])
    assert penalties.l2_penalty(w, 2) == 13.25
    assert penalties.l1_penalty(w, 2) == 11
    assert penalties.soft_threshold(w, 1).tolist() == [2, 0, -1]


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("plain", -0.3, -0.4),
        ("momentum", -0.3, -0.1 * (0.9 * 3 + 4)),
        ("adagrad", -0.1, -0.1 * 4 / 5),
        ("rmsprop", -0.3 / 0.9**0.5, -0.4 / (0.81 + 1.6) ** 0.5),
        ("adam", -0.1, -0.1 * (0.67 / 0.19) / (0.024991 / 0.001999) ** 0.5),
    ],
)
def test_two_steps_by_hand_with_gradients_3_and_4(name, first, second):
    optimizer = Optimizer(name, 0.1)
    one, state = optimizer.step(np.zeros(2), np.array([3.0, 0]), State())
    two, _ = optimizer.step(one, np.array([4.0, 0]), state)
    assert one == pytest.approx([first, 0])
    assert two - one == pytest.approx([second, 0])
    assert np.array_equal(optimizer.step(one, np.array([4.0, 0]), state)[0], two), "the state was changed"


@pytest.mark.parametrize("name", OPTIMIZER_NAMES)
def test_proximal_steps_reach_the_lasso_with_its_exact_zeros(name):
    J, theta, state = LeastSquares(X, Y), np.zeros(5), State()
    optimizer = Optimizer(name, 0.5 if name == "adagrad" else 0.03)
    for _ in range(1000):
        theta, state = optimizer.step(theta, J.gradient(theta), state, l1=0.2 * NOT_THE_INTERCEPT)
    expected = Lasso(0.2, tol=1e-12).fit(X, Y).coef_
    assert (theta[1:] == 0).tolist() == (expected == 0).tolist() == [False, True, False, True]
    # At a constant rate RMSprop never settles: the unpenalised intercept hops by about that rate.
    assert theta[1:] == pytest.approx(expected, abs=0.03 if name == "rmsprop" else 1e-6)


def test_the_l2_gradient_leads_to_ridge():
    J, theta = LeastSquares(X, Y), np.zeros(5)
    for _ in range(200):
        theta = theta - 0.3 * (J.gradient(theta) + penalties.l2_gradient(theta, 0.5 * NOT_THE_INTERCEPT))
    assert theta[1:] == pytest.approx(Ridge(0.5 * len(X)).fit(X, Y).coef_)


def test_each_epoch_deals_every_row_once_in_a_new_order():
    batches = mini_batches(10, 4, np.random.default_rng(0))
    first, second = (np.concatenate([next(batches) for _ in range(3)]).tolist() for _ in range(2))
    assert sorted(first) == sorted(second) == list(range(10))
    assert first != second


def test_least_squares_equals_the_sums_over_all_points():
    J, theta, design = LeastSquares(X, Y), np.arange(5.0), np.column_stack([np.ones(60), X])
    assert J.cost(theta) == pytest.approx(np.mean((design @ theta - Y) ** 2) / 2)
    assert J.gradient(theta) == pytest.approx(finite_differences(J.cost, theta))
    assert J.batch_gradient(theta, np.arange(60)) == pytest.approx(J.gradient(theta))
    assert J.curvatures[::-1] == pytest.approx(np.linalg.eigvalsh(design.T @ design / 60))


@pytest.mark.parametrize("name", SURFACES)
def test_a_surface_has_the_gradient_and_minima_that_it_states(name):
    surface, theta = SURFACES[name], np.array([0.7, -1.3])
    assert surface.gradient(theta) == pytest.approx(finite_differences(surface.cost, theta))
    minima = np.array(surface.minima, dtype=float)
    assert not surface.gradient(minima).any()
    assert surface.cost(minima).min() == pytest.approx(0)
    assert (surface.cost(minima + 0.01) > surface.cost(minima)).all()


def test_the_hinge_loss_is_scikit_learns():
    assert losses.hinge_loss(SCORES, TWO).mean() == pytest.approx(metrics.hinge_loss(TWO, SCORES))


def test_a_table_factorised_in_blocks_has_the_same_optimum():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(5000, 12)), rng.normal(size=5000)
    expected = np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), y)[0]
    np.testing.assert_allclose(LeastSquares(X, y).optimum, expected, atol=1e-12)
