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
from playground.topics.support_vectors.svm.own_line import OwnLine
from playground.wording import num, percent

LINEAR = {"kernel": "linear", "test_share": 0.0}


def widest_of_all(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    own, support = OwnLine(fit), len(fit.run.final.support)
    return Finding(
        0 < 1.5 * own.widths[0] < own.widths[-1] and support <= 3,
        f"Both lines classify every point correctly, but the margin grew from {num(own.widths[0], 2)} to "
        f"{num(own.widths[-1], 2)}. The widest margin touches {support} points, the support vectors. A new "
        "point can now lie farther from its class and still be on the correct side.",
    )


def outlier_and_cost(fits: Sequence[FitResult]) -> Finding:
    strict, lenient = (fit.run.final.solution for fit in fits)
    errors = [int((found.margins <= 0).sum()) for found in (strict, lenient)]
    return Finding(
        errors == [0, 1] and lenient.width[0] > 3 * strict.width[0],
        "With the large C, the boundary turns to classify the outlier correctly, and the margin is only "
        f"{num(strict.width[0], 2)} wide. With the small C, the SVM accepts this one error, "
        f"and the margin is {num(lenient.width[0], 2)} wide.",
    )


def smooth_to_islands(fits: Sequence[FitResult]) -> Finding:
    training, test = np.array([[s[-1] for s in svm_frames(fit).accuracy.values()] for fit in fits]).T
    best, gammas = int(test.argmax()), [num(fit.run.algorithm.gamma) for fit in fits]
    return Finding(
        training[-1] > 0.98 and test[best] > max(test[0], test[-1]) + 0.05,
        f"At γ = {gammas[0]} the boundary is nearly straight, and the test accuracy is {percent(test[0])}. "
        f"At γ = {gammas[best]} it is {percent(test[best])}. At γ = {gammas[-1]} the SVM overfits, with "
        f"small regions around single points. The training accuracy is then {percent(training[-1])}, but the "
        f"test accuracy is {percent(test[-1])}.",
    )


def same_without_the_rest(fits: Sequence[FitResult]) -> Finding:
    grid = Grid(fits[0].problem.bounds).points
    full, few = (fit.run.algorithm.scores(fit.run.final, grid) for fit in fits)
    n, kept, change = len(fits[0].problem.X), len(fits[1].problem.X), np.abs(full - few).max()
    return Finding(
        change < 0.01 and kept < n / 3,
        f"Deleting {n - kept} of the {n} points changed f(x) by at most {num(change, 1)} anywhere on the "
        f"plot, which is about the solver’s tolerance. Those points had α = 0, so they added nothing to "
        f"f(x). The {kept} support vectors alone decide the boundary.",
    )


def no_solution(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    soft = replace(fit.run.algorithm, C=1.0).fit(fit.problem.X, fit.problem.y)
    return Finding(
        (fit.run.status, soft.status) == ("infeasible", "converged"),
        "The two shaded areas (the convex hulls) overlap, so no line separates the classes. The multipliers "
        f"α grow without limit. After {fit.run.final.iteration} updates the dual objective is "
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


SHARP: dict[str, Any] = {"kernel": "rbf", "C": 10.0, "gamma": 0.2}
STRAY = _with_a_stray_point()
ALL_POINTS, SUPPORT_ONLY = _all_and_support()

LESSONS = {
    "widest": Lesson(
        "The best separating line",
        Setup(generated("blobs", n=40, noise=0.3, seed=6), settings={**LINEAR, "C": inf}),
        predict="The purple line separates the two classes, but so do many other lines. Where is the line "
        "that stays farthest from both classes?",
        watch="The width of the margin, and the points that it touches.",
        explain=widest_of_all,
        next_try="Drag the two handles. How close can you get to the widest margin?",
    ),
    "outlier": Lesson(
        "C and an outlier",
        Setup(STRAY, settings={**LINEAR, "C": 0.5}),
        against=Setup(STRAY, settings={**LINEAR, "C": 1000.0}),
        view="margin",
        predict="One point lies next to the other class. A point inside the margin costs a lot in Run 1 "
        "(C = 1000) and little in Run 2 (C = 0.5). Which run will have the wider margin?",
        watch="The square near the bottom, and the dashed edges of the margin.",
        explain=outlier_and_cost,
        next_try="Increase C slowly and watch the margin. When is the outlier classified correctly?",
    ),
    "gamma": Lesson(
        "A large γ overfits",
        Setup(
            generated("moons", n=150, noise=0.55), settings={"kernel": "rbf", "gamma": 0.5, "test_share": 0.4}
        ),
        sweep="gamma",
        predict="With a larger γ, each support vector affects a smaller area. Will the accuracy keep rising "
        "as γ grows?",
        watch="The shape of the boundary, and the gap between the two accuracy curves.",
        explain=smooth_to_islands,
        next_try="Lower C to 0.1. Do the small regions still appear?",
    ),
    "support": Lesson(
        "Only support vectors matter",
        Setup(SUPPORT_ONLY, settings={**SHARP, "test_share": 0.0}),
        against=Setup(ALL_POINTS, settings={**SHARP, "test_share": 0.0}),
        panels="1,2,3",
        view="margin",
        predict="Run 1 has all the points. Run 2 has only the support vectors of Run 1. How different will "
        "the two boundaries be?",
        watch="The two boundaries and the two dual objectives at the last step.",
        explain=same_without_the_rest,
        next_try="Press Draw and add a point far outside the margin. Then add one inside it.",
    ),
    "hard-margin": Lesson(
        "A hard margin with no solution",
        Setup(generated("blobs", n=60, noise=0.75), settings={**LINEAR, "C": inf}),
        view="margin",
        predict="C = ∞ allows no point inside the margin, but these classes overlap. What will training do?",
        watch="The dual objective. Its axis is logarithmic.",
        explain=no_solution,
        next_try="Lower C to 1000. Or keep C = ∞ and choose the RBF kernel with a large γ.",
    ),
}
