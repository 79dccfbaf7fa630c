"""Polynomial, ridge and lasso regression against scikit-learn's."""

from typing import Any

import numpy as np

from playground.algorithms.linear.polynomial import Lasso, PolynomialStep
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.evaluation.metrics import rmse
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge
from playground.oracle.linear_regression import LEAST_SQUARES

STANDARDIZE = Estimator("sklearn.preprocessing.StandardScaler")


def lasso(lam: float) -> Estimator:
    if lam == 0:
        return LEAST_SQUARES
    settings = {"alpha": lam, "tol": 1e-11, "max_iter": 2_000_000, "precompute": True}
    return Estimator("sklearn.linear_model.Lasso", settings)


def counterpart(run: Run[PolynomialStep], X: Floats, y: Floats) -> Estimator:
    lam = run.final.lam
    if lam == 0 or isinstance(run.algorithm, Lasso):
        model = lasso(lam)
    else:
        model = Estimator("sklearn.linear_model.Ridge", {"alpha": len(X) * lam, "solver": "svd"})
    powers = Estimator(
        "sklearn.preprocessing.PolynomialFeatures", {"degree": run.final.degree, "include_bias": False}
    )
    steps = [("centre", STANDARDIZE), ("powers", powers), ("scale", STANDARDIZE), ("fit", model)]
    return Estimator("sklearn.pipeline.Pipeline", {"steps": steps})


def compare(run: Run[PolynomialStep], fitted: Any, X: Floats, y: Floats) -> Check:
    step, coef = run.final, fitted[-1].coef_
    ours, theirs = run.predict(X), fitted.predict(X)
    measures = [
        Measure("Weights", step.weights, coef, 1e-5),
        Measure("Predictions minus the mean of y", ours - y.mean(), theirs - y.mean(), 1e-6),
    ]
    is_lasso = isinstance(run.algorithm, Lasso) and step.lam > 0
    if is_lasso:
        measures.append(Measure("Which weights are exactly 0", step.weights == 0, coef == 0, 0))

    # Our weights are costed on scikit-learn's own terms, so weights for other data cannot pass.
    on_their_terms = y.mean() + fitted[:-1].transform(X) @ step.weights
    our_cost, their_cost = (
        rmse(y, answers) ** 2 / 2 + run.algorithm.penalty(w, step.lam)
        for answers, w in ((on_their_terms, step.weights), (theirs, coef))
    )
    rounding = 1e-6 * y.std() + 1e-13 * np.abs(y).max()
    tie = ""
    if rmse(ours, theirs) <= rounding:
        tie = "The powers are so similar on these points that different weights give the same curve."
    elif rmse(ours, on_their_terms) <= rounding and our_cost <= their_cost:
        stalled = (
            "its coordinate descent stopped early" if is_lasso else "rounding errors made it less accurate"
        )
        tie = f"scikit-learn's weights have the higher cost: with powers this similar, {stalled}."
    return judge(run, measures, tie)


def requirements(run: Run[PolynomialStep], X: Floats, y: Floats) -> list[Measure]:
    model, final = run.algorithm, run.final
    return [exactly("Degree and λ", (final.degree, final.lam), (model.degree, getattr(model, "lam", 0)))]


ORACLE = Oracle(
    counterpart,
    compare,
    "Both sides standardise x, take its powers and standardise those. scikit-learn's `Ridge` sums the "
    "squared errors, so its `alpha` is nλ. Its `Lasso` has this page's cost, so there `alpha` is λ.",
    result=("run.final.weights", "model[-1].coef_"),
    requirements=requirements,
)
