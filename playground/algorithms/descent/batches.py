"""Which points each step looks at."""

from collections.abc import Iterator

import numpy as np

from playground.arrays import Ints


def shuffled_batches(n_rows: int, size: int, rng: np.random.Generator) -> Iterator[Ints]:
    """One epoch: all row numbers in a new order, `size` at a time. The last batch may be short."""
    order = rng.permutation(n_rows)
    for start in range(0, n_rows, size):
        yield order[start : start + size].copy()  # a recorded view would keep the whole epoch alive


def mini_batches(n_rows: int, size: int, rng: np.random.Generator) -> Iterator[Ints]:
    """The batches of one epoch after another, without end."""
    while True:
        yield from shuffled_batches(n_rows, size, rng)
