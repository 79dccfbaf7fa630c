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
        f"The training error keeps falling, from {num(train[1], 2)} for a line to {num(train[-1], 2)}. The "
        f"test error falls from {num(test[1], 2)} to {num(test[best], 2)} at degree {best}, and then rises "
        f"to {num(test[-1], 2)}. A low degree cannot follow the true curve. A high degree follows the noise "
        "too.",
    )


def whole_range(fits: Sequence[FitResult]) -> Finding:
    steps, (_, test) = fits[0].run.steps, train_and_test(fits[0])
    best, largest = int(test.argmin()), np.abs(weights_of(fits[0].run)).max(axis=1)
    return Finding(
        min(test[0], test[-1]) > 1.5 * test[best] and largest[-1] > 10 * largest[best],
        f"With λ = {num(steps[0].lam)}, the curve is almost flat and the test error is {num(test[0], 2)}. "
        f"With λ = 0, the largest weight is {num(largest[-1], 2)} and the test error is {num(test[-1], 2)}. "
        f"The best value is λ = {num(steps[best].lam)}. There the largest weight is {num(largest[best], 2)} "
        f"and the test error is {num(test[best], 2)}.",
    )


def zeros(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    step, (_, test) = fit.run.final, train_and_test(fit)
    ridge = Ridge(step.degree, step.lam).fit(fit.problem.X, fit.problem.y).final.weights
    kept = np.array(polynomial_names(["x"], step.degree))[step.weights != 0]
    return Finding(
        0 < len(kept) <= step.degree / 2 and bool(ridge.all()),
        f"The lasso set {step.degree - len(kept)} of {step.degree} weights to exactly 0. It uses only "
        f"{', '.join(kept)}, and its test error is {num(test[-1], 2)}. With the same λ, ridge sets "
        f"{np.sum(ridge == 0) or 'none'} of them to 0. It only makes the weights smaller.",
    )


def corner(fits: Sequence[FitResult]) -> Finding:
    disc, diamond = (two_term_path(fit).weights[-1] for fit in fits)
    return Finding(
        disc.all() and np.count_nonzero(diamond) == 1,
        f"The contours touch the disc at ({num(disc[0], 2)}, {num(disc[1], 2)}) and the diamond at a "
        f"corner, ({num(diamond[0], 2)}, {num(diamond[1], 2)}). A contour often touches a corner first. "
        "The corners lie on the axes, where one weight is 0.",
    )


def more_data(fits: Sequence[FitResult]) -> Finding:
    few, many = (bias_variance_study(fit).split for fit in fits)
    return Finding(
        few.variance[-1] > 5 * many.variance[-1] and many.bias[1] > few.bias[1] / 2,
        f"From {len(fits[0].problem.X)} training points to {len(fits[1].problem.X)}, the variance at "
        f"degree {fits[0].run.final.degree} falls from {num(few.variance[-1], 2)} to "
        f"{num(many.variance[-1], 2)}. The bias² of a straight line stays high: {num(few.bias[1], 2)}, and "
        f"then {num(many.bias[1], 2)}. More data reduces variance, but not bias.",
    )


SINE = generated("sine", n=40, seed=42)
LINE, TWO_TERMS = generated("line", n=40, noise=0.3, seed=7), {"lam": 0.5, "second_power": 2}

LESSONS = {
    "overfitting": Lesson(
        "Underfitting and overfitting",
        Setup(SINE, "none"),
        predict="Each step adds a power of x. Will the training error keep falling? Will the test error?",
        watch="Look at the curve between the points, and at the gap between the two errors.",
        explain=under_and_over,
        next_try="Increase the number of points. Does the best degree change?",
    ),
    "lambda": Lesson(
        "Choosing the penalty λ",
        Setup(SINE, "ridge", {"lam": 0.0}),
        predict="The degree stays at 12 while λ falls from 100 to 0. Which λ will do best on the test "
        "points?",
        watch="The weights grow as the curve bends more.",
        explain=whole_range,
        next_try="Drag the handle on the error plot to the best λ. Then add noise. Does the best λ change?",
    ),
    "zeros": Lesson(
        "The lasso sets weights to 0",
        Setup(SINE, "lasso", {"lam": 0.01}),
        predict="The model has twelve powers of x. How many will the lasso use?",
        watch="A ring on the bar chart marks a weight that is exactly 0.",
        explain=zeros,
        next_try="Switch to Ridge, and look for a ring.",
        view="weights",
    ),
    "corner": Lesson(
        "Why the lasso gives zeros",
        Setup(LINE, "lasso", TWO_TERMS),
        against=Setup(LINE, "ridge", TWO_TERMS),
        predict="The data needs x but not x². Each penalty keeps their weights inside a shape. Where "
        "will the lowest contour touch each shape?",
        watch="See whether the contour touches the shape on an axis.",
        explain=corner,
        next_try="Lower λ until neither weight of the lasso is 0.",
        view="constraint",
    ),
    "more-data": Lesson(
        "More data reduces variance",
        Setup(generated("sine", n=500, seed=42), "none", {"degree": 10}),
        against=Setup(SINE, "none", {"degree": 10}),
        predict="Run 2 has over ten times as many points. Will that reduce the bias, the variance, or both?",
        watch="Compare the spread of the thin curves at degree 1 and at degree 10.",
        explain=more_data,
        next_try="Go back to 40 points and use Ridge instead. What happens to the bias?",
        view="bias-variance",
    ),
}
