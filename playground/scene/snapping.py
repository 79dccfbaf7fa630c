"""Coordinates with no more digits than a screen can show, which deflate to about half the size."""

import numpy as np

from playground.arrays import Floats


def snapped(values: Floats, span: float | None = None) -> Floats:
    """To a grid of at least 2,048 lines across `span`, by default the values' own range. NaN stays NaN."""
    if span is None:
        span = np.fmax.reduce(values, axis=None) - np.fmin.reduce(values, axis=None)
    if not span > 1e-200:
        return values
    pitch = 2.0 ** np.floor(np.log2(span) - 11)  # a power of two leaves the low bits 0
    return np.rint(values / pitch) * pitch
