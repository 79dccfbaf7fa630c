"""One training point's forward pass, backward pass and update, with every number in between kept."""

from dataclasses import dataclass, replace

from playground.algorithms.descent.optimizers import Optimizer, State
from playground.algorithms.networks.architecture import input_features
from playground.algorithms.networks.backpropagation import ACTIVATIONS, Layers, backward, forward, unpack
from playground.algorithms.networks.neural_network import Network, NetworkStep
from playground.arrays import Array, Floats


@dataclass(frozen=True)
class PointPass:
    """One point in one network. The lists have an entry for each layer after the inputs."""

    step: NetworkStep
    inputs: Floats
    z: list[Floats]
    a: list[Floats]  # f(z), except in the output layer, which has no f
    loss: float
    gradient: Floats  # ∂L/∂θ

    @property
    def layers(self) -> Layers:
        return unpack(self.step.theta, self.step.sizes)

    @property
    def gradients(self) -> Layers:
        """Each layer's ∂L/∂W and ∂L/∂b. For one point, ∂L/∂b is also δ = ∂L/∂z."""
        return unpack(self.gradient, self.step.sizes)


def point_pass(network: Network, step: NetworkStep, x: Floats, y: Array) -> PointPass:
    """`x` and `y` have one row."""
    layers, f = unpack(step.theta, step.sizes), ACTIVATIONS[network.activation]
    values, target = forward(layers, f, input_features(x, network.features)), step.task.targets(y)
    gradient = backward(layers, f, values, step.task.loss.derivative(values[-1], target))
    # A layer on its own is an output layer, so `forward` gives its z.
    z = [forward([layer], f, a)[-1][0] for layer, a in zip(layers, values, strict=False)]
    loss = step.task.mean_loss(values[-1], target)
    return PointPass(step, values[0][0], z, [a[0] for a in values[1:]], loss, gradient)


def single_update(network: Network, step: NetworkStep, x: Floats, y: Array) -> tuple[PointPass, PointPass]:
    """The point before and after one step of plain gradient descent on its own loss."""
    before = point_pass(network, step, x, y)
    theta, _ = Optimizer("plain", network.learning_rate).step(step.theta, before.gradient, State())
    return before, point_pass(network, replace(step, theta=theta, before=step.theta), x, y)
