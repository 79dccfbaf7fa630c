"""A multilayer perceptron's two passes: values go forwards, and the derivatives of the cost go backwards.

All weights and biases lie in one vector θ, so that any optimiser can move them.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from playground.algorithms.descent.losses import sigmoid
from playground.arrays import Floats


class Activation(NamedTuple):
    label: str
    f: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats | float]  # f′(z), given a = f(z)


ACTIVATIONS = {
    "tanh": Activation("Tanh", np.tanh, lambda a: 1 - a * a),
    "relu": Activation("ReLU", lambda z: np.maximum(z, 0), lambda a: a > 0),
    "logistic": Activation("Sigmoid", sigmoid, lambda a: a * (1 - a)),
    "identity": Activation("Linear (identity)", lambda z: z, lambda a: 1.0),
}

Layers = Sequence[tuple[Floats, Floats]]  # each layer's weights W (inputs, neurons) and biases b


def unpack(theta: Floats, sizes: Sequence[int]) -> Layers:
    """Views into θ. `sizes` counts the inputs, the neurons of each hidden layer, and the outputs."""
    layers, start = [], 0
    for n_in, n_out in pairwise(sizes):
        end = start + n_in * n_out
        layers.append((theta[start:end].reshape(n_in, n_out), theta[end : end + n_out]))
        start = end + n_out
    return layers


def initial_parameters(sizes: Sequence[int], rng: np.random.Generator) -> Floats:
    """Random, or all neurons of a layer would learn the same; sized so that signals neither fade nor grow."""
    return np.concatenate(
        [
            np.sqrt(6 / (n_in + n_out)) * rng.uniform(-1, 1, (n_in + 1) * n_out)
            for n_in, n_out in pairwise(sizes)
        ]
    )


def is_weight(sizes: Sequence[int]) -> Floats:
    """1 for each weight in θ, and 0 for each bias."""
    return np.concatenate([np.repeat([1.0, 0.0], [n_in * n_out, n_out]) for n_in, n_out in pairwise(sizes)])


def forward(layers: Layers, activation: Activation, inputs: Floats) -> list[Floats]:
    """a ← f(aW + b), layer by layer, with a row per point. The output layer has no f."""
    values = [inputs]
    for depth, (W, b) in enumerate(layers, 1):
        z = _times(values[-1], W)
        z += b
        values.append(activation.f(z) if depth < len(layers) else z)
    return values


def backward(layers: Layers, activation: Activation, values: Sequence[Floats], delta: Floats) -> Floats:
    """∂J/∂θ by the chain rule, from δ = ∂J/∂z at the outputs."""
    ones = np.ones(len(delta))
    parts: list[Floats] = []
    for depth in reversed(range(len(layers))):
        a, (W, _) = values[depth], layers[depth]
        parts = [(a.T @ delta).ravel(), ones @ delta, *parts]  # ∂J/∂W = aᵀδ and ∂J/∂b = Σδ
        if depth:
            delta = _times(delta, W.T)
            delta *= activation.slope(a)  # δ ← (δWᵀ) ⊙ f′(z)
    return np.concatenate(parts)


def _times(A: Floats, B: Floats) -> Floats:
    """AB, stored column by column: with many points and few neurons, NumPy is then far faster."""
    return B.T.dot(A.T).T
