"""k-fold cross-validation: every point is judged once, by a classifier that never saw it."""

from dataclasses import dataclass
from typing import Any

from playground.algorithms.run import Algorithm, Learning
from playground.algorithms.validation.grid_search import GridSearch
from playground.algorithms.validation.scoring import Dealing, Record, classifier, ending_of, fold_count
from playground.arrays import Floats, Ints
from playground.evaluation.folds import Fold
from playground.settings import flag


@dataclass(frozen=True)
class FoldStep:
    folds: tuple[Fold, ...]
    records: tuple[Record]


@dataclass(frozen=True)
class CrossValidation(Algorithm[FoldStep], Dealing):
    target = "classes"
    thinned = False

    model: Any = classifier(
        "For each fold, the features are standardised and a new copy of this classifier is trained."
    )
    n_splits: int = fold_count(10)
    nested: bool = flag(
        False,
        "Tune inside each fold",
        "This is nested cross-validation. In each fold, a 3-fold grid search on the training points chooses "
        "the classifier's first hyperparameter.",
        advanced=True,
    )

    def learn(self, X: Floats, y: Ints) -> Learning[FoldStep]:
        folds = self.deal(y, self.n_splits)
        search = GridSearch(self.model, 3, n_tuned=1, n_values=2)
        record = Record(search if self.nested else self.model)
        for fold in folds:
            record = record.with_fold(fold, X, y)
            yield FoldStep(folds, (record,))
        return ending_of(record.fits)
