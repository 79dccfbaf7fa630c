"""Numbers so far from the rest of their column that they are probably typing errors."""

import numpy as np

from playground.arrays import Floats

_MIN_VALUES = 5
_GAP = 3  # how many times as wide as the other values' range a gap must be


def find_outliers(values: Floats) -> Floats:
    """The few values, at either end, that a wide gap parts from all the others."""
    ordered = np.sort(values[np.isfinite(values)])
    if len(ordered) < _MIN_VALUES:
        return ordered[:0]
    max_count = max(len(ordered) // 20, 2) if len(ordered) >= 10 else 1
    # In a column of codes, or of zeros with a few amounts, any other value would seem far.
    if np.count_nonzero(np.diff(ordered[max_count:-max_count])) < 2:
        return ordered[:0]
    high, low = _above_gap(ordered, max_count), -_above_gap(-ordered[::-1], max_count)
    if len(high) and len(positive := ordered[ordered > 0]) > len(high):
        # Sizes such as populations differ by large factors throughout, so one more such factor is no error.
        lower, upper = np.quantile(positive, [0.25, 0.75], method="nearest")
        high = high[np.log(high) - np.log(positive[-len(high) - 1]) > np.log(upper) - np.log(lower)]
    return np.concatenate([low, high])


def _above_gap(ordered: Floats, max_count: int) -> Floats:
    top = ordered[-max_count - 1 :]
    wide = np.flatnonzero(np.diff(top) > _GAP * (top[:-1] - ordered[max_count]))
    return top[wide[0] + 1 :] if len(wide) else top[:0]
