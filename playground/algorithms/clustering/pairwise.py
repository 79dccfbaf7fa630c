"""The distances of all pairs of points, without temporary arrays the size of the whole table."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.distances import distances

CELLS_AT_ONCE = 32_768  # few enough to stay in the processor's cache


def block_slices(n_rows: int, width: int) -> list[slice]:
    """A few rows at a time, for work that takes `width` numbers per row."""
    size = CELLS_AT_ONCE // (width + 1) + 1
    return [slice(start, start + size) for start in range(0, n_rows, size)]


def row_blocks(table: Floats) -> list[Floats]:
    return [table[block] for block in block_slices(*table.shape)]


def distance_matrix(X: Floats, metric: str) -> Floats:
    """The square table. It is quicker to read than the condensed one, and twice the size."""
    X, D = np.asfortranarray(X), np.empty((len(X), len(X)))
    for block in block_slices(*D.shape):
        D[block] = distances(X[block], X, metric)
    np.fill_diagonal(D, 0)
    return D


class CondensedDistances:
    """The table of distances with each pair stored once. `D[i, j]` takes numbers or arrays of them."""

    def __init__(self, X: Floats, metric: str) -> None:
        X, points = np.asfortranarray(X), np.arange(len(X))
        self.row_start = points * (points + 1) // 2  # row i holds the distances to the points 0 to i
        self.values = np.empty(self.row_start[-1] + len(X))
        for block in block_slices(len(X), len(X)):
            rows = distances(X[block], X[: block.stop], metric)
            lower = rows[points[: block.stop] <= points[block, None]]
            self.values[self.row_start[block.start] :][: len(lower)] = lower
        self[points, points] = 0

    def __getitem__(self, pair: tuple[Ints | int, Ints | int]) -> Floats:
        return self.values.take(self._positions(*pair))

    def __setitem__(self, pair: tuple[Ints | int, Ints | int], values: Floats | float) -> None:
        self.values[self._positions(*pair)] = values

    def _positions(self, i: Ints | int, j: Ints | int) -> Ints:
        return self.row_start.take(np.maximum(i, j)) + np.minimum(i, j)
