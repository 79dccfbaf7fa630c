"""Boosting: each weak tree concentrates on the points that those before it got wrong."""

from dataclasses import dataclass
from math import exp, log
from typing import Any

import numpy as np

from playground.algorithms.run import Ending, Learning
from playground.algorithms.trees.ensemble import Member, VotingTrees
from playground.algorithms.trees.impurity import CRITERIA
from playground.algorithms.trees.learner import TreeLearner
from playground.arrays import Floats, Ints
from playground.data.ties import TIE
from playground.errors import InputError
from playground.settings import choice, number, random_seed
from playground.wording import count

_DRAWS = 10  # an unlucky sample is drawn again, this many times at most
_LIGHTEST = 1e-200  # a weight never underflows to 0, so ε = 0 means that no point is wrong


@dataclass(frozen=True, eq=False, repr=False)
class Round(Member):
    weights: Floats  # that this round's tree faced; they sum to 1
    error: float  # ε, the weight of the points that it gets wrong


def _weak_depth() -> Any:
    return number(
        1, "Depth of each tree", "Depth 1 is a stump: a single question.", slider_values=range(1, 6), low=1
    )


def _weak_criterion() -> Any:
    meaning = "Accuracy picks the stump with the least weighted error ε. scikit-learn uses Gini."
    return choice("gini", "Split by", meaning, CRITERIA, advanced=True)


@dataclass(frozen=True)
class AdaBoost(VotingTrees[Round]):
    n_estimators: int = number(
        50,
        "Rounds",
        "Each round adds one tree.",
        slider_values=(1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300),
        low=1,
    )
    max_depth: int = _weak_depth()
    criterion: str = _weak_criterion()
    weighting: str = choice(
        "reweight",
        "Weights act by",
        "Give the tree the weights themselves, or a sample of n points drawn with the weights as chances.",
        {"reweight": "Reweighting", "resample": "Resampling"},
    )
    learning_rate: float = number(
        1.0,
        "Learning rate",
        "Multiplies every α. Below 1, the weights shift more gently.",
        slider_values=(0.05, 0.1, 0.2, 0.5, 1.0),
        positive=True,
        high=2,
        advanced=True,
    )
    seed: int = random_seed(
        "Another seed draws other samples.", advanced=True, when=lambda boost: boost.weighting == "resample"
    )

    def learn(self, X: Floats, y: Ints) -> Learning[Round]:
        n, K = len(X), _count_classes(y)
        learner = TreeLearner(X, y, self.criterion, self.max_depth)
        rng, resample = np.random.default_rng(self.seed), self.weighting == "resample"
        chance = 1 - 1 / K  # the error of guessing: ½ for two classes
        w = np.full(n, 1 / n)
        step = None

        for t in range(1, self.n_estimators + 1):
            for _ in range(_DRAWS if resample else 1):
                (tree,) = learner.grow((rng.multinomial(n, w) if resample else w)[None])
                wrong = tree.predict(X) != y
                epsilon = float(w @ wrong)
                if epsilon < chance - TIE:
                    break
            else:
                yield Round(step, tree, 0.0, w, epsilon)
                return Ending(
                    "converged", f"Stopped in round {t}: no better than guessing, so no weight moves."
                )

            if epsilon == 0:
                # α would be infinite. Any α that outvotes all the others gives the same predictions.
                yield Round(step, tree, 1 + sum(m.alpha for m in step.members) if step else 1.0, w, 0.0)
                return Ending("converged", f"Stopped in round {t}: this tree makes no mistake.")

            alpha = self.learning_rate * (log((1 - epsilon) / epsilon) + log(K - 1)) / 2
            yield (step := Round(step, tree, alpha, w, epsilon))

            w = w * np.where(wrong, exp(alpha), exp(-alpha))
            w = np.maximum(w / w.sum(), _LIGHTEST)
        return Ending("converged", f"Finished {count(self.n_estimators, 'round')}.")


@dataclass(frozen=True)
class MajorityOfThree(VotingTrees[Round]):
    """The first boosting scheme (Schapire, 1990), with weights in place of its filtered samples."""

    max_depth: int = _weak_depth()
    criterion: str = _weak_criterion()

    def learn(self, X: Floats, y: Ints) -> Learning[Round]:
        _count_classes(y)
        learner = TreeLearner(X, y, self.criterion, self.max_depth)

        def train(before: Round | None, w: Floats) -> tuple[Round, Ints]:
            w = w / w.sum()
            (tree,) = learner.grow(w[None])
            said = tree.predict(X)
            return Round(before, tree, 1.0, w, float(w @ (said != y))), said

        first, h1 = train(None, np.ones(len(X)))
        yield first
        wrong = h1 != y
        if not wrong.any():
            return Ending("converged", "The first tree makes no mistake, so it needs no help.")

        # Half the weight on the first tree's mistakes, so that repeating it would be no better than a coin.
        second, h2 = train(first, np.where(wrong, 1 / wrong.sum(), 1 / (~wrong).sum()))
        yield second
        if (h1 == h2).all():
            return Ending(
                "converged", "The two trees agree on every point, so a third has nothing to settle."
            )

        yield train(second, h1 != h2)[0]
        return Ending("converged", "The majority decides.")


def _count_classes(y: Ints) -> int:
    if not y.any():
        raise InputError("y has only one class, so there is nothing to tell apart. Add a second class.")
    return int(y.max()) + 1
