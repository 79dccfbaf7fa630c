"""The Gaussian mixture against scikit-learn, from the same start and with the same stopping rule."""

from typing import Any

import numpy as np

from playground.algorithms.probability.mixture import MixtureStep
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, spread


def _as_theirs(matrices: Floats, covariance_type: str) -> Floats:
    diagonals = np.diagonal(matrices, axis1=1, axis2=2).copy()
    return {"full": matrices, "diag": diagonals, "spherical": diagonals[:, 0]}[covariance_type]


def _floored(run: Run[MixtureStep]) -> bool:
    return any(len(step.gaussians.collapsed) for step in run.steps)


def _emptied(run: Run[MixtureStep]) -> bool:
    return any(step.weights.min() < 1e-9 for step in run.steps)


def counterpart(run: Run[MixtureStep], X: Floats, y: Any) -> Estimator:
    algorithm, start = run.algorithm, run.steps[0]
    whitening = np.linalg.inv(start.gaussians.roots)
    floor = algorithm.floor * float(start.gaussians.unit.min()) ** 2
    return Estimator(
        "sklearn.mixture.GaussianMixture",
        {
            "n_components": algorithm.n_components,
            "covariance_type": algorithm.covariance_type,
            "weights_init": start.weights,
            "means_init": start.gaussians.means,
            "precisions_init": _as_theirs(whitening.swapaxes(1, 2) @ whitening, algorithm.covariance_type),
            "reg_covar": floor if _floored(run) or _emptied(run) else 0,
            "max_iter": algorithm.max_iter,
            "tol": algorithm.tol,
        },
    )


def compare(run: Run[MixtureStep], fitted: Any, X: Floats, y: Any) -> Check:
    final = run.final
    covariances = _as_theirs(final.gaussians.covariances, run.algorithm.covariance_type)
    measures = [
        Measure("Log-likelihood", final.log_likelihood, fitted.score(X) * len(X), 1e-6),
        Measure("Weights", final.weights, fitted.weights_, 1e-6),
        Measure("Means", final.gaussians.means, fitted.means_, 1e-6, spread(X)),
        Measure("Covariances", covariances, fitted.covariances_, 1e-6),
        Measure("BIC", run.algorithm.bic(final), fitted.bic(X), 1e-6),
    ]
    if all(measure.close for measure in measures):
        return Check("agrees", measures)
    # Both stop by the same rule, so stopping early is no excuse.
    convention = _convention(run, X)
    return Check("tie or convention" if convention else "disagrees", measures, convention)


def _convention(run: Run[MixtureStep], X: Floats) -> str:
    if not np.isclose(run.final.explain(X)[1].sum(), run.final.log_likelihood, rtol=1e-9):
        return ""
    if _floored(run):
        return (
            "A component reached the minimum variance. This page raises a smaller variance to the minimum, "
            "while scikit-learn adds the minimum to every variance."
        )
    if _emptied(run):
        return "A component lost all its points, and the two place an empty component differently."
    if (np.abs(X.mean(axis=0)) > 1e4 * run.final.gaussians.unit).any():
        return (
            "The data is so far from the origin that rounding errors change the result. Standardise it to "
            "compare."
        )
    return ""


ORACLE = Oracle(
    counterpart,
    compare,
    "scikit-learn is given this run's starting weights, means and precisions, and stops by the same "
    "rule. Its `score` is the log-likelihood per point. It adds `reg_covar` to every variance, so that is "
    "0 unless a component collapses.",
    result=("run.final.log_likelihood", "model.score(X) * len(X)"),
    requirements=lambda run, X, y: [
        exactly("Components", len(run.final.weights), run.algorithm.n_components)
    ],
)
