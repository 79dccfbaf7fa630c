"""One-vs-one: a two-class model for each pair of classes, and a vote among them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Generic

import numpy as np

from playground.algorithms.run import Ending, Learning, S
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


def one_vs_one(learn: Callable[[Floats, Ints], Learning[S]], X: Floats, y: Ints) -> Learning[OneVsOneStep[S]]:
    """Run `learn`, any two-class learner, on the rows of each pair of classes in turn."""
    pairs = tuple(combinations(range(count_classes(y)), 2))
    finished: tuple[S, ...] = ()
    endings: list[Ending] = []
    for first, second in pairs:
        rows = (y == first) | (y == second)
        learning = learn(X[rows], (y[rows] == second).astype(int))
        while True:
            try:
                step = next(learning)
            except StopIteration as stop:
                endings.append(stop.value)
                break
            yield OneVsOneStep(pairs, finished, step)
        finished += (step,)
    for status in "infeasible", "diverged", "capped":
        if failed := [ending for ending in endings if ending.status == status]:
            return Ending(
                status, f"In {len(failed)} of the {len(pairs)} pairs of classes: {failed[0].reason}"
            )
    return Ending("converged", f"All {len(pairs)} pairs of classes converged, and now they vote.")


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
