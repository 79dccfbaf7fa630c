"""Linear regression against scikit-learn's least squares."""

from typing import Any

import numpy as np

from playground.algorithms.descent.least_squares import LeastSquares, linear
from playground.algorithms.linear.linear_regression import LinearStep
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.data.scaling import Scaler
from playground.evaluation.metrics import rmse
from playground.oracle.check import Check, Estimator, Measure, Oracle, judge, unless_stalled

# Its default tolerance drops a feature whose unit is a million times smaller than another's.
LEAST_SQUARES = Estimator("sklearn.linear_model.LinearRegression", {"tol": 1e-14})


def compare(run: Run[LinearStep], fitted: Any, X: Floats, y: Floats) -> Check:
    ours, theirs = run.predict(X), fitted.predict(X)
    tolerance = 1e-7 if run.algorithm.solver == "closed_form" else 1e-3
    parameters = Measure(
        "Intercept, then weights", run.final.theta, [fitted.intercept_, *fitted.coef_], tolerance
    )
    # About y's mean, or a large offset would make any two lines look alike.
    predictions = Measure("Predictions minus the mean of y", ours - y.mean(), theirs - y.mean(), tolerance)
    measures = [parameters, predictions]
    if not all(_is_cost_of(step, X, y) for step in run.steps):
        recomputed = Measure("Cost, reported and recomputed", run.final.cost, rmse(y, ours) ** 2 / 2, 1e-9)
        return Check("disagrees", [*measures, recomputed], "The run's costs are not its costs on this data.")

    J, gap = LeastSquares(X, y), rmse(ours, theirs)
    tie = ""
    if gap <= tolerance * J.y_scale and not J.unique:
        tie = "Features are constant or collinear, so many θ give these same predictions."
    elif gap <= 1e-9 * J.y_scale:
        tie = "The predictions are the same; only rounding errors in numbers close to 0 differ."
    check = judge(run, measures, tie)
    descended = run.algorithm.solver != "closed_form"
    if (
        check.verdict == "disagrees"
        and descended
        and _slope(X, ours - theirs) <= 1.001 * run.algorithm.tol * J.y_scale
    ):
        return Check("not converged", measures, f"{run.reason} A lower tolerance would bring it closer.")
    return unless_stalled(run, check)


def _slope(X: Floats, excess: Floats) -> float:
    """‖∇J‖ on standardised features, from how much the predictions exceed the best ones."""
    return float(np.linalg.norm([excess.mean(), *(excess @ Scaler.z_score(X).apply(X) / len(X))]))


def _is_cost_of(step: LinearStep, X: Floats, y: Floats) -> bool:
    rounding = 1e-13 * (linear(np.abs(step.theta), np.abs(X)) + np.abs(y)).max()
    return bool(np.isclose(np.sqrt(2 * step.cost), rmse(y, linear(step.theta, X)), rtol=1e-9, atol=rounding))


ORACLE = Oracle(
    lambda run, X, y: LEAST_SQUARES,
    compare,
    "scikit-learn solves least squares directly, so descent should reach the same line. Its mean squared "
    "error is twice this page's cost J. Every cost that the run reports is also recomputed from the data.",
    result=("run.final.cost", "((model.predict(X) - y) ** 2).mean() / 2"),
)
