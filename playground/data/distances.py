"""Distances between points, shared by algorithms and scores."""

import numpy as np

from playground.arrays import Floats

METRICS = {"euclidean": "Euclidean", "manhattan": "Manhattan", "chebyshev": "Chebyshev", "cosine": "Cosine"}


def squared_distances(A: Floats, B: Floats) -> Floats:
    """‖a − b‖² for every row of A against every row of B.

    Summed from differences, a feature at a time: the shortcut a² − 2ab + b² cancels on offset data.
    """
    total = np.subtract.outer(A[:, 0], B[:, 0])
    total *= total
    for a, b in zip(A.T[1:], B.T[1:], strict=True):
        gap = np.subtract.outer(a, b)
        gap *= gap
        total += gap
    return total


def distances(A: Floats, B: Floats, metric: str = "euclidean") -> Floats:
    if metric == "euclidean":
        squared = squared_distances(A, B)
        return np.sqrt(squared, out=squared)
    if metric == "cosine":
        return np.clip(1 - unit_rows(A) @ unit_rows(B).T, 0, 2)
    combine = {"manhattan": np.add, "chebyshev": np.maximum}[metric]
    total = np.zeros((len(A), len(B)))
    for a, b in zip(A.T, B.T, strict=True):
        combine(total, np.abs(np.subtract.outer(a, b)), out=total)
    return total


def unit_rows(X: Floats) -> Floats:
    """Each row scaled to length 1. The origin has no direction and stays 0."""
    lengths = np.linalg.norm(X, axis=1, keepdims=True)
    return X / np.where(lengths > 0, lengths, 1)
