"""Boosting: each weak tree concentrates on the points that those before it got wrong."""

from dataclasses import dataclass
from math import exp, log
from typing import Any

import numpy as np
from numpy.random import Generator

from playground.algorithms.run import Ending, Learning
from playground.algorithms.trees.ensemble import TreeEnsembleStep, VotingTrees
from playground.algorithms.trees.impurity import CRITERIA
from playground.algorithms.trees.learner import TreeLearner
from playground.algorithms.trees.tree import Tree
from playground.arrays import Floats, Ints, Mask
from playground.data.ties import TIE
from playground.errors import InputError
from playground.settings import choice, number, random_seed
from playground.wording import count

MAX_DRAWS = 10  # an unlucky sample is drawn again, this many times at most
MIN_WEIGHT = 1e-200  # a weight never underflows to 0, so ε = 0 means that no point is wrong
FIRST_IS_PERFECT = "The first tree makes no mistake, so no more trees are needed."
BOTH_AGREE = "The two trees agree on every point, so a third tree is not needed."


@dataclass(frozen=True, eq=False, repr=False)
class BoostingStep(TreeEnsembleStep):
    """The step that adds a tree that was grown on weighted points."""

    weights: Floats  # that this round's tree faced; they sum to 1
    error: float  # ε, the weight of the points that it gets wrong


def _weak_depth() -> Any:
    return number(
        1,
        "Maximum depth",
        "The depth of each tree. A tree of depth 1 asks one question, and is called a stump.",
        slider_values=range(1, 6),
        low=1,
    )


def _weak_criterion() -> Any:
    meaning = "Accuracy chooses the stump with the lowest weighted error ε. scikit-learn uses Gini impurity."
    return choice("gini", "Split criterion", meaning, CRITERIA, advanced=True)


@dataclass(frozen=True)
class AdaBoost(VotingTrees[BoostingStep]):
    """A weighted vote of small trees, each grown with more weight on earlier mistakes (SAMME)."""

    n_estimators: int = number(
        50,
        "Number of rounds",
        "Each round adds one tree.",
        slider_values=(1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300),
        low=1,
    )
    max_depth: int = _weak_depth()
    criterion: str = _weak_criterion()
    weighting: str = choice(
        "reweight",
        "How the weights are used",
        "Reweighting gives the weights to the tree. Resampling trains it on n random points, drawn with the "
        "weights as probabilities.",
        {"reweight": "Reweighting", "resample": "Resampling"},
    )
    learning_rate: float = number(
        1.0,
        "Learning rate η",
        "Every α is multiplied by η. Below 1, the weights change more slowly.",
        slider_values=(0.05, 0.1, 0.2, 0.5, 1.0),
        positive=True,
        high=2,
        advanced=True,
    )
    seed: int = random_seed(
        "Another seed draws different samples.",
        advanced=True,
        when=lambda boost: boost.weighting == "resample",
    )

    def learn(self, X: Floats, y: Ints) -> Learning[BoostingStep]:
        K, learner = _count_classes(y), TreeLearner(X, y, self.criterion, self.max_depth)
        rng = np.random.default_rng(self.seed)
        w, step = np.full(len(X), 1 / len(X)), None

        for t in range(1, self.n_estimators + 1):
            tree, wrong = self.weak_tree(learner, w, K, rng)
            epsilon = float(w @ wrong)
            if not _beats_guessing(epsilon, K):
                yield BoostingStep(step, tree, 0.0, w, epsilon)
                return _stopped(t, "the tree is no better than guessing, so the weights do not change")
            if epsilon == 0:
                yield BoostingStep(step, tree, _deciding_alpha(step), w, epsilon)
                return _stopped(t, "this tree makes no mistake")
            alpha = self.learning_rate * (log((1 - epsilon) / epsilon) + log(K - 1)) / 2
            yield (step := BoostingStep(step, tree, alpha, w, epsilon))

            # The points that it got wrong weigh more in the next round.
            w = w * np.where(wrong, exp(alpha), exp(-alpha))
            w = np.maximum(w / w.sum(), MIN_WEIGHT)
        return Ending("converged", f"Training ended after {count(self.n_estimators, 'round')}.")

    def weak_tree(self, learner: TreeLearner, w: Floats, K: int, rng: Generator) -> tuple[Tree, Mask]:
        """A tree grown on the weights, or on a sample drawn by them, and the points that it gets wrong."""
        resample = self.weighting == "resample"
        for _ in range(MAX_DRAWS if resample else 1):
            (tree,) = learner.grow((rng.multinomial(len(w), w) if resample else w)[None])
            wrong = tree.predict(learner.X) != learner.y
            if not resample or _beats_guessing(w @ wrong, K):
                break
        return tree, wrong


def _beats_guessing(error: float, n_classes: int) -> bool:
    return error < 1 - 1 / n_classes - TIE


def _deciding_alpha(before: BoostingStep | None) -> float:
    """With ε = 0, α would be infinite. Any α that outvotes all the others gives the same predictions."""
    return 1 + sum(member.alpha for member in before.members) if before else 1.0


def _stopped(t: int, cause: str) -> Ending:
    return Ending("converged", f"Stopped in round {t}: {cause}.")


@dataclass(frozen=True)
class MajorityOfThree(VotingTrees[BoostingStep]):
    """The first boosting scheme (Schapire, 1990), with weights in place of its filtered samples."""

    max_depth: int = _weak_depth()
    criterion: str = _weak_criterion()

    def learn(self, X: Floats, y: Ints) -> Learning[BoostingStep]:
        _count_classes(y)
        learner = TreeLearner(X, y, self.criterion, self.max_depth)
        first, h1 = _equal_vote(None, learner, np.ones(len(X)))
        yield first
        wrong = h1 != y
        if not wrong.any():
            return Ending("converged", FIRST_IS_PERFECT)

        # The second tree has half of the weight on the first tree's mistakes.
        w = np.where(wrong, 1 / wrong.sum(), 1 / (~wrong).sum())
        second, h2 = _equal_vote(first, learner, w)
        yield second
        if (h1 == h2).all():
            return Ending("converged", BOTH_AGREE)

        # The third tree sees only the points on which the first two disagree.
        third, _ = _equal_vote(second, learner, h1 != h2)
        yield third
        return Ending("converged", "The majority of the three trees decides.")


def _equal_vote(before: BoostingStep | None, learner: TreeLearner, w: Floats) -> tuple[BoostingStep, Ints]:
    """The step that adds a tree with α = 1, grown on these weights, and the tree's predictions."""
    w = w / w.sum()
    (tree,) = learner.grow(w[None])
    predicted = tree.predict(learner.X)
    return BoostingStep(before, tree, 1.0, w, float(w @ (predicted != learner.y))), predicted


def _count_classes(y: Ints) -> int:
    if not y.any():
        raise InputError("y has only one class, so there is nothing to tell apart. Add a second class.")
    return int(y.max()) + 1
