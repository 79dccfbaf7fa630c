"""A tree for tables (ID3): a column of categories splits many ways, a branch per value.

A column of numbers splits at its best threshold, found by the same search as in any other tree.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from playground.algorithms.run import Algorithm, Learning
from playground.algorithms.trees.decision_tree import TreeSettings, as_scores
from playground.algorithms.trees.impurity import IMPURITIES
from playground.algorithms.trees.search import best_cuts, cuts_of_one_node
from playground.arrays import Floats, Ints
from playground.data.ties import TIE, first_within
from playground.errors import InputError
from playground.settings import Setting, declare

MAX_COUNTS = 1_000_000  # held at once in a search: one for each row, class and column


class ID3Node(NamedTuple):
    """The rows that one path of answers leads to."""

    parent: int
    branch: float  # the category that leads here; after a threshold, 0 for "at most" and 1 for "above"
    depth: int
    rows: Ints
    counts: Ints  # of each class

    @property
    def is_pure(self) -> bool:
        return np.count_nonzero(self.counts) == 1

    def children(self, number: int, branches: Floats, y: Ints) -> list["ID3Node"]:
        """A node for each branch that some of its rows take. `number` is this node's own."""
        parts = {float(branch): self.rows[branches == branch] for branch in np.unique(branches)}
        return [
            ID3Node(number, branch, self.depth + 1, rows, np.bincount(y[rows], minlength=len(self.counts)))
            for branch, rows in parts.items()
        ]


class ID3Split(NamedTuple):
    """The question that a node asks."""

    node: int
    feature: int
    threshold: float | None  # None for categories
    children: range
    gains: Floats  # of every column; NaN where it cannot split this node

    def branches(self, X: Floats, rows: Ints) -> Floats:
        return branches_of(X[rows, self.feature], self.threshold)


def branches_of(values: Floats, threshold: float | None) -> Floats:
    return values if threshold is None else values > threshold


@dataclass(frozen=True)
class ID3Step:
    """The tree after some of its splits."""

    nodes: Sequence[ID3Node]  # all steps share these two lists, which later splits extend
    splits: Sequence[ID3Split]
    n_splits: int

    def counts_for(self, X: Floats) -> Ints:
        """The classes at the node where each row ends. A category without a branch stops at the question."""
        ends = np.zeros(len(X), dtype=int)
        for split in self.splits[: self.n_splits]:
            rows = np.flatnonzero(ends == split.node)
            branches = split.branches(X, rows)
            for child in split.children:
                ends[rows[branches == self.nodes[child].branch]] = child
        return np.array([node.counts for node in self.nodes])[ends]


class _ColumnNumbers(Setting):
    def checked(self, name: str, value: Any) -> Any:
        if not isinstance(value, tuple | list) or not all(
            isinstance(j, int | np.integer) and j >= 0 for j in value
        ):
            raise InputError(f"{name} must list column numbers, such as (0, 2).")
        return tuple(sorted({int(j) for j in value}))


@dataclass(frozen=True)
class ID3(Algorithm[ID3Step], TreeSettings):
    """A classification tree that gives each value of a categorical column its own branch."""

    target: ClassVar = "classes"
    thinned: ClassVar = False

    categorical: tuple[int, ...] = declare(
        (),
        _ColumnNumbers("Categories", "The columns whose numbers stand for categories.", when=lambda _: False),
    )

    def learn(self, X: Floats, y: Ints) -> Learning[ID3Step]:
        self.check_input(X)
        nodes = [ID3Node(-1, 0, 0, np.arange(len(X)), np.bincount(y))]
        splits: list[ID3Split] = []
        yield ID3Step(nodes, splits, 0)

        for number, node in enumerate(nodes):  # children are added to the end of the list
            if node.is_pure or node.depth == self.max_depth or len(node.rows) < self.min_samples_split:
                continue
            gains, thresholds = self.gains(X[node.rows], y[node.rows])
            if np.isnan(gains).all():  # no column can split these rows
                continue
            # Ask about the column with the largest gain, and add a child for each answer.
            best = first_within(TIE, np.nan_to_num(gains, nan=-1))
            threshold, first = thresholds.get(best), len(nodes)
            nodes += node.children(number, branches_of(X[node.rows, best], threshold), y)
            splits.append(ID3Split(number, best, threshold, range(first, len(nodes)), gains))
            yield ID3Step(nodes, splits, len(splits))
        return self.ending([n.counts for n in nodes], [n.depth for n in nodes], splits)

    def check_input(self, X: Floats) -> None:
        if self.categorical and self.categorical[-1] >= X.shape[1]:
            raise InputError(f"categorical names column {self.categorical[-1]}, but X has only {X.shape[1]}.")

    def gains(self, X: Floats, y: Ints) -> tuple[Floats, dict[int, float]]:
        """Each column's gain on these rows, and the best threshold of each column of numbers."""
        n, K, impurity = len(X), y.max() + 1, IMPURITIES[self.criterion]
        gains, thresholds = np.full(X.shape[1], np.nan), {}
        for j in self.categorical:
            values, branch = np.unique(X[:, j], return_inverse=True)
            table = np.bincount(y * len(values) + branch, minlength=K * len(values)).reshape(K, -1)
            if len(values) > 1 and table.sum(axis=0).min() >= self.min_samples_leaf:
                gains[j] = max(impurity(table.sum(axis=1)) - impurity(table).sum(), 0) / n

        others = [j for j in range(X.shape[1]) if j not in self.categorical]
        at_once = max(1, MAX_COUNTS // (n * K))
        for numeric in (others[first : first + at_once] for first in range(0, len(others), at_once)):
            cuts, gain = cuts_of_one_node(X[:, numeric], y, self.criterion, self.min_samples_leaf)
            for j, best in zip(
                numeric, best_cuts(cuts, -gain, cuts.feature, np.ones(len(numeric))), strict=True
            ):
                if best >= 0:
                    gains[j], thresholds[j] = gain[best], float(cuts.threshold[best])
        return gains, thresholds

    def answer(self, step: ID3Step, X: Floats) -> Ints:
        return step.counts_for(X).argmax(axis=1)

    def scores(self, step: ID3Step, X: Floats) -> Floats:
        return as_scores(step.counts_for(X))
