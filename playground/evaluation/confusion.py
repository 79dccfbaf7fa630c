"""The four outcomes of a two-class decision, and the rates made from them. Class 1 is the positive one."""

from typing import Any, NamedTuple

import numpy as np


class Confusion(NamedTuple):
    """Counts, or an array of each. A rate among no points at all is NaN."""

    tn: Any
    fp: Any
    fn: Any
    tp: Any

    @property
    def sensitivity(self) -> Any:
        """Also called recall, and the true positive rate."""
        return _share(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Any:
        return _share(self.tn, self.tn + self.fp)

    @property
    def precision(self) -> Any:
        return _share(self.tp, self.tp + self.fp)

    @property
    def accuracy(self) -> Any:
        return _share(self.tp + self.tn, sum(self))

    @property
    def f1(self) -> Any:
        return _share(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def at(self, index: Any) -> "Confusion":
        return Confusion(*(counts[index] for counts in self))


def _share(part: Any, whole: Any) -> Any:
    return part / np.where(whole > 0, whole, np.nan)
