"""Logistic and softmax regression against scikit-learn's."""

from math import comb, inf
from typing import Any

import numpy as np

from playground.algorithms.features import polynomial_features
from playground.algorithms.linear.logistic_regression import LogisticStep
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge, unless_stalled

SEARCH_STEPS = 1000


def logistic(alpha: float, **arguments: Any) -> Estimator:
    """scikit-learn 1.10 replaced `C` with `alpha`."""
    return Estimator(
        "sklearn.linear_model.LogisticRegression",
        {"alpha": alpha, "solver": "newton-cholesky", "tol": 1e-10} | arguments,
        formerly={"alpha": ("C", 1 / alpha if alpha else inf)},
    )


def counterpart(run: Run[LogisticStep], X: Floats, y: Any) -> Estimator | None:
    model = run.algorithm
    if model.loss == "squared":
        return None
    lam = 0 if model.penalty == "none" else model.lam
    estimator = logistic(len(X) * lam)
    if lam and model.penalty == "l1":
        epochs = max(10**8 // (len(X) * (10 + run.final.theta.size)), 100)
        estimator = logistic(len(X) * lam, l1_ratio=1, solver="saga", max_iter=epochs, random_state=0)
    if model.degree > 1:
        powers = {"degree": model.degree, "include_bias": False}
        steps = [("features", Estimator("sklearn.preprocessing.PolynomialFeatures", powers))]
        estimator = Estimator("sklearn.pipeline.Pipeline", {"steps": [*steps, ("model", estimator)]})
    if model.threshold != 0.5 and run.final.theta.ndim == 1:
        cut = {"estimator": estimator, "threshold": model.threshold, "response_method": "predict_proba"}
        estimator = Estimator("sklearn.model_selection.FixedThresholdClassifier", cut)
    return estimator


def _cost(model: Any, z: Floats, weights: Floats, y: Any) -> float:
    """J from scores, by a route that shares nothing with the algorithm's."""
    Z = np.column_stack([np.zeros(len(z)), z]) if z.ndim == 1 else z
    losses = np.logaddexp.reduce(Z, axis=1) - Z[np.arange(len(Z)), np.unique(y, return_inverse=True)[1]]
    if model.loss == "squared":
        losses = np.expm1(-losses) ** 2 / 2
    penalty = {"none": 0, "l1": np.abs(weights).sum(), "l2": (weights**2).sum() / 2}[model.penalty]
    return float(losses.mean() + model.lam * penalty)


def _against_scipy(run: Run[LogisticStep], X: Floats, y: Any, recomputed: Measure) -> Check:
    """The squared loss can have several minima, so SciPy searches on from where the run stopped."""
    from scipy.optimize import minimize

    model, theta = run.algorithm, run.final.theta
    features = polynomial_features(X, model.degree)

    def cost(flat: Floats) -> float:
        theta = flat.reshape(run.final.theta.shape)
        return _cost(model, theta[0] + features @ theta[1:], theta[1:], y)

    lowest = minimize(cost, theta.ravel(), method="L-BFGS-B", options={"maxfun": SEARCH_STEPS}).fun
    # The squared loss of a point is at most ½.
    onward = Measure("Cost J, and SciPy’s lowest from there", run.final.cost, lowest, 1e-4, scale=0.5)
    check = judge(run, [recomputed._replace(scale=0.5), onward])
    if check.verdict == "disagrees" and run.final.steepness <= model.tol:
        return Check("not converged", check.measures, "J is almost flat here. Lower the tolerance.")
    return check


def compare(run: Run[LogisticStep], fitted: Any, X: Floats, y: Any) -> Check:
    model, final = run.algorithm, run.final
    cost = _cost(model, model.log_odds(final, X), final.weights, y)
    recomputed = Measure("Cost J, reported and recomputed", final.cost, cost, 1e-5)
    if not (recomputed.close or abs(final.cost - cost) <= 1e-10):
        return Check("disagrees", [recomputed], "The run's cost is not its cost on this data.")
    if fitted is None:
        return unless_stalled(run, _against_scipy(run, X, y, recomputed))

    fitted = getattr(fitted, "estimator_", fitted)
    weights = (fitted[-1] if model.degree > 1 else fitted).coef_.T.reshape(final.weights.shape)
    best = _cost(model, fitted.decision_function(X), weights, y)
    ours = final.weights
    if ours.ndim == 2:  # adding one vector to every class's weights changes no probability
        ours, weights = (w - w.mean(axis=1, keepdims=True) for w in (ours, weights))
    costs, probabilities, _ = measures = [
        Measure("Cost J", cost, best, 1e-5),
        Measure("Probabilities", model.probabilities(final, X), fitted.predict_proba(X), 1e-3),
        Measure("Weights", ours, weights, 1e-3),
    ]
    check = judge(run, measures)
    if check.verdict != "disagrees":
        return unless_stalled(run, check)
    if cost < best and not costs.close:
        return Check("not converged", measures, "scikit-learn stopped at a higher cost than this run.")
    if costs.close and probabilities.close:
        return judge(run, measures, "J is almost flat here, so other weights give the same probabilities.")
    if cost - best <= 10 * min(final.steepness, model.tol) * max(np.abs(model.log_odds(final, X)).max(), 1):
        return Check(
            "not converged",
            measures,
            "The run stopped at its tolerance. A lower tolerance would bring it closer.",
        )
    return check


def requirements(run: Run[LogisticStep], X: Floats, y: Any) -> list[Measure]:
    terms = comb(X.shape[1] + run.algorithm.degree, X.shape[1])
    return [exactly("Parameters for each class", len(run.final.theta), terms)]


ORACLE = Oracle(
    counterpart,
    compare,
    "scikit-learn sums the loss and this page averages it, so its `alpha` is nλ, or before version 1.10 `C` "
    "is 1/(nλ). It is solved to a tight tolerance by `newton-cholesky`, or by `saga` for L1. With more than "
    "two classes both use softmax, whose weights are compared after subtracting their mean over the classes. "
    "scikit-learn has no squared loss here, so for that SciPy looks for a lower cost nearby.",
    result=("(run.predict(X) == y).mean()", "model.score(X, y)"),
    requirements=requirements,
)
