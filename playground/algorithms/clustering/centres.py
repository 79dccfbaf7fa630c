"""What the centre-based clusterings share."""

from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.distances import squared_distances
from playground.errors import InputError
from playground.wording import count


def nearest_centre(X: Floats, centers: Floats) -> tuple[Ints, Floats]:
    """Each point's nearest centre (the first, in a tie) and its squared distance."""
    D2 = squared_distances(centers, X)
    return D2.argmin(axis=0), D2.min(axis=0)


def placed_start(init: Any, X: Floats) -> Floats:
    start = np.array(init)
    if start.shape[1] != X.shape[1]:
        raise InputError(f"init has {start.shape[1]} columns but X has {X.shape[1]}. Make them match.")
    return start


def require_a_row_each(init: Any, k: int, noun: str) -> None:
    if not isinstance(init, str) and np.shape(init)[:-1] != (k,):
        raise InputError(f"init must list {count(k, noun)}, one row for each cluster.")


def require_distinct_points(X: Floats, k: int) -> None:
    if len(set(X[: 4 * k, 0].tolist())) >= k:  # nearly always settled without sorting all of X
        return
    distinct = len(np.unique(X, axis=0))
    if distinct < k:
        raise InputError(
            f"The data has only {count(distinct, 'distinct point')}, too few for {count(k, 'cluster')}. "
            "Ask for fewer clusters or add points."
        )
