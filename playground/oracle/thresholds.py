"""The ROC curve, precision-recall and the confusion matrix against scikit-learn's metrics."""

from typing import Any

import numpy as np

from playground.algorithms.run import Run
from playground.algorithms.validation.thresholds import ThresholdStep
from playground.arrays import Floats
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly
from playground.oracle.wrapped import OracleOf, verdict_with


def measures_of(run: Run[ThresholdStep], X: Floats, y: Any) -> list[Measure]:
    from sklearn import metrics

    step, y = run.final, np.unique(y, return_inverse=True)[1]
    curve, scores = step.curve, run.algorithm.model_scores(step.run, X)
    precision, recall, _ = metrics.precision_recall_curve(y, scores)
    return [
        Measure("ROC curve", curve.roc, metrics.roc_curve(y, scores, drop_intermediate=False)[:2], 1e-12),
        Measure("AUC", curve.auc, metrics.roc_auc_score(y, scores), 1e-12),
        Measure(
            "Precision-recall curve",
            (curve.confusion.precision[1:], curve.confusion.sensitivity[1:]),
            (precision[-2::-1], recall[-2::-1]),
            1e-12,
        ),
        Measure(
            "Average precision", curve.average_precision, metrics.average_precision_score(y, scores), 1e-12
        ),
        Measure(
            "TN, FP, FN, TP", step.confusion, metrics.confusion_matrix(y, scores > step.threshold).ravel(), 0
        ),
    ]


def _settled(run: Run[ThresholdStep]) -> Measure:
    step, goal = run.final, run.algorithm.settle
    if goal == "zero":
        return exactly("Final threshold", step.threshold, 0)
    ours, each = (
        rates.f1 if goal == "f1" else rates.sensitivity + rates.specificity
        for rates in (step.confusion, step.curve.confusion)
    )
    return Measure("Metric at the final threshold, and its highest value", ours, np.nanmax(each), 1e-9)


def threshold_oracle(oracle_of: OracleOf) -> Oracle:
    def counterpart(run: Run[ThresholdStep], X: Floats, y: Any) -> Estimator | None:
        return oracle_of(run.algorithm.model).counterpart(run.final.run, X, y)

    def compare(run: Run[ThresholdStep], fitted: Any, X: Floats, y: Any) -> Check:
        own = oracle_of(run.algorithm.model).compare
        return verdict_with(measures_of(run, X, y), lambda: [own(run.final.run, fitted, X, y)])

    def requirements(run: Run[ThresholdStep], X: Floats, y: Any) -> list[Measure]:
        own = oracle_of(run.algorithm.model).requirements(run.final.run, X, y)
        return [*own, _settled(run)]

    return Oracle(
        counterpart,
        compare,
        "scikit-learn's metrics get the same scores of the training points, and the classifier is checked "
        "as on its own page. scikit-learn puts a threshold at each score, and this page puts one between "
        "neighbouring scores. The curves are the same. When no point is predicted positive, scikit-learn "
        "reports a precision of 1, and this page leaves it undefined.",
        result=("run.final.curve.auc", 'sklearn.metrics.get_scorer("roc_auc")(model, X, y)'),
        requirements=requirements,
    )
