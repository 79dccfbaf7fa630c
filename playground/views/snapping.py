"""Coordinates with no more digits than a screen can show, which deflate to about half the size."""

import numpy as np

from playground.arrays import Floats


def snapped(values: Floats, span: float) -> Floats:
    """To a grid of at least 2,048 lines across `span`. Its pitch is a power of two, so the low bits are 0."""
    pitch = 2.0 ** np.floor(np.log2(span) - 11)
    return np.rint(values / pitch) * pitch
