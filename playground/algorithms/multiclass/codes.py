"""Code words that lie far apart, so that a few wrong bits still point to the right class."""

import numpy as np

from playground.arrays import Ints
from playground.errors import InputError

TRIES = 200


def least_distance(code: Ints) -> int:
    """d, the fewest bits in which two rows of ±1 differ. The code corrects ⌊(d − 1)/2⌋ wrong bits."""
    distances = (code.shape[1] - code @ code.T) // 2
    return int(distances[~np.eye(len(code), dtype=bool)].min())


def error_correcting_code(n_classes: int, n_bits: int, rng: np.random.Generator) -> Ints:
    """Every split of the classes in two if `n_bits` allows, else the best of some random sets of splits."""
    n_splits = 2 ** (n_classes - 1) - 1
    if n_bits >= n_splits:
        return _splits(np.arange(n_splits), n_classes)
    if 2**n_bits < n_classes:
        needed = (n_classes - 1).bit_length()
        raise InputError(
            f"{n_bits} bits cannot give {n_classes} classes a code word each. Use {needed} or more."
        )
    tried = [_splits(np.sort(rng.choice(n_splits, n_bits, replace=False)), n_classes) for _ in range(TRIES)]
    best = max(tried, key=least_distance)
    if not least_distance(best):
        raise InputError(f"No code of {n_bits} bits was found that tells all classes apart. Use more bits.")
    return best


def _splits(numbers: Ints, n_classes: int) -> Ints:
    """The first class is +, as swapping sides changes nothing; the others are a number's bits."""
    bits = (numbers >> np.arange(n_classes - 2, -1, -1)[:, None]) & 1
    return 2 * np.vstack([np.ones_like(numbers), bits]) - 1
