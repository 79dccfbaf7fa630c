"""Newton's method: step to the bottom of the bowl that has the cost's slope and curvature."""

from collections.abc import Iterator

import numpy as np

from playground.algorithms.linear.logistic_cost import LogisticCost
from playground.arrays import Floats

DAMPING = 1e-11  # keeps H invertible where features are collinear, as softmax's columns always are
LENGTHS = 0.5 ** np.arange(60)


def newton(J: LogisticCost, theta: Floats) -> Iterator[tuple[Floats, float, Floats, float]]:
    """Each new θ with its cost, its slope and the length t of its step, until no step lowers J."""
    cost, gradient = J(theta)
    slope, damping = J.slope(theta, gradient), DAMPING * np.eye(theta.size)
    while True:
        H = J.hessian(theta) + damping
        for t, moved in (_moves_under_l1 if J.sparse else _moves)(J, theta, slope, H):  # noqa: B007
            new_cost, gradient = J(moved)
            if new_cost <= cost + 1e-4 * min(np.vdot(slope, moved - theta), 0) + 1e-15 * cost:
                break
        else:
            return
        theta, cost, slope = moved, new_cost, J.slope(moved, gradient)
        yield theta, cost, slope, float(t)


def _moves(J: LogisticCost, theta: Floats, slope: Floats, H: Floats) -> Iterator[tuple[float, Floats]]:
    """θ − t H⁻¹g, for ever shorter t."""
    direction = -np.linalg.solve(H, slope.ravel()).reshape(theta.shape)
    return ((t, theta + t * direction) for t in LENGTHS)


def _moves_under_l1(
    J: LogisticCost, theta: Floats, slope: Floats, H: Floats
) -> Iterator[tuple[float, Floats]]:
    """J is smooth only while no weight changes sign, so each must keep to its side of 0."""
    side = np.where(theta == 0, -np.sign(slope), np.sign(theta)) * (J.l1 > 0)
    direction = _free_direction(J, theta, slope, H, side)
    crossing = side * (theta + direction) < 0
    reach = np.divide(-theta, direction, out=np.full(theta.shape, np.inf), where=crossing)
    for t in np.union1d(LENGTHS, reach.min())[::-1] if crossing.any() else LENGTHS:
        yield t, np.where(t >= reach, 0, theta + t * direction)


def _free_direction(J: LogisticCost, theta: Floats, slope: Floats, H: Floats, side: Floats) -> Floats:
    """−H⁻¹g, over the weights that L1 does not hold at 0."""
    free = (J.l1 == 0) | (side != 0)
    while True:
        direction, at = np.zeros(theta.shape), np.flatnonzero(free)
        direction[free] = -np.linalg.solve(H[at][:, at], slope[free])
        wrong_way = (theta == 0) & (side * direction < 0)
        if not wrong_way.any():
            return direction
        free &= ~wrong_way
