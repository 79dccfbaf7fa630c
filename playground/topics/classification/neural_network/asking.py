"""What a network says of each point, and of the query point."""

from collections.abc import Sequence

import numpy as np

from playground.algorithms.networks.architecture import input_features
from playground.algorithms.networks.backpropagation import unpack
from playground.algorithms.networks.neural_network import NetworkStep
from playground.arrays import Floats
from playground.scene.facts import all_targets, kept_steps, measured
from playground.scene.fit_result import FitResult
from playground.scene.layers import Fact
from playground.scene.prediction import Prediction, rest_note, weighted_sum
from playground.scene.units import Positions
from playground.scene.worked import worked
from playground.topics.classification.probabilities import (
    probability_facts,
    sigmoid_prediction,
    softmax_prediction,
)


def point_facts(fit: FitResult, outputs: Sequence[Floats]) -> list[Fact]:
    """`outputs` has z as (steps, points, outputs), for the training points and then any test points."""
    task, y = fit.run.final.task, all_targets(fit.problem)
    kept = kept_steps(len(outputs[0]), len(y))
    z = np.concatenate([part[kept] for part in outputs], axis=1)
    if task.scaler:
        return [measured("Residual y − ŷ", y - task.scaler.undo(z[..., 0]), kept)]
    return probability_facts(fit.problem, z if task.n_outputs > 1 else z[..., 0], kept)


def network_prediction(fit: FitResult, step: NetworkStep, query: Floats) -> Prediction:
    """The output neuron's sum over the last hidden layer's values a."""
    model = fit.run.algorithm
    *_, (a,), (outputs,) = model.values(step, input_features(query[None], model.features))
    if len(outputs) > 1:
        return softmax_prediction(fit, outputs, "z_{k} = b_{k} + Σ w_{jk} a_{j}")
    W, b = unpack(step.theta, step.sizes)[-1]
    z, line = weighted_sum(W[:, 0], a, b[0])
    rule, rest = "z = b + Σ w_{j} × a_{j} over the last layer", rest_note(len(a))
    if not (scaler := step.task.scaler):
        return sigmoid_prediction(fit, z, line, f"{rule};  p = σ(z){rest}")
    mean, spread = scaler.offset.item(), scaler.scale.item()
    y = mean + spread * z
    scaled = worked("{} + {} × {}", mean, spread, z, equals=y, digits=Positions(fit.problem).digits)
    return Prediction(y, "", f"{rule};  ŷ = ȳ + s × z{rest}", f"z = {line};  ŷ = {scaled}")
