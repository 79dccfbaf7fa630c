"""The search for the best threshold, in every feature of many nodes at once."""

from typing import NamedTuple

import numpy as np

from playground.algorithms.trees.impurity import IMPURITIES
from playground.arrays import Floats, Ints

# Tighter than other ties, since boosting leaves some points with a tiny share of the weight.
WEIGHT_TIE = 1e-12


class CutPoints(NamedTuple):
    """The thresholds worth trying. They depend on the points, but not on their weights."""

    points: Ints  # all the sorted lists, end to end
    start: Ints  # each cut leaves points[start:stop] on its left
    stop: Ints
    node: Ints
    feature: Ints
    threshold: Floats
    imbalance: Ints  # how many more points one side has than the other

    def only(self, chosen: Ints) -> "CutPoints":
        return CutPoints(self.points, *(column[chosen] for column in self[1:]))


def find_cuts(
    columns: Floats, y: Ints, order: Ints, sizes: Ints, min_leaf: int, every: bool = False
) -> CutPoints:
    """Row j of `order` lists the points node by node (`sizes` in each), sorted by feature j within a node."""
    d, m = order.shape
    points = order.ravel()
    values = columns.take(order + columns.shape[1] * np.arange(d)[:, None]).ravel()
    node = np.arange(len(sizes)).repeat(sizes)
    n_left = np.arange(1, m + 1) - (sizes.cumsum() - sizes).repeat(sizes)
    n_right = sizes.repeat(sizes) - n_left

    allowed = np.tile(np.minimum(n_left, n_right) >= min_leaf, d)
    allowed[:-1] &= values[:-1] < values[1:]
    if not every:
        # Along a run of one class the impurity is concave, so the best cut is at one of the run's ends.
        labels = y.take(points)
        allowed[1:-1] &= ~(allowed[:-2] & allowed[2:] & (labels[1:-1] == labels[2:]))

    at = np.flatnonzero(allowed)
    feature = at // m
    place, stop = at - m * feature, at + 1
    below, above, n_left = values[at], values[stop], n_left[place]
    middle = (below + above) / 2
    threshold = np.where(middle < above, middle, below)  # neighbouring floats have no middle
    return CutPoints(
        points, stop - n_left, stop, node[place], feature, threshold, np.abs(n_left - n_right[place])
    )


def try_cuts(cuts: CutPoints, mass: Floats, counts: Floats, criterion: str) -> tuple[Floats, Floats]:
    """The class weights on both sides of each cut, as (classes, 2, cuts), and the impurity that remains.

    `mass` is (classes, points), with each point's weight in its class's row; `counts` is (classes, nodes).
    """
    running = np.zeros((len(mass), len(cuts.points) + 1), dtype=mass.dtype)
    mass.take(cuts.points, axis=1).cumsum(axis=1, out=running[:, 1:])
    sides = np.empty((len(mass), 2, len(cuts.node)))
    sides[:, 0] = running.take(cuts.stop, axis=1) - running.take(cuts.start, axis=1)
    np.maximum(counts.take(cuts.node, axis=1) - sides[:, 0], 0, out=sides[:, 1])
    left, right = IMPURITIES[criterion](sides)
    return sides, left + right


def best_cuts(cuts: CutPoints, remaining: Floats, group: Ints, weight: Floats) -> Ints:
    """For each group of cuts (of the given total weight), the one that leaves least impurity, or −1.

    Of equally good cuts the most even wins, which keeps a tree shallow where no cut gains anything.
    """
    least = np.full(len(weight), np.inf)
    np.minimum.at(least, group, remaining)
    tied = (remaining <= (least + WEIGHT_TIE * weight)[group]).nonzero()[0]
    tied = tied[cuts.imbalance[tied].argsort(kind="stable")[::-1]]
    best = np.full(len(weight), -1)
    best[group[tied]] = tied  # the last assignment stays
    return best


def cuts_of_one_node(X: Floats, y: Ints, criterion: str, min_leaf: int) -> tuple[CutPoints, Floats]:
    """Every allowed cut of these points, with its gain."""
    mass = (y == np.arange(y.max() + 1)[:, None]).astype(int)
    counts = mass.sum(axis=1, keepdims=True)
    cuts = find_cuts(X.T, y, X.T.argsort(axis=1), np.array([len(X)]), min_leaf, every=True)
    _, remaining = try_cuts(cuts, mass, counts, criterion)
    return cuts, np.maximum(IMPURITIES[criterion](counts) - remaining, 0) / len(X)
