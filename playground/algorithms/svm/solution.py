"""From the multipliers α to the classifier f(x) = Σ αᵢyᵢ K(xᵢ, x) + b, at any steps of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from struct import Struct
from typing import Any, ClassVar, NamedTuple

import numpy as np

from playground.algorithms.svm.kernels import Kernel
from playground.arrays import Floats, Ints


class Update(NamedTuple):
    """What one step changed."""

    i: int
    j: int
    alpha_i: float  # the new values
    alpha_j: float
    slope: float  # gᵢ − gⱼ
    curvature: float  # η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ
    delta: float  # how far the pair moved
    dual: float
    doubled: bool  # hard margin only: every α was then doubled
    newton: tuple[Ints, Floats] | None = None  # the free points and their new α, if a Newton step followed


@dataclass(frozen=True)
class UpdateLog:
    """Packed, since the folds of a search can hold a million updates, and as objects each takes 350 bytes."""

    packed: bytearray = field(default_factory=bytearray)
    newton: dict[int, tuple[Ints, Floats]] = field(default_factory=dict)  # by the update's position
    layout: ClassVar = Struct("2i6d?")

    def append(self, fields: tuple[Any, ...], newton: tuple[Ints, Floats] | None) -> None:
        """`fields` are those of an `Update`, without its last."""
        if newton:
            self.newton[len(self.packed) // self.layout.size] = newton
        self.packed.extend(self.layout.pack(*fields))

    def between(self, start: int, stop: int) -> Iterator[tuple[Any, ...]]:
        """The fields of each `Update`."""
        fields = self.layout.iter_unpack(self.packed[start * self.layout.size : stop * self.layout.size])
        return ((*pair, self.newton.get(t)) for t, pair in enumerate(fields, start))


@dataclass(frozen=True, eq=False)
class BinaryProblem:
    """One two-class problem, with the log of updates that all its steps share."""

    X: Floats
    y: Floats  # −1 or +1
    kernel: Kernel
    C: float
    updates: UpdateLog = field(default_factory=UpdateLog, repr=False)

    def after(self, counts: Sequence[int]) -> "Solutions":
        """The solutions after each of these numbers of updates, which must be in rising order."""
        alpha, alphas, done = np.zeros(len(self.y)), np.empty((len(counts), len(self.y))), 0
        for row, t in enumerate(counts):
            for i, j, alpha_i, alpha_j, _, _, _, _, doubled, newton in self.updates.between(done, t):
                alpha[i], alpha[j] = alpha_i, alpha_j
                if newton:
                    alpha.put(*newton)
                if doubled:
                    alpha *= 2
            alphas[row], done = alpha, t
        alphas.flags.writeable = False
        return Solutions(self, alphas)


@dataclass(frozen=True, eq=False)
class Solutions:
    """Every array here has one row per step, so a whole animation costs one matrix product."""

    problem: BinaryProblem
    alpha: Floats

    @cached_property
    def w(self) -> Floats:
        """Σ αᵢyᵢxᵢ, for the linear kernel. Since Σ αᵢyᵢ = 0, centring changes only the rounding."""
        X = self.problem.X
        return (self.alpha * self.problem.y) @ (X - X.mean(axis=0))

    def w_dot(self, points: Floats) -> Floats:
        """w·φ(x) = Σ αᵢyᵢ K(xᵢ, x), to which only support vectors contribute."""
        problem = self.problem
        if problem.kernel.name == "linear":
            return self.w @ points.T
        used = self.alpha.any(axis=0)
        return problem.kernel.weighted_sum(self.alpha[:, used] * problem.y[used], problem.X[used], points)

    @cached_property
    def on_training(self) -> Floats:
        return self.w_dot(self.problem.X)

    @cached_property
    def b(self) -> Floats:
        """From the free support vectors, where y f(x) = 1; with none, the middle of what KKT allows."""
        X, y, C = self.problem.X, self.problem.y, self.problem.C
        free = (self.alpha > 0) & (self.alpha < C)
        if len(free) == 1 and free.any():  # a prediction need not score all the training points
            return (y[free[0]] - self.w_dot(X[free[0]])).mean(axis=1)
        g = y - self.on_training
        from_below = (self.alpha == 0) == (y > 0)
        lowest, highest = np.where(from_below, g, -inf).max(axis=1), np.where(from_below, inf, g).min(axis=1)
        n_free = free.sum(axis=1)
        b = (g * free).sum(axis=1) / np.maximum(n_free, 1)
        b[n_free == 0] = (lowest[n_free == 0] + highest[n_free == 0]) / 2
        return b

    def scores(self, points: Floats) -> Floats:
        return self.w_dot(points) + self.b[:, None]

    @cached_property
    def margins(self) -> Floats:
        """y f(x) for the training points: 1 on the margin, below 0 if misclassified."""
        return self.problem.y * (self.on_training + self.b[:, None])

    @cached_property
    def slack(self) -> Floats:
        return np.maximum(1 - self.margins, 0)

    @cached_property
    def w_squared(self) -> Floats:
        centred = self.on_training - self.on_training.mean(axis=1, keepdims=True)
        return (self.alpha * self.problem.y * centred).sum(axis=1)

    @cached_property
    def width(self) -> Floats:
        """The margin 2/‖w‖, measured in feature space."""
        norm = np.sqrt(np.maximum(self.w_squared, 0))
        return np.divide(2, norm, out=np.full(len(norm), inf), where=norm > 0)

    @cached_property
    def primal(self) -> Floats:
        """½‖w‖² + C Σ ξᵢ. A hard margin allows no slack, so w is scaled until none is left, if it can be."""
        if inf > self.problem.C:
            return self.w_squared / 2 + self.problem.C * self.slack.sum(axis=1)
        worst = self.margins.min(axis=1)
        return np.divide(self.w_squared / 2, worst**2, out=np.full(len(worst), inf), where=worst > 0)
