"""Two classifiers on the same folds, so that each fold gives a pair of scores."""

from dataclasses import dataclass, replace
from typing import Any

from playground.algorithms.linear.logistic_regression import LogisticRegression
from playground.algorithms.run import Algorithm, Learning
from playground.algorithms.validation.fitted import Fitted, fit_rows
from playground.algorithms.validation.scoring import Dealing, Record, classifier, ending_of, fold_count
from playground.arrays import Floats, Ints
from playground.evaluation.folds import Fold
from playground.evaluation.significance import Outcome, corrected_t, differences
from playground.settings import model


@dataclass(frozen=True)
class ComparisonStep:
    folds: tuple[Fold, ...]
    records: tuple[Record, ...]  # the first model's and the second's
    refitted: tuple[Fitted, ...] = ()  # on all the points, for McNemar's test on new ones

    @property
    def differences(self) -> Floats:
        first, second = self.records
        return differences(first.accuracies, second.accuracies)

    @property
    def verdict(self) -> Outcome:
        """Folds share training points, so their scores are not independent. This t-test allows for that."""
        return corrected_t(self.differences, self.folds[-1].number + 1)


@dataclass(frozen=True)
class ModelComparison(Algorithm[ComparisonStep], Dealing):
    target = "classes"
    thinned = False

    first: Any = classifier("Each difference is this model's accuracy minus that of model 2.", "Model 1")
    second: Any = model(
        LogisticRegression(penalty="l2"),
        "Model 2",
        "It is tested on the same folds as model 1.",
        start="logistic-regression",
    )
    n_splits: int = fold_count(10)

    def learn(self, X: Floats, y: Ints) -> Learning[ComparisonStep]:
        step = ComparisonStep(self.deal(y, self.n_splits), (Record(self.first), Record(self.second)))
        for fold in step.folds:
            step = replace(step, records=tuple(own.with_fold(fold, X, y) for own in step.records))
            yield step
        yield replace(step, refitted=tuple(fit_rows(own.model, X, y) for own in step.records))
        return ending_of(fitted for record in step.records for fitted in record.fits)
