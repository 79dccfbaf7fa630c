"""Finding each query's nearest points, exactly, without measuring every distance."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from playground.algorithms.clustering.pairwise import block_slices
from playground.arrays import Floats, Ints
from playground.data.distances import between_directions, distances, unit_rows
from playground.data.ties import rounded

TILES = 16  # that a group of queries is compared with
GROUP = 24  # queries that share their tiles, at the first try
MAX_FEATURES = 4  # with more, tiles rule out too little to repay their cost
PAIRS_AT_ONCE = 40_000  # a block of this size stays in the processor's cache
FEW = 12  # up to this many neighbours, picking them one by one is faster than sorting

Distance = Callable[[Floats, Floats], Floats]


class Neighbours(NamedTuple):
    """A row per query, nearest first. Of equally distant points, the earlier comes first."""

    rows: Ints
    gaps: Floats


def nearest(queries: Floats, X: Floats, k: int, metric: str = "euclidean", p: float = 2.0) -> Neighbours:
    """Cuts X into tiles, and compares each group of queries with the tiles nearest to it.

    A query is settled if its kth neighbour is nearer than every other tile. The rest try again, in smaller
    groups and with larger tiles.
    """
    found = Neighbours(np.empty((len(queries), k), dtype=int), np.empty((len(queries), k)))
    measure: Distance = partial(distances, metric=metric, p=p)
    ruler = measure  # between boxes
    if metric == "cosine":  # half the squared gap between two directions, so the tiles hold directions
        queries, X, measure, ruler = unit_rows(queries), unit_rows(X), between_directions, _half_squared
    elif metric == "minkowski" and p not in (1, 2):
        measure = partial(_by_powers, p=p)

    def compare(groups: Ints, candidates: Ints) -> None:
        """Each row of `groups` with that row of `candidates`."""
        for block in block_slices(len(groups), groups.shape[1] * candidates.shape[1], PAIRS_AT_ONCE):
            asked, offered = groups[block], candidates[block]
            D = measure(queries.take(asked, axis=0), columns.take(offered, axis=1).transpose(1, 2, 0))
            best, gaps = _smallest(D.reshape(asked.size, -1), k)
            rows = np.take_along_axis(offered, best.reshape(len(asked), -1), axis=1)
            found.rows[asked.ravel()], found.gaps[asked.ravel()] = rows.reshape(-1, k), gaps

    columns = np.ascontiguousarray(X.T)
    waiting, tile_size, group_size = np.arange(len(queries)), 8 + k // 3, GROUP
    while (
        len(columns) <= MAX_FEATURES
        and len(X) > 2 * TILES * tile_size
        and len(waiting) * len(X) > PAIRS_AT_ONCE
    ):
        tiles, spare = np.split(_tiled(X, tile_size), [len(X) - len(X) % tile_size])
        groups = _filled(waiting[_tiled(queries[waiting], group_size)], group_size)
        tiles = tiles.reshape(-1, tile_size)
        near, beyond = _nearest_tiles(_box(queries, groups), _box(X, tiles), ruler)
        candidates = np.hstack([tiles[near].reshape(len(groups), -1), np.tile(spare, (len(groups), 1))])
        compare(groups, np.sort(candidates))  # in the order of X, which settles ties
        waiting = np.unique(groups[found.gaps[groups, -1] >= beyond[:, None] * (1 - 1e-9)])
        tile_size, group_size = 2 * tile_size, max(group_size // 4, 1)

    for block in block_slices(len(waiting), len(X), PAIRS_AT_ONCE):
        rows = waiting[block]
        found.rows[rows], found.gaps[rows] = _smallest(measure(queries[rows], columns.T), k)
    return found


def _tiled(points: Floats, size: int) -> Ints:
    """An order in which each run of `size` points is a compact tile: by strips, and up each strip."""
    columns = np.ascontiguousarray(points.T)
    spreads = columns.std(axis=1)
    across, up = np.resize(np.argsort(-spreads), 2)
    strip = size * int(1 + np.sqrt(len(points) / size * spreads[up] / (spreads[across] or 1)))
    order = columns[across].argsort()
    for at in range(0, len(order), strip):
        rows = order[at : at + strip]
        rows[:] = rows[columns[up, rows].argsort()]
    return order


def _filled(rows: Ints, size: int) -> Ints:
    """In groups of `size`, with the last row repeated to fill the last group."""
    return np.append(rows, np.full(-len(rows) % size, rows[-1])).reshape(-1, size)


def _box(points: Floats, sets: Ints) -> tuple[Floats, Floats]:
    """The lowest and highest value of each feature in each set, as (features, sets)."""
    members = points.T.take(sets.T, axis=1)
    return members.min(axis=1), members.max(axis=1)


def _nearest_tiles(
    groups: tuple[Floats, Floats], tiles: tuple[Floats, Floats], ruler: Distance
) -> tuple[Ints, Floats]:
    """For each group's box, the nearest tiles, and a distance within which no other tile has a point."""
    (low, high), (tile_low, tile_high) = groups, tiles
    (d, n), n_tiles = low.shape, tile_low.shape[1]
    near, beyond = np.empty((n, TILES), dtype=int), np.empty(n)
    for block in block_slices(n, d * n_tiles, PAIRS_AT_ONCE):
        apart = np.maximum(tile_low[:, None] - high[:, block, None], low[:, block, None] - tile_high[:, None])
        gaps = ruler(np.zeros((1, d)), np.maximum(apart, 0).reshape(d, -1).T).reshape(-1, n_tiles)
        order = gaps.argpartition(TILES, axis=1)
        near[block], beyond[block] = order[:, :TILES], gaps[np.arange(len(gaps)), order[:, TILES]]
    return near, beyond


