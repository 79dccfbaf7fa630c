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
        f"The boundary moved from {num(round(even, 1))} to {num(round(weighed, 1))}, into the rare class’s "
        "side: it takes more evidence to believe in something rare. If A really is that common, the error "
        f"rate falls from {percent(before)} to {percent(after)}.",
    )


def moved_by_loss(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    rules = fit.run.steps[2:]
    before, after = (decision_chances(fit, rule) for rule in rules)
    risks = [total_risk(fit, rule) for rule in rules]
    return Finding(
        after[0, 1] < before[0, 1] / 3 and after.trace() < before.trace() and risks[1] < risks[0],
        f"B’s region grew. Missed Bs fell from {percent(before[0, 1])} of all cases to "
        f"{percent(after[0, 1])}, and false alarms rose from {percent(before[1, 0])} to "
        f"{percent(after[1, 0])}. There are more mistakes, but cheaper ones: the total risk fell from "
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
        "With one covariance, both discriminants have the same x² terms. They cancel, so g₂ − g₁ is linear "
        f"and the boundary is a line. In run A it departs from linear by up to {num(bends[0], 2)}, "
        "and the boundary curls round the tighter class.",
    )


def naive_fails(fits: Sequence[FitResult]) -> Finding:
    full, naive = (fit.accuracies["test"] for fit in fits)
    return Finding(
        full > 0.8 and naive < 0.65,
        f"Naive Bayes gets {percent(naive)} of the test points right, against {percent(full)}. Taken one at "
        "a time, the features look alike in both classes. All the evidence is in how they vary together, "
        "which is just what the naive assumption throws away.",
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
        predict="The two bells are equally wide, but A is said to be nine times as common as B. Which "
        "way will that push the boundary?",
        watch="The boundary between steps 1 and 2, as each bell is scaled by its prior.",
        explain=moved_by_prior,
        next_try="Raise the prior to 0.99. Is B ever chosen?",
    ),
    "loss": Lesson(
        "A costly miss moves it too",
        Setup(OVERLAPPING, "line", {"loss": "0, 10; 1, 0", "variance": "shared"}),
        view="risk",
        predict="B is a disease, and missing it costs ten times as much as a false alarm. Will the best "
        "rule make more mistakes, or fewer?",
        watch="The last step, where the risk of deciding A grows tenfold.",
        explain=moved_by_loss,
        next_try="Find the prior that gives the same boundary with the loss “0, 1; 1, 0”.",
    ),
    "shared": Lesson(
        "Shared covariance gives a line",
        Setup(UNEQUAL, "plane", {"covariance": "shared"}),
        against=Setup(UNEQUAL, "plane", {"covariance": "full"}),
        predict="In run A each class has its own covariance; in run B they must share one. What "
        "shape will each boundary have?",
        watch="The ellipses, and the boundary between them.",
        explain=straight_boundary,
        next_try="Change the prior. Does the line turn, or only slide?",
    ),
    "naive": Lesson(
        "Where the naive assumption fails",
        Setup(CROSSING, "plane", {"covariance": "diag", "test_share": 0.2}),
        against=Setup(CROSSING, "plane", {"covariance": "full", "test_share": 0.2}),
        predict="The classes have the same means and spreads, but opposite tilts. Can naive Bayes, in "
        "run B, tell them apart?",
        watch="Its ellipses, which may not tilt.",
        explain=naive_fails,
        next_try="Choose the Blobs data, where the features really are independent, and compare again.",
    ),
}
