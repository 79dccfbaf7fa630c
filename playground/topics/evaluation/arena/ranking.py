"""Classifiers cross-validated on the same folds, and which of them the data cannot tell apart."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.dimensions.pca import PCA
from playground.algorithms.validation.scoring import Record
from playground.arrays import Floats, Ints
from playground.data.problem import Problem
from playground.data.scaling import Scaler
from playground.data.source import Source
from playground.data.ties import rounded
from playground.evaluation.folds import Fold, k_fold
from playground.evaluation.significance import Outcome, corrected_t, differences, mcnemar

N_FOLDS = 5


class PreparedFolds(NamedTuple):
    folds: list[Fold]
    features: list[Floats]  # for each fold, all the rows as its training rows alone would prepare them
    y: Ints

    @classmethod
    def of(cls, source: Source, unprepared: Problem) -> "PreparedFolds":
        folds = k_fold(unprepared.y, min(N_FOLDS, len(unprepared.y)))
        return cls(folds, [_prepared(source, unprepared.X, fold.train) for fold in folds], unprepared.y)

    def cross_validate(self, model: Any) -> Record:
        record = Record(model)
        for fold, X in zip(self.folds, self.features, strict=True):
            record = record.with_fold(fold, X, self.y, standardize=False)
        return record


def _prepared(source: Source, X: Floats, train: Ints) -> Floats:
    if source.standardize:
        X = Scaler.z_score(X[train]).apply(X)
    return rounded(PCA(n_components=2).fit(X[train]).predict(X)) if source.components else X


class Standing(NamedTuple):
    accuracies: Floats  # one for each fold
    p: float  # against the highest mean; NaN for the model that has it
    verdict: str

    @property
    def mean(self) -> float:
        return float(self.accuracies.mean())

    @property
    def deviation(self) -> float:
        return float(self.accuracies.std(ddof=1))


BEST, TIED, WORSE = "best", "tied for best", "significantly worse"


def rank(records: Mapping[str, Record]) -> dict[str, Standing]:
    """From the highest mean down. The first is the best only if all others are significantly worse."""
    if not records:
        return {}
    first, *others = sorted(records, key=lambda label: -round(records[label].mean, 12))
    tests = {label: _test(records[first], records[label]) for label in others}
    alone = all(test.significant for test in tests.values())
    return {first: Standing(records[first].accuracies, np.nan, BEST if alone else TIED)} | {
        label: Standing(records[label].accuracies, test.p, WORSE if test.significant else TIED)
        for label, test in tests.items()
    }


def _test(first: Record, second: Record) -> Outcome:
    d = differences(first.accuracies, second.accuracies)
    leads = [int(a.sum()) - int(b.sum()) for a, b in zip(first.right, second.right, strict=True)]
    if np.ptp(d) and np.ptp(leads):
        return corrected_t(d, len(d))
    # With the same lead in each fold, t is undefined or comes from the folds' sizes alone.
    # A test of ranks would not do, since five equal signs are never significant, even for 100% against 50%.
    return mcnemar(np.concatenate(first.right), np.concatenate(second.right))
