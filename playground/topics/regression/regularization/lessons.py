"""The lessons of the regularisation page."""

from collections.abc import Sequence

import numpy as np

from playground.algorithms.features import polynomial_names
from playground.algorithms.linear.polynomial import Ridge
from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.regression.regularization.bias_variance import bias_variance_study
from playground.topics.regression.regularization.complexity import train_and_test, weights_of
from playground.topics.regression.regularization.constraint import two_term_path
from playground.wording import num


def under_and_over(fits: Sequence[FitResult]) -> Finding:
    train, test = train_and_test(fits[0])
    best = int(test.argmin())
    return Finding(
        np.diff(train).max() <= 1e-9 and min(test[1], test[-1]) > 1.5 * test[best],
        f"Training error only falls, from {num(train[1], 2)} for a line to {num(train[-1], 2)}. Test error "
        f"falls from {num(test[1], 2)} to {num(test[best], 2)} at degree {best}, then climbs to "
        f"{num(test[-1], 2)}. Too few terms miss the curve; too many follow the noise.",
    )


def whole_range(fits: Sequence[FitResult]) -> Finding:
    steps, (_, test) = fits[0].run.steps, train_and_test(fits[0])
    best, largest = int(test.argmin()), np.abs(weights_of(fits[0].run)).max(axis=1)
    return Finding(
        min(test[0], test[-1]) > 1.5 * test[best] and largest[-1] > 10 * largest[best],
        f"At λ = {num(steps[0].lam)} the curve is flat, with test error {num(test[0], 2)}. At λ = 0 weights "
        f"reach {num(largest[-1], 2)} and the error is {num(test[-1], 2)}. Between them, λ = "
        f"{num(steps[best].lam)} holds the weights to {num(largest[best], 2)} and gives "
        f"{num(test[best], 2)}, with the very same terms.",
    )


def zeros(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    step, (_, test) = fit.run.final, train_and_test(fit)
    ridge = Ridge(step.degree, step.lam).fit(fit.problem.X, fit.problem.y).final.weights
    kept = np.array(polynomial_names(["x"], step.degree))[step.weights != 0]
    return Finding(
        0 < len(kept) <= step.degree / 2 and bool(ridge.all()),
        f"The lasso set {step.degree - len(kept)} of {step.degree} weights to exactly 0. It needs only "
        f"{', '.join(kept)} for a test error of {num(test[-1], 2)}. At the same λ, ridge has "
        f"{np.sum(ridge == 0)} zeros: it shrinks every weight and removes none.",
    )


def corner(fits: Sequence[FitResult]) -> Finding:
    disc, diamond = (two_term_path(fit).weights[-1] for fit in fits)
    return Finding(
        disc.all() and np.count_nonzero(diamond) == 1,
        f"The contours touch the disc at ({num(disc[0], 2)}, {num(disc[1], 2)}) but the diamond at a "
        f"corner, ({num(diamond[0], 2)}, {num(diamond[1], 2)}). Corners stick out, and they lie on the "
        "axes, where a weight is 0.",
    )


def more_data(fits: Sequence[FitResult]) -> Finding:
    few, many = (bias_variance_study(fit).split for fit in fits)
    return Finding(
        few.variance[-1] > 5 * many.variance[-1] and many.bias[1] > few.bias[1] / 2,
        f"From {len(fits[0].problem.X)} training points to {len(fits[1].problem.X)}, the variance at "
        f"degree {fits[0].run.final.degree} falls from {num(few.variance[-1], 2)} to "
        f"{num(many.variance[-1], 2)}. A line’s bias² stays high: {num(few.bias[1], 2)}, then "
        f"{num(many.bias[1], 2)}. More data cures variance, not bias.",
    )


SINE = generated("sine", n=40, seed=42)
LINE, TWO_TERMS = generated("line", n=40, noise=0.3, seed=7), {"lam": 0.5, "second_power": 2}

LESSONS = {
    "overfitting": Lesson(
        "Underfitting and overfitting",
        Setup(SINE, "none"),
        predict="Each step adds a power of x. Will the training error keep falling? Will the test error?",
        watch="The curve between the points, and the gap between the two errors.",
        explain=under_and_over,
        next_try="Raise the number of points. Does the best degree change?",
    ),
    "lambda": Lesson(
        "λ between 0 and very large",
        Setup(SINE, "ridge", {"lam": 0.0}),
        predict="The degree stays at 12 while λ falls from 100 to 0. Which λ will do best on the test "
        "points?",
        watch="The weights, which grow as the curve starts to swing.",
        explain=whole_range,
        next_try="Drag the error plot’s handle back to the best λ. Then add noise.",
    ),
    "zeros": Lesson(
        "The lasso makes zeros",
        Setup(SINE, "lasso", {"lam": 0.01}),
        predict="There are twelve terms to choose from. How many will the lasso use?",
        watch="The rings on the bar chart: those weights are exactly 0.",
        explain=zeros,
        next_try="Switch to Ridge, and look for a ring.",
        view="weights",
    ),
    "corner": Lesson(
        "Why: a diamond has corners",
        Setup(LINE, "lasso", TWO_TERMS),
        against=Setup(LINE, "ridge", TWO_TERMS),
        predict="The data needs x but not x². Each penalty keeps their weights inside a shape. Where "
        "will the lowest contour touch each shape?",
        watch="Whether the point of contact lies on an axis.",
        explain=corner,
        next_try="Lower λ until the lasso leaves its corner.",
        view="constraint",
    ),
    "more-data": Lesson(
        "More data tames variance",
        Setup(generated("sine", n=500, seed=42), "none", {"degree": 10}),
        against=Setup(SINE, "none", {"degree": 10}),
        predict="B has over ten times as many points. Will that cut the bias, the variance, or both?",
        watch="How widely the thin curves spread, at degree 1 and at degree 10.",
        explain=more_data,
        next_try="Go back to 40 points and use Ridge instead. What does that cost in bias?",
        view="bias-variance",
    ),
}
