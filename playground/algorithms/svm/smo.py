"""Sequential minimal optimisation (SMO): the SVM's dual problem, solved two multipliers at a time.

    maximise    D(α) = Σ αᵢ − ½ Σ Σ αᵢαⱼ yᵢyⱼ K(xᵢ, xⱼ)
    subject to  0 ≤ αᵢ ≤ C  and  Σ αᵢyᵢ = 0

The code works with βᵢ = αᵢyᵢ. Raising one β and lowering another by as much keeps Σ βᵢ = 0.
The slope of D along βᵢ is gᵢ = yᵢ − Σⱼ βⱼ K(xⱼ, xᵢ). Long runs get help from `joint.py`.
"""

from collections.abc import Callable
from functools import lru_cache
from math import inf
from typing import NamedTuple

import numpy as np

from playground.algorithms.run import Ending, Learning
from playground.algorithms.svm.joint import MAX_MOVED, move_jointly
from playground.arrays import Floats, Ints
from playground.data.ties import first_within
from playground.wording import count, num

CACHED_VALUES = 1_000_000  # 8 MB for each of the two caches, whatever the number of points
PAIRS_ALONE = 200  # updates before the first joint move, besides one for each point
BETWEEN_JOINT = 30  # updates, besides as many as the last joint move was worth
TIED_SHARE = 1e-5  # slopes that differ by less than this share of the tolerance are equal
ROUNDING = 1e-12  # a share of a number that rounding alone can account for


class Update(NamedTuple):
    """What one step changed."""

    i: int
    j: int
    alpha_i: float  # the new values
    alpha_j: float
    slope: float  # gᵢ − gⱼ
    curvature: float  # η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ
    delta: float  # how far the pair moved
    dual: float
    doubled: bool  # hard margin only: every α was then doubled
    joint: tuple[Ints, Floats] | None = None  # the free points and their new α, if these then moved together


def smo(
    kernel_row: Callable[[int], Floats], diagonal: Floats, y: Floats, C: float, tol: float, max_iter: int
) -> Learning[Update]:
    """`kernel_row(i)` is K(xᵢ, x) for all x, `diagonal` is K(x, x), and y is −1 or +1."""
    K_max = float(np.abs(diagonal).max()) or 1.0
    flat = ROUNDING * K_max  # the least curvature: twin points have none, and a sigmoid's can be negative
    cached = lru_cache(max(CACHED_VALUES // len(y), 2))
    K = cached(kernel_row)
    half_diagonal, half_flat = diagonal / 2, np.full(len(y), flat / 2)

    @cached
    def root_curvature(i: int) -> Floats:
        """√(η/2) for the pair of i and each point."""
        half = half_diagonal - K(i)
        half += half_diagonal.item(i)
        return np.sqrt(np.maximum(half, half_flat, out=half), out=half)

    beta = [0.0] * len(y)
    low, high = np.where(y > 0, 0, -C).tolist(), np.where(y > 0, C, 0).tolist()
    # g twice: for points whose β can rise and for those whose β can fall. An infinity rules a point out.
    g_rise, g_fall = np.where(y > 0, y, -inf), np.where(y < 0, y, inf)
    dual = alpha_sum = 0.0
    tied_slope, tied_gain = tol * TIED_SHARE, tol * TIED_SHARE / K_max**0.5
    next_joint = PAIRS_ALONE + len(y)

    def note_room(k: int, g: float) -> None:
        g_rise[k] = g if beta[k] < high[k] else -inf
        g_fall[k] = g if beta[k] > low[k] else inf

    for t in range(max_iter + 1):
        # Choose: i has the steepest slope; j promises the largest gain with it, (gᵢ − gⱼ)² / 2η.
        i = first_within(tied_slope, g_rise)
        slopes = g_rise.item(i) - g_fall
        j = first_within(tied_gain, slopes / root_curvature(i))
        slope = slopes.item(j)
        if slope <= tol and slopes.max() <= tol:
            return optimum(tol, rounding_error=np.finfo(float).eps * K_max * alpha_sum)
        if t == max_iter:
            break

        # Move: along this pair D is a parabola. Go to its top, unless a bound comes first.
        K_i, K_j = K(i), K(j)
        curvature = K_i.item(i) + K_j.item(j) - 2 * K_i.item(j)
        delta = min(slope / max(curvature, flat), high[i] - beta[i], beta[j] - low[j])
        beta[i] = high[i] if high[i] - beta[i] <= delta * (1 + ROUNDING) else beta[i] + delta
        beta[j] = low[j] if beta[j] - low[j] <= delta * (1 + ROUNDING) else beta[j] - delta
        dual += delta * (slope - curvature * delta / 2)
        alpha_sum += delta * (y.item(i) - y.item(j))

        # Update every slope, and note which way the two can still move.
        change = K_i - K_j
        change *= delta
        g_rise -= change
        g_fall -= change
        note_room(i, g_rise.item(i))
        note_room(j, g_fall.item(j))

        # In a long run, the free multipliers also move all together now and then.
        alpha_i, alpha_j, joint = abs(beta[i]), abs(beta[j]), None
        if t == next_joint and 2 < len(free := np.flatnonzero(g_rise == g_fall)) <= MAX_MOVED:
            move = move_jointly(K, free, g_rise, beta, (low, high), tol, flat)
            g_rise -= move.fall
            g_fall -= move.fall
            for k, value in zip(move.rows.tolist(), move.beta.tolist(), strict=True):
                alpha_sum += abs(value) - abs(beta[k])
                beta[k] = value
                note_room(k, g_rise.item(k))
            dual += move.gain
            joint, next_joint = (move.rows, np.abs(move.beta)), t + BETWEEN_JOINT + int(move.work)
        elif t == next_joint:
            next_joint += BETWEEN_JOINT

        # With no C and overlapping classes, D has no top. Pairs alone would take very long to show that,
        # so double every α whenever doing so clearly raises D.
        w_squared = 2 * (alpha_sum - dual)
        doubled = inf == C and alpha_sum > 2 * w_squared
        if doubled:
            beta[:], g_rise[:], g_fall[:] = [2 * value for value in beta], 2 * g_rise - y, 2 * g_fall - y
            alpha_sum, w_squared = 2 * alpha_sum, 4 * w_squared
            dual = alpha_sum - w_squared / 2
        yield Update(i, j, alpha_i, alpha_j, slope, curvature, delta, dual, doubled, joint)

        # 2‖w‖ / Σα is the distance between two weighted class means. No margin can be wider than that.
        if inf == C and 4 * w_squared <= flat * alpha_sum**2:
            return no_hard_margin(negative_norm=w_squared < -flat * alpha_sum**2)

    return Ending(
        "capped",
        f"Stopped at the limit of {count(max_iter, 'update')}, short of the optimum. "
        "A smaller C or standardised features need fewer.",
    )


def optimum(tol: float, rounding_error: float) -> Ending:
    if rounding_error > max(tol, 0.01):
        return Ending(
            "capped",
            "Stopped because the kernel's values are so large that rounding hides the optimum. "
            "Standardise the features, or lower γ or C.",
        )
    return Ending("converged", f"Every point meets the KKT conditions to within {num(tol)}.")


def no_hard_margin(negative_norm: bool) -> Ending:
    cause = (
        "this kernel is not positive semidefinite here"
        if negative_norm
        else "the classes overlap (to within a millionth of the data’s size)"
    )
    return Ending("infeasible", f"No hard margin exists: {cause}. Use a finite C.")
