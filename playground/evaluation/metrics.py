"""Scores of predictions and of clusterings."""

import numpy as np

from playground.arrays import Array, Floats, Ints
from playground.data.distances import distances
from playground.data.scaling import constant_columns

_ROWS_AT_ONCE = 128


def accuracy(y: Array, predicted: Array) -> float:
    return float(np.mean(y == predicted))


def rmse(y: Floats, predicted: Floats) -> float:
    return float(np.sqrt(np.mean((y - predicted) ** 2)))


def r_squared(y: Floats, predicted: Floats) -> float:
    """The share of y's variance that is explained. A constant y scores 1 if it is matched, else 0."""
    residual, total = np.sum((y - predicted) ** 2), np.sum((y - y.mean()) ** 2)
    if constant_columns(y[:, None])[0]:
        return float(np.allclose(y, predicted, rtol=1e-9, atol=0))
    return float(1 - residual / total)


def silhouettes(X: Floats, labels: Ints, metric: str = "euclidean") -> Floats:
    """(b − a) / max(a, b) per point: a is its mean distance within its cluster, b to the nearest other."""
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return np.zeros(len(X))
    grouped, starts = X[np.argsort(labels)], np.cumsum(sizes) - sizes
    scores = np.zeros(len(X))
    for start in range(0, len(X), _ROWS_AT_ONCE):
        block = slice(start, start + _ROWS_AT_ONCE)
        sums = np.add.reduceat(distances(X[block], grouped, metric), starts, axis=1)
        rows, own = np.arange(len(sums)), labels[block]
        a = sums[rows, own] / np.maximum(sizes[own] - 1, 1)
        sums[rows, own] = np.inf
        b = (sums / sizes).min(axis=1)
        np.divide(b - a, np.maximum(a, b), out=scores[block], where=(sizes[own] > 1) & (a + b > 0))
    return scores


def adjusted_rand(labels: Array, others: Array) -> float:
    """Agreement of two groupings over all pairs of points: 1 if they are the same, about 0 by chance."""
    rows, columns = (np.unique(group, return_inverse=True)[1] for group in (labels, others))

    def pairs(group: Ints) -> float:
        sizes = np.unique(group, return_counts=True)[1]
        return float((sizes * (sizes - 1)).sum() / 2)

    both, in_rows, in_columns = pairs(rows * len(rows) + columns), pairs(rows), pairs(columns)
    expected = in_rows * in_columns / max(len(rows) * (len(rows) - 1) / 2, 1)
    best = (in_rows + in_columns) / 2
    return 1.0 if best == expected else (both - expected) / (best - expected)
