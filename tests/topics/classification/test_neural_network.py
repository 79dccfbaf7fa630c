import numpy as np
import pytest

from playground.algorithms.networks.backpropagation import unpack
from playground.data.source import generated, real
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.scene.fields import Grid
from playground.scene.layers import Field
from playground.scene.panels import Gesture
from playground.topics.classification.neural_network import TOPIC, train_further
from playground.topics.classification.neural_network.layout import NetworkLayout, edit_network
from playground.wording import num
from tests.scene.hover import read


def built(source=None, method="", **settings):
    return build_scene(TOPIC, Experiment(Setup(source, method, {"max_iter": 10, **settings})))


@pytest.mark.parametrize("source", [None, real("penguins")])
def test_the_last_field_is_the_prediction(source):
    found = built(source, features=("x1", "x1x2", "sin2"))
    field = found.scene.panels[1].layers[0]
    predicted = found.current.run.predict(Grid(field.extent, *field.classes.values.shape[:0:-1]).points)
    np.testing.assert_array_equal(field.classes.values[-1].ravel(), predicted)


def test_the_last_curve_is_the_prediction():
    found = built(generated("sine"), "regress")
    curve = found.scene.panels[1].layers[2]
    np.testing.assert_allclose(curve.y.values[-1], found.current.run.predict(curve.x))


def test_a_neuron_s_map_and_edges_show_its_own_weights():
    found = built()
    final, (diagram, output, _) = found.current.run.final, found.scene.panels
    (W, b), link = unpack(final.theta, final.sizes)[0], 7 + 2  # the third neuron, after the seven inputs
    small = [layer for layer in diagram.layers if isinstance(layer, Field)][link]
    (large,) = (layer for layer in output.layers if isinstance(layer, Field) and layer.reveal == link)
    for field in small, large:
        strength, positive = field.strength.values[-1], field.classes.values[-1]
        a = np.tanh(Grid(found.problem.bounds, *strength.shape[::-1]).points @ W[:, 2] + b[2])
        np.testing.assert_allclose((np.where(positive, 1, -1) * strength / 255).ravel(), a, atol=0.025)
    edges = diagram.layers[0]
    assert read(edges.facts[0])[edges.link == link] == pytest.approx(W[:, 2], rel=0.005)


def test_the_caption_has_the_run_s_numbers():
    found = built()
    before, last = found.current.run.steps[-2:]
    sentence = found.scene.captions[-1].sentence
    assert "5 updates" in sentence and f"{num(before.mean_loss, 3)} to {num(last.mean_loss, 3)}" in sentence


def test_clicks_edit_the_network_within_the_page_s_limits():
    fit = built(hidden_layer_sizes="8, 1", features=("x1",)).current
    layout = NetworkLayout.of(fit)
    edits = [edit_network(fit, Gesture("edit", button.x, button.y)) for button in layout.buttons()]
    assert [edit.get("hidden_layer_sizes") for edit in edits] == ["8", "8, 1, 1", "7, 1", None, None, "8, 2"]
    inputs = layout.columns[0]
    only, other = (edit_network(fit, Gesture("edit", inputs.x, inputs.y[row])) for row in (0, 3))
    assert (only, other) == ({}, {"features": ("x1", "x1x2")})
    assert train_further(fit) == {"max_iter": 20}
