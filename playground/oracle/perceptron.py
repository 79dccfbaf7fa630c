"""The perceptron against scikit-learn's, and the hinge classifier against the exact minimum of its cost."""

from typing import Any

import numpy as np

from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Estimator, Measure, Oracle, judge, unless_stalled

ACCURACY = ("(run.predict(X) == y).mean()", "model.score(X, y)")


def _signs(y: Any) -> Floats:
    return 2.0 * np.unique(y, return_inverse=True)[1] - 1


def _theta(fitted: Any) -> Floats:
    return np.append(fitted.intercept_, fitted.coef_)


def perceptron_counterpart(run: Run[Any], X: Floats, y: Any) -> Estimator:
    model = run.algorithm
    arguments = {"fit_intercept": model.fit_intercept, "max_iter": model.max_iter, "tol": None}
    return Estimator(
        "sklearn.linear_model.Perceptron", {**arguments, "shuffle": model.shuffle, "random_state": 0}
    )


def compare_perceptron(run: Run[Any], fitted: Any, X: Floats, y: Any) -> Check:
    model = run.algorithm
    if model.shuffle:  # scikit-learn has its own shuffles, so it is handed ours a pass at a time
        rng, fitted = np.random.default_rng(model.seed), perceptron_counterpart(run, X, y).build()
        fitted.set_params(shuffle=False)
        for _ in range(run.final.epoch):
            order = rng.permutation(len(X))
            fitted.partial_fit(np.asarray(X)[order], np.asarray(y)[order], classes=np.unique(y))
    measure = Measure("Offset and weights", run.final.theta, _theta(fitted), 1e-9)
    if measure.close:
        return Check("agrees", [measure])
    rows = np.column_stack([np.full(len(X), float(model.fit_intercept)), X]) * _signs(y)[:, None]
    if _meets_a_tie(run, rows):
        return judge(
            run, [measure], "A point lay on the boundary, and rounding decided whether it was a mistake."
        )
    return Check("disagrees", [measure])  # both stop after the same pass, converged or not


def _meets_a_tie(run: Run[Any], rows: Floats) -> bool:
    """Are the updates this data's, with some margin along the way that is 0 but for rounding?"""
    steps = run.steps[1:]
    return all(np.array_equal(step.before + rows[step.point], step.theta) for step in steps) and any(
        (np.abs(rows @ step.theta) < 1e-12 * (np.abs(rows) @ np.abs(step.theta))).any() for step in steps
    )


def hinge_counterpart(run: Run[Any], X: Floats, y: Any) -> Estimator:
    C = 1 / (len(X) * run.algorithm.lam)
    if run.algorithm.fit_intercept:
        return Estimator("sklearn.svm.SVC", {"kernel": "linear", "C": C, "tol": 1e-6, "max_iter": 200_000})
    exact = {"tol": 1e-8, "max_iter": 20_000, "random_state": 0}
    return Estimator("sklearn.svm.LinearSVC", {"loss": "hinge", "C": C, "fit_intercept": False, **exact})


def compare_hinge(run: Run[Any], fitted: Any, X: Floats, y: Any) -> Check:
    def cost(theta: Floats) -> float:
        margins = _signs(y) * (theta[0] + X @ theta[1:])
        return float((1 - margins).clip(0).mean() + run.algorithm.lam / 2 * theta[1:] @ theta[1:])

    ours, best = cost(run.final.theta), cost(_theta(fitted))
    recomputed = Measure("Cost J, reported and recomputed", run.final.cost, ours, 1e-6)
    measures = [Measure("Cost J, and its minimum", ours, best, 1e-2), recomputed]
    if not recomputed.close:
        return Check("disagrees", measures, "The run's cost is not its cost on this data.")
    if measures[0].close:
        return Check("agrees", measures)
    if ours < best:
        return Check("not converged", measures, "scikit-learn stopped at a higher cost than this run.")
    remark = f"{run.reason} More iterations or another learning rate would get closer."
    return unless_stalled(run, Check("not converged", measures, remark))


PERCEPTRON = Oracle(
    perceptron_counterpart,
    compare_perceptron,
    "With `shuffle=False, tol=None`, scikit-learn makes the same updates in the same order. Both count a "
    "margin of exactly 0 as a mistake. When this run shuffles, the check gives scikit-learn the same orders.",
    result=ACCURACY,
)
HINGE = Oracle(
    hinge_counterpart,
    compare_hinge,
    "J is the cost of a linear SVM with `C` = 1/(nλ), so `SVC` (`LinearSVC` without an offset) gives its "
    "exact minimum. Gradient descent approaches it slowly, so a cost within 1% counts as agreement.",
    result=ACCURACY,
)
