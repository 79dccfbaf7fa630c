"""PCA against scikit-learn's singular value decomposition."""

from typing import Any

import numpy as np

from playground.algorithms.dimensions.pca import PCAStep
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge, spread

TOLERANCE = 1e-6


def counterpart(run: Run[PCAStep], X: Floats, y: Any) -> Estimator:
    return Estimator("sklearn.decomposition.PCA", {"n_components": run.final.kept, "svd_solver": "full"})


def compare(run: Run[PCAStep], fitted: Any, X: Floats, y: Any) -> Check:
    final = run.final
    measures = [
        Measure("Variances", final.explained_variance, fitted.explained_variance_, TOLERANCE),
        Measure(
            "Explained variance ratios",
            final.explained_variance_ratio,
            fitted.explained_variance_ratio_,
            TOLERANCE,
        ),
        Measure("Components", final.components, fitted.components_, TOLERANCE),
    ]
    tie = ""
    if measures[0].close and measures[1].close and _are_eigenvectors(final, X):
        tie = (
            "The components differ in sign, or several directions have equal variance. This page's "
            "components are also orthogonal unit eigenvectors of the covariance matrix."
        )
    return judge(run, measures, tie)


def _are_eigenvectors(step: PCAStep, X: Floats) -> bool:
    U, centred = step.components, X - X.mean(axis=0)
    stretched = U @ centred.T @ centred / (len(X) - 1)
    return (
        Measure("C u = λ u", step.explained_variance[:, None] * U, stretched, TOLERANCE).close
        and Measure("U Uᵀ = I", U @ U.T, np.eye(len(U)), TOLERANCE).close
    )


def requirements(run: Run[PCAStep], X: Floats, y: Any) -> list[Measure]:
    (n, d), asked = X.shape, run.algorithm.n_components
    kept = {"all": min(n, d), "auto": min(n, 2 if d > 2 else 1)}.get(asked, asked)
    return [
        Measure("Mean", run.final.mean, X.mean(axis=0), TOLERANCE, spread(X)),
        exactly("Components kept", run.final.kept, kept),
    ]


ORACLE = Oracle(
    counterpart,
    compare,
    "Both divide by n − 1 and make each component's largest entry positive. scikit-learn is given "
    '`svd_solver="full"`, since its default loses accuracy on data far from the origin.',
    result=("run.final.explained_variance_ratio", "model.explained_variance_ratio_"),
    requirements=requirements,
)
