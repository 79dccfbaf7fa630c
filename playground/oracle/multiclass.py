"""A multi-class scheme in two parts: each binary classifier by its own check, then the way they combine."""

from collections.abc import Callable
from typing import Any

import numpy as np

from playground.algorithms.multiclass.schemes import (
    OneVsOne,
    OneVsRest,
    OutputCodes,
    SchemeStep,
    binary_problem,
)
from playground.algorithms.run import Run
from playground.arrays import Floats, Ints
from playground.oracle.check import Check, Estimator, Measure, Oracle, Verdict, exactly

WRAPPERS = {
    OneVsRest: "sklearn.multiclass.OneVsRestClassifier",
    OneVsOne: "sklearn.multiclass.OneVsOneClassifier",
}
WORST_FIRST: tuple[Verdict, ...] = ("disagrees", "not converged", "tie or convention", "agrees")


def _problems(run: Run[SchemeStep], X: Floats, y: Any) -> list[tuple[Floats, Ints]]:
    codes = np.unique(y, return_inverse=True)[1]
    return [binary_problem(column, np.asarray(X), codes) for column in run.final.code.T]


def _combination(run: Run[SchemeStep], X: Floats, y: Any) -> Measure:
    """scikit-learn's way of combining, around this project's binary classifier."""
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.metrics import pairwise_distances

    scheme, code = run.algorithm, run.final.code

    class Binary(ClassifierMixin, BaseEstimator):
        def fit(self, X: Floats, y: Ints) -> "Binary":
            self.run_, self.classes_ = scheme.model.fit(X, y), np.unique(y)
            return self

        def decision_function(self, X: Floats) -> Floats:
            return scheme.model.scores(self.run_.final, X)

        def predict(self, X: Floats) -> Ints:
            return self.run_.predict(X)

    if type(scheme) in WRAPPERS:
        wrapper = Estimator(WRAPPERS[type(scheme)], {"estimator": Binary()}).build().fit(X, y)
        if len(code) > 2:
            return Measure("Combined scores", scheme.scores(run.final, X), wrapper.decision_function(X), 1e-6)
        return Measure("Share of equal predictions", (run.predict(X) == wrapper.predict(X)).mean(), 1, 1e-2)
    bits = np.column_stack([Binary().fit(*problem).predict(X) for problem in _problems(run, X, y)])
    distances = (pairwise_distances(bits, (code > 0) * 1, metric="hamming") * code.shape[1]).round()
    chosen = distances[np.arange(len(X)), scheme.answer(run.final, X)]
    return Measure("Hamming distance to the chosen class", chosen, distances.min(axis=1), 0)


def _requirements(run: Run[SchemeStep], X: Floats, y: Any) -> list[Measure]:
    scheme, K = run.algorithm, len(np.unique(y))
    if isinstance(scheme, OutputCodes):
        problems = min(scheme.n_bits, 2 ** (K - 1) - 1)
    else:
        problems = K if isinstance(scheme, OneVsRest) else K * (K - 1) // 2
    return [
        exactly("Binary classifiers", len(run.final.runs), problems),
        exactly("Different code words", len(np.unique(run.final.code, axis=0)), K),
    ]


def scheme_oracle(oracle_of: Callable[[Any], Oracle]) -> Oracle:
    """`oracle_of` finds the check of a binary classifier."""

    def counterpart(run: Run[SchemeStep], X: Floats, y: Any) -> Estimator | None:
        path = WRAPPERS.get(type(run.algorithm))
        binary = path and oracle_of(run.algorithm.model).counterpart(
            run.final.runs[0], *_problems(run, X, y)[0]
        )
        return Estimator(path, {"estimator": binary}) if path and binary else None

    def compare(run: Run[SchemeStep], fitted: Any, X: Floats, y: Any) -> Check:
        oracle, problems = oracle_of(run.algorithm.model), _problems(run, X, y)
        checks = [
            oracle.check(part, *problem) for part, problem in zip(run.final.runs, problems, strict=True)
        ]
        agreeing = sum(check.verdict == "agrees" for check in checks)
        measures = [
            _combination(run, X, y),
            Measure("Binary classifiers that agree", agreeing, len(checks), 0),
        ]
        if not measures[0].close:
            return Check("disagrees", measures)
        worst = min(checks, key=lambda check: WORST_FIRST.index(check.verdict))
        remark = "" if worst.verdict == "agrees" else f"Classifier {checks.index(worst) + 1}. {worst.remark}"
        return Check(worst.verdict, measures, remark)

    return Oracle(
        counterpart,
        compare,
        "Each binary classifier gets the check of its own page. Then `OneVsRestClassifier` or "
        "`OneVsOneClassifier` combines this project's classifiers, and must do so in the same "
        "way. `OutputCodeClassifier` draws its own random code, so for codes the Hamming distances are "
        "recomputed. In exported code, a setting that depends on the number of points, such as `C`, is the "
        "first problem's.",
        result=("(run.predict(X) == y).mean()", "model.score(X, y)"),
        requirements=_requirements,
    )
