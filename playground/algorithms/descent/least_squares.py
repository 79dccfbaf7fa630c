"""The cost J(θ) = (1/2n) Σ (θ₀ + w·x − y)² of a linear model, where θ = (θ₀, w)."""

from functools import cached_property
from math import hypot

import numpy as np

from playground.algorithms.descent.losses import squared_derivative
from playground.arrays import Floats, Ints
from playground.data.scaling import constant_columns

# Standardised columns that differ by less than this are copies of each other, up to rounding.
COLLINEAR = 1e-11
BLOCK = 16_000  # numbers


def linear(theta: Floats, X: Floats) -> Floats:
    """h(x) = θ₀ + w·x"""
    return theta[0] + X @ theta[1:]


def with_ones(X: Floats) -> Floats:
    """The rows (1, x), stored column by column, which makes products with few columns faster."""
    design = np.ones((len(X), 1 + X.shape[1]), order="F")
    design[:, 1:] = X
    return design


def _triangle(table: Floats) -> Floats:
    """The R of QR. That of a tall table is the R of its blocks' Rs, and a block stays in the cache."""
    size = BLOCK // table.shape[1]
    if len(table) > size > 8 * table.shape[1]:
        table = np.vstack([np.linalg.qr(table[i : i + size], mode="r") for i in range(0, len(table), size)])
    return np.asarray(np.linalg.qr(table, mode="r"))


class LeastSquares:
    """J, its gradient, its curvature and its minimum.

    A QR factorisation rotates the n rows into a few, A and b, with J(θ) = ½‖Aθ − b‖² exactly.
    After that, evaluating J takes no longer for having more points.
    """

    def __init__(self, X: Floats, y: Floats) -> None:
        self.X, self.y = X, y
        table = np.empty((len(X), X.shape[1] + 1), order="F")
        table[:, :-1], table[:, -1] = X, y
        means, constant = table.mean(axis=0), constant_columns(table)
        table -= means  # centred first, so that a large offset costs no digits
        table[:, constant] = 0
        R = _triangle(table) / np.sqrt(len(X))
        rows = np.zeros((len(R) + 1, len(means) + 1))
        rows[0, 0], rows[0, 1:], rows[1:, 1:] = 1, means, R
        self.A, self.b = rows[:, :-1].copy(), rows[:, -1].copy()
        # What errors are measured against: y's standard deviation, or its size if it is constant.
        self.y_scale = float(np.linalg.norm(R[:, -1]) or abs(means[-1]) or 1)

    def cost(self, theta: Floats) -> Floats:
        """J at one θ, or at each θ along the last axis of a grid."""
        residual = theta @ self.A.T - self.b
        return 0.5 * np.add.reduce(residual * residual, axis=-1)

    def gradient(self, theta: Floats) -> Floats:
        """∇J = (1/n) Σ (h(x) − y) (1, x)"""
        return (theta @ self.A.T - self.b) @ self.A

    def steepness(self, theta: Floats) -> float:
        """‖∇J‖ if the features and y were standardised, so that it does not depend on their units."""
        return hypot(*(self.A.dot(theta) - self.b).dot(self._standardized).tolist()) / self.y_scale

    @cached_property
    def _standardized(self) -> Floats:
        """A, for standardised features. A constant feature's column is 0."""
        A = self.A.copy()
        A[0, 1:] = 0
        spread = np.linalg.norm(A, axis=0)
        return A / np.where(spread > 0, spread, 1)

    def batch_gradient(self, theta: Floats, rows: Ints) -> Floats:
        """The same mean over some rows only: a cheap, noisy estimate of ∇J."""
        X = self.X[rows]
        errors = squared_derivative(linear(theta, X), self.y[rows]) / len(rows)
        return np.concatenate(([errors.sum()], errors @ X))

    @cached_property
    def curvatures(self) -> Floats:
        """The eigenvalues of XᵀX/n, with the column of ones, from λmax down."""
        singular = np.linalg.svd(self.A, compute_uv=False)
        return np.concatenate((singular**2, np.zeros(self.A.shape[1] - len(singular))))

    @property
    def stability_limit(self) -> float:
        """Batch descent converges for every learning rate below 2/λmax."""
        return float(2 / self.curvatures[0])

    @property
    def best_rate(self) -> float:
        """2/(λmax + λmin), where λmin leaves out level directions: no step ever moves along those."""
        return float(2 / (self.curvatures[0] + self.curvatures[self._solution[1]]))

    @property
    def optimum(self) -> Floats:
        return self._solution[0]

    @property
    def unique(self) -> bool:
        """False if collinear or constant features let many θ share the lowest cost."""
        return self._solution[1] == self.X.shape[1]

    @cached_property
    def _solution(self) -> tuple[Floats, int]:
        """XᵀXθ = Xᵀy, solved by SVD on scaled columns: forming XᵀX would lose half the digits."""
        R, means = self.A[1:, 1:], self.A[0, 1:]
        spread = np.linalg.norm(R, axis=0)
        spread[spread == 0] = 1
        scaled, _, rank, _ = np.linalg.lstsq(R / spread, self.b[1:], rcond=COLLINEAR)
        w = scaled / spread
        return np.concatenate(([self.b[0] - means @ w], w)), int(rank)
