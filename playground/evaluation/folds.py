"""Cross-validation: every row is held out once, and judged by a model that never saw it."""

from typing import NamedTuple

import numpy as np

from playground.arrays import Array, Ints
from playground.errors import InputError
from playground.wording import count


class Fold(NamedTuple):
    repeat: int  # both count from 0
    number: int
    train: Ints  # row numbers, ascending
    test: Ints


def fold_numbers(y: Array, n_splits: int, *, stratified: bool, rng: np.random.Generator) -> Ints:
    """The fold that holds each row out. Rows are shuffled, then dealt round like cards.

    Fold sizes differ by at most one. If `stratified`, the pack is sorted by class first, so the same is true
    of each class. Otherwise only the length of `y` matters.
    """
    if n_splits < 2:
        raise InputError(f"Cross-validation needs at least 2 folds, not {n_splits}.")
    if n_splits > len(y):
        raise InputError(
            f"There are {n_splits} folds but only {count(len(y), 'point')}. Use fewer folds, or add points."
        )
    pack = rng.permutation(len(y))
    if stratified:
        pack = pack[np.argsort(np.asarray(y)[pack], kind="stable")]
    numbers = np.empty(len(y), dtype=int)
    numbers[pack] = np.arange(len(y)) % n_splits
    return numbers


def k_fold(
    y: Array, n_splits: int, *, stratified: bool = True, n_repeats: int = 1, seed: int = 0
) -> list[Fold]:
    """`n_splits` folds for each repeat. Each repeat shuffles anew and leaves earlier ones as they were."""
    if n_repeats < 1:
        raise InputError(f"Cross-validation needs at least 1 repeat, not {n_repeats}.")
    rng = np.random.default_rng(seed)
    deals = [fold_numbers(y, n_splits, stratified=stratified, rng=rng) for _ in range(n_repeats)]
    return [
        Fold(repeat, k, np.flatnonzero(numbers != k), np.flatnonzero(numbers == k))
        for repeat, numbers in enumerate(deals)
        for k in range(n_splits)
    ]
