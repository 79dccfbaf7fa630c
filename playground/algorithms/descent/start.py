"""Where a descent begins, and when it has run away."""

from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.errors import InputError

BLOWN_UP = 1e6  # a cost this many times its starting size counts as divergence


def starting_point(placed: Any, default: Floats) -> Floats:
    if placed is None:
        return default
    if np.shape(placed) != default.shape:
        raise InputError(f"start must list {len(default)} numbers, one for each parameter.")
    return np.array(placed)
