"""The support vector machine: of all boundaries, the one with the widest margin for the least slack."""

from dataclasses import dataclass
from functools import cached_property, partial
from math import comb, inf
from typing import Any, ClassVar

import numpy as np

from playground.algorithms.multiclass.votes import OneVsOneStep, count_classes, one_vs_one, winners
from playground.algorithms.run import Algorithm, Learning
from playground.algorithms.svm.kernels import Kernel, KernelSettings
from playground.algorithms.svm.smo import Update, smo
from playground.algorithms.svm.solution import Problem, Solutions
from playground.arrays import Floats, Ints
from playground.settings import log_steps, number

MIN_SHARE = 2000  # updates for a pair of classes, however many pairs share the limit


@dataclass(frozen=True)
class SVMStep:
    """The state after t updates. Only the updates are stored; the rest is worked out when asked for."""

    problem: Problem
    t: int

    @property
    def update(self) -> Update | None:
        return Update(*next(self.problem.updates.between(self.t - 1, self.t))) if self.t else None

    @cached_property
    def solution(self) -> Solutions:
        return self.problem.after([self.t])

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
        "What each unit of margin violation costs. A small C gives a wide, forgiving margin. "
        "∞ is the hard margin, which allows no violation.",
        slider_values=(*log_steps(0.01, 1000), inf),
        positive=True,
    )
    tol: float = number(
        1e-3,
        "Tolerance",
        "SMO stops when no pair of points breaks the optimality (KKT) conditions by more than this.",
        slider_values=log_steps(1e-6, 0.1, (1,)),
        positive=True,
        high=1,
        advanced=True,
    )
    max_iter: int = number(
        30_000,
        "Most updates",
        "An update changes one pair of multipliers. The limit is for each pair of classes; "
        "with more than three classes, each pair gets a share of it.",
        slider_values=(10, 30, 100, 300, 1000, 3000, 10_000, 30_000),
        low=1,
        advanced=True,
    )

    def learn_with(self, kernel: Kernel, X: Floats, y: Ints) -> Learning[Any]:
        pairs = comb(count_classes(y), 2)
        limit = min(self.max_iter, max(3 * self.max_iter // pairs, MIN_SHARE))
        learn_pair = partial(self.learn_two_classes, kernel, limit)
        return learn_pair(X, y) if pairs == 1 else one_vs_one(learn_pair, X, y)

    def learn_two_classes(self, kernel: Kernel, limit: int, X: Floats, labels: Ints) -> Learning[SVMStep]:
        problem = Problem(X, 2.0 * labels - 1, kernel, self.C)
        yield SVMStep(problem, 0)

        # A linear SVM does not care where the origin is, and dot products round least near it.
        X = X - X.mean(axis=0) if kernel.name == "linear" else X
        solver = smo(kernel.rows(X, X), kernel.diagonal(X), problem.y, self.C, self.tol, limit)
        t = 0
        while True:
            try:
                problem.updates.append(next(solver))
            except StopIteration as stop:
                return stop.value
            t += 1
            yield SVMStep(problem, t)

    def scores(self, step: SVMStep | OneVsOneStep[SVMStep], X: Floats) -> Floats:
        """f(x), positive for the second class; with more than two classes, each one's votes."""
        if isinstance(step, OneVsOneStep):
            return step.tally([model.solution.scores(X)[0] for model in step.models])
        return step.solution.scores(X)[0]

    def answer(self, step: SVMStep | OneVsOneStep[SVMStep], X: Floats) -> Ints:
        return winners(self.scores(step, X))


@dataclass(frozen=True)
class SVM(MarginClassifier, KernelSettings):
    def learn(self, X: Floats, y: Ints) -> Learning[Any]:
        return self.learn_with(self.kernel_for(X), X, y)


def machines(step: SVMStep | OneVsOneStep[SVMStep]) -> dict[tuple[int, int], SVMStep]:
    """The two-class SVM of each pair of classes that has been started."""
    if isinstance(step, OneVsOneStep):
        return dict(zip(step.pairs, step.models, strict=False))
    return {(0, 1): step}
