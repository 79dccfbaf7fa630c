"""The lessons of the cross-validation page."""

from collections.abc import Sequence

import numpy as np

from playground.data.source import generated
from playground.evaluation import significance as statistics
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.evaluation_panels import p_text
from playground.scene.fit_result import FitResult
from playground.topics.evaluation.cross_validation.grid_search import settings_of
from playground.wording import num, percent


def luck(fits: Sequence[FitResult]) -> Finding:
    (record,) = fits[0].run.final.records
    single = record.accuracies
    means = single.reshape(fits[0].run.algorithm.n_repeats, -1).mean(axis=1)
    return Finding(
        np.ptp(single) >= 0.2 and np.ptp(means) < np.ptp(single) / 3,
        f"With the same data and classifier, the accuracy of one split ranged from {percent(single.min())} "
        f"to {percent(single.max())}. The means of the {len(means)} repeats lie between "
        f"{percent(means.min())} and {percent(means.max())}. Averaging removes most of the variation "
        f"between splits. A new sample of points could still give a different result.",
    )


def tuned(fits: Sequence[FitResult]) -> Finding:
    step = fits[0].run.final
    means = np.reshape([record.mean for record in step.records], [len(v) for v in step.axes.values()])
    return Finding(
        bool(max(means[0].max(), means[-1].max()) < means.max() and means.max() - means.min() > 0.15),
        f"The best cell, {settings_of(step, step.best)}, scores {percent(means.max())} and the worst "
        f"{percent(means.min())}. A small γ underfits unless C is large. The largest γ overfits and reaches "
        f"only {percent(means[-1].max())}. The best C depends on γ, so search for both together.",
    )


def unproven(fits: Sequence[FitResult]) -> Finding:
    step = fits[0].run.final
    d, plain = step.differences, statistics.paired_t(step.differences)
    return Finding(
        d.mean() > 0.02 and plain.significant and not step.verdict.significant,
        f"Model 1 is ahead by {num(100 * d.mean(), 2)} percentage points, and the paired t-test gives p = "
        f"{p_text(plain.p)}. But the folds share training points, and the corrected test gives p = "
        f"{p_text(step.verdict.p)}. There is too little data to say which model is better.",
    )


SEARCHED = generated("moons", n=150, noise=0.6, seed=1)

LESSONS = {
    "luck": Lesson(
        "One split is not reliable",
        Setup(generated("moons", n=60, noise=0.7), "k-fold", {"n_splits": 5, "n_repeats": 4}),
        predict="Each step holds out 12 of these 60 points. How much will the score vary?",
        watch="Compare the dots, one for each fold, with the line that shows their mean.",
        explain=luck,
        next_try="Increase the number of points to 500. How much do the folds differ now?",
    ),
    "tuning": Lesson(
        "Choosing C and γ",
        Setup(SEARCHED, "search", {"model": "svm-rbf"}),
        predict="Larger values of γ and C fit the training points better. Will the largest values also be "
        "best on held-out points?",
        watch="The boundary changes as the heat map fills, row by row.",
        explain=tuned,
        next_try="Search only one hyperparameter, and compare the training accuracy with the held-out "
        "accuracy.",
    ),
    "unproven": Lesson(
        "A difference that is not significant",
        Setup(generated("moons", n=150, noise=0.6, seed=2), "two-models"),
        predict="The curved boundary looks better than the straight one. Do ten folds prove it?",
        watch="Count the folds in which each model is ahead. Then read the table of tests.",
        explain=unproven,
        next_try="Open the t-test view. Then increase the number of points to 500. Is the difference "
        "significant now?",
    ),
}
