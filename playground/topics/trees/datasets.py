"""Data that the lessons of several tree pages use."""

import numpy as np

from playground.data.source import Source, example


def _balanced_xor() -> Source:
    x, y = (a.ravel() for a in np.meshgrid([-2.5, -1.5, -0.5, 0.5, 1.5, 2.5], [-2, -1.2, -0.4, 0.4, 1.2, 2]))
    return example("Balanced XOR", np.column_stack([x, y]), (x * y < 0).astype(int))


BALANCED_XOR = _balanced_xor()
