"""A tree's splits, checked node by node, so that one tie does not hide all that follows it."""

from typing import Any

import numpy as np

from playground.algorithms.trees.impurity import impurity
from playground.algorithms.trees.tree import Tree
from playground.arrays import Floats, Ints
from playground.oracle.check import Estimator

STUMP = "sklearn.tree.DecisionTreeClassifier"


def mixture(criterion: str, y: Ints, w: Floats) -> float:
    """Impurity straight from its definition."""
    p = np.bincount(y, w) / w.sum()
    p = p[p > 0]
    return float({"entropy": -p @ np.log2(p), "gini": 1 - p @ p, "accuracy": 1 - p.max()}[criterion])


def after_split(criterion: str, branch: Any, y: Ints, w: Floats) -> float:
    parts = (branch == value for value in np.unique(branch))
    return float(sum(w[part].sum() * mixture(criterion, y[part], w[part]) for part in parts) / w.sum())


def after_best_threshold(criterion: str, X: Floats, y: Ints, w: Floats, min_leaf: int) -> float:
    """The least impurity that one question can leave."""
    if criterion == "accuracy":  # which scikit-learn lacks, so try every threshold
        least = mixture(criterion, y, w)
        for x in X.T:
            order = np.argsort(x)
            left = np.cumsum(np.eye(y.max() + 1)[y[order]] * w[order, None], axis=0)
            right = (left[:-1].max(axis=1) + (left[-1] - left[:-1]).max(axis=1)) / w.sum()
            n_left = np.arange(1, len(x))
            allowed = (np.diff(x[order]) > 0) & (np.minimum(n_left, len(x) - n_left) >= min_leaf)
            least = min(least, 1 - right[allowed].max(initial=0))
        return least
    # Only the order of the values matters, and ranks survive scikit-learn's single precision.
    ranks = np.column_stack([np.unique(x, return_inverse=True)[1] for x in X.T])
    stump = Estimator(STUMP, {"criterion": criterion, "max_depth": 1, "min_samples_leaf": min_leaf}).build()
    return after_split(criterion, stump.fit(ranks, y, sample_weight=w).apply(ranks), y, w)


def node_impurities(
    tree: Tree, settings: Any, X: Floats, y: Ints, w: Floats, most: int, own_feature: bool = False
) -> tuple[list[float], list[float]]:
    """Ours and the reference's impurity, before and after the split, at the first `most` nodes.

    With `own_feature` the reference gets only the feature that the node drew.
    """
    criterion, min_leaf = settings.criterion, getattr(settings, "min_samples_leaf", 1)
    min_split = getattr(settings, "min_samples_split", 2)
    own, depth = impurity(criterion, tree.counts), tree.depth
    rows, ours, theirs = [np.flatnonzero(w)], [], []
    for node in range(min(len(own), most)):
        at, j, remains, columns = rows[node], tree.feature[node], own[node], X[rows[node]]
        if j >= 0:
            children = slice(len(rows), len(rows) + 2)
            remains = np.average(own[children], weights=tree.counts[children].sum(axis=1) + 1e-300)
            rows += [at[X[at, j] <= tree.threshold[node]], at[X[at, j] > tree.threshold[node]]]
            columns = columns[:, [j]] if own_feature else columns
        ours += [own[node], remains]
        before = mixture(criterion, y[at], w[at]) if len(at) else -1.0
        free = before > 0 and depth[node] != settings.max_depth and len(at) >= min_split
        theirs += [
            before,
            after_best_threshold(criterion, columns, y[at], w[at], min_leaf) if free else before,
        ]
    return ours, theirs
