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
        f"From {count(given, 'label')}, label propagation reached an accuracy of {percent(together)}. "
        f"Copying the nearest label gives only {percent(alone)}. The unlabelled points form a chain along "
        "each moon. The labels follow that chain, and do not cross the gap.",
    )


def wrong_label(fits: Sequence[FitResult]) -> Finding:
    clean, spoilt = (hidden_accuracy(fit, fit.run.final.labels) for fit in fits)
    problem = fits[1].problem
    misled = int(np.sum((fits[1].run.final.labels != problem.y_test) & (problem.y < 0)))
    return Finding(
        clean > 0.98 and misled > 20,
        f"One wrong label gave {count(misled, 'point')} the wrong class, and the accuracy fell from "
        f"{percent(clean)} to {percent(spoilt)}. The method never changes a given label. A wrong label "
        "spreads just like a correct one, until it meets another class.",
    )


MOONS = generated("moons", noise=0.15)

LESSONS = {
    "two-labels": Lesson(
        "Two labels can be enough",
        Setup(MOONS),
        predict="One point of each moon has a label. How many of the other 198 will get the correct class?",
        watch="Look at the end of each moon that is nearer to the other moon’s label.",
        explain=two_labels,
        next_try="Increase k until the grey lines cross the gap. Then try self-training on the same data.",
    ),
    "wrong-label": Lesson(
        "A wrong label spreads",
        Setup(MOONS, settings={"n_wrong": 1, "label_seed": 2}),
        against=Setup(MOONS, settings={"n_wrong": 0, "label_seed": 2}),
        predict="Run 2 has one more label than Run 1, and that label is wrong. How many points will get "
        "the wrong class?",
        watch="Follow the colour that spreads from the ringed point in Run 2.",
        explain=wrong_label,
        next_try="Click points near the wrong label. How many correct labels stop it from spreading?",
    ),
}
