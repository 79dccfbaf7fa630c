"""The lessons of the page on Bayesian decisions."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.algorithms.probability.bayes import BayesStep
from playground.data.source import Source, example, generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.probability.bayes.common import decision_chances, total_risk
from playground.wording import num, percent


def _boundary(fit: FitResult, rule: BayesStep) -> float:
    """Where, between the means of two classes on a line, the decision changes."""
    first, second = rule.densities.gaussians.means[:, 0]
    xs = np.linspace(first, second, 2001)
    return float(xs[np.abs(fit.run.algorithm.scores(rule, xs[:, None])).argmin()])


def moved_by_prior(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    even, weighed = (_boundary(fit, rule) for rule in fit.run.steps[1:3])
    before, after = (total_risk(fit, rule) for rule in fit.run.steps[1:3])
    return Finding(
        weighed > even + 0.5 and after < before,
        f"The boundary moved from {num(round(even, 1))} to {num(round(weighed, 1))}, towards the rare "
        f"class. A rare class needs more evidence before we predict it. If A really is that common, the "
        f"error rate falls from {percent(before)} to {percent(after)}.",
    )


def moved_by_loss(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    rules = fit.run.steps[2:]
    before, after = (decision_chances(fit, rule) for rule in rules)
    risks = [total_risk(fit, rule) for rule in rules]
    return Finding(
        after[0, 1] < before[0, 1] / 3 and after.trace() < before.trace() and risks[1] < risks[0],
        f"The region of class B grew. False negatives fell from {percent(before[0, 1])} of all cases to "
        f"{percent(after[0, 1])}, and false positives rose from {percent(before[1, 0])} to "
        f"{percent(after[1, 0])}. There are more mistakes, but they cost less, so the total risk fell from "
        f"{num(risks[0], 2)} to {num(risks[1], 2)}.",
    )


def straight_boundary(fits: Sequence[FitResult]) -> Finding:
    X = fits[0].problem.X
    terms, bends = np.column_stack([np.ones(len(X)), X]), []
    for fit in fits:
        gap = np.diff(fit.run.final.discriminants(X), axis=0)[0]
        bends.append(np.abs(gap - terms @ np.linalg.lstsq(terms, gap)[0]).max())
    return Finding(
        bends[0] > 1 and bends[1] < 1e-9,
        "With a shared covariance matrix, both discriminants have the same x² terms. They cancel, so g₂ − "
        "g₁ is linear and the boundary is a line. In Run 1 the x² terms do not cancel, so the boundary "
        "curves around the narrower class.",
    )


def naive_fails(fits: Sequence[FitResult]) -> Finding:
    full, naive = (fit.accuracies["test"] for fit in fits)
    return Finding(
        full > 0.8 and naive < 0.65,
        f"The test accuracy is {percent(naive)} for naive Bayes and {percent(full)} with full covariance. "
        f"Each feature alone looks the same in both classes. Only the correlation differs, and naive Bayes "
        f"ignores correlation.",
    )


def _two_gaussians(name: str, means: Any, roots: Any, counts: tuple[int, int]) -> Source:
    y = np.repeat([0, 1], counts)
    noise = np.random.default_rng(2).normal(size=(len(y), 1, 2))
    return example(name, (np.array(means)[y] + (noise @ np.array(roots)[y])[:, 0]).round(2), y)


OVERLAPPING = generated("blobs", noise=0.75, n=300)
CROSSING = _two_gaussians(
    "Crossing classes", [[0, 0], [0, 0]], [[[1.4, 1], [0.25, -0.2]], [[1.4, -1], [0.25, 0.2]]], (120, 120)
)
UNEQUAL = _two_gaussians(
    "A wide and a narrow class",
    [[-1, 0], [1.4, 0.3]],
    [[[1.3, 0.6], [0, 1]], [[0.6, -0.4], [0, 0.5]]],
    (180, 60),
)

LESSONS = {
    "prior": Lesson(
        "The prior moves the boundary",
        Setup(OVERLAPPING, "line", {"prior": 0.9, "variance": "shared"}),
        predict="The two Gaussians are equally wide, but the prior says that class A is nine times as "
        "common as B. Which way will the boundary move?",
        watch="The boundary moves between steps 1 and 2, when each density is multiplied by its prior.",
        explain=moved_by_prior,
        next_try="Increase the prior to 0.99. Is B still predicted anywhere?",
    ),
    "loss": Lesson(
        "Unequal losses move the boundary",
        Setup(OVERLAPPING, "line", {"loss": "0, 10; 1, 0", "variance": "shared"}),
        view="risk",
        predict="Class B is a disease, and a false negative costs ten times as much as a false positive. "
        "Will the best rule make more mistakes, or fewer?",
        watch="At the last step, the risk of predicting A becomes ten times as large.",
        explain=moved_by_loss,
        next_try="Find the prior that gives the same boundary with the loss “0, 1; 1, 0”.",
    ),
    "shared": Lesson(
        "Shared covariance gives a line",
        Setup(UNEQUAL, "plane", {"covariance": "shared"}),
        against=Setup(UNEQUAL, "plane", {"covariance": "full"}),
        predict="In Run 1, each class has its own covariance matrix. In Run 2, they share one. What shape "
        "will each boundary have?",
        watch="Compare the ellipses and the boundaries of the two runs.",
        explain=straight_boundary,
        next_try="Change the prior. Does the line rotate, or does it only shift?",
    ),
    "naive": Lesson(
        "Where the naive assumption fails",
        Setup(CROSSING, "plane", {"covariance": "diag", "test_share": 0.2}),
        against=Setup(CROSSING, "plane", {"covariance": "full", "test_share": 0.2}),
        predict="The classes have the same means and spreads, but opposite correlations. Can naive Bayes, "
        "in Run 2, separate them?",
        watch="The ellipses of naive Bayes always stay parallel to the axes.",
        explain=naive_fails,
        next_try="Choose the Blobs data, where the features really are independent, and compare again.",
    ),
}
