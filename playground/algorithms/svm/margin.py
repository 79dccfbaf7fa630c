"""The margin of any straight line, so that it can be compared with the SVM's.

An SVM minimises ½‖w‖² + C Σξ. A line with a wider margin and no more slack would cost less, so the SVM has
the widest margin of all lines that use at most its total slack.

`distances` has a row for each line: each point's distance from it, negative on the wrong side.
"""

import numpy as np

from playground.arrays import Floats


def slack_at(distances: Floats, widths: Floats) -> Floats:
    """Each point's ξ when each line's margin has this width, which must be above 0."""
    return np.maximum(1 - 2 * distances / widths[:, None], 0)


def widest_margin(distances: Floats, allowed_slack: float) -> Floats:
    """The largest width at which Σξ ≤ `allowed_slack`, or 0 if there is none.

    With no slack allowed, that is twice the distance to the nearest point.
    """
    k = np.arange(1, distances.shape[1] + 1)
    sums = np.sort(distances, axis=1).cumsum(axis=1)
    # The k nearest points have the slack k − 2 sums / width, which limits the width when k is large enough.
    limiting = k > allowed_slack
    widths = 2 * (sums[:, limiting] / (k[limiting] - allowed_slack)).min(axis=1, initial=np.inf)
    possible = (widths > 0) & (least_slack(distances) <= allowed_slack * (1 + 1e-9))
    return np.where(possible, widths, 0.0)


def least_slack(distances: Floats) -> Floats:
    """The smallest Σξ at any width. It is reached when the margin's edge passes through a point."""
    nearest_first, n = np.sort(distances, axis=1), distances.shape[1]
    edges = np.where(nearest_first > 0, nearest_first, np.nan)
    return np.fmin.reduce(np.arange(1, n + 1) - nearest_first.cumsum(axis=1) / edges, axis=1, initial=n)
