"""Work on all pairs of points, without temporaries the size of the whole table."""

import numpy as np

from playground.arrays import Floats
from playground.data.distances import distances

CELLS_AT_ONCE = 32_768  # few enough to stay in the processor's cache


def block_slices(n_rows: int, width: int, cells: int = CELLS_AT_ONCE) -> list[slice]:
    """A few rows at a time, for work that takes `width` numbers per row."""
    size = cells // (width + 1) + 1
    return [slice(start, start + size) for start in range(0, n_rows, size)]


def row_blocks(table: Floats) -> list[Floats]:
    return [table[block] for block in block_slices(*table.shape)]


def distances_to(x: Floats, X: Floats, metric: str) -> Floats:
    """From x to each row of X. Loops ask once per point, so the usual metric skips building a table."""
    if metric != "euclidean":
        return distances(x[None], X, metric)[0]
    first, *others = x.tolist()
    total = X[:, 0] - first
    total *= total
    for feature, value in enumerate(others, 1):
        gap = X[:, feature] - value
        gap *= gap
        total += gap
    return np.sqrt(total, out=total)


def distance_table(X: Floats, metric: str) -> Floats:
    X = np.asfortranarray(X)
    D = np.empty((len(X), len(X)))
    for block in block_slices(*D.shape):
        D[block] = distances(X[block], X, metric)
    np.fill_diagonal(D, 0)
    return D
