"""The tree learner: split each mixed leaf at its best threshold, and repeat on the children.

Points carry weights, so one learner serves a single tree (all 1), a bootstrap sample (how often each point
was drawn) and boosting. It sorts each feature once, then splits a whole level of many trees at a time.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from playground.algorithms.trees.search import WEIGHT_TIE, CutPoints, best_cuts, find_cuts, try_cuts
from playground.algorithms.trees.tree import ThresholdSplit, Tree
from playground.arrays import Floats, Ints, Mask


class TreeLevel(NamedTuple):
    """The nodes at one depth, with the best split of each."""

    counts: Floats  # (classes, nodes)
    feature: Ints  # −1 where a node is pure, or cannot be split
    threshold: Floats
    child_counts: Floats  # (classes, nodes of the next level)


@dataclass(frozen=True, eq=False)
class TreeLearner:
    """Grows trees on the same points, with any weights."""

    X: Floats
    y: Ints
    criterion: str
    max_depth: int | None = None
    min_samples_leaf: int = 1
    # (how many, the random generator): each split may use only that many features, drawn afresh.
    random_features: tuple[int, Generator] | None = None
    min_samples_split: int = 2

    def grow(self, weights: Floats) -> list[Tree]:
        """A tree for each row of `weights`. A point of weight 0 is left out of that tree."""
        return _separate_trees(list(islice(self.levels(weights), self.max_depth)), len(weights))

    def levels(self, weights: Floats) -> Iterator[TreeLevel]:
        """Searches the leaves at one depth, and moves their points to the children when asked for more."""
        n_trees, n = weights.shape
        # Point i of tree b is number b·n + i. `mass` holds its weight in the row of its class.
        mass = (self._in_class[:, None] * weights).reshape(-1, n_trees * n)
        counts = mass.reshape(-1, n_trees, n).sum(axis=2)
        negligible = WEIGHT_TIE * counts.max()
        if n_trees == 1 and weights.all():
            columns, y, order, sizes = self._columns, self.y, self._order, np.array([n])
            cuts = self._root_cuts  # the same in every round of boosting
        else:
            columns, y = np.tile(self._columns, n_trees), np.tile(self.y, n_trees)
            order = self._order[:, None] + n * np.arange(n_trees)[:, None]
            order = order[weights.take(order) > 0].reshape(len(columns), -1)
            sizes = np.count_nonzero(weights, axis=1)
            cuts = find_cuts(columns, y, order, sizes, self.min_samples_leaf)

        is_open = np.ones(n_trees, dtype=bool)  # which of this level's nodes have their points in `order`
        while True:
            if self.random_features:
                cuts = _on_random_features(cuts, len(sizes), len(columns), *self.random_features)
            open_counts = counts.compress(is_open, axis=1)
            weight = open_counts.sum(axis=0)
            sides, remaining = try_cuts(cuts, mass, open_counts, self.criterion)
            best = best_cuts(cuts, remaining, cuts.node, weight)
            # A split that gains nothing is allowed: on XOR, it makes the next ones possible.
            splits = (best >= 0) & (weight - open_counts.max(axis=0) > negligible)
            splits &= sizes >= self.min_samples_split
            best, nodes = best[splits], is_open.nonzero()[0][splits]

            feature, threshold = np.full(len(is_open), -1), np.zeros(len(is_open))
            feature[nodes], threshold[nodes] = cuts.feature[best], cuts.threshold[best]
            child_counts = sides.take(best, axis=2).transpose(0, 2, 1).reshape(len(mass), -1)
            yield TreeLevel(counts, feature, threshold, child_counts)

            counts, is_open = child_counts, _mixed(child_counts, negligible)
            if not is_open.any():
                return
            order, sizes = _to_children(order, sizes, cuts.only(best), is_open, mass.shape[1])
            cuts = find_cuts(columns, y, order, sizes, self.min_samples_leaf)

    @cached_property
    def _columns(self) -> Floats:
        return np.ascontiguousarray(self.X.T)

    @cached_property
    def _order(self) -> Ints:
        return self._columns.argsort(axis=1)

    @cached_property
    def _in_class(self) -> Mask:
        return self.y == np.arange(self.y.max() + 1)[:, None]

    @cached_property
    def _root_cuts(self) -> CutPoints:
        return find_cuts(self._columns, self.y, self._order, np.array([len(self.y)]), self.min_samples_leaf)


class SplitSearch:
    """The best split of each leaf of one tree that grows breadth first.

    Searching one leaf costs nearly as much as searching many, so all leaves of a depth are searched at once.
    """

    def __init__(self, learner: TreeLearner) -> None:
        self.levels = learner.levels(np.ones((1, len(learner.y)), dtype=int))
        self.found: list[ThresholdSplit | None] = []

    def best_split(self, leaf: int) -> ThresholdSplit | None:
        """Of a leaf that is not pure. None if no threshold is allowed there."""
        if leaf >= len(self.found):
            level = next(self.levels)
            children = iter(level.child_counts.T.tolist())
            self.found += [
                ThresholdSplit(feature, threshold, next(children), next(children)) if feature >= 0 else None
                for feature, threshold in zip(level.feature.tolist(), level.threshold.tolist(), strict=True)
            ]
        return self.found[leaf]


def _mixed(counts: Floats, negligible: float) -> Mask:
    return counts.sum(axis=0) - counts.max(axis=0) > negligible


def _on_random_features(cuts: CutPoints, n_nodes: int, d: int, how_many: int, rng: Generator) -> CutPoints:
    """Each node draws among the features that can split it at all."""
    pair = cuts.feature * n_nodes + cuts.node
    draws = rng.random(d * n_nodes) + (np.bincount(pair, minlength=d * n_nodes) == 0)
    last_drawn = np.partition(draws.reshape(d, n_nodes), how_many - 1, axis=0)[how_many - 1]
    return cuts.only(np.flatnonzero(draws[pair] <= last_drawn[cuts.node]))


def _to_children(
    order: Ints, sizes: Ints, chosen: CutPoints, is_open: Mask, n_points: int
) -> tuple[Ints, Ints]:
    """Regroup the points by open child. A stable sort keeps each feature's list in order within a child."""
    n_left = chosen.stop - chosen.start
    lengths = np.column_stack([n_left, sizes[chosen.node] - n_left]).ravel()[is_open]
    starts = np.column_stack([chosen.start, chosen.stop]).ravel()[is_open]
    places = np.arange(lengths.sum()) + (starts - lengths.cumsum() + lengths).repeat(lengths)
    # Small integers sort in linear time. Points that have reached a leaf get the largest, and drop off.
    child = np.full(n_points, len(lengths), dtype=np.min_scalar_type(len(lengths)))
    child[chosen.points[places]] = np.arange(len(lengths), dtype=child.dtype).repeat(lengths)
    moves = child.take(order).argsort(axis=1, kind="stable")[:, : len(places)]
    return order.take(moves + order.shape[1] * np.arange(len(order))[:, None]), lengths


def _separate_trees(levels: list[TreeLevel], n_trees: int) -> list[Tree]:
    leaves = levels[-1].child_counts
    parts = [level[:3] for level in levels] + [(leaves, np.full(len(leaves.T), -1), np.zeros(len(leaves.T)))]
    counts, feature, threshold = (np.concatenate(part, axis=-1) for part in zip(*parts, strict=True))
    if n_trees == 1:
        return [Tree(counts.T, feature, threshold)]
    owners = [np.arange(n_trees)]
    for level in levels:
        owners.append(owners[-1][level.feature >= 0].repeat(2))
    owner = np.concatenate(owners)
    each = np.split(owner.argsort(kind="stable"), np.bincount(owner).cumsum()[:-1])
    return [Tree(counts.T[nodes], feature[nodes], threshold[nodes]) for nodes in each]
