"""The decision tree: ask the question that separates the classes best, then do the same on each side."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from playground.algorithms.run import Algorithm, Ending, Learning
from playground.algorithms.trees.impurity import CRITERIA
from playground.algorithms.trees.learner import TreeLearner
from playground.algorithms.trees.tree import Tree
from playground.arrays import Floats, Ints
from playground.settings import Settings, choice, number
from playground.wording import count

DEEPEST_OFFERED = 12


def depth_limit(default: int | None) -> Any:
    return number(
        default,
        "Depth limit",
        "The most questions on the way from the root to a leaf.",
        slider_values=(*range(1, DEEPEST_OFFERED + 1), None),
        low=1,
    )


def smallest_leaf(advanced: bool = False) -> Any:
    return number(
        1,
        "Smallest leaf",
        "A split must leave at least this many points in each branch.",
        slider_values=(1, 2, 3, 5, 10, 20, 50),
        low=1,
        advanced=advanced,
    )


@dataclass(frozen=True)
class TreeSettings(Settings):
    criterion: str = choice(
        "entropy",
        "Split by",
        "What a split should improve: entropy (information gain), Gini impurity, or training accuracy.",
        CRITERIA,
    )
    max_depth: int | None = depth_limit(None)
    min_samples_leaf: int = smallest_leaf()

    def ending(self, counts: Floats, depth: Ints) -> Ending:
        """Why a tree with these leaves stopped growing."""
        mixed = np.count_nonzero(counts, axis=1) > 1
        if not mixed.any():
            return Ending("converged", "Every leaf is pure.")
        if (depth[mixed] == self.max_depth).any():
            cause = f"the depth limit is {self.max_depth}"
        elif self.min_samples_leaf > 1:
            cause = f"no split leaves {self.min_samples_leaf} points in each branch"
        else:
            cause = "identical points have different labels"
        return Ending(
            "converged", f"Stopped with {count(int(mixed.sum()), 'mixed leaf', 'mixed leaves')}: {cause}."
        )


@dataclass(frozen=True)
class TreeStep:
    grown: Tree  # the finished tree, which all steps share
    n_splits: int

    @cached_property
    def tree(self) -> Tree:
        return self.grown.after(self.n_splits)


@dataclass(frozen=True)
class DecisionTree(Algorithm[TreeStep], TreeSettings):
    target: ClassVar = "classes"
    thinned: ClassVar = False

    def learn(self, X: Floats, y: Ints) -> Learning[TreeStep]:
        (tree,) = self.learner(X, y).grow(np.ones((1, len(X)), dtype=int))
        for n_splits in range(len(tree.splits) + 1):
            yield TreeStep(tree, n_splits)
        leaves = tree.feature < 0
        return self.ending(tree.counts[leaves], tree.depth[leaves])

    def learner(self, X: Floats, y: Ints) -> TreeLearner:
        return TreeLearner(X, y, self.criterion, self.max_depth, self.min_samples_leaf)

    def answer(self, step: TreeStep, X: Floats) -> Ints:
        return step.tree.predict(X)

    def scores(self, step: TreeStep, X: Floats) -> Floats:
        """Each class's share of the point's leaf."""
        return as_scores(step.tree.counts[step.tree.leaves_of(X)])


def as_scores(votes: Floats) -> Floats:
    """Each class's share of the votes; for two classes, the second's share less the first's."""
    total = votes.sum(axis=-1, keepdims=True)
    shares = votes / np.where(total > 0, total, 1)
    return shares[..., 1] - shares[..., 0] if votes.shape[-1] == 2 else shares
