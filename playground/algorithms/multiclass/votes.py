"""One-vs-one: a two-class model for each pair of classes, and a vote among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Generic

import numpy as np

from playground.algorithms.run import Ending, S
from playground.arrays import Floats, Ints
from playground.data.ties import first_max, is_positive
from playground.errors import InputError

MAX_CLASSES = 50  # 1,225 pairs


@dataclass(frozen=True)
class OneVsOneStep(Generic[S]):
    pairs: tuple[tuple[int, int], ...]  # all K(K − 1)/2, in the order of training
    finished: tuple[S, ...]  # the last step of each pair that is done
    current: S

    @property
    def pair(self) -> tuple[int, int]:
        return self.pairs[len(self.finished)]

    @property
    def models(self) -> tuple[S, ...]:
        return (*self.finished, self.current)

    def tally(self, scores: Sequence[Floats]) -> Floats:
        """Each class's votes, on a new last axis, from the models' scores (positive for a pair's second)."""
        votes, confidence = np.zeros((2, self.pairs[-1][1] + 1, *scores[0].shape))
        for (first, second), score in zip(self.pairs, scores, strict=False):
            for_second = is_positive(score)
            votes[first] += ~for_second
            votes[second] += for_second
            confidence[first] -= score
            confidence[second] += score
        return np.moveaxis(votes + tie_break(confidence), 0, -1)


def tie_break(confidence: Floats) -> Floats:
    """Summed scores, squeezed into ±⅓ so that they cannot outweigh a vote."""
    return confidence / (3 * (np.abs(confidence) + 1))


class ClassPairs(Generic[S]):
    """Keeps track of a two-class learner that trains on each pair of classes in turn.

    With only two classes, the learner's steps and ending pass through unchanged.
    """

    def __init__(self, y: Ints) -> None:
        self.y, self.pairs = y, tuple(combinations(range(count_classes(y)), 2))
        self.finished: tuple[S, ...] = ()
        self.endings: list[Ending] = []

    def examples(self, X: Floats) -> Iterator[tuple[Floats, Floats]]:
        """Each pair's points, with the label −1 for its first class and +1 for its second."""
        for first, second in self.pairs:
            rows = slice(None) if len(self.pairs) == 1 else (self.y == first) | (self.y == second)
            yield X[rows], np.where(self.y[rows] == second, 1.0, -1.0)

    def step(self, current: S) -> S | OneVsOneStep[S]:
        self.current = current
        return current if len(self.pairs) == 1 else OneVsOneStep(self.pairs, self.finished, current)

    def finish_pair(self, ending: Ending) -> None:
        self.finished += (self.current,)
        self.endings.append(ending)

    def ending(self) -> Ending:
        if (n := len(self.pairs)) == 1:
            return self.endings[0]
        for status in "infeasible", "diverged", "capped":
            if failed := [ending for ending in self.endings if ending.status == status]:
                return Ending(status, f"In {len(failed)} of the {n} pairs of classes: {failed[0].reason}")
        return Ending("converged", f"All {n} pairs of classes converged, and now they vote.")


def count_classes(y: Ints) -> int:
    n_classes = int(y.max()) + 1
    if n_classes < 2:
        raise InputError("All the points are in one class. Add points of a second class.")
    if n_classes > MAX_CLASSES:
        raise InputError(f"y has {n_classes:,} classes. Use a label with at most {MAX_CLASSES} values.")
    return n_classes


def winners(scores: Floats) -> Ints:
    """The class that scores pick: by sign for two classes, else the largest. The first wins a tie."""
    return is_positive(scores).astype(int) if scores.ndim == 1 else first_max(scores)
