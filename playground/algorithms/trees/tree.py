"""A binary tree of threshold questions, as arrays with an entry per node."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.ties import first_max


@dataclass(frozen=True, eq=False)
class Tree:
    """Nodes are numbered level by level, so split t (from 1) makes the nodes 2t − 1 and 2t.

    A point goes to the first of them if x[feature] ≤ threshold.
    """

    counts: Floats  # (nodes, classes): the training weight that reaches each node
    feature: Ints  # −1 at a leaf
    threshold: Floats

    def __post_init__(self) -> None:
        for array in (self.counts, self.feature, self.threshold):
            array.flags.writeable = False

    @property
    def splits(self) -> Ints:
        """The nodes that ask a question, in the order in which they were split."""
        return np.flatnonzero(self.feature >= 0)

    @cached_property
    def labels(self) -> Ints:
        return first_max(self.counts)

    @property
    def parent(self) -> Ints:
        return np.concatenate([[-1], self.splits.repeat(2)])

    @property
    def depth(self) -> Ints:
        sizes = [level.stop - level.start for level in self.levels()]
        return np.arange(len(sizes)).repeat(sizes)

    def levels(self) -> Iterator[slice]:
        """The nodes at each depth."""
        start, stop = 0, 1
        while start < stop:
            yield slice(start, stop)
            start, stop = stop, stop + 2 * int(np.count_nonzero(self.feature[start:stop] >= 0))

    def leaves_of(self, X: Floats) -> Ints:
        """Send all points down together, a level at a time."""
        if self.feature[0] < 0:
            return np.zeros(len(X), dtype=int)
        node = 1 + (X[:, self.feature[0]] > self.threshold[0])
        if len(self.feature) == 3:
            return node
        asks = self.feature >= 0
        first_child = 2 * asks.cumsum() - 1
        rows = np.flatnonzero(asks[node])
        while len(rows):
            at = node[rows]
            node[rows] = at = first_child[at] + (X[rows, self.feature[at]] > self.threshold[at])
            rows = rows[asks[at]]
        return node

    def predict(self, X: Floats) -> Ints:
        return self.labels[self.leaves_of(X)]

    def totals(self, at_leaves: Floats) -> Floats:
        """From a value per node that is 0 except at leaves, each node's sum over the leaves below it."""
        totals, parent = at_leaves.copy(), self.parent
        for level in list(self.levels())[:0:-1]:
            totals[parent[level][::2]] = totals[level][::2] + totals[level][1::2]
        return totals

    def correct_after_each_split(self, X: Floats, y: Ints) -> Ints:
        """How many of these points the tree classifies correctly after 0, 1, 2 and so on splits."""
        nodes, k = len(self.counts), max(self.counts.shape[1], y.max(initial=0) + 1)
        reaching = self.totals(np.bincount(self.leaves_of(X) * k + y, minlength=nodes * k).reshape(nodes, k))
        right = reaching[np.arange(nodes), self.labels]
        return np.cumsum(np.concatenate([right[:1], right[1::2] + right[2::2] - right[self.splits]]))


class ThresholdSplit(NamedTuple):
    """The question x[feature] ≤ threshold, and the count of each class on its two sides."""

    feature: int
    threshold: float
    left: list[float]
    right: list[float]


@dataclass(eq=False, repr=False)
class GrowingTree:
    """A tree that is split a leaf at a time. Its lists only grow, so it also holds every earlier tree."""

    counts: list[list[float]]
    depth: list[int]
    splits: list[tuple[int, int, float]]  # the node, the feature and the threshold

    @classmethod
    def root(cls, y: Ints) -> "GrowingTree":
        return cls([np.bincount(y).tolist()], [0], [])

    def is_pure(self, node: int) -> bool:
        return max(self.counts[node]) == sum(self.counts[node])

    def split(self, leaf: int, split: ThresholdSplit) -> tuple[int, int]:
        """Returns the two new leaves."""
        self.splits.append((leaf, split.feature, split.threshold))
        self.counts += split.left, split.right
        self.depth += [self.depth[leaf] + 1] * 2
        return len(self.counts) - 2, len(self.counts) - 1

    def after(self, n_splits: int) -> Tree:
        """The tree as it was after its first splits."""
        size = 2 * n_splits + 1
        features, thresholds = np.full(size, -1), np.zeros(size)
        for node, feature, threshold in self.splits[:n_splits]:
            features[node], thresholds[node] = feature, threshold
        return Tree(np.array(self.counts[:size], dtype=float), features, thresholds)
