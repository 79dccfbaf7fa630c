"""The cross-validation page: k-fold, grid search, and the comparison of two models."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.algorithms.budget import PAGE_WORK
from playground.algorithms.validation import fitted, scoring
from playground.algorithms.validation.comparison import ModelComparison
from playground.algorithms.validation.cross_validation import CrossValidation
from playground.algorithms.validation.grid_search import GridSearch
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.evaluation import folds as splitting
from playground.evaluation import significance as statistics
from playground.evaluation.metrics import accuracy
from playground.experiments.controls import oracle_of
from playground.experiments.topic import Finding, Lesson, Method, Score, Setup, Topic, View
from playground.oracle.cross_validation import folds_oracle
from playground.scene.fit_result import FitResult
from playground.topics.evaluation.cross_validation.folds import folds_scene
from playground.topics.evaluation.cross_validation.grid_search import search_scene, settings_of
from playground.topics.evaluation.cross_validation.significance import mcnemar_scene, t_scene, wilcoxon_scene
from playground.topics.evaluation.cross_validation.two_models import p_text, pairs_scene
from playground.wording import num, percent

MAX_POINTS = 1000  # every picture here takes many fits


def fold_numbers(fit: FitResult) -> dict[str, Any]:
    step = fit.run.final
    names = ["accuracy"] if len(step.records) == 1 else ["accuracy of model 1", "accuracy of model 2"]
    return {
        "repeat": [fold.repeat + 1 for fold in step.folds],
        "fold": [fold.number + 1 for fold in step.folds],
        "training points": [len(fold.train) for fold in step.folds],
        "held out": [len(fold.test) for fold in step.folds],
        **{name: record.accuracies for name, record in zip(names, step.records, strict=True)},
    }


def search_numbers(fit: FitResult) -> dict[str, Any]:
    step = fit.run.final
    return {
        **{name: [getattr(record.model, name) for record in step.records] for name in step.axes},
        "mean accuracy": [record.mean for record in step.records],
        "standard deviation": [record.accuracies.std(ddof=1) for record in step.records],
    }


def fold_score(fit: FitResult) -> Score:
    records = fit.run.final.records
    names = ["mean of the folds"] if len(records) == 1 else ["model 1", "model 2"]
    return Score(
        "Held-out accuracy", {name: record.mean for name, record in zip(names, records, strict=True)}
    )


def search_score(fit: FitResult) -> Score:
    step, problem = fit.run.final, fit.problem
    values = {"best candidate": step.records[step.best].mean}
    if len(problem.X_test):
        values["test"] = accuracy(problem.y_test, fit.run.predict(problem.X_test))
    return Score("Held-out accuracy", values, judged_by="best candidate")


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


def _needs(test_share: float | None = None) -> DataRequirements:
    return DataRequirements("classes", classes="all or two", max_points=MAX_POINTS, test_share=test_share)


ORACLE = folds_oracle(oracle_of)
_SEARCHED = generated("moons", n=150, noise=0.6, seed=1)
_SHARED = (scoring, fitted, splitting)

TOPIC = Topic(
    source=generated("moons", noise=0.55),
    methods={
        "k-fold": Method(
            "k-fold",
            CrossValidation(work_limit=PAGE_WORK),
            _needs(),
            {"folds": View("Folds", folds_scene)},
            fold_numbers,
            ORACLE,
            score=fold_score,
            also_source=_SHARED,
        ),
        "search": Method(
            "Search",
            GridSearch(work_limit=PAGE_WORK),
            _needs(0.25),
            {"search": View("Search", search_scene)},
            search_numbers,
            ORACLE,
            score=search_score,
            source=_SEARCHED,
            also_source=_SHARED,
        ),
        "two-models": Method(
            "Two models",
            ModelComparison(work_limit=PAGE_WORK),
            _needs(0.25),
            {
                "folds": View("Folds", pairs_scene),
                "t-test": View("t-test", t_scene),
                "wilcoxon": View("Wilcoxon", wilcoxon_scene),
                "mcnemar": View("McNemar", mcnemar_scene),
            },
            fold_numbers,
            ORACLE,
            score=fold_score,
            also_source=(statistics, *_SHARED),
        ),
    },
    lessons={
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
            Setup(_SEARCHED, "search", {"model": "svm-rbf"}),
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
    },
)
