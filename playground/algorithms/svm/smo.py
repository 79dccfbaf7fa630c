"""Sequential minimal optimisation (SMO): the SVM's dual problem, solved two multipliers at a time.

    maximise    D(α) = Σ αᵢ − ½ Σ Σ αᵢαⱼ yᵢyⱼ K(xᵢ, xⱼ)
    subject to  0 ≤ αᵢ ≤ C  and  Σ αᵢyᵢ = 0

The code works with βᵢ = αᵢyᵢ. Raising one β and lowering another by as much keeps Σ βᵢ = 0.
The slope of D along βᵢ is gᵢ = yᵢ − Σⱼ βⱼ K(xⱼ, xᵢ). Long runs get help from `newton_step.py`.
"""

from collections.abc import Callable
from functools import lru_cache
from math import inf

import numpy as np

from playground.algorithms.run import Ending
from playground.algorithms.svm.newton_step import MAX_MOVED, newton_move
from playground.algorithms.svm.solution import BinaryProblem
from playground.arrays import Floats, Ints
from playground.data.ties import first_within
from playground.wording import count, num

CACHED_VALUES = 1_000_000  # 8 MB of kernel values, whatever the number of points
FIRST_NEWTON = 200  # updates before the first Newton step, besides one for each point
BETWEEN_NEWTON = 30  # updates, besides as many as would have taken as long as the last Newton step
TIED_SHARE = 1e-5  # slopes that differ by less than this share of the tolerance are equal
ROUNDING = 1e-12  # a share of a number that rounding alone can account for

Row = Callable[[int], Floats]


