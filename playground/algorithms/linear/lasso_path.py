"""The lasso, ½‖Aw − b‖² + λ‖w‖₁, solved exactly for every λ at once.

At the minimum, a weight is non-zero only if its column's correlation with the residual has size λ. While the
set of such columns stays the same, the weights are straight lines in λ. So lower λ from corner to corner: at
each, one column joins the set or leaves it. Coordinate descent crawls on columns as alike as x⁹ and x¹¹.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.data.ties import first_max
from playground.errors import InputError

ROUNDING = 1e-12  # a correlation this small, relative to its column and b, is 0
MAX_CORNERS_PER_COLUMN = 100  # paths have a few; only rounding error could go on for longer


class Corner(NamedTuple):
    lam: float
    weights: Floats
    column: int  # the one that joins or leaves here; −1 at the path's end, where λ = 0
    joins: bool


class OrthonormalBasis:
    """Orthonormal rows Q that span some columns of A, and the weights W that make them: Q = WAᵀ."""

    def __init__(self, A: Floats, columns: Iterable[int] = ()) -> None:
        self.A, self.size = A, 0
        self.Q, self.W = np.zeros(A.shape[::-1]), np.zeros((A.shape[1],) * 2)
        for j in columns:
            self.add(j)

    def add(self, j: int) -> None:
        """Gram-Schmidt, twice: the second round removes the rounding error of the first."""
        along = self.Q.dot(self.A[:, j])
        rest = self.A[:, j] - along.dot(self.Q)
        again = self.Q.dot(rest)
        rest -= again.dot(self.Q)
        weights, length = (along + again).dot(self.W), rest.dot(rest) ** 0.5
        weights[j] = -1
        self.Q[self.size], self.W[self.size] = rest / length, weights / -length
        self.size += 1


def _event(sign: float, u: float, v: float, p: float, q: float, negligible: float) -> float:
    """The λ at which a column's weight reaches 0, or its correlation reaches λ; 0 for never."""
    if sign:
        return u / v if sign * u < 0 and sign * v < 0 else 0.0
    slack = 1 - q if p > 0 else 1 + q
    return abs(p) / slack if abs(p) > negligible and slack > 0 else 0.0


def corners(A: Floats, b: Floats) -> Iterator[Corner]:
    """From the λ that first lets a weight leave 0, down to λ = 0."""
    d = A.shape[1]
    signs, lam = np.zeros(d), np.inf
    negligible = ROUNDING * np.sqrt(np.vecdot(A.T, A.T) * b.dot(b))
    basis = OrthonormalBasis(A)
    for _ in range(MAX_CORNERS_PER_COLUMN * d):
        # Until the next corner, the weights are u − λv and the correlations p + λq.
        reached, pull = basis.Q.dot(b), basis.W.dot(signs)
        u, v = reached.dot(basis.W), pull.dot(basis.W)
        p, q = (b - reached.dot(basis.Q)).dot(A), pull.dot(basis.Q).dot(A)

        events = list(map(_event, *(each.tolist() for each in (signs, u, v, p, q, negligible))))
        j = int(first_max(np.array(events)))
        if events[j] == 0:
            yield Corner(0.0, u, -1, False)
            return
        lam = min(lam, events[j])
        weights = u - lam * v
        weights[j] = 0
        joins = not signs[j]
        yield Corner(lam, weights, j, joins)
        signs[j] = np.sign(p[j]) if joins else 0
        if joins:
            basis.add(j)
        else:
            basis = OrthonormalBasis(A, np.flatnonzero(signs))
    raise InputError("The features are too similar for the lasso. Use fewer features or a larger λ.")


class LassoPath:
    """The corners from the largest λ down, found one at a time."""

    def __init__(self, A: Floats, b: Floats) -> None:
        self._remaining = corners(A, b)
        self.corners = [next(self._remaining)]

    @property
    def last(self) -> Corner:
        return self.corners[-1]

    def next_corner(self) -> Corner:
        self.corners.append(next(self._remaining))
        return self.last

    def weights_at(self, lam: float) -> Floats:
        """On the straight line between the two corners round λ. The path must have reached λ."""
        at = next(i for i, corner in enumerate(self.corners) if corner.lam <= lam)
        above, below = self.corners[max(at - 1, 0)], self.corners[at]
        share = (lam - below.lam) / (above.lam - below.lam) if at else 0.0
        return (1 - share) * below.weights + share * above.weights
