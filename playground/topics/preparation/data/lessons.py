"""The lessons of the data page. Nothing is fitted here, so each finding is computed from its own data."""

from dataclasses import replace

import numpy as np

from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.topics.preparation.data.views import by_largest_class, by_nearest_point, labelled_problem
from playground.wording import num, percent

CLEAN, NOISY = (generated("blobs", classes=3, n=150, noise=noise) for noise in (0.2, 0.8))
IMBALANCED = generated("blobs", noise=0.4, balance=0.05)
STRETCHED = generated("moons", n=100, stretch=100.0)


def overlap() -> Finding:
    clean, noisy = (by_nearest_point(labelled_problem(source)).correct.mean() for source in (CLEAN, NOISY))
    return Finding(
        clean == 1 and noisy < 0.85,
        f"The rule is correct for {percent(noisy)} of the points. With less noise (0.2), it is correct for "
        f"{percent(clean)}. Noise makes the classes overlap, and there a point’s position does not tell you "
        "its class.",
    )


def misleading_accuracy() -> Finding:
    guess = by_largest_class(labelled_problem(IMBALANCED))
    rare = guess.correct[guess.problem.y == 1]
    return Finding(
        guess.correct.mean() >= 0.95 and not rare.any(),
        f"The accuracy is {percent(guess.correct.mean())}, although the rule finds {rare.sum()} of the "
        f"{len(rare)} points of class B. When one class is rare, a useless rule can have a high accuracy. "
        "Always check the result for each class.",
    )


def unequal_scales() -> Finding:
    raw, scaled = (
        by_nearest_point(labelled_problem(replace(STRETCHED, standardize=on))) for on in (False, True)
    )
    wide, narrow = np.std(raw.problem.X, axis=0)
    return Finding(
        raw.correct.mean() < 0.8 and scaled.correct.mean() > 0.95,
        f"The standard deviation of x₁ is {num(wide / narrow, 3)} times that of x₂, so distances almost "
        f"ignore x₂. The rule is correct for only {percent(raw.correct.mean())} of the points. When both "
        f"features are standardised to the same scale, it is correct for {percent(scaled.correct.mean())}.",
    )


LESSONS = {
    "noise": Lesson(
        "Noise makes classes overlap",
        Setup(NOISY),
        view="nearest",
        predict="We predict each point’s class from the point nearest to it. Where will the mistakes be?",
        watch="The red rings in the next step, which mark the wrong predictions.",
        explain=lambda _: overlap(),
        next_try="Decrease Noise slowly, and watch the red rings disappear.",
    ),
    "imbalance": Lesson(
        "A rare class makes accuracy misleading",
        Setup(IMBALANCED),
        view="largest",
        predict="Class B is rare. What accuracy do we get if we ignore the features and always predict A?",
        watch="The accuracy in the next step, and the bar for class B.",
        explain=lambda _: misleading_accuracy(),
        next_try="Increase Class balance to 1. What accuracy does the same rule get now?",
    ),
    "scales": Lesson(
        "A feature with large numbers decides the distance",
        Setup(STRETCHED),
        view="nearest",
        predict="Compare the numbers on the two axes. Will each point’s nearest point be the one that looks "
        "nearest?",
        watch="The direction of the lines in the next step.",
        explain=lambda _: unequal_scales(),
        next_try="Turn on Standardise in the sidebar, and watch the lines become short.",
    ),
}
