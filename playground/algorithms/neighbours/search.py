"""Finding each query's nearest points, exactly, without measuring every distance."""

from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.distances import distances, unit_rows

PAIRS_AT_ONCE = 40_000
FEW = 16  # up to this many neighbours, picking them one by one is faster than sorting


class Neighbours(NamedTuple):
    """A row per query, nearest first. Of equally distant points, the earlier comes first."""

    rows: Ints
    gaps: Floats


def nearest(queries: Floats, X: Floats, k: int, metric: str = "euclidean", p: float = 2.0) -> Neighbours:
    """Halves the queries into ever smaller boxes, and drops the points that are too far from a box."""
    found = Neighbours(np.empty((len(queries), k), dtype=int), np.empty((len(queries), k)))
    places, sites, ruler = queries, X, metric
    if metric == "cosine":
        # It breaks the triangle inequality, but ranks points as the gaps between their directions do.
        places, sites, ruler = unit_rows(queries), unit_rows(X), "euclidean"
    prunable = metric != "cosine" or X.any(axis=1).all()  # the origin has no direction
    columns = np.ascontiguousarray(places.T)
    waiting = [(np.arange(len(queries)), np.arange(len(X)))]
    while waiting:
        group, candidates = waiting.pop()
        box = columns.take(group, axis=1)
        low, high = box.min(axis=1), box.max(axis=1)
        if prunable:
            # Every query is within r of the box's centre, so its neighbours are within dₖ + 2r of that.
            centre = (low + high)[None] / 2
            d = distances(centre, np.concatenate([(low, high), sites.take(candidates, axis=0)]), ruler, p)[0]
            r, d = d[:2].max(), d[2:]
            sample = d[:: 1 + len(d) // (100 * k)]  # its dₖ can only be larger, so no neighbour is lost
            candidates = candidates.compress(d <= (np.partition(sample, k - 1)[k - 1] + 2 * r) * (1 + 1e-9))
        if len(group) > 1 and len(group) * (len(candidates) - k) > PAIRS_AT_ONCE:
            half = len(group) // 2
            group = group[np.argpartition(box[np.argmax(high - low)], half)]
            waiting += [(group[:half], candidates), (group[half:], candidates)]
        else:
            D = distances(
                queries.take(group, axis=0), np.asfortranarray(X.take(candidates, axis=0)), metric, p
            )
            rows, found.gaps[group] = _smallest(D, k)
            found.rows[group] = candidates[rows]
    return found


def _smallest(D: Floats, k: int) -> Neighbours:
    if k > FEW:
        return _smallest_by_sorting(D, k)
    each = np.arange(len(D))
    rows, gaps = np.empty((k, len(D)), dtype=int), np.empty((k, len(D)))
    for rank in range(k):
        rows[rank] = best = D.argmin(axis=1)
        gaps[rank] = D[each, best]
        D[each, best] = np.inf
    return Neighbours(rows.T, gaps.T)


def _smallest_by_sorting(D: Floats, k: int) -> Neighbours:
    each = np.arange(len(D))[:, None]
    if D.shape[1] > 8 * (k + 8):
        order = np.argpartition(D, k, axis=1)[:, : k + 1]
        order = order[each, D[each, order].argsort(axis=1)]
    else:
        order = D.argsort(axis=1)[:, : k + 1]
    gaps = D[each, order]
    # The fast sorts leave ties in no particular order, so rows with ties are sorted again.
    tied = (gaps[:, 1:] == gaps[:, :-1]).any(axis=1)
    order[tied] = D[tied].argsort(axis=1, kind="stable")[:, : k + 1]
    return Neighbours(order[:, :k], gaps[:, :k])
