"""For checking algorithms that wrap other classifiers."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from playground.algorithms.run import Run
from playground.algorithms.validation.fitted import Fitted
from playground.arrays import Floats, Ints
from playground.oracle.check import Check, Estimator, Measure, Oracle
from playground.oracle.multiclass import WORST_FIRST

OracleOf = Callable[[Any], Oracle]  # finds the check of a classifier


def in_scikit_learn(model: Any) -> Any:
    """This project's classifier behind scikit-learn's scaler, so that its tools can fit and score it."""
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    class Ours(ClassifierMixin, BaseEstimator):
        def fit(self, X: Floats, y: Ints) -> "Ours":
            self.classes_ = np.unique(y)
            self.run_ = model.fit(X, y) if len(self.classes_) > 1 else None
            return self

        def predict(self, X: Floats) -> Ints:
            return self.run_.predict(X) if self.run_ else np.full(len(X), self.classes_[0])

    return make_pipeline(StandardScaler(), Ours())


def _recorded(fitted: Fitted, X: Floats, y: Ints) -> tuple[Run[Any], Floats, Ints]:
    """The same fit again with all its steps, which checks read, and the rows as it saw them."""
    assert fitted.run
    Z = fitted.scaler.apply(X)
    return fitted.run.algorithm.fit(Z, y), Z, y


def scaled_counterpart(oracle_of: OracleOf, fitted: Fitted, X: Floats, y: Ints) -> Estimator | None:
    """scikit-learn's version of a classifier that was fitted on these rows, behind its scaler."""
    own = fitted.run and oracle_of(fitted.run.algorithm).counterpart(*_recorded(fitted, X, y))
    steps = [("scale", Estimator("sklearn.preprocessing.StandardScaler")), ("model", own)]
    return Estimator("sklearn.pipeline.Pipeline", {"steps": steps}) if own else None


def own_check(oracle_of: OracleOf, fitted: Fitted, X: Floats, y: Ints) -> list[Check]:
    if not fitted.run:
        return []
    (again, Z, _), model = _recorded(fitted, X, y), fitted.run.algorithm
    kept, checked = (model.scores(run.final, Z) for run in (fitted.run, again))
    if not (same := Measure("Scores of the classifier, and of it fitted again", kept, checked, 1e-6)).close:
        return [Check("disagrees", [same], "A classifier is not the one that its training points give.")]
    return [oracle_of(model).check(again, Z, y)]


def verdict_with(measures: Sequence[Measure], inner: Callable[[], Sequence[Check]]) -> Check:
    """The wrapper's own measures must all be close. Then the worst of its classifiers' checks decides."""
    if not all(measure.close for measure in measures):
        return Check("disagrees", measures)
    checks = inner()
    worst = min(checks, key=lambda check: WORST_FIRST.index(check.verdict), default=Check("agrees", ()))
    agreeing = sum(check.verdict == "agrees" for check in checks)
    own = Measure("Classifiers that pass their own check", agreeing, len(checks), 0)
    return Check(worst.verdict, [*measures, own], "" if worst.verdict == "agrees" else worst.remark)
