"""How mixed a group of points is.

Each function takes the weight of each class, classes on the first axis, and gives the impurity times the
group's total weight. In that form the impurities of a node's children simply add up.
"""

import numpy as np

from playground.arrays import Floats

_TINY = 1e-300  # keeps 0 · log 0 and 0 / 0 at 0


def entropy(counts: Floats) -> Floats:
    """n · H, where H = −Σ p log₂ p."""
    n = counts.sum(axis=0) + _TINY
    return -(counts * np.log2(counts / n + _TINY)).sum(axis=0)


def gini(counts: Floats) -> Floats:
    """n · G, where G = 1 − Σ p²."""
    n = counts.sum(axis=0)
    return n - (counts * counts).sum(axis=0) / (n + _TINY)


def error(counts: Floats) -> Floats:
    """n · E, where E = 1 − max p: the weight that the majority class gets wrong."""
    return counts.sum(axis=0) - counts.max(axis=0)


IMPURITIES = {"entropy": entropy, "gini": gini, "accuracy": error}
CRITERIA = {"entropy": "Entropy", "gini": "Gini", "accuracy": "Accuracy"}


def impurity(criterion: str, counts: Floats) -> Floats:
    """H, G or E itself, for class weights on the last axis."""
    return np.abs(IMPURITIES[criterion](counts.T)) / (counts.sum(axis=-1) + _TINY)
