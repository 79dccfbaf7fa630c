"""Grid search: cross-validate each candidate on the same folds, then refit the best on all the points."""

from dataclasses import dataclass, replace
from itertools import product
from math import isfinite
from typing import Any

import numpy as np

from playground.algorithms.multiclass.votes import winners
from playground.algorithms.run import Algorithm, Learning
from playground.algorithms.validation.fitted import Fitted, fit_rows
from playground.algorithms.validation.scoring import Dealing, Record, classifier, ending_of, fold_count
from playground.arrays import Floats, Ints
from playground.data.ties import first_max
from playground.errors import InputError
from playground.evaluation.folds import Fold
from playground.settings import Number, declared, number, text

SEARCHED_LAST = ("max_iter", "n_estimators", "tol", "seed")  # these buy time or luck, not another model

Axes = dict[str, tuple[float, ...]]  # a setting's name -> the values to try


@dataclass(frozen=True)
class SearchStep:
    axes: Axes
    folds: tuple[Fold, ...]
    records: tuple[Record, ...]  # one for each candidate so far; the last axis changes fastest
    refitted: Fitted | None = None

    @property
    def best(self) -> int:
        """Of equally good candidates, the first."""
        return int(first_max(np.array([record.mean for record in self.records])))


@dataclass(frozen=True)
class GridSearch(Algorithm[SearchStep], Dealing):
    """A classifier in its own right, so it can be cross-validated in turn."""

    target = "classes"
    thinned = False

    model: Any = classifier("The classifier to tune. The grid always includes its current settings.")
    n_splits: int = fold_count(5, most=10)
    n_tuned: int = number(
        2,
        "Hyperparameters to search",
        "One hyperparameter gives a curve. Two give a heat map, if the classifier has two.",
        slider_values=(1, 2),
        low=1,
        high=2,
        when=lambda search: not search.names.strip(),
    )
    n_values: int = number(
        5,
        "Grid size",
        "The number of values to try for each hyperparameter. A search of only one tries about twice as "
        "many.",
        slider_values=range(3, 8),
        low=2,
        high=20,
        advanced=True,
    )
    names: str = text(
        "",
        "Search these instead",
        "Type the Python names of one or two hyperparameters, such as: C, degree",
        max_length=60,
        advanced=True,
    )

    def learn(self, X: Floats, y: Ints) -> Learning[SearchStep]:
        step = SearchStep(self.axes(), self.deal(y, self.n_splits), ())
        candidates = list(product(*step.axes.values()))
        for values in candidates:
            record = Record(replace(self.model, **dict(zip(step.axes, values, strict=True))))
            for fold in step.folds:
                record = record.with_fold(fold, X, y)
            step = replace(step, records=(*step.records, record))
            yield step

        yield replace(step, refitted=fit_rows(step.records[step.best].model, X, y))
        return ending_of(fitted for record in step.records for fitted in record.fits)

    def axes(self) -> Axes:
        active = {
            name: setting
            for name, setting in declared(type(self.model)).items()
            if isinstance(setting, Number) and (not setting.when or setting.when(self.model))
        }
        main = [
            name for name, setting in active.items() if not setting.advanced and name not in SEARCHED_LAST
        ]
        names = self.names.replace(",", " ").split() or (main or list(active)[:1])[: self.n_tuned]
        if not 1 <= len(names) <= 2 or not set(names) <= set(active):
            raise InputError(f"Search one or two of this classifier's settings: {', '.join(active)}.")
        n = self.n_values if len(names) == 2 else 2 * self.n_values - 1
        return {name: self.values_through(active[name], getattr(self.model, name), n) for name in names}

    @staticmethod
    def values_through(setting: Number, present: Any, n: int) -> tuple[float, ...]:
        """n evenly spaced stops of the setting's slider, the present value among them."""
        stops = sorted({v for v in (*setting.stops, present) if isinstance(v, int | float) and isfinite(v)})
        stride = max(len(stops) // n, 1)
        here = stops.index(present) if present in stops else len(stops) // 2
        nearest = sorted(range(here % stride, len(stops), stride), key=lambda i: abs(i - here))
        return tuple(stops[i] for i in sorted(nearest[:n]))

    def scores(self, step: SearchStep, X: Floats) -> Floats:
        """Until the refit, those of the leading candidate's first fold."""
        return (step.refitted or step.records[step.best].fits[0]).scores(X)

    def answer(self, step: SearchStep, X: Floats) -> Ints:
        return winners(self.scores(step, X))
