import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.algorithms.descent.losses import CROSS_ENTROPY, LOG, SQUARED
from playground.algorithms.networks import neural_network
from playground.algorithms.networks.architecture import FEATURES, input_features
from playground.algorithms.networks.backpropagation import (
    ACTIVATIONS,
    backward,
    forward,
    initial_parameters,
    unpack,
)
from playground.oracle.neural_network import ORACLE, SOLVERS, perceptron
from tests.algorithms.point_sets import cloud

X = cloud(0, 30) / 3
TASKS = {
    "two classes": (pg.NeuralNetwork, np.arange(30) % 2),
    "three classes": (pg.NeuralNetwork, np.arange(30) % 3),
    "numbers": (pg.NeuralNetworkRegressor, np.sin(X[:, 0]) * 50 + 200),
}


def test_both_passes_worked_by_hand():
    # x = 2; the hidden neuron is relu(3x − 1) = 5; the output is 0.5·5 + 1 = 3.5, against y = 1.5.
    layers, relu = unpack(np.array([3, -1, 0.5, 1]), (1, 1, 1)), ACTIVATIONS["relu"]
    values = forward(layers, relu, np.array([[2.0]]))
    assert [value.item() for value in values] == [2, 5, 3.5]
    assert backward(layers, relu, values, values[-1] - 1.5).tolist() == [2, 1, 10, 2]


@pytest.mark.parametrize("name", ACTIVATIONS)
@pytest.mark.parametrize(("loss", "n_outputs"), [(LOG, 1), (SQUARED, 1), (CROSS_ENTROPY, 3)])
def test_gradients_match_finite_differences(name, loss, n_outputs):
    sizes, f = (2, 4, 3, n_outputs), ACTIVATIONS[name]
    targets = np.arange(30) % 3 if n_outputs > 1 else np.arange(30)[:, None] % 2
    theta = initial_parameters(sizes, np.random.default_rng(0))

    def cost(theta):
        return loss.value(forward(unpack(theta, sizes), f, X)[-1], targets).mean()

    values = forward(unpack(theta, sizes), f, X)
    gradient = backward(unpack(theta, sizes), f, values, loss.derivative(values[-1], targets) / 30)
    numeric = [(cost(theta + h) - cost(theta - h)) / 2e-6 for h in 1e-6 * np.eye(len(theta))]
    np.testing.assert_allclose(gradient, numeric, atol=1e-8)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("optimizer", SOLVERS)
def test_training_follows_scikit_learn_from_the_same_start(task, optimizer):
    network, y = TASKS[task]
    run = network((4, 3), optimizer=optimizer, max_iter=20, batch_size=30, l2=0.01).fit(X, y)
    targets = run.final.task.targets(y).ravel()
    theirs = perceptron(run, **SOLVERS[optimizer], learning_rate_init=0.02, alpha=0.3, max_iter=1).build()
    theirs.fit(X, targets)
    del theirs._optimizer  # with its memory of that first epoch
    theirs.coefs_, theirs.intercepts_ = map(
        list, zip(*unpack(run.steps[0].theta.copy(), run.final.sizes), strict=True)
    )
    for _ in range(20):
        theirs.partial_fit(X, targets)
    for (W, _), their_W in zip(unpack(run.final.theta, run.final.sizes), theirs.coefs_, strict=True):
        # Its Adam adds ε before the correction for starting at 0, and ours after.
        np.testing.assert_allclose(W, their_W, atol=1e-3 if optimizer == "adam" else 1e-12)


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"hidden_layer_sizes": ()},
        {"activation": "relu", "optimizer": "rmsprop", "features": tuple(FEATURES)},
    ],
)
def test_the_check_accepts_a_run_and_rejects_other_answers(task, settings):
    network, y = TASKS[task]
    run = network(max_iter=10, **settings).fit(X, y)
    assert ORACLE.check(run, X, y).verdict == "agrees"
    assert ORACLE.check(run, X, y[::-1]).verdict == "disagrees"


@given(st.integers(0, 99), st.sampled_from(["tanh", "logistic", "identity"]), st.sampled_from(list(TASKS)))
def test_small_full_batch_steps_lower_the_loss(seed, activation, task):
    network, y = TASKS[task]
    run = network(
        (3, 2), activation, optimizer="plain", learning_rate=0.01, max_iter=5, batch_size=30, seed=seed
    ).fit(X, y)
    assert (np.diff([step.mean_loss for step in run.steps]) < 0).all()


def test_a_longer_run_carries_on_from_a_shorter_one():
    short, long = (pg.NeuralNetwork(max_iter=epochs).fit(X, np.arange(30) % 2) for epochs in (10, 20))
    np.testing.assert_array_equal(short.final.theta, long.steps[10].theta)


def test_the_unit_of_y_changes_nothing():
    y = TASKS["numbers"][1]
    plain, scaled = (pg.NeuralNetworkRegressor(max_iter=10).fit(X, goal).predict(X) for goal in (y, 1e6 * y))
    np.testing.assert_allclose(1e6 * plain, scaled)


def test_features_come_from_the_first_two_columns_and_the_rest_pass_through():
    assert input_features(np.array([[2.0, 3, 7]]), ["x2", "x1x2", "sin1"]).tolist() == [[3, 6, np.sin(4), 7]]


def test_overflow_ends_the_run_as_diverged():
    run = pg.NeuralNetworkRegressor(activation="identity", optimizer="plain", learning_rate=10).fit(
        X, X[:, 0]
    )
    assert run.status == "diverged" and "learning rate" in run.reason
    assert np.isfinite(run.predict(X)).all()


def test_work_is_bounded(monkeypatch):
    monkeypatch.setattr(neural_network, "MAX_WORK", 500)
    run = pg.NeuralNetwork(max_iter=10**9).fit(X, np.arange(30) % 2)
    assert run.status == "capped" and "would take too long" in run.reason


@pytest.mark.parametrize("sizes", ["0", "4, x", (4, -1), (2.5,), "1000", None])
def test_bad_layers_are_refused(sizes):
    with pytest.raises(pg.InputError, match="such as 6, 4"):
        pg.NeuralNetwork(sizes)


def test_degenerate_inputs():
    with pytest.raises(pg.InputError, match="no inputs"):
        pg.NeuralNetwork(features=()).fit(X, np.arange(30) % 2)
    with pytest.raises(pg.InputError, match="one class"):
        pg.NeuralNetwork().fit(X, np.zeros(30))
    assert pg.NeuralNetworkRegressor().fit([1], [5]).predict([1]) == pytest.approx([5], abs=0.01)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("optimizer", ["plain", "adam"])
def test_scikit_learn_trains_for_as_many_epochs_without_a_warning(optimizer):
    y = X[:, 0] > 0
    run = pg.NeuralNetwork(max_iter=10, optimizer=optimizer).fit(X, y)
    assert ORACLE.counterpart(run, X, y).build().fit(X, y).n_iter_ == 10


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("task", TASKS)
def test_the_comparison_gives_no_warning(task):
    network, y = TASKS[task]
    run = network(max_iter=10).fit(X, y)
    assert ORACLE.compare(run, None, X, y).verdict == "agrees"
