"""What the centre-based clusterings share."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.distances import squared_distances
from playground.errors import InputError
from playground.wording import count


def nearest_centre(X: Floats, centers: Floats) -> tuple[Ints, Floats]:
    """Each point's nearest centre (the first, in a tie) and its squared distance."""
    labels = np.zeros(len(X), dtype=np.int32)
    best = squared_distances(centers[:1], X)[0]
    # A centre at a time stays in the processor's cache, and is faster than argmin over a table.
    for j in range(1, len(centers)):
        D2 = squared_distances(centers[j : j + 1], X)[0]
        np.maximum(labels, (best > D2) * np.int32(j), out=labels)
        np.minimum(best, D2, out=best)
    return labels, best


def require_distinct_points(X: Floats, k: int) -> None:
    if len(set(X[: 4 * k, 0].tolist())) >= k:  # nearly always settled without sorting all of X
        return
    distinct = len(np.unique(X, axis=0))
    if distinct < k:
        raise InputError(
            f"The data has only {count(distinct, 'distinct point')}, too few for {count(k, 'cluster')}. "
            "Ask for fewer clusters or add points."
        )
