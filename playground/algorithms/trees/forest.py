"""Bagging and the random forest: many trees, each grown on its own bootstrap sample, take a vote."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt

import numpy as np

from playground.algorithms.run import Ending, Learning
from playground.algorithms.trees.decision_tree import depth_limit, leaf_size_limit
from playground.algorithms.trees.ensemble import TreeEnsembleStep, VotingTrees
from playground.algorithms.trees.impurity import CRITERIA
from playground.algorithms.trees.learner import TreeLearner
from playground.arrays import Floats, Ints
from playground.settings import choice, number, random_seed
from playground.wording import count

_VALUES_AT_ONCE = 120_000  # trees grow together in batches of about this many numbers


@dataclass(frozen=True, eq=False, repr=False)
class ForestStep(TreeEnsembleStep):
    """The step that adds a tree that was grown on a bootstrap sample."""

    drawn: Ints  # how often each point is in this tree's sample; 0 is "out of bag"


@dataclass(frozen=True)
class RandomForest(VotingTrees[ForestStep]):
    """A majority vote of trees, each grown on a bootstrap sample with random features per split."""

    n_estimators: int = number(
        50,
        "Number of trees",
        "Each tree is trained on its own bootstrap sample, and has one vote.",
        slider_values=(1, 2, 3, 5, 10, 20, 30, 50, 100),
        low=1,
    )
    max_features: str = choice(
        "sqrt",
        "Features per split",
        "Bagging lets each split use any of the d features. A random forest chooses √d of them at random for "
        "each split, rounded down. With two features, that is one.",
        {"all": "All (bagging)", "sqrt": "√d (forest)"},
    )
    max_samples: float = number(
        1.0,
        "Sample size m / n",
        "The size m of each bootstrap sample, as a fraction of the n training points.",
        slider_values=(0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0, 1.5, 2.0),
        positive=True,
        high=10,
    )
    max_depth: int | None = depth_limit(None)
    criterion: str = choice(
        "gini",
        "Split criterion",
        "The measure that is used to choose the best split.",
        CRITERIA,
        advanced=True,
    )
    min_samples_leaf: int = leaf_size_limit(advanced=True)
    seed: int = random_seed("Another seed gives different samples and features.", advanced=True)

    def learn(self, X: Floats, y: Ints) -> Learning[ForestStep]:
        sample_rng, feature_rng = np.random.default_rng(self.seed).spawn(2)
        learner = self.learner(X, y, feature_rng)  # draws the features for each split
        step = None

        for n_trees in batch_sizes(self.n_estimators, X, y):
            # Each tree draws its own sample, with replacement, and is grown on it.
            samples = self.bootstrap(len(X), n_trees, sample_rng)
            trees = learner.grow(samples)
            for tree, sample in zip(trees, samples, strict=True):
                yield (step := ForestStep(step, tree, alpha=1.0, drawn=sample))
        trees_grown = count(self.n_estimators, "tree")
        return Ending("converged", f"The ensemble is complete, with {trees_grown}.")

    def sample_size(self, n: int) -> int:
        return max(round(self.max_samples * n), 1)

    def bootstrap(self, n: int, n_trees: int, rng: np.random.Generator) -> Ints:
        """How often each tree draws each of the n points, with a row per tree."""
        samples = rng.integers(n, size=(n_trees, self.sample_size(n)))
        return np.array([np.bincount(sample, minlength=n) for sample in samples])

    def learner(self, X: Floats, y: Ints, rng: np.random.Generator) -> TreeLearner:
        random_features = (isqrt(X.shape[1]), rng) if self.max_features == "sqrt" else None
        return TreeLearner(X, y, self.criterion, self.max_depth, self.min_samples_leaf, random_features)


def batch_sizes(n_trees: int, X: Floats, y: Ints) -> list[int]:
    """Small trees grow faster together. The search holds a count for each point, feature and class."""
    size = max(_VALUES_AT_ONCE // (X.size * (int(y.max()) + 1)), 1)
    return [min(size, n_trees - done) for done in range(0, n_trees, size)]


def out_of_bag_errors(steps: Sequence[ForestStep], X: Floats, y: Ints) -> Floats:
    """After each tree, the error when only trees that never saw a point vote on it. NaN until some have."""
    votes = np.zeros((len(X), steps[0].tree.counts.shape[1]), dtype=int)
    correct, voted_on, errors = np.zeros(len(X), dtype=bool), np.zeros(len(X), dtype=bool), []
    for step in steps:
        out = np.flatnonzero(step.drawn == 0)
        votes[out, step.tree.predict(X[out])] += 1
        correct[out], voted_on[out] = votes[out].argmax(axis=1) == y[out], True
        errors.append(1 - correct.sum() / voted_on.sum() if voted_on.any() else np.nan)
    return np.array(errors)
