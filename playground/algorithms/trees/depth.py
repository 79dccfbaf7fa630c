"""Choosing a tree's depth by cross-validation."""

from dataclasses import replace

import numpy as np

from playground.algorithms.trees.decision_tree import MAX_OFFERED_DEPTH, DecisionTree
from playground.algorithms.trees.tree import Tree
from playground.arrays import Floats, Ints
from playground.data.ties import first_max
from playground.evaluation.folds import k_fold

FOLDS = 5
DEPTHS = np.arange(1, MAX_OFFERED_DEPTH + 1)


def accuracy_by_depth(tree: Tree, X: Floats, y: Ints) -> Floats:
    """A depth limit only cuts a tree short, so one deep tree holds the trees for all of DEPTHS."""
    n_splits = np.searchsorted(tree.depth[tree.splits], DEPTHS)
    return tree.correct_after_each_split(X, y)[n_splits] / len(X)


def fold_accuracies(algorithm: DecisionTree, X: Floats, y: Ints) -> Floats:
    """(folds, depths): each fold's accuracy under the tree that was grown without it."""
    folds = k_fold(y, max(min(FOLDS, len(X)), 2))
    weights = np.array([np.bincount(fold.train, minlength=len(X)) for fold in folds])
    trees = replace(algorithm, max_depth=MAX_OFFERED_DEPTH).learner(X, y).grow(weights)
    return np.array(
        [accuracy_by_depth(tree, X[f.test], y[f.test]) for tree, f in zip(trees, folds, strict=True)]
    )


def best_depth(accuracies: Floats) -> int:
    """The shallowest of the depths with the best mean accuracy."""
    return int(DEPTHS[first_max(accuracies.mean(axis=0))])
