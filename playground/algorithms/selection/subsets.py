"""What the ways of selecting features share: their steps, and a classifier that scores a subset."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from playground.arrays import Floats, Ints, Mask
from playground.data.distances import squared_distances
from playground.errors import InputError
from playground.evaluation.folds import fold_numbers

MAX_STEPS = 20  # past the subset that is kept, a run goes on only this far
NEIGHBORS = 5
FOLDS = 5


@dataclass(frozen=True)
class SelectionStep:
    phase: Literal["start", "add", "drop", "keep"]
    feature: int  # the column that was added or dropped, or −1
    selected: Mask
    scores: Floats  # what the method says of each column; NaN for one that was not a candidate
    value: float  # what decided the step: the column's score, the subset's accuracy, or λ


def require_two_classes(y: Ints) -> None:
    if y.max() == 0:
        raise InputError("Every point has the same class, so no feature can help. Add a second class.")


def distances_on(A: Floats, B: Floats, selected: Mask) -> Floats:
    """Squared distances in the selected columns. With none, all points are equally near."""
    return squared_distances(A[:, selected], B[:, selected]) if selected.any() else np.zeros((len(A), len(B)))


def vote(D: Floats, y: Ints, k: int = NEIGHBORS, rounding: float = 0.0) -> Ints:
    """For each row of distances, the commonest class among the k nearest and any as near as the kth."""
    k = min(k, D.shape[1])
    reach = np.partition(D, k - 1, axis=1)[:, k - 1 : k] * (1 + 1e-9) + rounding
    near = np.minimum(reach, np.finfo(float).max) >= D
    return (near.astype(np.float32) @ np.eye(y.max() + 1, dtype=np.float32)[y]).argmax(axis=1)


class SubsetScorer:
    """k-nearest neighbours, cross-validated. All folds run at once: no point can see its own fold."""

    def __init__(self, X: Floats, y: Ints, k: int = NEIGHBORS, n_splits: int = FOLDS, seed: int = 0) -> None:
        self.X, self.y, self.k = X, y, k
        self.folds = fold_numbers(y, n_splits, stratified=True, rng=np.random.default_rng(seed))
        self.sizes = np.bincount(self.folds)
        self.hidden = np.where(self.folds[:, None] == self.folds, np.inf, 0)

    def distances(self, selected: Mask) -> Floats:
        return distances_on(self.X, self.X, selected) + self.hidden

    def hits(self, D: Floats, rounding: float = 0.0) -> Mask:
        """Which points are classified correctly while they are held out."""
        return vote(D, self.y, self.k, rounding) == self.y

    def accuracy(self, hits: Mask) -> float:
        return float((np.bincount(self.folds, hits) / self.sizes).mean())

    def score(self, selected: Mask) -> float:
        return self.accuracy(self.hits(self.distances(selected)))

    def scores_if_switched(self, selected: Mask, candidates: Ints) -> Floats:
        """For each candidate column, the score after dropping it if it is selected, or else adding it.

        The other columns get NaN. A column's share of the squared distances is added or subtracted.
        """
        D, scores = self.distances(selected), np.full(len(selected), np.nan)
        rounding = 1e-15 * float((np.ptp(self.X[:, selected], axis=0) ** 2).sum())  # left by subtracting
        for j in candidates:
            share = squared_distances(self.X[:, [j]], self.X[:, [j]])
            scores[j] = self.accuracy(self.hits(D - share, rounding) if selected[j] else self.hits(D + share))
        return scores
