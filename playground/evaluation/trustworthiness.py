"""How far the neighbours on a map can be believed."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.distances import squared_distances
from playground.data.ties import rising_order

NEIGHBOURS = 5


def neighbours_judged(n_points: int) -> int:
    """The score is defined for fewer neighbours than half the points."""
    return min(NEIGHBOURS, (n_points - 1) // 2)


def trustworthiness(X: Floats, Y: Floats) -> float:
    """1 if each point's nearest neighbours on the map Y are also its nearest in X; about 0.5 by chance."""
    n, k = len(X), neighbours_judged(len(X))
    rank_in_data = _by_distance(X).argsort(axis=1) + 1
    too_far = np.take_along_axis(rank_in_data, _by_distance(Y)[:, :k], axis=1) - k
    return float(1 - 2 * np.maximum(too_far, 0).sum() / (n * k * (2 * n - 3 * k - 1)))


def _by_distance(X: Floats) -> Ints:
    squared = squared_distances(X, X)
    np.fill_diagonal(squared, np.inf)
    return rising_order(squared)
