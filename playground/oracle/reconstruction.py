"""Rebuilt patches and recognised faces, against scikit-learn's PCA and nearest centroid."""

from typing import Any

import numpy as np

from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge
from playground.oracle.pca import TOLERANCE


def counterpart(run: Run[Any], X: Floats, y: Any) -> Estimator:
    return Estimator("sklearn.decomposition.PCA", {"n_components": run.final.k, "svd_solver": "full"})


def compare(run: Run[Any], fitted: Any, X: Floats, y: Any) -> Check:
    from scipy.spatial.distance import pdist

    final, Z = run.final, fitted.transform(X)
    ours, theirs = final.rebuild(final.weights(X)), fitted.inverse_transform(Z)
    measures = [
        Measure("Variances", final.pca.eigenvalues[: final.k], fitted.explained_variance_, TOLERANCE),
        Measure("Variance of the reconstructed values", ours.var(), theirs.var(), TOLERANCE),
        Measure("Reconstructed values", ours, theirs, TOLERANCE),
    ]
    around_the_cut = final.pca.eigenvalues[final.k - 1 : final.k + 1]
    tie = ""
    if (
        measures[0].close
        and len(around_the_cut) == 2
        and np.ptp(around_the_cut) < TOLERANCE * around_the_cut[0]
    ):
        tie = "The last component kept and the first one dropped have equal variance, so either is correct."
    if y is not None and 1 < len(np.unique(y)) < len(y):  # scikit-learn needs two pictures of someone
        nearest = Estimator("sklearn.neighbors.NearestCentroid").build().fit(Z, y)
        measures.append(
            Measure("Distances between people", pdist(final.centroids), pdist(nearest.centroids_), TOLERANCE)
        )
        measures.append(Measure("Predicted person", run.predict(X), nearest.predict(Z), 0))
    return judge(run, measures, tie)


def requirements(run: Run[Any], X: Floats, y: Any) -> list[Measure]:
    asked = run.algorithm.max_components if y is None else run.algorithm.n_eigenfaces
    variances = run.final.pca.eigenvalues
    return [exactly("Components", run.final.k, min(asked, np.sum(variances > 1e-12 * variances[0])))]


ORACLE = Oracle(
    counterpart,
    compare,
    "scikit-learn’s `PCA` keeps as many components as the last step, and `inverse_transform` reconstructs "
    "the rows before they are rounded to pixel values. `NearestCentroid` then classifies the faces by "
    "their weights.",
    result=("run.final.share", "model.explained_variance_ratio_.sum()"),
    requirements=requirements,
)
