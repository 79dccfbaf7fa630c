"""Coordinates with no more digits than a screen can show, which deflate to a fraction of the size."""

import numpy as np

from playground.arrays import Floats

PLACES = 2000  # at least, across the values' range


def to_the_pixel(values: Floats) -> Floats:
    """Rounded to a power of two, which leaves the last bytes of each number 0. NaN stays NaN."""
    span = np.fmax.reduce(values, axis=None) - np.fmin.reduce(values, axis=None)
    if not span > 1e-200:
        return values
    unit = 2.0 ** np.floor(np.log2(span / PLACES))
    return np.round(values / unit) * unit
