"""The perceptron convergence theorem: from θ = 0 there are at most (R/γ)² mistakes."""

from math import inf
from typing import NamedTuple

import numpy as np

from playground.algorithms.svm.svm import SVM
from playground.arrays import Floats


class MistakeBound(NamedTuple):
    radius: float  # R, the length of the longest vector (1, x)
    margin: float  # γ, the least y θ*·(1, x)
    direction: Floats  # θ*, of length 1

    @property
    def mistakes(self) -> float:
        return (self.radius / self.margin) ** 2


def mistake_bound(signed: Floats, theta: Floats) -> MistakeBound | None:
    """For the rows yᵢ(1, xᵢ); None if no separator is found. Any one gives a true bound, `theta` too.

    The widest gives the tightest. It is the hard margin between the rows and their mirror images, which by
    symmetry passes through the origin.
    """
    radius = float(np.linalg.norm(signed, axis=1).max())
    if not radius:
        return None
    mirrored, sides = np.vstack([signed, -signed]) / radius, np.repeat([1, 0], len(signed))
    alpha = SVM(kernel="linear", C=inf, tol=1e-6, max_iter=500).fit(mirrored, sides).final.alpha
    bounds = [
        MistakeBound(radius, float((signed @ w).min() / length), w / length)
        for w in ((alpha * (2 * sides - 1)) @ mirrored, theta)
        if (length := np.linalg.norm(w))
    ]
    return max((b for b in bounds if b.margin > 1e-30 * radius), key=lambda b: b.margin, default=None)
