"""What the algorithms that descend a cost share: their start, and how divergence is detected."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.run import Algorithm, Run, S
from playground.arrays import Floats
from playground.errors import InputError

MAX_GROWTH = 1e6  # a cost this many times its starting size counts as divergence
MAX_COST = 1e300  # a step with a larger cost is not recorded, since drawing it would overflow


@dataclass(frozen=True)
class Descent(Algorithm[S]):
    """`learn` reports divergence by checking the cost, so NumPy need not warn when a step overflows."""

    def fit(self, X: Any, y: Any = None, *, history: bool = True) -> Run[S]:
        with np.errstate(over="ignore", invalid="ignore"):
            return super().fit(X, y, history=history)


def starting_point(placed: Any, default: Floats) -> Floats:
    if placed is None:
        return default
    if np.shape(placed) != default.shape:
        raise InputError(f"start must list {len(default)} numbers, one for each parameter.")
    return np.array(placed)
