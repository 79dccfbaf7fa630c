"""The neural network page."""

from typing import Any

import numpy as np

from playground.algorithms.networks.neural_network import (
    EPOCHS,
    Network,
    NeuralNetwork,
    NeuralNetworkRegressor,
)
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Topic, View
from playground.oracle.neural_network import ORACLE
from playground.scene.fit_result import FitResult
from playground.scene.prediction import OptionalQuery
from playground.topics.classification.neural_network.backprop.view import UNUSED_SETTINGS, backprop_scene
from playground.topics.classification.neural_network.layout import edit_network
from playground.topics.classification.neural_network.lessons import LESSONS, RINGS
from playground.topics.classification.neural_network.views import TrainingHistory, network_scene, output_scene


def numbers(fit: FitResult) -> dict[str, Any]:
    history, quality = TrainingHistory(fit), "RMSE" if fit.problem.regression else "accuracy"
    return {
        "epoch": history.epochs,
        **{f"{part} loss": values for part, values in history.loss.items()},
        **{f"{part} {quality}": values for part, values in history.quality.items()},
        "‖θ‖": [np.linalg.norm(step.theta) for step in history.steps],
    }


def train_further(fit: FitResult) -> dict[str, Any]:
    """The seed fixes every batch, so a longer run passes through this one's last step and carries on."""
    return {"max_iter": min(2 * fit.run.algorithm.max_iter, EPOCHS[-1])}


def _method(label: str, algorithm: Network, **more: Any) -> Method:
    return Method(
        label,
        algorithm,
        DataRequirements(algorithm.target, test_share=0.2),
        {
            "network": View("Network", network_scene),
            "output": View("Output", output_scene),
            "backprop": View("Backpropagation", backprop_scene),
        },
        numbers,
        ORACLE,
        options=OptionalQuery(),
        on_gesture=edit_network,
        actions={"Train further": train_further},
        hidden_settings=lambda view, n_classes: (
            (*UNUSED_SETTINGS, "Train further") if view == "backprop" else ()
        ),
        **more,
    )


TOPIC = Topic(
    source=RINGS,
    methods={
        "classify": _method(
            "Classification",
            NeuralNetwork(learning_rate=0.01, seed=3),
            arena_presets={
                "Neural network": {"hidden_layer_sizes": "8, 8", "learning_rate": 0.05, "max_iter": 150}
            },
        ),
        "regress": _method("Regression", NeuralNetworkRegressor(), source=generated("sine")),
    },
    lessons=LESSONS,
)
