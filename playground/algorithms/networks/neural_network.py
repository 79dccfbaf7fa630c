"""A multilayer perceptron, trained by backpropagation a mini-batch at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import Any

import numpy as np

from playground.algorithms.descent.batches import shuffled_batches
from playground.algorithms.descent.losses import CROSS_ENTROPY, LOG, SQUARED, Loss
from playground.algorithms.descent.optimizers import OPTIMIZER_NAMES, Optimizer, State
from playground.algorithms.descent.start import MAX_GROWTH, Descent
from playground.algorithms.multiclass.votes import count_classes, winners
from playground.algorithms.networks.architecture import FEATURES, Widths, input_features, widths_in
from playground.algorithms.networks.backpropagation import (
    ACTIVATIONS,
    backward,
    forward,
    initial_parameters,
    is_weight,
    unpack,
)
from playground.algorithms.run import Ending, Learning
from playground.arrays import Array, Floats, Ints
from playground.data.scaling import Scaler
from playground.settings import choice, declare, log_steps, multi_choice, number, random_seed
from playground.wording import count, num

EPOCHS = (10, 20, 50, 100, 150, 200, 300, 400, 600, 800, 1200, 1600, 2400, 3200)
MAX_WEIGHT = 1e20  # a larger one counts as divergence
MAX_WORK = 250_000  # in passes of one small batch through one layer: a few seconds


@dataclass(frozen=True)
class Task:
    """What the output layer is for."""

    n_outputs: int
    loss: Loss
    scaler: Scaler | None = None  # of a numeric y, so that one learning rate suits any unit

    def targets(self, y: Array) -> Array:
        """y in the form that the loss compares with the outputs."""
        column = y if self.n_outputs > 1 else y[:, None]
        return self.scaler.apply(column) if self.scaler else column

    def mean_loss(self, outputs: Floats, targets: Array) -> float:
        return float(self.loss.value(outputs, targets).mean())


@dataclass(frozen=True)
class NetworkStep:
    epoch: int
    theta: Floats
    before: Floats  # θ before the epoch's last update
    mean_loss: float  # over the training points, without the penalty
    sizes: tuple[int, ...]
    task: Task


@dataclass(frozen=True)
class Network(Descent[NetworkStep]):
    """Subclasses say what the output layer is for."""

    hidden_layer_sizes: Any = declare(
        "6, 4",
        Widths(
            "Neurons per hidden layer",
            "For example, 6, 4 gives two hidden layers. Leave it empty for none. You can also use + and − in "
            "the diagram.",
            200,
            1,
        ),
    )
    activation: str = choice(
        "tanh",
        "Activation function f",
        "Each hidden neuron applies it to its weighted sum. Only a non-linear one can give a curved "
        "boundary.",
        {name: activation.label for name, activation in ACTIVATIONS.items()},
    )
    features: tuple[str, ...] = multi_choice(
        ("x1", "x2"),
        "Input features",
        "The inputs of the network. You can also click them in the diagram. If the data has one feature, "
        "those with x₂ are skipped.",
        FEATURES,
        advanced=True,
    )
    l2: float = number(
        0.0,
        "L2 penalty λ",
        "Adds (λ/2)‖w‖² to the loss, which keeps the weights small and reduces overfitting.",
        slider_values=(0.0, *log_steps(0.0001, 1, (1, 3))),
        low=0,
        advanced=True,
    )
    optimizer: str = choice(
        "adam", "Optimiser", "The rule that updates the weights from the gradient.", OPTIMIZER_NAMES
    )
    learning_rate: float = number(
        0.02,
        "Learning rate α",
        "How far each update moves the weights.",
        slider_values=log_steps(0.001, 10, (1, 2, 3, 5)),
        positive=True,
    )
    batch_size: Any = number(
        "auto",
        "Batch size",
        "The number of points used for each update. “auto” is a fifth of the training points.",
        slider_values=("auto", 1, 2, 5, 10, 20, 50, 100, 200, 500, 5000),
        low=1,
        advanced=True,
    )
    max_iter: int = number(
        100, "Epochs", "The number of passes through all the training points.", slider_values=EPOCHS, low=1
    )
    seed: int = random_seed("Another seed gives different starting weights and batches.", advanced=True)

    def learn(self, X: Floats, y: Array) -> Learning[NetworkStep]:
        task, f, rng = self.task(y), ACTIVATIONS[self.activation], np.random.default_rng(self.seed)
        X, y, n = input_features(X, self.features), task.targets(y), len(X)
        sizes = (X.shape[1], *widths_in(self.hidden_layer_sizes), task.n_outputs)
        theta, lam = initial_parameters(sizes, rng), self.l2 * is_weight(sizes)
        layers = unpack(theta, sizes)  # each layer's W and b, as views into θ
        optimizer, state = Optimizer(self.optimizer, self.learning_rate), State()
        first = task.mean_loss(forward(layers, f, X)[-1], y)
        yield NetworkStep(0, theta.copy(), theta.copy(), first, sizes, task)

        for epoch in range(1, self.n_epochs(n, sizes) + 1):
            for rows in shuffled_batches(n, self.batch(n), rng):
                values = forward(layers, f, X.take(rows, axis=0))  # a ← f(aW + b)
                delta = task.loss.derivative(values[-1], y[rows]) / len(rows)  # ∂J/∂z at the outputs
                gradient = backward(layers, f, values, delta) + lam * theta  # δ ← δWᵀ ⊙ f′(z)
                before = theta.copy()
                theta[:], state = optimizer.step(theta, gradient, state)
            mean_loss = task.mean_loss(forward(layers, f, X)[-1], y)
            if not (mean_loss <= MAX_GROWTH * max(first, 1) and np.abs(theta).max() < MAX_WEIGHT):
                return self.diverged(epoch)
            yield NetworkStep(epoch, theta.copy(), before, mean_loss, sizes, task)
        return self.capped(epoch)

    def task(self, y: Array) -> Task:
        raise NotImplementedError

    def n_epochs(self, n: int, sizes: Sequence[int]) -> int:
        """`max_iter`, or fewer if small batches or a large network make each epoch long."""
        n_parameters = sum((n_in + 1) * n_out for n_in, n_out in pairwise(sizes))
        passes = (len(sizes) + 1) * (ceil(n / self.batch(n)) + 1)
        passes_for_size = n * (sum(sizes) + 4 * sizes[-1] + n_parameters / 50) / 1000
        return min(self.max_iter, ceil(MAX_WORK / (passes + passes_for_size)))

    def diverged(self, epoch: int) -> Ending:
        advice = f"lower the learning rate α = {num(self.learning_rate)}, or standardise the data"
        return Ending("diverged", f"Training diverged in epoch {epoch}: {advice}.")

    def capped(self, epochs: int) -> Ending:
        if epochs < self.max_iter:
            return Ending("capped", "More epochs would take too long. A larger batch size allows more.")
        return Ending("capped", f"Training stopped after {count(epochs, 'epoch')}.")

    def batch(self, n_points: int) -> int:
        return ceil(n_points / 5) if self.batch_size == "auto" else min(self.batch_size, n_points)

    def values(self, step: NetworkStep, inputs: Floats) -> list[Floats]:
        """What every layer makes of some input features, from those up to the outputs z."""
        return forward(unpack(step.theta, step.sizes), ACTIVATIONS[self.activation], inputs)

    def scores(self, step: NetworkStep, X: Floats) -> Floats:
        z = self.values(step, input_features(X, self.features))[-1]
        return z if step.task.n_outputs > 1 else z[:, 0]


@dataclass(frozen=True)
class NeuralNetwork(Network):
    """A multilayer perceptron that classifies, trained by backpropagation.

    For two classes it has one output under the log loss; for more, one each under softmax.
    """

    target = "classes"

    def task(self, y: Ints) -> Task:
        n_classes = count_classes(y)
        return Task(1, LOG) if n_classes == 2 else Task(n_classes, CROSS_ENTROPY)

    def answer(self, step: NetworkStep, X: Floats) -> Ints:
        return winners(self.scores(step, X))


@dataclass(frozen=True)
class NeuralNetworkRegressor(Network):
    """A multilayer perceptron that predicts a number. It learns the standardised y by the squared loss."""

    target = "number"

    def task(self, y: Floats) -> Task:
        return Task(1, SQUARED, Scaler.z_score(y))

    def answer(self, step: NetworkStep, X: Floats) -> Floats:
        assert step.task.scaler
        return step.task.scaler.undo(self.scores(step, X))
