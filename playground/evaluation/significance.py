"""Is the gap between two models more than chance? All tests are two-sided.

p is the probability of a gap at least this large if the models were equally good. It is not the probability
that they are equally good.
"""

from math import copysign, inf, lgamma, log, sqrt
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Mask
from playground.errors import InputError

ALPHA = 0.05  # the share of false alarms that a verdict accepts
# Counting more folds as evidence lets false alarms rise to 8% in simulation, and to 14% with repeats.
MAX_FOLDS = 10
DECIMALS = 12  # in floating point 0.9 − 0.8 is not 0.8 − 0.7, and yet they are a tie


class Outcome(NamedTuple):
    statistic: float
    p: float

    @property
    def significant(self) -> bool:
        return self.p < ALPHA


class Null(NamedTuple):
    """The values that a statistic could take if the models were equally good, and how likely each is."""

    values: Floats
    mass: Floats

    def as_extreme(self, statistic: float) -> Mask:
        centre = (self.values[0] + self.values[-1]) / 2
        return np.abs(self.values - centre) >= abs(statistic - centre)

    def outcome(self, statistic: float) -> Outcome:
        return Outcome(statistic, min(1.0, float(self.mass[self.as_extreme(statistic)].sum())))


def differences(a: Floats, b: Floats) -> Floats:
    return np.round(np.subtract(a, b), DECIMALS)


def paired_t(d: Floats) -> Outcome:
    """t for the differences d, if they are independent."""
    return _t_test(d, None)


def corrected_t(d: Floats, k: int) -> Outcome:
    """Nadeau and Bengio's t for the differences from k folds, which share training points.

    The mean's variance is s² (1/k + n_test/n_train). They put 1/len(d) for 1/k, but repeats bring no new
    points: they only measure s better.
    """
    return _t_test(d, k)


def folds_counted(n: int) -> int:
    return min(n, MAX_FOLDS)


def standard_error(d: Floats, k: int | None = None) -> float:
    """Of the mean of d. With k, it is corrected for that many folds."""
    return float(d.std(ddof=1) * sqrt(1 / folds_counted(k) + 1 / (k - 1) if k else 1 / len(d)))


def degrees_of_freedom(d: Floats, k: int | None = None) -> int:
    return (folds_counted(len(d)) if k else len(d)) - 1


def _t_test(d: Floats, k: int | None) -> Outcome:
    from scipy.special import stdtr

    if len(d) < 2:
        raise InputError("A t-test needs at least 2 pairs of scores. Use more folds.")
    if not d.any():
        return Outcome(0.0, 1.0)
    if not np.ptp(d):
        # With no spread to measure, all that is left is the chance of so many equal signs.
        return Outcome(copysign(inf, d[0]), 2 * 0.5 ** (folds_counted(k) if k else len(d)))
    t = float(d.mean() / standard_error(d, k))
    return Outcome(t, float(2 * stdtr(degrees_of_freedom(d, k), -abs(t))))


def signed_ranks(d: Floats) -> Floats:
    """Each difference's rank by size, with its sign. Ties share their mean rank; zeros get none."""
    sizes = np.sort(np.abs(d[d != 0]))
    below, up_to = np.searchsorted(sizes, np.abs(d), "left"), np.searchsorted(sizes, np.abs(d), "right")
    return np.sign(d) * (below + 1 + up_to) / 2


def wilcoxon_null(d: Floats) -> Null:
    """W₊ over all 2ⁿ ways to sign these very ranks, so it is exact with ties too."""
    mass = np.ones(1)
    for doubled in (2 * np.abs(signed_ranks(d))).astype(int):  # mean ranks are whole or halves
        mass = (np.pad(mass, (0, doubled)) + np.pad(mass, (doubled, 0))) / 2
    return Null(np.arange(len(mass)) / 2, mass)


def wilcoxon(d: Floats) -> Outcome:
    """The statistic is W₊, the sum of the ranks of the positive differences."""
    return wilcoxon_null(d).outcome(float(signed_ranks(d).clip(min=0).sum()))


def mcnemar_null(n: int) -> Null:
    """Each of the n points that only one model gets right is a fair coin's toss."""
    ways = [lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) for k in range(n + 1)]
    return Null(np.arange(n + 1.0), np.exp(np.array(ways) - n * log(2)))


def mcnemar(a_right: Mask, b_right: Mask) -> Outcome:
    """The statistic is the number of points that only the first model gets right."""
    return mcnemar_null(int((a_right != b_right).sum())).outcome(float((a_right & ~b_right).sum()))
