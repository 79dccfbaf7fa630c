"""Factors by which a slider follows the data's scale, for settings that have the unit of a column.

Each takes the columns as the model sees them. For regression these are x and then y.
"""

import math

import numpy as np

from playground.arrays import Floats

MAX_DECADES = 15


def power_of_ten(size: float) -> float:
    """The power next to `size` on the side of 1, so that sizes from 0.1 to 10 leave a slider as declared."""
    return 10.0 ** max(min(math.trunc(math.log10(size or 1)), MAX_DECADES), -MAX_DECADES)


def _spreads(X: Floats) -> Floats:
    """A constant column's deviation is rounding error, and counts as 0."""
    return X.std(axis=0) * (np.ptp(X, axis=0) > 0)


def distance(X: Floats) -> float:
    return power_of_ten(_spreads(X).max())


def per_squared_distance(X: Floats) -> float:
    return distance(X) ** -2


def spread_of_x(X: Floats) -> float:
    return power_of_ten(_spreads(X)[0])


def spread_of_y(X: Floats) -> float:
    return power_of_ten(_spreads(X)[1])


def size_of_x(X: Floats) -> float:
    """A slider from −5 to 5 times this reaches the mean of x."""
    return power_of_ten(max(2 * abs(X[:, 0].mean()), _spreads(X)[0]))


def size_of_y(X: Floats) -> float:
    return power_of_ten(np.abs(X[:, 1]).mean())


def per_curvature(X: Floats) -> float:
    """A line's squared error curves by the mean of x² along the slope, and by 1 along the intercept."""
    return max(power_of_ten(np.sqrt(np.mean(X[:, 0] ** 2))), 1) ** -2
