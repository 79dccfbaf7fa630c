"""The cross-validation page: k-fold, grid search, and the comparison of two models."""

from typing import Any

from playground.algorithms.validation.comparison import ModelComparison
from playground.algorithms.validation.cross_validation import CrossValidation
from playground.algorithms.validation.grid_search import GridSearch
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.controls import oracle_of
from playground.experiments.topic import Method, Score, Topic, View
from playground.oracle.cross_validation import folds_oracle
from playground.scene.fit_result import FitResult
from playground.scene.prediction import OptionalQuery
from playground.topics.evaluation.cross_validation.folds import folds_scene
from playground.topics.evaluation.cross_validation.grid_search import search_scene
from playground.topics.evaluation.cross_validation.lessons import LESSONS, SEARCHED
from playground.topics.evaluation.cross_validation.significance import mcnemar_scene, t_scene, wilcoxon_scene
from playground.topics.evaluation.cross_validation.two_models import pairs_scene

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
        values["test"] = fit.accuracies["test"]
    return Score("Held-out accuracy", values, ranked_by="best candidate")


def _requirements(test_share: float | None = None) -> DataRequirements:
    return DataRequirements("classes", classes="all or two", max_points=MAX_POINTS, test_share=test_share)


ORACLE = folds_oracle(oracle_of)


TOPIC = Topic(
    source=generated("moons", noise=0.55),
    methods={
        "k-fold": Method(
            "k-fold",
            CrossValidation(),
            _requirements(),
            {"folds": View("Folds", folds_scene)},
            fold_numbers,
            ORACLE,
            options=OptionalQuery(),
            score=fold_score,
        ),
        "search": Method(
            "Search",
            GridSearch(),
            _requirements(0.25),
            {"search": View("Grid search", search_scene)},
            search_numbers,
            ORACLE,
            options=OptionalQuery(),
            score=search_score,
            source=SEARCHED,
        ),
        "two-models": Method(
            "Two models",
            ModelComparison(),
            _requirements(0.25),
            {
                "folds": View("Folds", pairs_scene),
                "t-test": View("t-test", t_scene),
                "wilcoxon": View("Wilcoxon", wilcoxon_scene),
                "mcnemar": View("McNemar", mcnemar_scene),
            },
            fold_numbers,
            ORACLE,
            score=fold_score,
        ),
    },
    lessons=LESSONS,
)
