"""A step of the SVM's solver that moves many multipliers at once.

With a large C the dual is a long, narrow ridge, which pairs cross and recross for up to millions of updates.
Newton's method follows the ridge. It moves the free multipliers, those strictly between their bounds.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.ties import TIE

MAX_MOVED = 200  # the work grows with the fourth power of their number


class NewtonMove(NamedTuple):
    rows: Ints
    beta: Floats  # their new values
    fall: Floats  # of every point's slope g
    gain: float  # of the dual
    duration: float  # about as many pair updates would take as long


def newton_move(
    kernel_row: Callable[[int], Floats],
    rows: Ints,
    g: Floats,
    beta: Sequence[float],
    bounds: tuple[Sequence[float], Sequence[float]],
    tol: float,
    flat: float,
) -> NewtonMove:
    """Move the β of `rows` towards the top of D. One that meets a bound stays, and the others go on."""
    K_all = np.array([kernel_row(i) for i in rows.tolist()])
    start, low, high = (np.array([values[i] for i in rows.tolist()], float) for values in (beta, *bounds))
    K, g, moved, free = K_all[:, rows], g[rows], start.copy(), np.arange(len(rows))
    damping = max(tol / 10 / np.abs(start).max(), flat)  # it leaves the slopes unequal by well under `tol`
    gain, duration = 0.0, float(len(rows))

    while len(free) > 1:
        duration += 5 + len(free) ** 2 / 1000
        K_free = K[free][:, free]
        d = newton_direction(K_free, g[free], damping)
        slope, curvature = g[free] @ d, d @ K_free @ d
        if slope < 0:  # a kernel that is not positive semidefinite can point downhill
            d, slope = -d, -slope

        # Along d, D is a parabola. Go to its top, unless a bound comes first.
        bound = np.where(d > 0, high[free], low[free])
        room = np.divide(bound - moved[free], d, out=np.full(len(d), inf), where=d != 0)
        length = min(slope / curvature if curvature > 0 else inf, room.min())
        if length == inf:
            break
        stopped = room <= length * (1 + TIE)
        moved[free] = np.where(stopped, bound, moved[free] + length * d)
        g[free] -= length * (K_free @ d)
        gain += length * (slope - curvature * length / 2)
        if not stopped.any():
            break
        free = free[~stopped]
    return NewtonMove(rows, moved, (moved - start) @ K_all, float(gain), duration)


def newton_direction(K: Floats, g: Floats, damping: float) -> Floats:
    """The d with Σ d = 0 that makes the slopes g − Kd equal. Damping keeps it finite where D is flat."""
    system = np.ones((len(g) + 1, len(g) + 1))
    system[:-1, :-1], system[-1, -1] = K / damping + np.eye(len(g)), 0
    d = np.linalg.solve(system, np.append(g - g.mean(), 0))[:-1] / damping
    return d - d.mean()
