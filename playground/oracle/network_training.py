"""A network's training, done again from the same start and batches by independently written updates."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from playground.algorithms.networks.backpropagation import (
    ACTIVATIONS,
    backward,
    forward,
    initial_parameters,
    is_weight,
    unpack,
)
from playground.algorithms.run import Run
from playground.arrays import Array, Floats
from playground.oracle.check import Measure
from playground.oracle.updates import UpdateRule

TOLERANCE = 1e-6
NUDGE = 1e-12  # of each weight, in each epoch: well above rounding error, and well below the tolerance


class Training:
    """The gradient is the algorithm's own, which the rest of the check compares with scikit-learn's."""

    def __init__(self, run: Run[Any], inputs: Floats, targets: Array, nudge: float = 0.0) -> None:
        self.run, self.inputs, self.targets, self.nudge = run, inputs, targets, nudge
        self.rng = np.random.default_rng(run.algorithm.seed)
        self.theta = initial_parameters(run.final.sizes, self.rng)
        self.rule = UpdateRule(run.algorithm.optimizer, run.algorithm.learning_rate)

    def fit(self) -> None:
        """One epoch. The app can stop a long check whenever a function of this name is called."""
        model, sizes, loss = self.run.algorithm, self.run.final.sizes, self.run.final.task.loss
        self.theta *= 1 + self.nudge * np.cos(np.arange(len(self.theta)))
        layers, f, lam = unpack(self.theta, sizes), ACTIVATIONS[model.activation], model.l2 * is_weight(sizes)
        order, size = self.rng.permutation(len(self.inputs)), model.batch(len(self.inputs))
        for start in range(0, len(order), size):
            rows = order[start : start + size]
            values = forward(layers, f, self.inputs[rows])
            gradient = backward(
                layers, f, values, loss.derivative(values[-1], self.targets[rows]) / len(rows)
            )
            self.theta += self.rule.move(gradient + lam * self.theta)

    def at_each_step(self) -> Iterator[Floats]:
        for epochs in np.diff(self.run.indices, prepend=0):
            for _ in range(epochs):
                self.fit()
            yield self.theta.copy()


def retrained(run: Run[Any], inputs: Floats, targets: Array) -> tuple[Measure, str]:
    """The weights where the two trainings end or first differ, and a remark if rounding is why they do."""
    measures: list[Measure] = []
    replay = Training(run, inputs, targets).at_each_step()
    for step, epoch, theta in zip(run.steps, run.indices, replay, strict=True):
        measures.append(Measure(f"Weights after epoch {epoch}, trained again", step.theta, theta, TOLERANCE))
        if not measures[-1].close:
            break
    *earlier, last = measures
    if last.close or not earlier:
        return last, ""
    nudged = Training(run, inputs, targets, NUDGE).at_each_step()
    for measure, theta in zip(measures, nudged, strict=False):
        if not Measure("", theta, measure.theirs, TOLERANCE).close:
            return earlier[-1], (
                f"From epoch {run.indices[len(earlier)]}, this training magnifies rounding errors too much "
                "to be repeated."
            )
    return last, ""
