"""Which points each step looks at."""

from collections.abc import Iterator

import numpy as np

from playground.arrays import Ints


def mini_batches(n_rows: int, size: int, rng: np.random.Generator) -> Iterator[Ints]:
    """Row numbers, without end. Each epoch deals out all rows in a new order; its last batch may be short."""
    while True:
        order = rng.permutation(n_rows)
        for start in range(0, n_rows, size):
            yield order[start : start + size].copy()  # a recorded view would keep the whole epoch alive
