"""Trees that vote: what forests and boosting have in common."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeVar

import numpy as np

from playground.algorithms.run import Algorithm
from playground.algorithms.trees.decision_tree import as_scores
from playground.algorithms.trees.tree import Tree
from playground.arrays import Floats, Ints
from playground.data.ties import first_max


@dataclass(frozen=True, eq=False, repr=False)
class TreeEnsembleStep:
    """The step that adds one tree. It points to the step before, so no step copies the ensemble."""

    before: "TreeEnsembleStep | None"
    tree: Tree
    alpha: float  # the weight of its vote

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.members)} trees>"

    @property
    def members(self) -> list["TreeEnsembleStep"]:
        chain = [self]
        while chain[-1].before:
            chain.append(chain[-1].before)
        return chain[::-1]


M = TypeVar("M", bound=TreeEnsembleStep)


def running_votes(members: Sequence[TreeEnsembleStep], X: Floats) -> Iterator[tuple[Ints, Floats]]:
    """Each member's predictions, and the votes so far as (points, classes). The votes change in place."""
    votes = np.zeros((len(X), members[0].tree.counts.shape[1]))
    first_cell = votes.shape[1] * np.arange(len(X))
    for member in members:
        predicted = member.tree.predict(X)
        votes.ravel()[first_cell + predicted] += member.alpha
        yield predicted, votes


@dataclass(frozen=True)
class VotingTrees(Algorithm[M]):
    """A classifier that adds up the weighted votes of its trees."""

    target: ClassVar = "classes"
    thinned: ClassVar = False

    def votes(self, step: M, X: Floats) -> Floats:
        return deque(running_votes(step.members, X), maxlen=1)[0][1]

    def answer(self, step: M, X: Floats) -> Ints:
        """A tied vote goes to the first class."""
        return first_max(self.votes(step, X))

    def scores(self, step: M, X: Floats) -> Floats:
        return as_scores(self.votes(step, X))
