"""Newton's method: step to the minimum of the quadratic that has the cost's gradient and Hessian."""

import numpy as np

from playground.algorithms.linear.logistic_cost import LogisticCost
from playground.arrays import Floats

DAMPING = 1e-11  # keeps H invertible where features are collinear, as softmax's columns always are
LENGTHS = 0.5 ** np.arange(60)


def newton_direction(J: LogisticCost, theta: Floats, gradient: Floats, H: Floats) -> Floats:
    """−H⁻¹g. Under an L1 penalty, only over the weights that it does not hold at 0."""
    slope, H = J.slope(theta, gradient), H + DAMPING * np.eye(theta.size)
    if not J.sparse:
        return -np.linalg.solve(H, slope.ravel()).reshape(theta.shape)
    side = _sides(J, theta, slope)
    free = (J.l1 == 0) | (side != 0)
    while True:
        direction, at = np.zeros(theta.shape), np.flatnonzero(free)
        direction[free] = -np.linalg.solve(H[at][:, at], slope[free])
        wrong_way = (theta == 0) & (side * direction < 0)
        if not wrong_way.any():
            return direction
        free &= ~wrong_way


def line_search(J: LogisticCost, theta: Floats, gradient: Floats, direction: Floats) -> tuple[Floats, float]:
    """θ + t × direction and t, halving t from 1 until J falls enough. t is 0 if no step lowers J."""
    cost, slope, lengths, reach = J.cost(theta), J.slope(theta, gradient), LENGTHS, np.array(np.inf)
    if J.sparse and (crossing := _sides(J, theta, slope) * (theta + direction) < 0).any():
        reach = np.divide(-theta, direction, out=np.full(theta.shape, np.inf), where=crossing)
        lengths = np.union1d(LENGTHS, reach.min())[::-1]
    for t in lengths:
        moved = np.where(t >= reach, 0, theta + t * direction)
        if J.cost(moved) <= cost + 1e-4 * min(np.vdot(slope, moved - theta), 0) + 1e-15 * cost:
            return moved, float(t)
    return theta, 0.0


def _sides(J: LogisticCost, theta: Floats, slope: Floats) -> Floats:
    """With L1, J is smooth only while no weight changes sign, so each must keep to this side of 0."""
    return np.where(theta == 0, -np.sign(slope), np.sign(theta)) * (J.l1 > 0)
