import numpy as np
import pytest

from playground import InputError, LinearRegression, OptimizerRace, RegressionRace
from playground.algorithms.descent.race import RACERS
from playground.algorithms.descent.surfaces import SURFACES
from playground.oracle.race import ORACLE

X = np.linspace(-2, 2, 20)[:, None]
Y = 1 + 2 * X[:, 0] + np.sin(7 * X[:, 0])
PLAIN, SGD, MOMENTUM, ADAGRAD, RMSPROP, ADAM = range(len(RACERS))


def test_the_first_step_on_the_bowl_by_hand():
    race = OptimizerRace(surface="bowl", learning_rate=0.1, adaptive_rate=0.5, noise=0)
    thetas = race.fit([[3, -4]]).steps[1].thetas
    assert thetas[[PLAIN, SGD, MOMENTUM]] == pytest.approx(np.tile([2.7, -3.6], (3, 1)))
    assert thetas[[ADAGRAD, ADAM]] == pytest.approx(np.tile([2.5, -3.5], (2, 1)))
    assert thetas[RMSPROP] == pytest.approx([3 - 0.5 * 10**0.5, -4 + 0.5 * 10**0.5])


@pytest.mark.parametrize(("racer", "solver"), [(PLAIN, "batch"), (SGD, "sgd")])
def test_on_the_datas_loss_it_retraces_linear_regression(racer, solver):
    race = RegressionRace(learning_rate=0.05, max_iter=30).fit(X, Y)
    line = LinearRegression(solver, learning_rate=0.05, max_iter=30).fit(X, Y)
    assert race.final.thetas[racer] == pytest.approx(line.final.theta)


@pytest.mark.parametrize("surface", SURFACES)
def test_default_rates_take_every_racer_downhill(surface):
    start = np.array([SURFACES[surface].start], dtype=float)
    run = OptimizerRace(surface=surface).fit(start)
    assert (run.final.costs < run.steps[0].costs).all()
    assert ORACLE.check(run, start).verdict in ("agrees", "not converged")
    assert ORACLE.check(run, start + 1).verdict == "disagrees"


def test_the_rare_feature_is_absent_from_most_gradients_but_unbiased():
    exact = np.ones((1, 2))
    sample = OptimizerRace(surface="rare").problem(exact, None).sample
    samples = np.concatenate([sample(exact, exact) for _ in range(4000)])
    assert np.mean(samples[:, 1] == 0) > 0.9
    assert samples.mean(axis=0) == pytest.approx([1, 1], abs=0.15)


@pytest.mark.parametrize("rate", [0.5, 1e200])
def test_a_racer_that_diverges_drops_out_and_the_rest_go_on(rate):
    run = OptimizerRace(surface="ravine", learning_rate=rate).fit([[-4, 1]])
    assert run.status == "diverged"
    assert "learning rate" in run.reason
    assert run.final.diverged.tolist() == [True] * 3 + [False] * 3
    assert all(np.isfinite(step.costs).all() for step in run.steps)
    assert run.final.costs[ADAM] < 1e-3


@pytest.mark.parametrize("start", [(0, 0), (0, 2)], ids=["on the saddle", "at a minimum"])
def test_a_start_on_level_ground_stays_there(start):
    run = OptimizerRace(surface="saddle", noise=0).fit([start])
    assert run.status == "converged"
    assert (run.final.thetas == start).all()
    assert ORACLE.check(run, np.array([start], dtype=float)).verdict != "disagrees"


def test_a_start_too_far_away_is_refused():
    with pytest.raises(InputError, match="Start nearer"):
        OptimizerRace(surface="rosenbrock").fit([[1e40, 0]])


def test_the_check_catches_other_data():
    run = RegressionRace().fit(X, Y)
    assert ORACLE.check(run, X, Y).verdict == "agrees"
    assert ORACLE.check(run, X, -Y).verdict == "disagrees"
