"""Losses of a model's scores z against the answers y, each with its derivative ∂loss/∂z.

All give one value per point; a cost is their mean. Classes are 0, 1, 2 and so on.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from playground.arrays import Array, Floats, Ints


class Loss(NamedTuple):
    value: Callable[[Floats, Array], Floats]
    derivative: Callable[[Floats, Array], Floats]


def signs(y: Ints) -> Floats:
    """Classes 0 and 1 as −1 and +1."""
    return 2.0 * y - 1


def sigmoid(z: Floats) -> Floats:
    """1 / (1 + e⁻ᶻ), in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * z)


def log_softmax(Z: Floats) -> Floats:
    shifted = Z - Z.max(axis=1, keepdims=True)  # the same probabilities, without overflow
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def softmax(Z: Floats) -> Floats:
    """Class probabilities from one row of scores per point."""
    return np.exp(log_softmax(Z))


def squared_loss(z: Floats, y: Floats) -> Floats:
    return 0.5 * (z - y) ** 2


def squared_derivative(z: Floats, y: Floats) -> Floats:
    return z - y


def log_loss(z: Floats, y: Ints) -> Floats:
    """−ln of the probability given to the true class, where P(class 1) = sigmoid(z)."""
    margin = signs(y) * z
    return np.log1p(np.exp(-np.abs(margin))) + np.maximum(0, -margin)


def log_derivative(z: Floats, y: Ints) -> Floats:
    return sigmoid(z) - y


def hinge_loss(z: Floats, y: Ints) -> Floats:
    return np.maximum(0, 1 - signs(y) * z)


def cross_entropy_loss(Z: Floats, y: Ints) -> Floats:
    """−ln of the softmax probability of the true class."""
    return -log_softmax(Z)[np.arange(len(Z)), y]


def cross_entropy_derivative(Z: Floats, y: Ints) -> Floats:
    return softmax(Z) - (y[:, None] == np.arange(Z.shape[1]))


SQUARED = Loss(squared_loss, squared_derivative)
LOG = Loss(log_loss, log_derivative)
CROSS_ENTROPY = Loss(cross_entropy_loss, cross_entropy_derivative)
