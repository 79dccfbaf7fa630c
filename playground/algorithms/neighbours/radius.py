"""Which points lie within a radius of which, in blocks, so that memory stays linear in the points."""

from collections.abc import Iterator

import numpy as np

from playground.arrays import Floats, Ints, Mask
from playground.data.distances import squared_distances

PAIRS_AT_ONCE = 32_768


def close_blocks(X: Floats, queries: Ints, others: Ints, radius: float) -> Iterator[tuple[Ints, Ints, Mask]]:
    """Some rows of `queries`, the rows of `others` that might be close, and a table of which are.

    Each query comes in exactly one block. A distance equal to the radius counts as close.
    """
    columns = X.T
    waiting = [(queries, others)]
    while waiting:
        group, candidates = waiting.pop()
        if len(group) * len(candidates) > PAIRS_AT_ONCE // 4:
            box, sites = columns.take(group, axis=1), columns.take(candidates, axis=1)
            low, high = box.min(axis=1, keepdims=True), box.max(axis=1, keepdims=True)
            candidates = candidates[(np.maximum(low - sites, sites - high) <= radius).all(axis=0)]
            if len(group) > 1 and len(group) * len(candidates) > PAIRS_AT_ONCE:
                half = len(group) // 2
                group = group[np.argpartition(box[np.argmax(high - low)], half)]
                waiting += [(group[:half], candidates), (group[half:], candidates)]
                continue
        D2 = squared_distances(columns.take(group, axis=1).T, columns.take(candidates, axis=1).T)
        yield group, candidates, radius * radius >= D2
