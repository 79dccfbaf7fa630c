"""The decision tree: ask the question that separates the classes best, then do the same on each side."""

from collections import deque
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from playground.algorithms.run import Algorithm, Ending, Learning
from playground.algorithms.trees.impurity import CRITERIA
from playground.algorithms.trees.learner import SplitSearch, TreeLearner
from playground.algorithms.trees.tree import GrowingTree, Tree
from playground.arrays import Floats, Ints
from playground.settings import Settings, choice, number
from playground.wording import count

MAX_OFFERED_DEPTH = 12


def depth_limit(default: int | None) -> Any:
    return number(
        default,
        "Maximum depth",
        "The largest number of questions between the root and a leaf. A deeper tree overfits more easily.",
        slider_values=(*range(1, MAX_OFFERED_DEPTH + 1), None),
        low=1,
    )


def leaf_size_limit(advanced: bool = False) -> Any:
    return number(
        1,
        "Minimum samples per leaf",
        "A split is allowed only if each branch gets at least this many training points.",
        slider_values=(1, 2, 3, 5, 10, 20, 50),
        low=1,
        advanced=advanced,
    )


@dataclass(frozen=True)
class TreeSettings(Settings):
    """The settings that both kinds of single tree have."""

    criterion: str = choice(
        "entropy",
        "Split criterion",
        "How the best split is chosen: by entropy (information gain), Gini impurity or training accuracy.",
        CRITERIA,
    )
    max_depth: int | None = depth_limit(None)
    min_samples_leaf: int = leaf_size_limit()
    _: KW_ONLY  # so that the settings of subclasses keep their positions
    min_samples_split: int = number(
        2,
        "Minimum samples to split",
        "A node with fewer training points than this is not split, and stays a leaf.",
        slider_values=(2, 3, 5, 10, 20, 50, 100),
        low=2,
    )

    def ending(self, counts: Sequence[Any], depth: Sequence[int], splits: Sequence[Any]) -> Ending:
        """Why growth stopped, from each node's counts and depth. A split's first item is its node."""
        mixed = np.count_nonzero(counts, axis=1) > 1
        mixed[[split[0] for split in splits]] = False
        if not mixed.any():
            return Ending("converged", "Every leaf is pure: it holds only one class.")
        if (np.array(depth)[mixed] == self.max_depth).any():
            cause = f"the maximum depth is {self.max_depth}"
        elif (np.sum(counts, axis=1)[mixed] < self.min_samples_split).any():
            cause = f"a node needs {self.min_samples_split:,} points to be split"
        elif self.min_samples_leaf > 1:
            cause = f"no split leaves {self.min_samples_leaf} points in each branch"
        else:
            cause = "identical points have different labels"
        return Ending(
            "converged", f"Stopped with {count(int(mixed.sum()), 'mixed leaf', 'mixed leaves')}: {cause}."
        )


@dataclass(frozen=True)
class TreeStep:
    """The tree after some of its splits."""

    grown: GrowingTree  # all steps share it
    n_splits: int

    @cached_property
    def tree(self) -> Tree:
        return self.grown.after(self.n_splits)


@dataclass(frozen=True)
class DecisionTree(Algorithm[TreeStep], TreeSettings):
    """A binary classification tree (CART) whose questions compare one feature with a threshold."""

    target: ClassVar = "classes"
    thinned: ClassVar = False

    def learn(self, X: Floats, y: Ints) -> Learning[TreeStep]:
        search, tree = SplitSearch(self.learner(X, y)), GrowingTree.root(y)
        yield TreeStep(tree, 0)

        leaves = deque([0])
        while leaves:
            leaf = leaves.popleft()
            if tree.is_pure(leaf) or tree.depth[leaf] == self.max_depth:
                continue
            if sum(tree.counts[leaf]) < self.min_samples_split:
                continue
            # Of all features and thresholds, the one that lowers the impurity most.
            split = search.best_split(leaf)
            if split is not None:
                leaves.extend(tree.split(leaf, split))
                yield TreeStep(tree, len(tree.splits))
        return self.ending(tree.counts, tree.depth, tree.splits)

    def learner(self, X: Floats, y: Ints) -> TreeLearner:
        return TreeLearner(
            X,
            y,
            self.criterion,
            self.max_depth,
            self.min_samples_leaf,
            min_samples_split=self.min_samples_split,
        )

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
