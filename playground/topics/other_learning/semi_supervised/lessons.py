"""The lessons of the semi-supervised page."""

from collections.abc import Sequence

import numpy as np

from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.other_learning.semi_supervised.views import accuracies, hidden_accuracy
from playground.wording import count, percent


def two_labels(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    alone, together = accuracies(fit).values.values()
    given = int((fit.problem.y >= 0).sum())
    return Finding(
        given == 2 and together > 0.98 and alone < 0.85,
        f"From {count(given, 'label')} it got {percent(together)} of the rest right; copying the nearest "
        f"label gets {percent(alone)}. The unlabelled points form a path along each moon, and the labels "
        "follow it instead of jumping the gap.",
    )


def wrong_label(fits: Sequence[FitResult]) -> Finding:
    clean, spoilt = (hidden_accuracy(fit, fit.run.final.labels) for fit in fits)
    problem = fits[1].problem
    misled = int(np.sum((fits[1].run.final.labels != problem.y_test) & (problem.y < 0)))
    return Finding(
        clean > 0.98 and misled > 20,
        f"One wrong label misled {count(misled, 'point')}: accuracy fell from {percent(clean)} to "
        f"{percent(spoilt)}. Given labels are never doubted, so a wrong one spreads just as a right one "
        "does, until it meets a rival.",
    )


MOONS = generated("moons", noise=0.15)

LESSONS = {
    "two-labels": Lesson(
        "Moons from two labels",
        Setup(MOONS),
        predict="One point of each moon has a label. How many of the other 198 can be got right?",
        watch="The tip of each moon that lies nearer to the other moon’s label.",
        explain=two_labels,
        next_try="Raise k until links cross the gap. Then try self-training on the same data.",
    ),
    "wrong-label": Lesson(
        "A wrong label spreads",
        Setup(MOONS, settings={"n_wrong": 1, "label_seed": 2}),
        against=Setup(MOONS, settings={"n_wrong": 0, "label_seed": 2}),
        predict="B has one more label than A, and it is wrong. How many points will it mislead?",
        watch="The colour that spreads from the ringed point in B.",
        explain=wrong_label,
        next_try="Click points near the wrong one. How many true labels does it take to fence it in?",
    ),
}
