"""Distances between points, shared by algorithms and scores. A and B have a row per point.

There is no matrix product here, whose digits would depend on the processor (see `ties`).
"""

import numpy as np

from playground.arrays import Floats

METRICS = {"euclidean": "Euclidean", "manhattan": "Manhattan", "chebyshev": "Chebyshev", "cosine": "Cosine"}


def squared_distances(A: Floats, B: Floats) -> Floats:
    """‖a − b‖² for every row of A against every row of B.

    Most pages need no other distance, and open sooner because this one does not load SciPy.
    It sums differences, since the shortcut a² − 2ab + b² cancels on data far from the origin.
    """
    total = A[:, :1] - B[:, 0]
    total *= total
    for j in range(1, A.shape[1]):
        difference = A[:, j, None] - B[:, j]
        difference *= difference
        total += difference
    return total


def distances(A: Floats, B: Floats, metric: str = "euclidean", p: float = 2.0) -> Floats:
    """Every row of A against every row of B, by one of METRICS or by "minkowski" with the power p."""
    from scipy.spatial.distance import cdist

    if metric == "minkowski":
        return _minkowski(A, B, p)
    if metric == "cosine":
        return _cosine(unit_rows(A), unit_rows(B))
    return cdist(A, B, "cityblock" if metric == "manhattan" else metric)


def _minkowski(A: Floats, B: Floats, p: float) -> Floats:
    """(Σ |a − b|ᵖ)^(1/p). SciPy's powers overflow, so each pair is scaled by its largest difference."""
    if p in (1, 2):
        return distances(A, B, "manhattan" if p == 1 else "euclidean")
    largest = distances(A, B, "chebyshev")
    unit = np.where(largest > 0, largest, 1)
    total = sum((np.abs(a[:, None] - b) / unit) ** p for a, b in zip(A.T, B.T, strict=True))
    return largest * total ** (1 / p)


def _cosine(A: Floats, B: Floats) -> Floats:
    """1 − a · b, for rows of length 1. The origin is 1 from every point, where SciPy gives NaN."""
    cosines = A[:, :1] * B[:, 0]
    for j in range(1, A.shape[1]):
        cosines += A[:, j, None] * B[:, j]
    return np.clip(1 - cosines, 0, 2)


def unit_rows(X: Floats) -> Floats:
    """Each row scaled to length 1. The origin has no direction and stays 0."""
    lengths = np.linalg.norm(X, axis=-1, keepdims=True)
    return X / np.where(lengths > 0, lengths, 1)
