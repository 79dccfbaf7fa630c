"""Circles whose radius is in the plot's units, so that they scale with it."""

from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.scene.layers import Lines


def rim(centres: Floats, radius: float, corners: int = 28) -> tuple[Floats, Floats]:
    """The x and y of a circle round each row of `centres`, as (circles, corners)."""
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    return centres[:, :1] + radius * np.cos(angles), centres[:, 1:] + radius * np.sin(angles)


def discs(centres: Floats, radius: float, **style: Any) -> Lines:
    return Lines(*rim(centres, radius), **{"fill": 1.0, "width": 0, **style})
