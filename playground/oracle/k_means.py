"""k-means against scikit-learn, from the same start."""

from typing import Any

import numpy as np

from playground.algorithms.clustering.k_means import KMeansStep
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.data.distances import squared_distances
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge, spread


def counterpart(run: Run[KMeansStep], X: Floats, y: Any) -> Estimator:
    start = next(step.centers for step in run.steps if len(step.centers) == run.algorithm.n_clusters)
    return Estimator(
        "sklearn.cluster.KMeans", {"n_clusters": len(start), "init": start, "n_init": 1, "tol": 0}
    )


def compare(run: Run[KMeansStep], fitted: Any, X: Floats, y: Any) -> Check:
    final = run.final
    own_inertia = ((X - final.centers[final.labels]) ** 2).sum()
    size = fitted.inertia_ + 1e-6 * (spread(X) ** 2).sum()  # with a point to each cluster, the inertia is 0
    measures = [
        Measure("Inertia", final.inertia, fitted.inertia_, 1e-6, size),
        Measure("Centroids", final.centers, fitted.cluster_centers_, 1e-6, spread(X)),
        Measure("Inertia of these labels", final.inertia, own_inertia, 1e-6, size),
    ]
    if not measures[-1].close or final.labels.min() < 0:
        return Check("disagrees", measures)
    check = judge(run, measures, _tie(run, X))
    if check.verdict == "disagrees" and final.phase == "update":
        return Check("not converged", measures, f"{run.reason} scikit-learn runs until no label changes.")
    return check


def _tie(run: Run[KMeansStep], X: Floats) -> str:
    """Two correct runs part ways only at a tie or an empty cluster, and ours must still fit this data."""
    if not np.array_equal(run.predict(X), run.final.labels):
        return ""
    if any(step.reseeded for step in run.steps):
        return "A cluster became empty, and the two programs choose its new centroid differently."
    for step in run.steps:
        if step.phase == "assign" and len(step.centers) > 1:
            D2 = np.sort(squared_distances(X, step.centers), axis=1)
            if np.isclose(D2[:, 0], D2[:, 1], rtol=1e-12, atol=0).any():
                return (
                    f"In iteration {step.iteration}, a point was equally near two centroids, so rounding "
                    "decided its cluster."
                )
    return ""


def requirements(run: Run[Any], X: Floats, y: Any) -> list[Measure]:
    return [
        exactly("Clusters", len(run.final.centers), run.algorithm.n_clusters),
        exactly("Points", len(run.final.labels), len(X)),
    ]


ORACLE = Oracle(
    counterpart,
    compare,
    "scikit-learn's initialisation is a greedy variant of k-means++, so it is given this run's starting "
    "centroids, with `n_init=1` and `tol=0`.",
    result=("run.final.inertia", "model.inertia_"),
    requirements=requirements,
)
