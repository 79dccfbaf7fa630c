"""The tree learner: split each mixed leaf at its best threshold, and repeat on the children.

Points carry weights, so one learner serves a single tree (all 1), a bootstrap sample (how often each point
was drawn) and boosting. It sorts each feature once, then splits a whole level of many trees at a time.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from numpy.random import Generator

from playground.algorithms.trees.search import WEIGHT_TIE, Cuts, best_cuts, find_cuts, try_cuts
from playground.algorithms.trees.tree import Tree
from playground.arrays import Floats, Ints, Mask


@dataclass(frozen=True, eq=False)
class TreeLearner:
    X: Floats
    y: Ints
    criterion: str
    max_depth: int | None = None
    min_samples_leaf: int = 1
    # (how many, the source of chance): each split may use only that many features, drawn afresh.
    random_features: tuple[int, Generator] | None = None

    def grow(self, weights: Floats) -> list[Tree]:
        """A tree for each row of `weights`. A point of weight 0 is left out of that tree."""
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

        levels = []
        is_open = np.ones(n_trees, dtype=bool)  # which of this level's nodes have their points in `order`
        for depth in count(1):
            if self.random_features:
                cuts = _on_random_features(cuts, len(sizes), len(columns), *self.random_features)
            open_counts = counts.compress(is_open, axis=1)
            weight = open_counts.sum(axis=0)
            sides, remaining = try_cuts(cuts, mass, open_counts, self.criterion)
            best = best_cuts(cuts, remaining, cuts.node, weight)
            # A split that gains nothing is allowed: on XOR, it makes the next ones possible.
            splits = (best >= 0) & (weight - open_counts.max(axis=0) > negligible)
            best, nodes = best[splits], is_open.nonzero()[0][splits]

            feature, threshold = np.full(len(is_open), -1), np.zeros(len(is_open))
            feature[nodes], threshold[nodes] = cuts.feature[best], cuts.threshold[best]
            levels.append((counts, feature, threshold))
            counts = sides.take(best, axis=2).transpose(0, 2, 1).reshape(len(mass), -1)
            if depth == self.max_depth or not (is_open := _mixed(counts, negligible)).any():
                break
            order, sizes = _to_children(order, sizes, cuts.only(best), is_open, mass.shape[1])
            cuts = find_cuts(columns, y, order, sizes, self.min_samples_leaf)

        levels.append((counts, np.full(counts.shape[1], -1), np.zeros(counts.shape[1])))
        return _separate_trees(levels, n_trees)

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
    def _root_cuts(self) -> Cuts:
        return find_cuts(self._columns, self.y, self._order, np.array([len(self.y)]), self.min_samples_leaf)


def _mixed(counts: Floats, negligible: float) -> Mask:
    return counts.sum(axis=0) - counts.max(axis=0) > negligible


def _on_random_features(cuts: Cuts, n_nodes: int, d: int, how_many: int, rng: Generator) -> Cuts:
    """Each node draws among the features that can split it at all."""
    pair = cuts.feature * n_nodes + cuts.node
    lots = rng.random(d * n_nodes) + (np.bincount(pair, minlength=d * n_nodes) == 0)
    last_drawn = np.partition(lots.reshape(d, n_nodes), how_many - 1, axis=0)[how_many - 1]
    return cuts.only(np.flatnonzero(lots[pair] <= last_drawn[cuts.node]))


def _to_children(order: Ints, sizes: Ints, chosen: Cuts, is_open: Mask, n_points: int) -> tuple[Ints, Ints]:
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


def _separate_trees(levels: list[tuple[Floats, Ints, Floats]], n_trees: int) -> list[Tree]:
    counts, feature, threshold = (np.concatenate(part, axis=-1) for part in zip(*levels, strict=True))
    if n_trees == 1:
        return [Tree(counts.T, feature, threshold)]
    owners = [np.arange(n_trees)]
    for _, asked, _ in levels[:-1]:
        owners.append(owners[-1][asked >= 0].repeat(2))
    owner = np.concatenate(owners)
    each = np.split(owner.argsort(kind="stable"), np.bincount(owner).cumsum()[:-1])
    return [Tree(counts.T[nodes], feature[nodes], threshold[nodes]) for nodes in each]
