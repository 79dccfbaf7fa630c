from dataclasses import replace

import numpy as np
import pytest

from playground.algorithms.networks.backpropagation import ACTIVATIONS, forward, unpack
from playground.algorithms.networks.neural_network import NeuralNetworkRegressor
from playground.algorithms.networks.single_update import single_update
from playground.data.source import generated
from playground.scene.layers import Labels
from playground.topics.classification.neural_network.backprop.example import WorkedExample
from playground.wording import num
from tests.scene.arithmetic import claims
from tests.topics.scenes import layers_at, scene_and_fit

TASKS = [("classify", None), ("classify", generated("blobs", classes=3, n=60)), ("regress", None)]


def opened(method="", source=None, **settings):
    scene, fit = scene_and_fit("neural-network", method, "backprop", source, max_iter=10, **settings)
    return scene, fit, WorkedExample(fit)


def last_number(caption):
    return float(caption.worked.split()[-1].replace("−", "-"))


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(("method", "source"), TASKS)
def test_each_printed_derivative_matches_finite_differences(method, source, activation):
    scene, fit, example = opened(method, source, hidden_layer_sizes="3, 2", activation=activation)
    start, rows = fit.run.steps[0], [example.row]

    def loss(theta):
        outputs = forward(unpack(theta, start.sizes), ACTIVATIONS[activation], fit.problem.X[rows])[-1]
        return start.task.mean_loss(outputs, start.task.targets(fit.problem.y[rows]))

    slopes = [(loss(start.theta + h) - loss(start.theta - h)) / 2e-6 for h in 1e-6 * np.eye(len(start.theta))]
    layers, checked = unpack(np.array(slopes), start.sizes), 0
    for (kind, layer, j, i), caption in zip(example.stages, scene.captions, strict=True):
        assert all(holds for _, holds in claims(caption.worked)), caption.worked
        if kind in ("edge", "delta"):
            expected = layers[layer][0][i, j] if kind == "edge" else layers[layer][1][j]
            assert last_number(caption) == pytest.approx(expected, rel=0.0051, abs=1e-8)
            checked += 1
        elif kind == "loss":
            assert last_number(caption) == pytest.approx(loss(start.theta), rel=0.0051)
    assert checked == len(start.theta)
    moved = start.theta - fit.run.algorithm.learning_rate * np.array(slopes)
    assert last_number(scene.captions[-1]) == pytest.approx(loss(moved), rel=0.00051)


def test_the_update_is_the_one_that_training_makes_on_a_single_point():
    network = NeuralNetworkRegressor("2", optimizer="plain", learning_rate=0.1, max_iter=1)
    x, y = np.array([[0.5, -1.0]]), np.array([2.0])
    start, trained = network.fit(x, y).steps
    before, after = single_update(network, start, x, y)
    assert after.step.theta == pytest.approx(trained.theta) and after.loss < before.loss
    assert np.tanh(before.z[0]) == pytest.approx(before.a[0])


def test_a_gradient_is_written_on_the_diagram_from_its_own_step():
    scene, _, example = opened()
    step, (_, layer, j, i) = [(t, s) for t, s in enumerate(example.stages) if s.kind == "edge"][-1]
    text = f"g = {num(example.before.gradients[layer][0][i, j], 3)}"

    def written(t):
        labels = [each for each in layers_at(scene.panels[0], t, Labels) if isinstance(each.text, list)]
        return any(
            text in np.array(each.text)[np.broadcast_to(each.since, len(each.text)) == 0] for each in labels
        )

    assert written(step) and not written(step - 1)


def test_a_large_network_is_replaced_by_a_small_one_with_the_same_settings():
    scene, fit, example = opened(
        hidden_layer_sizes="8, 8, 8", activation="relu", features=("x1", "x1x2", "sin2")
    )
    small = replace(fit.run.algorithm, hidden_layer_sizes="2").fit(fit.problem.X, fit.problem.y)
    np.testing.assert_array_equal(example.before.step.theta, small.steps[0].theta)
    assert example.sizes == (3, 2, 1) and "smaller" in scene.panels[0].note
    assert not opened(hidden_layer_sizes="4, 4")[0].panels[0].note


def test_the_query_chooses_the_nearest_training_point():
    X = opened()[1].problem.X
    scene, _, example = opened(query=(X[17] + 1e-4).tolist())
    (handle,) = scene.panels[1].handles
    assert example.row == 17 and [handle.x, handle.y] == X[17].tolist() == example.before.inputs.tolist()
