"""The lasso, ½‖Aw − b‖² + λ‖w‖₁, solved exactly for every λ at once.

At the minimum, a weight is non-zero only if its column's correlation with the residual has size λ. While the
set of such columns stays the same, the weights are straight lines in λ. So lower λ from corner to corner: at
each, one column joins the set or leaves it. Coordinate descent crawls on columns as alike as x⁹ and x¹¹.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.errors import InputError

ROUNDING = 1e-12  # a correlation this small, relative to its column and b, is 0
CORNERS_PER_COLUMN = 100  # paths have a few; only rounding error could go on for longer


class Corner(NamedTuple):
    lam: float
    weights: Floats
    column: int  # the one that joins or leaves here; −1 at the path's end, where λ = 0
    joins: bool


def corners(A: Floats, b: Floats) -> Iterator[Corner]:
    """From the λ that first lets a weight leave 0, down to λ = 0."""
    d = A.shape[1]
    signs, lam = np.zeros(d), np.inf
    negligible = ROUNDING * np.linalg.norm(A, axis=0) * np.linalg.norm(b)
    for _ in range(CORNERS_PER_COLUMN * d):
        # Until the next corner, the weights are u − λv and the correlations p + λq.
        active = signs != 0
        Q, R = np.linalg.qr(A[:, active])
        inverse = np.linalg.inv(R)
        reached, pull = b @ Q, signs[active] @ inverse
        u, v = np.zeros((2, d))
        u[active], v[active] = inverse @ reached, inverse @ pull
        p, q = (b - Q @ reached) @ A, (Q @ pull) @ A

        events = np.zeros(d)
        slack = 1 - np.sign(p) * q
        np.divide(np.abs(p), slack, out=events, where=~active & (np.abs(p) > negligible) & (slack > 0))
        np.divide(u, v, out=events, where=(signs * u < 0) & (signs * v < 0))
        j = int(events.argmax())
        if events[j] == 0:
            yield Corner(0.0, u, -1, False)
            return
        lam = min(lam, float(events[j]))
        weights = u - lam * v
        weights[j] = 0
        yield Corner(lam, weights, j, not active[j])
        signs[j] = 0 if active[j] else np.sign(p[j])
    raise InputError("The columns are too alike for the lasso to tell apart. Use fewer, or a larger λ.")


def lasso_weights(A: Floats, b: Floats, lams: Sequence[float]) -> Floats:
    """A row of weights for each λ, read off the straight lines between corners."""
    path, lowest = [], min(lams)
    for corner in corners(A, b):
        path.append(corner)
        if corner.lam <= lowest:
            break
    places = [corner.lam for corner in reversed(path)]
    lines = np.array([corner.weights for corner in reversed(path)]).T
    return np.column_stack([np.interp(lams, places, line) for line in lines])
