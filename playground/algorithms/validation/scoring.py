"""One classifier's record over the folds: what k-fold, the search and the comparison all build on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from playground.algorithms.run import Ending
from playground.algorithms.svm.svm import SVM
from playground.algorithms.validation.fitted import Fitted, fit_rows
from playground.arrays import Floats, Ints, Mask
from playground.evaluation.folds import Fold, k_fold
from playground.settings import Settings, flag, model, number, random_seed


@dataclass(frozen=True, eq=False)
class Record:
    model: Any
    fits: tuple[Fitted, ...] = ()  # one for each fold so far
    right: tuple[Mask, ...] = ()  # which of that fold's held-out rows it got right

    def with_fold(self, fold: Fold, X: Floats, y: Ints, *, standardize: bool = True) -> "Record":
        fitted = fit_rows(self.model, X, y, fold.train, standardize=standardize)
        right = fitted.predict(X[fold.test]) == y[fold.test]
        return Record(self.model, (*self.fits, fitted), (*self.right, right))

    @cached_property
    def accuracies(self) -> Floats:
        return np.array([np.count_nonzero(right) / len(right) for right in self.right])

    @property
    def mean(self) -> float:
        return float(self.accuracies.mean())


def classifier(help: str, label: str = "Classifier") -> Any:
    return model(SVM(kernel="rbf"), label, help, start="svm-rbf")


def fold_count(default: int, most: int = 20) -> Any:
    return number(
        default,
        "Folds k",
        "The data is split into k folds. Each fold is used once for testing, while the other folds are used "
        "for training.",
        slider_values=[k for k in (2, 3, 4, 5, 6, 8, 10, 15, 20) if k <= most],
        low=2,
    )


@dataclass(frozen=True, kw_only=True)
class Dealing(Settings):
    """Subclasses declare `n_splits` with `fold_count`."""

    stratified: bool = flag(
        True, "Stratified", "Give every fold the same class proportions as the whole data.", advanced=True
    )
    n_repeats: int = number(
        1,
        "Repeats",
        "How many times to repeat the cross-validation, each time with new random folds.",
        slider_values=range(1, 6),
        low=1,
        advanced=True,
    )
    seed: int = random_seed("A different seed splits the points into different folds.", advanced=True)

    def deal(self, y: Ints, n_splits: int) -> tuple[Fold, ...]:
        return tuple(
            k_fold(y, n_splits, stratified=self.stratified, n_repeats=self.n_repeats, seed=self.seed)
        )


def ending_of(fits: Iterable[Fitted]) -> Ending:
    runs = [fitted.run for fitted in fits if fitted.run]
    for status in "infeasible", "diverged", "capped":
        if failed := sum(run.status == status for run in runs):
            what = {
                "infeasible": "had no solution",
                "diverged": "diverged",
                "capped": "stopped before converging",
            }
            return Ending(status, f"{failed} of {len(runs)} fits {what[status]}.")
    return Ending("converged", f"All {len(runs)} fits converged.")
