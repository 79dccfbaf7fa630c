"""A radius for DBSCAN that suits the data, in whatever units and number its points come."""

from collections.abc import Callable
from decimal import ROUND_UP, Context
from typing import Any

import numpy as np

from playground.algorithms.neighbours.search import nearest
from playground.algorithms.run import Run
from playground.arrays import Floats

CORE_SHARES = (0.99, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.6)
MIN_SHARE = 0.05  # of the points; a smaller cluster does not count
MIN_WHOLE = 0.8  # of the clustered points; with fewer in clusters that count, the radius is too small
MAX_MEASURED = 500


def k_distances(queries: Floats, X: Floats, k: int) -> Floats:
    """From each point to its k-th nearest, itself included: with k = m, the least ε that makes it core."""
    return nearest(queries, X, min(k, len(X))).distances[:, -1]


def first_that_splits(X: Floats, min_samples: int, fit_with: Callable[[float], Run[Any]]) -> Run[Any]:
    """Walk down the k-distance curve until the data comes apart. If it never does, take the top."""
    reach = k_distances(X[:: 1 + len(X) // MAX_MEASURED], X, max(min_samples, 2))
    radii = (
        np.quantile(reach[reach > 0], CORE_SHARES) if reach.any() else [np.ptp(X, axis=0).max() / 100 or 1]
    )
    runs = []
    for eps in dict.fromkeys(map(_rounded_up, radii)):
        runs.append(fit_with(eps))
        sizes = np.bincount(runs[-1].final.labels + 1)[1:]
        sizeable = sizes[sizes >= MIN_SHARE * len(X)]
        if len(sizeable) > 1:
            return runs[-1] if sizeable.sum() >= MIN_WHOLE * sizes.sum() else runs[0]
    return runs[0]


def _rounded_up(radius: float) -> float:
    """To two digits. On a grid all points share a k-distance, and a hair less would leave only noise."""
    return float(Context(2, ROUND_UP).create_decimal(radius * (1 + 1e-9)))
