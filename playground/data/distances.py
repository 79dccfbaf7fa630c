"""Distances between points, shared by algorithms and scores.

A and B have a row per point. They may also be stacks of such tables, which are then taken in pairs.
There is no matrix product here, so that every processor gives the same digits (see `ties`).
"""

from collections.abc import Iterator

import numpy as np

from playground.arrays import Floats

METRICS = {"euclidean": "Euclidean", "manhattan": "Manhattan", "chebyshev": "Chebyshev", "cosine": "Cosine"}


def squared_distances(A: Floats, B: Floats) -> Floats:
    """‖a − b‖² for every row of A against every row of B.

    Summed from differences, a feature at a time: the shortcut a² − 2ab + b² cancels on offset data.
    """
    gaps = _gaps(A, B)
    total = next(gaps)
    total *= total
    for gap in gaps:
        gap *= gap
        total += gap
    return total


def _gaps(A: Floats, B: Floats) -> Iterator[Floats]:
    """a − b for every pair of rows, a feature at a time."""
    return (A[..., :, None, j] - B[..., None, :, j] for j in range(A.shape[-1]))


def distances(A: Floats, B: Floats, metric: str = "euclidean", p: float = 2.0) -> Floats:
    """Every row of A against every row of B, by one of METRICS or by "minkowski" with the power p."""
    if metric == "minkowski":
        return _minkowski(A, B, p)
    if metric == "euclidean":
        squared = squared_distances(A, B)
        return np.sqrt(squared, out=squared)
    if metric == "cosine":
        return between_directions(unit_rows(A), unit_rows(B))
    combine = {"manhattan": np.add, "chebyshev": np.maximum}[metric]
    sizes = (np.abs(gap, out=gap) for gap in _gaps(A, B))
    total = next(sizes)
    for size in sizes:
        combine(total, size, out=total)
    return total


def _minkowski(A: Floats, B: Floats, p: float) -> Floats:
    """(Σ |a − b|ᵖ)^(1/p), in units of each pair's largest gap, so that no power overflows."""
    if p in (1, 2):
        return distances(A, B, "manhattan" if p == 1 else "euclidean")
    largest = distances(A, B, "chebyshev")
    unit = np.where(largest > 0, largest, 1)
    total = sum((np.abs(gap) / unit) ** p for gap in _gaps(A, B))
    return largest * total ** (1 / p)


def between_directions(A: Floats, B: Floats) -> Floats:
    """The cosine distance, for rows that already have length 1."""
    cosines = A[..., :, None, 0] * B[..., None, :, 0]
    for j in range(1, A.shape[-1]):
        cosines += A[..., :, None, j] * B[..., None, :, j]
    return np.clip(1 - cosines, 0, 2)


def unit_rows(X: Floats) -> Floats:
    """Each row scaled to length 1. The origin has no direction and stays 0."""
    lengths = np.linalg.norm(X, axis=-1, keepdims=True)
    return X / np.where(lengths > 0, lengths, 1)
