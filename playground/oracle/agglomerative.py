"""Agglomerative clustering against scikit-learn; where they differ, every merge is replayed."""

from typing import Any

import numpy as np

from playground.algorithms.clustering.hierarchy import HierarchyStep, require_room_for_table
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.evaluation.metrics import adjusted_rand
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge
from playground.oracle.k_medoids import scipy_distances

TOLERANCE = 1e-7


def counterpart(run: Run[HierarchyStep], X: Floats, y: Any) -> Estimator:
    model = run.algorithm
    return Estimator(
        "sklearn.cluster.AgglomerativeClustering",
        {
            "n_clusters": model.n_clusters,
            "linkage": model.linkage,
            "metric": model.metric,
            "compute_distances": True,
        },
    )


def compare(run: Run[HierarchyStep], fitted: Any, X: Floats, y: Any) -> Check:
    final = run.final
    heights = Measure("Merge heights", final.tree[:, 2], fitted.distances_, TOLERANCE)
    same = Measure("Clusters at the cut (1 if the same)", adjusted_rand(final.labels, fitted.labels_), 1, 0)
    check = judge(run, [heights, same])
    if check.verdict == "disagrees" and merges_nearest_pairs(run, X):
        return judge(
            run,
            check.measures,
            "Some pairs of clusters were equally near, and the two programs chose different pairs. SciPy's "
            "distances confirm that every merge of this run joins a nearest pair.",
        )
    return check


def merges_nearest_pairs(run: Run[HierarchyStep], X: Floats) -> bool:
    """Replay the tree with the Lance-Williams formulas, which update the distances after a merge."""
    require_room_for_table(X, "Checking whether the difference is a tie")
    model, tree, n = run.algorithm, run.final.tree, len(X)
    D = scipy_distances(X, model.metric)
    slack = TOLERANCE * D.max() + (1e-14 if model.metric == "cosine" else 0)
    np.fill_diagonal(D, np.inf)
    slot, size, labels = list(range(n)), np.ones(n), np.arange(n)
    for t, (left, right, height, _) in enumerate(tree):
        a, b = slot[int(left)], slot[int(right)]
        if max(abs(D[a, b] - height), height - D[[a, b]].min()) > slack:
            return False
        if model.linkage == "ward":
            squares = (size[a] + size) * D[a] ** 2 + (size[b] + size) * D[b] ** 2 - size * D[a, b] ** 2
            row = np.sqrt(squares / (size[a] + size[b] + size))
        elif model.linkage == "average":
            row = np.average(D[[a, b]], axis=0, weights=size[[a, b]])
        else:
            row = D[[a, b]].min(axis=0) if model.linkage == "single" else D[[a, b]].max(axis=0)
        D[a] = D[:, a] = row
        D[b] = D[:, b] = D[a, a] = np.inf
        size[a] += size[b]
        slot.append(a)
        if t < n - model.n_clusters:
            labels[labels == b] = a
    return bool((np.diff(tree[:, 2]) >= 0).all()) and adjusted_rand(labels, run.final.labels) == 1


def requirements(run: Run[HierarchyStep], X: Floats, y: Any) -> list[Measure]:
    return [
        exactly("Steps", len(run.steps), len(X)),
        exactly("Clusters at the cut", run.final.labelled, run.algorithm.n_clusters),
    ]


ORACLE = Oracle(
    counterpart,
    compare,
    "Both give Ward's height as √(2Δ), where Δ is the increase in squared error. They number the clusters "
    "differently, so the two clusterings are compared by the adjusted Rand index.",
    result=("run.final.height", "model.distances_[-1]"),
    requirements=requirements,
)
