"""The table of all distances, for the clusterings that need one, without temporaries of its size."""

import numpy as np

from playground.arrays import Floats
from playground.data.distances import distances

CELLS_AT_ONCE = 32_768  # few enough to stay in the processor's cache


def row_blocks(table: Floats, width: int | None = None) -> list[Floats]:
    """Views of a few rows each, for work that takes `width` numbers per row (by default, the table's own)."""
    size = max(CELLS_AT_ONCE // (width or table.shape[1]), 1)
    return [table[start : start + size] for start in range(0, len(table), size)]


def distance_table(X: Floats, metric: str) -> Floats:
    X = np.asfortranarray(X)
    D = np.empty((len(X), len(X)))
    for rows, points in zip(row_blocks(D), row_blocks(X, len(X)), strict=True):
        rows[:] = distances(points, X, metric)
    np.fill_diagonal(D, 0)
    return D