def _by_powers(A: Floats, B: Floats, p: float) -> Floats:
    """The last digits of a power depend on the processor, and must not choose the neighbours."""
    return rounded(distances(A, B, "minkowski", p))


def _half_squared(A: Floats, B: Floats) -> Floats:
    return distances(A, B) ** 2 / 2 - 1e-14  # less what a cosine can lose to rounding


def _smallest(D: Floats, k: int) -> Neighbours:
    if k > FEW:
        return _smallest_by_sorting(D, k)
    flat, starts = D.ravel(), np.arange(len(D)) * D.shape[1]
    D = flat.reshape(D.shape)
    rows, gaps = np.empty((k, len(D)), dtype=int), np.empty((k, len(D)))
    for rank in range(k):
        best = starts + D.argmin(axis=1, out=rows[rank])
        gaps[rank] = flat[best]
        flat[best] = np.inf
    return Neighbours(rows.T, gaps.T)


def _smallest_by_sorting(D: Floats, k: int) -> Neighbours:
    places = _lowest(D, k)
    gaps = D.take(places)
    order = gaps.argsort(axis=1)
    ordered = np.take_along_axis(gaps, order, axis=1)
    # The fast sort leaves ties in no particular order, so rows with ties are sorted again.
    tied = (ordered[:, 1:] == ordered[:, :-1]).any(axis=1)
    order[tied] = gaps[tied].argsort(axis=1, kind="stable")
    return Neighbours(np.take_along_axis(places, order, axis=1) % D.shape[1], ordered)


def _lowest(D: Floats, k: int) -> Ints:
    """The places, in the flattened D, of each row's k lowest values."""
    limit = np.partition(D, k - 1, axis=1)[:, k - 1, None]
    kept = limit >= D
    if np.count_nonzero(kept) > k * len(D):  # of the values that tie for the last place, the first ones stay
        extra = np.count_nonzero(kept, axis=1)[:, None] - k
        rows = np.flatnonzero(extra)
        tied = D[rows] == limit[rows]
        kept[rows] &= ~tied | (tied[:, ::-1].cumsum(axis=1)[:, ::-1] > extra[rows])
    return np.flatnonzero(kept).reshape(-1, k)
