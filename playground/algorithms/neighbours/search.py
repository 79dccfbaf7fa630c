"""Finding each query's nearest points, exactly, with ties going to the earlier point."""

from typing import NamedTuple

import numpy as np

from playground.algorithms.clustering.pairwise import CELLS_AT_ONCE, block_slices
from playground.arrays import Floats, Ints
from playground.data.distances import distances, unit_rows
from playground.data.ties import rounded

MAX_FEATURES = 7  # with more, a k-d tree rules out too little to repay its cost


class Neighbours(NamedTuple):
    """A row per query, nearest first. Of equally distant points, the earlier comes first."""

    rows: Ints
    distances: Floats


def nearest(queries: Floats, X: Floats, k: int, metric: str = "euclidean", p: float = 2.0) -> Neighbours:
    """A k-d tree proposes candidates, which are then measured and sorted, since it leaves ties in any order.

    A query is settled if its kth neighbour is nearer than every point that was left out. The rest try again
    with more candidates, and in the end with all points.
    """
    from scipy.spatial import KDTree

    found = Neighbours(np.empty((len(queries), k), dtype=int), np.empty((len(queries), k)))
    waiting, n_candidates = np.arange(len(queries)), k + 1
    if X.shape[1] <= MAX_FEATURES and len(queries) * len(X) > CELLS_AT_ONCE:
        A, B = (unit_rows(queries), unit_rows(X)) if metric == "cosine" else (queries, X)
        tree = KDTree(B, balanced_tree=False)
        while len(waiting) and n_candidates < len(X) / 8:
            unsettled = []
            for block in block_slices(len(waiting), n_candidates):
                asked = waiting[block]
                bounds, rows = tree.query(A[asked], n_candidates, p=_tree_norm(metric, p))
                rows.sort()
                D = _to_candidates(A[asked, None], B.take(rows, axis=0), metric, p)
                found.rows[asked], found.distances[asked] = _first(k, rows, D)
                # Between directions, 1 − cos is half the squared distance, less what rounding can lose.
                beyond = bounds[:, -1] ** 2 / 2 - 1e-14 if metric == "cosine" else bounds[:, -1]
                unsettled.append(asked[found.distances[asked, -1] >= beyond * (1 - 1e-9)])
            waiting, n_candidates = np.concatenate(unsettled), 2 * n_candidates

    for block in block_slices(len(waiting), len(X)):
        asked = waiting[block]
        D = _measure(queries[asked], X, metric, p)
        cells = _smallest(k, D)
        found.rows[asked], found.distances[asked] = _first(k, cells % len(X), D.take(cells))
    return found


def _tree_norm(metric: str, p: float) -> float:
    """Of the norms 1, 2 and ∞, which cannot overflow, the largest that is never above the metric."""
    p = {"manhattan": 1, "chebyshev": np.inf, "minkowski": p}.get(metric, 2)
    return 1 if p == 1 else 2 if p <= 2 else np.inf


def _measure(A: Floats, B: Floats, metric: str, p: float) -> Floats:
    """The last digits of a power depend on the processor, and must not choose the neighbours."""
    D = distances(A, B, metric, p)
    return rounded(D) if metric == "minkowski" and p not in (1, 2) else D


def _to_candidates(queries: Floats, candidates: Floats, metric: str, p: float) -> Floats:
    """From (queries, 1, features) to (queries, candidates, features). For cosine, both have length 1."""
    if metric == "cosine":
        return np.clip(1 - (queries * candidates).sum(axis=2), 0, 2)
    n, _, d = candidates.shape
    return _measure(np.zeros((1, d)), (queries - candidates).reshape(-1, d), metric, p).reshape(n, -1)


def _first(k: int, rows: Ints, D: Floats) -> Neighbours:
    """The k nearest of each query's candidates, which come in the order of their rows."""
    cells = D.argsort(axis=1, kind="stable")[:, :k] + D.shape[1] * np.arange(len(D))[:, None]
    return Neighbours(rows.take(cells), D.take(cells))


def _smallest(k: int, D: Floats) -> Ints:
    """The positions, in the flattened D, of each row's k smallest values."""
    limit = np.partition(D, k - 1, axis=1)[:, k - 1, None]
    kept = ~(limit < D)  # NaN is kept too, so that each row has enough
    if np.count_nonzero(kept) > k * len(D):  # of the values that tie for the last place, the first ones stay
        extra = np.count_nonzero(kept, axis=1)[:, None] - k
        tied = kept & ~(limit > D)
        kept &= ~tied | (tied[:, ::-1].cumsum(axis=1)[:, ::-1] > extra)
    return np.flatnonzero(kept).reshape(-1, k)
