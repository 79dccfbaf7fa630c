"""Choices between numbers that only rounding tells apart.

The last digits of a matrix product, an eigenvector, an exponential or a power depend on the processor, so a
plain `argmax` of them can take another path on another machine. Here numbers that agree to about ten digits
are equal, and the first of them wins.

Sums, products, quotients and square roots of single numbers are the same on every processor. Choices that
rest on these alone, such as the nearest point or cluster and Q-learning's best action, compare exactly.
"""

from typing import Any

import numpy as np

from playground.arrays import Array, Floats, Ints, Mask

TIE = 1e-10  # a relative difference below this is put down to rounding
_DROPPED_BITS = 19  # of a float's 53, which leaves about ten digits


def first_max(values: Array, axis: int = -1) -> Any:
    """`argmax`, with a tie going to the first."""
    best = values.max(axis=axis, keepdims=True)
    return (values >= best * (1 - np.copysign(TIE, best))).argmax(axis=axis)


def first_min(values: Array, axis: int = -1) -> Any:
    return first_max(-values, axis)


def first_within(margin: float, values: Floats) -> int:
    """As `first_max`, for differences such as slopes, whose size says nothing about their rounding error."""
    return int((values >= values.item(values.argmax()) - margin).argmax())


def rounded(values: Any) -> Floats:
    """A copy to about ten digits, in which ties are exact."""
    bits = np.asarray(values, dtype=float).view(np.int64) + (1 << _DROPPED_BITS - 1)
    bits &= -1 << _DROPPED_BITS
    return bits.view(float)


def rising_order(values: Array) -> Ints:
    """`argsort`, with tied values left in their order."""
    return rounded(values).argsort(kind="stable")


def falling_order(scores: Floats) -> Ints:
    """For scores of 0 or more. Each is taken to be as uncertain as the largest, so those near 0 tie too."""
    return rising_order(-scores - scores.max())


def is_positive(scores: Floats) -> Mask:
    """`scores > 0`, but not by rounding alone. Scores are taken to be of size 1, unless all are smaller."""
    return scores > TIE * min(1.0, np.abs(scores).max(initial=0))
