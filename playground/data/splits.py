"""Seeded choices of rows."""

import numpy as np

from playground.arrays import Ints, Mask

_GOLDEN = (5**0.5 - 1) / 2


def rank_in_class(classes: Ints) -> Ints:
    """0 for the first row of each class, 1 for its second, and so on."""
    order = np.argsort(classes, kind="stable")
    ranks = np.empty(len(classes), dtype=int)
    ranks[order] = np.arange(len(classes)) - np.searchsorted(classes[order], classes[order])
    return ranks


def holdout_mask(classes: Ints, share: float) -> Mask:
    """About `share` of each class, never its first row.

    Multiples of the golden ratio spread evenly and have no period that sorted rows could match. Unlike a
    shuffle, they leave every row on its side when another point is drawn.
    """
    return (rank_in_class(classes) * _GOLDEN + 0.1) % 1 > 1 - share


def stratified_sample(classes: Ints, size: int, seed: int = 0) -> Ints:
    """`size` rows in their original order, each class in proportion and none left out."""
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    classes = classes[shuffled]
    position = rank_in_class(classes) / np.bincount(classes)[classes]
    return np.sort(shuffled[np.argsort(position, kind="stable")[:size]])
