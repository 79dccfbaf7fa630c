"""The steps of an SVM run that a scene shows, with everything that its panels draw."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.run import thin
from playground.algorithms.svm.solution import Solutions
from playground.algorithms.svm.svm import SVMStep, binary_svms
from playground.arrays import Floats, Ints
from playground.scene.fit_result import FitResult
from playground.topics.support_vectors.solutions import log_spaced
from playground.wording import percent

STEPS_FOR_ALL_PAIRS = 120
ON_MARGIN, INSIDE, MISCLASSIFIED = 1, 2, 3  # what a support vector is; other points have the role 0


class PairSteps(NamedTuple):
    """The shown steps of one pair of classes."""

    pair: tuple[int, int]
    rows: Ints  # its points, among all the training points
    steps: list[SVMStep]
    solutions: Solutions
    start: int  # its first step's place in the scene

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + len(self.steps))


@dataclass(frozen=True, eq=False)
class SVMFrames:
    """Arrays have a row per shown step, and a last row for the result. NaN marks what does not take part."""

    fit: FitResult
    by_pair: list[PairSteps]
    ticks: list[int]
    alpha: Floats  # in the result of several pairs, each point's largest
    margins: Floats  # y f(x); in the result of several pairs, each point's smallest
    dual: Floats
    primal: Floats
    accuracy: dict[str, Floats]

    @property
    def voting(self) -> bool:
        return len(self.by_pair) > 1

    @property
    def run_steps(self) -> list[Any]:
        return [*(self.fit.run.steps[tick] for tick in self.ticks[:-1]), None]

    @cached_property
    def roles(self) -> Ints:
        role = np.where(self.alpha < self.fit.run.algorithm.C, np.uint8(ON_MARGIN), np.uint8(INSIDE))
        role[self.margins <= 0] = MISCLASSIFIED
        return role * (self.alpha > 0)

    def accuracy_note(self, t: int) -> str:
        shares = [f"{name} {percent(s[t])}" for name, s in self.accuracy.items() if np.isfinite(s[t])]
        return "accuracy: " + ", ".join(shares) if shares else ""


def svm_frames(fit: FitResult, finished_only: bool = False) -> SVMFrames:
    """With `finished_only`, each pair of classes has its last step alone."""
    problem, run = fit.problem, fit.run
    by_pair, ticks = _steps_by_pair(fit, finished_only)
    alpha = np.zeros((len(ticks), len(problem.X)))
    margins = np.full(alpha.shape, np.nan)
    dual, primal, training, test = np.full((4, len(ticks)), np.nan)
    for pair_steps in by_pair:
        span, solutions = pair_steps.span, pair_steps.solutions
        rows = pair_steps.rows if len(by_pair) > 1 else slice(None)
        alpha[span, rows], margins[span, rows] = solutions.alpha, solutions.margins
        dual[span] = [step.dual for step in pair_steps.steps]
        if solutions.problem.kernel.is_mercer:
            primal[span] = solutions.primal
        right = np.where(solutions.problem.y > 0, solutions.margins > 0, solutions.margins >= 0)
        training[span] = right.mean(axis=1)
        if len(problem.X_test) and (held := np.isin(problem.y_test, pair_steps.pair)).any():
            second = problem.y_test[held] == pair_steps.pair[1]
            test[span] = ((solutions.scores(problem.X_test[held]) > 0) == second).mean(axis=1)

    ends = [pair_steps.span.stop - 1 for pair_steps in by_pair]
    alpha[-1], margins[-1] = alpha[ends].max(axis=0), np.fmin.reduce(margins[ends])
    if len(by_pair) == 1:
        for series in dual, primal, training, test:
            series[-1] = series[-2]
    else:
        training[-1] = np.mean(run.predict(problem.X) == problem.y)
        test[-1] = np.mean(run.predict(problem.X_test) == problem.y_test) if len(problem.X_test) else np.nan
    if run.status == "infeasible":  # there is no model to score
        alpha[-1], training[-1], test[-1] = 0, np.nan, np.nan
    accuracy = {"training": training} | ({"test": test} if len(problem.X_test) else {})
    return SVMFrames(fit, by_pair, ticks, alpha, margins, dual, primal, accuracy)


def _steps_by_pair(fit: FitResult, finished_only: bool) -> tuple[list[PairSteps], list[int]]:
    finals = binary_svms(fit.run.final)
    by_pair, ticks, before = [], list[int](), 0
    for pair, final in finals.items():
        if finished_only:
            counts = [final.iteration]
        elif len(finals) == 1:
            counts = thin(final.iteration + 1)
        else:
            counts = log_spaced(final.iteration, STEPS_FOR_ALL_PAIRS // len(finals))
        steps = [SVMStep(final.problem, t) for t in counts]
        rows = np.flatnonzero(np.isin(fit.problem.y, pair))
        by_pair.append(PairSteps(pair, rows, steps, final.problem.after(counts), len(ticks)))
        ticks += [before + t for t in counts]
        before += final.iteration + 1
    return by_pair, [*ticks, before]