class Dual:
    """The multipliers β and the slopes g, which are kept up to date as pairs move. Every α starts at 0."""

    def __init__(self, problem: BinaryProblem, tol: float) -> None:
        X, y, kernel, C = problem.X, problem.y, problem.kernel, problem.C
        # A linear SVM does not care where the origin is, and dot products round least near it.
        X = X - X.mean(axis=0) if kernel.name == "linear" else X
        diagonal = kernel.diagonal(X)
        self.problem, self.y, self.tol, self.hard = problem, y, tol, inf == C
        self.K_max = float(np.abs(diagonal).max()) or 1.0
        self.min_curvature = ROUNDING * self.K_max  # equal points have none, and a sigmoid's can be negative
        self.kernel_row, self.root_curvature = _cached_rows(kernel.rows(X, X), diagonal, self.min_curvature)
        self.tied_slope, self.tied_gain = tol * TIED_SHARE, tol * TIED_SHARE / self.K_max**0.5

        self.beta = [0.0] * len(y)
        self.low, self.high = np.where(y > 0, 0, -C).tolist(), np.where(y > 0, C, 0).tolist()
        # g twice: for points whose β can rise and for those whose β can fall. An infinity rules a point out.
        self.g_rise, self.g_fall = np.where(y > 0, y, -inf), np.where(y < 0, y, inf)
        self.value = self.alpha_sum = self.w_squared = 0.0  # D(α), Σα and, for a hard margin, ‖w‖²
        self.until_newton = FIRST_NEWTON + len(y)
        self.unbounded = False  # whether D is known to have no maximum

    def best_pair(self) -> tuple[int, int, float] | None:
        """i, j and gᵢ − gⱼ, or None if no pair breaks the KKT conditions by more than the tolerance.

        i has the steepest slope, and j promises the largest gain with it, (gᵢ − gⱼ)² / 2η.
        """
        i = first_within(self.tied_slope, self.g_rise)
        g_i = self.g_rise.item(i)
        root_gains = g_i - self.g_fall
        root_gains /= self.root_curvature(i)
        j = first_within(self.tied_gain, root_gains)
        slope = g_i - self.g_fall.item(j)
        return None if slope <= self.tol and g_i - self.g_fall.min() <= self.tol else (i, j, slope)

    def K(self, i: int, j: int) -> float:
        return self.kernel_row(i).item(j)

    def room(self, i: int, j: int) -> float:
        """How far βᵢ can rise and βⱼ can fall before an α reaches 0 or C."""
        return min(self.high[i] - self.beta[i], self.beta[j] - self.low[j])

    def move(self, i: int, j: int, delta: float, slope: float, curvature: float) -> None:
        """Raise βᵢ and lower βⱼ by δ, update every slope, and log the update."""
        beta, high, low, g_rise, g_fall = self.beta, self.high[i], self.low[j], self.g_rise, self.g_fall
        beta[i] = high if high - beta[i] <= delta * (1 + ROUNDING) else beta[i] + delta
        beta[j] = low if beta[j] - low <= delta * (1 + ROUNDING) else beta[j] - delta
        self.value += delta * (slope - curvature * delta / 2)
        self.alpha_sum += delta * (self.y.item(i) - self.y.item(j))

        change = self.kernel_row(i) - self.kernel_row(j)
        change *= delta
        g_rise -= change
        g_fall -= change
        self._note_bounds(i, g_rise.item(i))
        self._note_bounds(j, g_fall.item(j))

        alpha_i, alpha_j = abs(beta[i]), abs(beta[j])
        newton = None if self.until_newton else self._newton_step()
        self.until_newton -= 1
        doubled = self.hard and self._double_if_better()
        fields = i, j, alpha_i, alpha_j, slope, curvature, delta, self.value, doubled
        self.problem.updates.append(fields, newton)

    def _note_bounds(self, k: int, g: float) -> None:
        self.g_rise[k] = g if self.beta[k] < self.high[k] else -inf
        self.g_fall[k] = g if self.beta[k] > self.low[k] else inf

    def _newton_step(self) -> tuple[Ints, Floats] | None:
        """In a long run, the free multipliers also move all together now and then. Gives their new α."""
        self.until_newton = BETWEEN_NEWTON
        free, beta, bounds = np.flatnonzero(self.g_rise == self.g_fall), self.beta, (self.low, self.high)
        if not 2 < len(free) <= MAX_MOVED:
            return None
        move = newton_move(self.kernel_row, free, self.g_rise, beta, bounds, self.tol, self.min_curvature)
        self.g_rise -= move.fall
        self.g_fall -= move.fall
        for k, value in zip(move.rows.tolist(), move.beta.tolist(), strict=True):
            self.alpha_sum += abs(value) - abs(beta[k])
            beta[k] = value
            self._note_bounds(k, self.g_rise.item(k))
        self.value += move.gain
        self.until_newton += int(move.duration)
        return move.rows, np.abs(move.beta)

    def _double_if_better(self) -> bool:
        """With no C and overlapping classes, D has no maximum. Pairs alone would take long to show that."""
        self.w_squared = 2 * (self.alpha_sum - self.value)
        if doubled := self.alpha_sum > 2 * self.w_squared:
            self.beta = [2 * value for value in self.beta]
            self.g_rise, self.g_fall = 2 * self.g_rise - self.y, 2 * self.g_fall - self.y
            self.alpha_sum, self.w_squared = 2 * self.alpha_sum, 4 * self.w_squared
            self.value = self.alpha_sum - self.w_squared / 2
        # 2‖w‖ / Σα is the distance between two weighted class means. No margin can be wider than that.
        self.unbounded = 4 * self.w_squared <= self.min_curvature * self.alpha_sum**2
        return doubled

    def ending(self, limit: int) -> Ending:
        if self.unbounded:
            return no_hard_margin(negative_norm=self.w_squared < -self.min_curvature * self.alpha_sum**2)
        if self.best_pair() is None:
            return optimum(self.tol, rounding_error=np.finfo(float).eps * self.K_max * self.alpha_sum)
        return Ending(
            "capped",
            f"Training stopped at the limit of {count(limit, 'update')}, before the optimum. "
            "Lower C or standardise the features.",
        )


def _cached_rows(kernel_row: Row, diagonal: Floats, min_curvature: float) -> tuple[Row, Row]:
    """For point i against every point: K, and √(η/2)."""
    n_rows = max(CACHED_VALUES // len(diagonal), 2)
    K = lru_cache(n_rows)(kernel_row)
    half_diagonal, least = diagonal / 2, np.full(len(diagonal), min_curvature / 2)

    def root_curvature(i: int) -> Floats:
        half = half_diagonal - K(i)
        half += half_diagonal.item(i)
        return np.sqrt(np.maximum(half, least, out=half), out=half)

    return K, lru_cache(n_rows // 8)(root_curvature)  # a larger cache is slower


def optimum(tol: float, rounding_error: float) -> Ending:
    if rounding_error > max(tol, 0.01):
        return Ending(
            "capped",
            "Training stopped, because the kernel’s values are too large to compute accurately. "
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
