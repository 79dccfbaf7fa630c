"""The lessons of the cross-validation page."""

from collections.abc import Sequence

import numpy as np

from playground.data.source import generated
from playground.evaluation import significance as statistics
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.evaluation.cross_validation.grid_search import settings_of
from playground.topics.evaluation.cross_validation.two_models import p_text
from playground.wording import num, percent


def luck(fits: Sequence[FitResult]) -> Finding:
    (record,) = fits[0].run.final.records
    single = record.accuracies
    means = single.reshape(fits[0].run.algorithm.n_repeats, -1).mean(axis=1)
    return Finding(
        np.ptp(single) >= 0.2 and np.ptp(means) < np.ptp(single) / 3,
        f"With the same data and classifier, a single split scored anything from {percent(single.min())} to "
        f"{percent(single.max())}. The means of the {len(means)} repeats lie between "
        f"{percent(means.min())} and "
        f"{percent(means.max())}. Averaging removes most of the luck of the split, though not the luck "
        f"of the sample.",
    )


def tuned(fits: Sequence[FitResult]) -> Finding:
    step = fits[0].run.final
    means = np.reshape([record.mean for record in step.records], [len(v) for v in step.axes.values()])
    return Finding(
        bool(max(means[0].max(), means[-1].max()) < means.max() and means.max() - means.min() > 0.15),
        f"The best cell, {settings_of(step, step.best)}, scores {percent(means.max())} and the worst "
        f"{percent(means.min())}. A small γ is too stiff unless C is large; a large γ draws islands round "
        f"single points and reaches only {percent(means[-1].max())}. The two trade off, so search them "
        f"together.",
    )


def unproven(fits: Sequence[FitResult]) -> Finding:
    step = fits[0].run.final
    d, plain = step.differences, statistics.paired_t(step.differences)
    return Finding(
        d.mean() > 0.02 and plain.significant and not step.verdict.significant,
        f"Model 1 leads by {num(100 * d.mean(), 2)} percentage points, and the plain t-test says p = "
        f"{p_text(plain.p)}. But the folds share training points; allowing for that, p = "
        f"{p_text(step.verdict.p)}. This data cannot settle which is better. That does not make them equal.",
    )


SEARCHED = generated("moons", n=150, noise=0.6, seed=1)

LESSONS = {
    "luck": Lesson(
        "One split is luck",
        Setup(generated("moons", n=60, noise=0.7), "k-fold", {"n_splits": 5, "n_repeats": 4}),
        predict="Each step holds out 12 of these 60 points. How much will the score vary?",
        watch="The single folds’ dots, against the line of their mean.",
        explain=luck,
        next_try="Raise the points to 500. How far apart are the folds now?",
    ),
    "tuning": Lesson(
        "Choosing C and γ",
        Setup(SEARCHED, "search", {"model": "svm-rbf"}),
        predict="Larger γ and C both fit the training points better. Is the top right corner best?",
        watch="The boundary as the heat map fills, row by row.",
        explain=tuned,
        next_try="Search one setting, to see the training accuracy beside the held-out one.",
    ),
    "unproven": Lesson(
        "A difference that is not significant",
        Setup(generated("moons", n=150, noise=0.6, seed=2), "two-models"),
        predict="The curved boundary looks better than the straight one. Do ten folds prove it?",
        watch="How often each model wins a fold, and then the table of tests.",
        explain=unproven,
        next_try="Open the t-test. Then raise the points to 500: the same models, with more evidence.",
    ),
}
