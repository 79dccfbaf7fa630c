"""The cost of a logistic model: its mean loss plus a penalty, with the gradient and the curvature."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from playground.algorithms.descent.losses import CROSS_ENTROPY, LOG, sigmoid, softmax
from playground.algorithms.descent.penalties import l1_penalty, l2_gradient, l2_penalty, soft_threshold
from playground.arrays import Floats, Ints
from playground.data.scaling import constant_columns


@dataclass(frozen=True, eq=False)
class LogisticCost:
    """θ is a vector for two classes, and has a column per class for more. Its first row is the intercept."""

    design: Floats  # a row (1, φ(x)) per point
    y: Ints
    l1: Floats  # λ for each entry of θ
    l2: Floats
    squared: bool = False  # ½(1 − p)² in place of −ln p, where p is the true class's probability

    def scores(self, theta: Floats, rows: Any = slice(None)) -> Floats:
        return (theta.T @ self.design[rows].T).T  # column by column in memory, which softmax reads fastest

    def __call__(self, theta: Floats, rows: Any = slice(None)) -> tuple[float, Floats]:
        """J, and the gradient of all of it but the L1 term."""
        z, y = self.scores(theta, rows), self.y[rows]
        loss = LOG if z.ndim == 1 else CROSS_ENTROPY
        losses, errors = loss.value(z, y), loss.derivative(z, y)
        if self.squared:
            p = np.exp(-losses)
            losses, errors = (1 - p) ** 2 / 2, (errors.T * p * (1 - p)).T
        cost, gradient = float(losses.sum()) / len(y), self.design[rows].T @ errors / len(y)
        if self.penalized:
            cost += l1_penalty(theta, self.l1) + l2_penalty(theta, self.l2)
            gradient += l2_gradient(theta, self.l2)
        return cost, gradient

    @cached_property
    def penalized(self) -> bool:
        return bool(self.l1.any() or self.l2.any())

    @cached_property
    def sparse(self) -> bool:
        return bool(self.l1.any())

    def slope(self, theta: Floats, gradient: Floats) -> Floats:
        """The gradient with the L1 term, which holds a weight at 0 against any pull below λ."""
        if not self.sparse:
            return gradient
        return np.where(theta == 0, soft_threshold(gradient, self.l1), gradient + self.l1 * np.sign(theta))

    def hessian(self, theta: Floats) -> Floats:
        """Second derivatives of the log loss and the L2 term, for the entries of θ in row order."""
        A, z = self.design, self.scores(theta)
        if z.ndim == 1:
            p = sigmoid(z)
            H = (A.T * (p * (1 - p))) @ A
        else:
            P, classes = softmax(z), range(z.shape[1])
            blocks = np.empty(theta.shape * 2)
            for j in classes:
                for k in classes[j:]:
                    blocks[:, j, :, k] = blocks[:, k, :, j] = (A.T * (P[:, j] * ((j == k) - P[:, k]))) @ A
            H = blocks.reshape(theta.size, theta.size)
        return H / len(A) + np.diag(self.l2.ravel())

    @cached_property
    def _standard_units(self) -> tuple[Floats, Floats]:
        constant = constant_columns(self.design)
        mean = np.where(constant, self.design[0], self.design.mean(axis=0))
        mean[0] = 0  # the column of ones stays
        return mean, np.where(constant, 1, self.design.std(axis=0))

    @cached_property
    def from_standard(self) -> Floats:
        """T in θ = Tu, where u gives the same scores on standardised columns."""
        mean, scale = self._standard_units
        T = np.diag(1 / scale)
        T[0] -= mean / scale
        return T

    def standardized(self) -> Self:
        """The same cost as a function of u."""
        mean, scale = self._standard_units
        l1, l2 = (self.l1.T / scale).T, (self.l2.T / scale**2).T
        return replace(self, design=(self.design - mean) / scale, l1=l1, l2=l2)

    def separates(self, theta: Floats) -> bool:
        """Do θ's scores prove that all classes, or one, can be split off without a single error?"""
        z = self.scores(theta)
        if z.ndim == 1:
            return bool(z[self.y == 1].min() > z[self.y == 0].max())
        for k in range(z.shape[1]):
            own, lead = self.y == k, z[:, [k]] - z
            if (lead[own].min(axis=0) > lead[~own].max(axis=0)).any():
                return True
        return bool((z.argmax(axis=1) == self.y).all())
