"""The support vector machine: of all boundaries, the one with the widest margin for the least slack."""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any, ClassVar

import numpy as np

from playground.algorithms.multiclass.votes import ClassPairs, OneVsOneStep, winners
from playground.algorithms.run import Algorithm, Learning
from playground.algorithms.svm.kernels import Kernel, KernelSettings
from playground.algorithms.svm.smo import Dual
from playground.algorithms.svm.solution import BinaryProblem, Solutions, Update
from playground.arrays import Floats, Ints
from playground.settings import log_steps, number

MIN_UPDATES = 2000  # updates for a pair of classes, however many pairs share the limit


@dataclass(frozen=True)
class SVMStep:
    """The state after some updates. Only the updates are stored; the rest is worked out when asked for."""

    problem: BinaryProblem
    iteration: int

    @property
    def update(self) -> Update | None:
        return (
            Update(*next(self.problem.updates.between(self.iteration - 1, self.iteration)))
            if self.iteration
            else None
        )

    @cached_property
    def solution(self) -> Solutions:
        return self.problem.after([self.iteration])

    @property
    def alpha(self) -> Floats:
        return self.solution.alpha[0]

    @property
    def support(self) -> Ints:
        return np.flatnonzero(self.alpha)

    @property
    def b(self) -> float:
        return float(self.solution.b[0])

    @property
    def dual(self) -> float:
        return self.update.dual if self.update else 0.0

    @property
    def primal(self) -> float:
        return float(self.solution.primal[0])


@dataclass(frozen=True)
class MarginClassifier(Algorithm[Any]):
    """Steps are `SVMStep`s, or with more than two classes `OneVsOneStep`s that hold them."""

    target: ClassVar = "classes"
    thinned: ClassVar = False

    C: float = number(
        1.0,
        "Cost of slack C",
        "The penalty for points inside the margin or on the wrong side. A small C gives a wide margin with "
        "many points inside it. C = ∞ is the hard margin, which allows none.",
        slider_values=(*log_steps(0.01, 1000), inf),
        positive=True,
    )
    tol: float = number(
        1e-3,
        "Tolerance",
        "Training stops when no pair of points violates the optimality (KKT) conditions by more than this.",
        slider_values=log_steps(1e-6, 0.1, (1,)),
        positive=True,
        high=1,
        advanced=True,
    )
    max_iter: int = number(
        30_000,
        "Maximum iterations",
        "Each iteration updates two multipliers α. The limit applies to each pair of classes. "
        "With more than three classes, each pair gets only a part of it.",
        slider_values=(10, 30, 100, 300, 1000, 3000, 10_000, 30_000),
        low=1,
        advanced=True,
    )

    def learn(self, X: Floats, y: Ints) -> Learning[Any]:
        X, kernel = self.features_and_kernel(X)
        pairs = ClassPairs[SVMStep](y)  # more than two classes need an SVM for each pair
        limit = self.updates_per_pair(len(pairs.pairs))
        for points, signs in pairs.examples(X):
            problem = BinaryProblem(points, signs, kernel, self.C)
            dual = Dual(problem, self.tol)  # every α starts at 0
            yield pairs.step(SVMStep(problem, 0))

            for t in range(1, limit + 1):  # sequential minimal optimisation (SMO)
                if dual.unbounded or not (best := dual.best_pair()):
                    break  # no margin exists, or the KKT conditions hold
                i, j, slope = best  # along this pair, the dual is a parabola
                curvature = dual.K(i, i) + dual.K(j, j) - 2 * dual.K(i, j)
                delta = slope / max(curvature, dual.min_curvature)  # to its maximum
                delta = min(delta, dual.room(i, j))  # clipped, so that 0 ≤ α ≤ C
                dual.move(i, j, delta, slope, curvature)  # αᵢ += yᵢδ, αⱼ −= yⱼδ
                yield pairs.step(SVMStep(problem, t))
            pairs.finish_pair(dual.ending(limit))
        return pairs.ending()

    def features_and_kernel(self, X: Floats) -> tuple[Floats, Kernel]:
        return X, Kernel("linear")

    def updates_per_pair(self, n_pairs: int) -> int:
        return min(self.max_iter, max(3 * self.max_iter // n_pairs, MIN_UPDATES))

    def scores(self, step: SVMStep | OneVsOneStep[SVMStep], X: Floats) -> Floats:
        """f(x), positive for the second class; with more than two classes, each one's votes."""
        if isinstance(step, OneVsOneStep):
            return step.tally([model.solution.scores(X)[0] for model in step.models])
        return step.solution.scores(X)[0]

    def answer(self, step: SVMStep | OneVsOneStep[SVMStep], X: Floats) -> Ints:
        return winners(self.scores(step, X))


@dataclass(frozen=True)
class SVM(MarginClassifier, KernelSettings):
    """A support vector classifier with a kernel, trained by SMO. More than two classes use one-vs-one."""

    def features_and_kernel(self, X: Floats) -> tuple[Floats, Kernel]:
        return X, self.kernel_for(X)


def binary_svms(step: SVMStep | OneVsOneStep[SVMStep]) -> dict[tuple[int, int], SVMStep]:
    """The two-class SVM of each pair of classes that has been started."""
    if isinstance(step, OneVsOneStep):
        return dict(zip(step.pairs, step.models, strict=False))
    return {(0, 1): step}
