"""The cost of a logistic model: its mean loss plus a penalty, with the gradient and the curvature."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from playground.algorithms.descent.losses import LOG, sigmoid, signs, softmax
from playground.algorithms.descent.penalties import l1_penalty, l2_gradient, l2_penalty, soft_threshold
from playground.arrays import Floats, Ints
from playground.data.scaling import constant_columns

MAX_EXPONENT = 700  # a little more, and eˣ overflows


@dataclass(eq=False)
class LogisticCost:
    """θ is a vector for two classes, and has a column per class for more. Its first row is the intercept."""

    design: Floats  # a row (1, φ(x)) per point
    y: Ints
    l1: Floats  # λ for each entry of θ
    l2: Floats  # at most one of the two is not all 0
    squared: bool = False  # ½(1 − p)² in place of −ln p, where p is the true class's probability
    to_original: Floats | None = None  # if `design` was standardised: the T that turns its θ into the data's
    _latest: tuple[Floats, float, Floats] | None = field(default=None, init=False, repr=False)

    def scores(self, theta: Floats) -> Floats:
        return (theta.T @ self.design.T).T  # column by column in memory, which softmax reads fastest

    def evaluate(self, theta: Floats) -> tuple[float, Floats]:
        """J, and each point's error ∂loss/∂z, which for the log loss is p − y.

        The latest result is kept, because a line search has already evaluated the θ that it returns.
        """
        if self._latest is None or self._latest[0] is not theta:
            losses, errors = self._two_classes(theta) if theta.ndim == 1 else self._many_classes(theta)
            if self.squared:
                p = np.exp(-losses)
                losses, errors = (1 - p) ** 2 / 2, errors * p * (1 - p)
            penalty = l1_penalty(theta, self.l1) if self.sparse else l2_penalty(theta, self.l2)
            self._latest = theta, float(np.add.reduce(losses)) / len(losses) + penalty, errors.T
        return self._latest[1:]

    def cost(self, theta: Floats) -> float:
        return self.evaluate(theta)[0]

    def gradient(self, theta: Floats) -> Floats:
        """Of all of J but the L1 term."""
        return self.design.T.dot(self.evaluate(theta)[1]) / len(self.y) + l2_gradient(theta, self.l2)

    def _two_classes(self, theta: Floats) -> tuple[Floats, Floats]:
        """Each point's loss and error, from the odds of the wrong class, which keeps small errors exact."""
        z = self._signed_design.dot(theta)
        if z[z.argmax()] > MAX_EXPONENT:
            return LOG.value(z, np.array(0)), self._wrong_sign * sigmoid(z)
        odds = np.exp(z)
        return np.log1p(odds), self._wrong_sign * odds / (1.0 + odds)

    @cached_property
    def _wrong_sign(self) -> Floats:
        return -signs(self.y)

    @cached_property
    def _signed_design(self) -> Floats:
        return self.design * self._wrong_sign[:, None]

    def _many_classes(self, theta: Floats) -> tuple[Floats, Floats]:
        """Each point's loss, and a row of errors pₖ − yₖ for each class."""
        z = self.scores(theta).T
        z -= z.max(axis=0)  # the same probabilities, without overflow
        odds = np.exp(z)
        total = odds.sum(axis=0)
        return np.log(total) - (z * self._one_hot).sum(axis=0), odds / total - self._one_hot

    @cached_property
    def _one_hot(self) -> Floats:
        return (np.arange(self.l1.shape[1])[:, None] == self.y).astype(float)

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

    def steepness(self, theta: Floats) -> float:
        """The largest slope of J, measured on standardised features."""
        slope = self.slope(theta, self.gradient(theta))
        if self.to_original is None:
            slope = slope.T.dot(self.from_standard)
        return max(map(abs, slope.ravel().tolist()))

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
    def _standard_units(self) -> tuple[Floats, Floats, Floats]:
        """Each column's mean and scale, and the standardised columns."""
        constant = constant_columns(self.design)
        mean = np.where(constant, self.design[0], self.design.mean(axis=0))
        mean[0] = 0  # the column of ones stays
        centred = self.design - mean
        scale = np.where(constant, 1, np.sqrt(np.vecdot(centred.T, centred.T) / len(centred)))
        centred /= scale
        return mean, scale, centred

    @cached_property
    def from_standard(self) -> Floats:
        """T in θ = Tu, where u gives the same scores on standardised columns."""
        mean, scale, _ = self._standard_units
        T = np.diag(1 / scale)
        T[0] -= mean / scale
        return T

    def standardized(self) -> Self:
        """The same cost as a function of u."""
        _, scale, design = self._standard_units
        l1, l2 = (self.l1.T / scale).T, (self.l2.T / scale**2).T
        return replace(self, design=design, l1=l1, l2=l2, to_original=self.from_standard)

    def original(self, theta: Floats) -> Floats:
        """θ for the features as they were given."""
        return theta if self.to_original is None else self.to_original @ theta

    def separates(self, theta: Floats) -> bool:
        """Do θ's scores prove that all classes, or one, can be split off without a single error?"""
        z = self.scores(theta)
        if z.ndim == 1:
            return bool(z.compress(self.y == 1).min() > z.compress(self.y == 0).max())
        for k in range(z.shape[1]):
            own, lead = self.y == k, z[:, [k]] - z
            if (lead[own].min(axis=0) > lead[~own].max(axis=0)).any():
                return True
        return bool((z.argmax(axis=1) == self.y).all())
