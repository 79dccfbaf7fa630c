"""k-medoids against brute force: every swap is tried, on SciPy's distances."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from playground.algorithms.clustering.k_medoids import KMedoidsStep
from playground.algorithms.clustering.pairwise import block_slices
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Measure, Oracle, judge
from playground.oracle.k_means import requirements

SCIPY_METRICS = {"manhattan": "cityblock"}


def scipy_rows(X: Floats, metric: str) -> Iterator[tuple[slice, Floats]]:
    """The table of distances, a few rows at a time.

    The origin has no direction; as in scikit-learn, its cosine distance to others is 1.
    """
    from scipy.spatial.distance import cdist

    for block in block_slices(len(X), len(X)):
        D = cdist(X[block], X, SCIPY_METRICS.get(metric, metric))
        D[np.isnan(D)] = 1
        np.fill_diagonal(D[:, block], 0)
        yield block, D


def scipy_distances(X: Floats, metric: str) -> Floats:
    D = np.empty((len(X), len(X)))
    for block, rows in scipy_rows(X, metric):
        D[block] = rows
    return D


def compare(run: Run[KMedoidsStep], fitted: None, X: Floats, y: Any) -> Check:
    final = run.final
    D = scipy_distances(X, run.algorithm.metric)
    cost = D[final.medoids].min(axis=0).sum()
    best = cost
    for j in range(len(final.medoids)):
        without = D[np.delete(final.medoids, j)].min(axis=0, initial=np.inf)
        best = min(best, *(np.minimum(candidate, without).sum() for candidate in D))
    measures = [
        Measure("Medoids", final.centers, X[final.medoids], 0),
        Measure(
            "Cost of these labels", final.cost, D[final.medoids[final.labels], range(len(X))].sum(), 1e-7
        ),
        Measure("Lowest cost within one swap", final.cost, best, 1e-7),
    ]
    tie = ""
    if measures[0].close and run.algorithm.metric == "cosine" and abs(final.cost - best) < 1e-14 * len(X):
        tie = "The costs differ only by the rounding of cosines that are almost 1."
    return judge(run, measures, tie)


ORACLE = Oracle(
    lambda run, X, y: None,
    compare,
    "scikit-learn has no k-medoids. Instead, the cost is recomputed from SciPy's distances. Every swap of "
    "a medoid for another point is then tried, and none may lower the cost.",
    result=("run.final.cost", ""),
    requirements=requirements,
)
