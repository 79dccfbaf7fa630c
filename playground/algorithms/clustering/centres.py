"""What the centre-based clusterings share."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.distances import squared_distances
from playground.errors import InputError
from playground.wording import count


def nearest_centre(X: Floats, centers: Floats) -> tuple[Ints, Floats]:
    """Each point's nearest centre (the first, in a tie) and its squared distance."""
    return column_minima(squared_distances(centers, X))


def column_minima(table: Floats) -> tuple[Ints, Floats]:
    """The `argmin` and `min` of each column. For a wide table this is several times faster than argmin."""
    least = table.min(axis=0)
    countdown = np.arange(len(table), 0, -1, dtype=np.min_scalar_type(len(table)))[:, None]
    return len(table) - ((table == least) * countdown).max(axis=0).astype(np.intp), least


def require_distinct_points(X: Floats, k: int) -> None:
    if len(set(X[: 4 * k, 0].tolist())) >= k:  # nearly always settled without sorting all of X
        return
    distinct = len(np.unique(X, axis=0))
    if distinct < k:
        raise InputError(
            f"The data has only {count(distinct, 'distinct point')}, too few for {count(k, 'cluster')}. "
            "Ask for fewer clusters or add points."
        )
