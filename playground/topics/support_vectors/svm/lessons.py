"""The lessons of the support vector machine page."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import Any

import numpy as np

from playground.algorithms.svm.svm import SVM
from playground.data.points import select_points
from playground.data.source import Source, example, generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fields import Grid
from playground.scene.fit_result import FitResult
from playground.topics.support_vectors.svm.frames import svm_frames
from playground.wording import num, percent

LINEAR = {"kernel": "linear", "test_share": 0.0}


def outlier_and_cost(fits: Sequence[FitResult]) -> Finding:
    strict, lenient = (fit.run.final.solution for fit in fits)
    errors = [int((found.margins <= 0).sum()) for found in (strict, lenient)]
    return Finding(
        errors == [0, 1] and lenient.width[0] > 3 * strict.width[0],
        "With a large C the one stray point turned the boundary and squeezed the margin to "
        f"{num(strict.width[0], 2)}. With a small C its α is capped, so it is given up as the only error "
        f"and the margin is {num(lenient.width[0], 2)} wide.",
    )


def smooth_to_islands(fits: Sequence[FitResult]) -> Finding:
    training, test = np.array([[s[-1] for s in svm_frames(fit).accuracy.values()] for fit in fits]).T
    best, gammas = int(test.argmax()), [num(fit.run.algorithm.gamma) for fit in fits]
    return Finding(
        training[-1] > 0.98 and test[best] > max(test[0], test[-1]) + 0.05,
        f"At γ = {gammas[0]} the boundary is nearly straight and gets {percent(test[0])} of the test points "
        f"right. γ = {gammas[best]} gets {percent(test[best])}. At γ = {gammas[-1]} each point is an "
        f"island: {percent(training[-1])} on the training points, but {percent(test[-1])} on new ones.",
    )


def same_without_the_rest(fits: Sequence[FitResult]) -> Finding:
    grid = Grid(fits[0].problem.bounds).points
    full, few = (fit.run.algorithm.scores(fit.run.final, grid) for fit in fits)
    n, kept, change = len(fits[0].problem.X), len(fits[1].problem.X), np.abs(full - few).max()
    return Finding(
        change < 0.01 and kept < n / 3,
        f"Deleting {n - kept} of the {n} points changed f(x) by at most {num(change, 1)} anywhere on the "
        f"plot, about the solver’s tolerance. They had α = 0, so they were never in the sum: {kept} "
        "points hold up the boundary.",
    )


def no_solution(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    soft = replace(fit.run.algorithm, C=1.0).fit(fit.problem.X, fit.problem.y)
    return Finding(
        (fit.run.status, soft.status) == ("infeasible", "converged"),
        "The two convex hulls overlap, so no line separates the classes and the multipliers grow without "
        f"end: after {fit.run.final.iteration} updates the dual is "
        f"{num(fit.run.final.dual)} and still rising. "
        f"With C = 1 it stops at {num(soft.final.dual)}.",
    )


def _points(source: Source) -> tuple[Any, Any]:
    points = select_points(source)
    return points.X, points.codes


def _with_a_stray_point() -> Source:
    X, y = _points(generated("separable", n=40, noise=0.0))
    return example("A stray point", np.vstack([X, [0.05, -1.75]]), [*y, 1])


def _all_and_support() -> tuple[Source, Source]:
    """The same area stays in view for both, so that the two boundaries can be compared by eye."""
    X, y = _points(generated("moons", n=100, noise=0.2))
    support = SVM(**SHARP).fit(X, y).final.support
    whole, few = example("All the points", X, y), example("Support vectors only", X[support], y[support])
    first, second = (
        replace(s, origin=replace(s.table, canvas=(-3.8, 3.8, -2.7, 2.7))) for s in (whole, few) if s.table
    )
    return first, second


SHARP: dict[str, Any] = {"C": 10.0, "gamma": 0.2}
STRAY = _with_a_stray_point()
ALL_POINTS, SUPPORT_ONLY = _all_and_support()

LESSONS = {
    "outlier": Lesson(
        "C and an outlier",
        Setup(STRAY, settings={**LINEAR, "C": 0.5}),
        against=Setup(STRAY, settings={**LINEAR, "C": 1000.0}),
        predict="One point has strayed next to the other class. Run A pays dearly for slack and run B "
        "does not. Which will have the wider margin, and which the fewer errors?",
        watch="The stray square near the bottom, and the dashed margins.",
        explain=outlier_and_cost,
        next_try="Raise B’s C a stop at a time. When does the stray point take over?",
    ),
    "gamma": Lesson(
        "γ from smooth to islands",
        Setup(generated("moons", n=150, noise=0.55), settings={"gamma": 0.5, "test_share": 0.4}),
        sweep="gamma",
        predict="A larger γ shortens each support vector’s reach. Does the accuracy keep rising with it?",
        watch="The boundary’s shape, and where the two accuracy curves part.",
        explain=smooth_to_islands,
        next_try="Lower C to 0.1. Do the islands still form?",
    ),
    "support": Lesson(
        "Only support vectors matter",
        Setup(SUPPORT_ONLY, settings={**SHARP, "test_share": 0.0}),
        against=Setup(ALL_POINTS, settings={**SHARP, "test_share": 0.0}),
        panels="1,2,3",
        predict="Run B has only the points that end as run A’s support vectors. How different will its "
        "boundary be?",
        watch="Both boundaries at the last step, and where the dual curves end.",
        explain=same_without_the_rest,
        next_try="Press Draw and add a point well outside the margin, then one inside it.",
    ),
    "hard-margin": Lesson(
        "A hard margin with no solution",
        Setup(generated("blobs", n=60, noise=0.75), settings={**LINEAR, "C": inf}),
        predict="C = ∞ allows no point inside the margin, but these classes overlap. What will SMO do?",
        watch="The dual objective. Its axis is logarithmic.",
        explain=no_solution,
        next_try="Lower C by one stop. Or keep C = ∞ and choose the RBF kernel with a large γ.",
    ),
}
