"""Polynomial regression, from the simplest model up to the one asked for.

Without a penalty each step adds a degree. With one, each step lowers λ.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import comb
from typing import Any, NamedTuple, Self

import numpy as np

from playground.algorithms.descent.least_squares import COLLINEAR, LeastSquares
from playground.algorithms.descent.penalties import l1_penalty, l2_penalty
from playground.algorithms.features import polynomial_features
from playground.algorithms.linear.lasso_path import corners, weights_at
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats
from playground.data import slider_units
from playground.data.scaling import Scaler, constant_columns
from playground.settings import log_steps, number

LAMBDAS = log_steps(1e-6, 100)


class Terms(NamedTuple):
    """φ(x): the powers of x, each standardised, so that a penalty treats them alike whatever x's unit."""

    degree: int
    before: Scaler
    after: Scaler

    @classmethod
    def fitted(cls, X: Floats, degree: int) -> tuple[Self, Floats]:
        """The terms for these points, and their values there."""
        before = Scaler.z_score(X)
        powers = polynomial_features(before.apply(X), degree)
        mean = powers.mean(axis=0)
        powers -= mean
        spread = np.sqrt(np.vecdot(powers.T, powers.T) / len(X))
        # Such as x² when x is ±1: its spread is rounding error, which must not be blown up into a feature.
        spread[spread <= COLLINEAR * np.abs(mean)] = np.inf
        powers /= spread
        return cls(degree, before, Scaler(mean, spread)), powers

    def __call__(self, X: Floats) -> Floats:
        return self.after.apply(polynomial_features(self.before.apply(X), self.degree))


@dataclass(frozen=True)
class PolynomialStep:
    degree: int
    lam: float
    intercept: float  # the mean of y, since every term has mean 0; never penalised
    weights: Floats
    loss: float  # (1/2n) Σ (h(x) − y)²
    penalty: float
    terms: Terms


def _degree(default: int) -> Any:
    meaning = "The highest power of x. Each power is standardised."
    return number(default, "Polynomial degree", meaning, slider_values=range(1, 16), low=1)


@dataclass(frozen=True)
class PolynomialRegression(Algorithm[PolynomialStep]):
    target = "number"
    thinned = False

    degree: int = _degree(12)

    def learn(self, X: Floats, y: Floats) -> Learning[PolynomialStep]:
        terms, values = Terms.fitted(X, self.degree)
        A, b, mean = reduced(values, y)
        stages = self.stages(A, b, X.shape[1])
        for (degree, lam), w in zip(stages, self.solve(A, b, stages, X.shape[1]), strict=True):
            residual = A @ w - b
            yield PolynomialStep(degree, lam, mean, w, residual @ residual / 2, self.penalty(w, lam), terms)
        if constant_columns(X).all():
            return Ending("converged", "x never varies, so the best curve is the mean of y.")
        if lam == 0 and np.linalg.matrix_rank(A, rtol=COLLINEAR) < len(w):
            return Ending("converged", "With so few distinct points, other curves fit them just as well.")
        return Ending(
            "converged", f"The path ends at the chosen {'λ' if isinstance(self, Penalized) else 'degree'}."
        )

    def stages(self, A: Floats, b: Floats, n_features: int) -> list[tuple[int, float]]:
        """The degree and λ of each step."""
        return [(degree, 0.0) for degree in range(self.degree + 1)]

    def solve(self, A: Floats, b: Floats, stages: Sequence[tuple[int, float]], n_features: int) -> Floats:
        """For each stage, the w with the lowest ½‖Aw − b‖² + penalty."""
        W = np.zeros((len(stages), A.shape[1]))
        for w, (degree, _) in zip(W, stages, strict=True):
            used = comb(n_features + degree, degree) - 1
            w[:used] = np.linalg.lstsq(A[:, :used], b, rcond=COLLINEAR)[0]
        return W

    def penalty(self, w: Floats, lam: float) -> float:
        return 0.0

    def answer(self, step: PolynomialStep, X: Floats) -> Floats:
        return step.intercept + step.terms(X) @ step.weights


def _penalty(unit: Callable[[Floats], float] | None = None) -> Any:
    return number(
        0.001,
        "Penalty λ",
        "The price of large weights. The steps lower λ from very large to this.",
        slider_values=(0.0, *LAMBDAS),
        low=0,
        high=1e100,
        unit=unit,
    )


@dataclass(frozen=True)
class Penalized(PolynomialRegression):
    degree: int = _degree(1)
    lam: float = _penalty()

    def stages(self, A: Floats, b: Floats, n_features: int) -> list[tuple[int, float]]:
        return [(self.degree, lam) for lam in (*(s for s in self.ladder(A, b) if s > self.lam), self.lam)]

    def ladder(self, A: Floats, b: Floats) -> Sequence[float]:
        """Round values of λ, falling from one that flattens the curve."""
        return LAMBDAS[::-1]


@dataclass(frozen=True)
class Ridge(Penalized):
    def solve(self, A: Floats, b: Floats, stages: Sequence[tuple[int, float]], n_features: int) -> Floats:
        """w = (AᵀA + λI)⁻¹Aᵀb. With A = USVᵀ, each direction is shrunk by s²/(s² + λ)."""
        U, s, Vt = np.linalg.svd(A, full_matrices=False)
        real = s > COLLINEAR * s[0]
        lams = np.array([[lam] for _, lam in stages])
        return (s[real] / (s[real] ** 2 + lams) * (b @ U[:, real])) @ Vt[real]

    def penalty(self, w: Floats, lam: float) -> float:
        return l2_penalty(w, lam)


@dataclass(frozen=True)
class Lasso(Penalized):
    lam: float = _penalty(slider_units.spread_of_y)

    def ladder(self, A: Floats, b: Floats) -> Sequence[float]:
        # Above this λ every weight is 0. Unlike ridge's, the lasso's λ has y's unit.
        highest = float(np.abs(b @ A).max()) or 1.0
        return log_steps(highest / 1e5, highest * 2.5)[::-1]

    def solve(self, A: Floats, b: Floats, stages: Sequence[tuple[int, float]], n_features: int) -> Floats:
        return weights_at(corners(A, b), [lam for _, lam in stages])

    def penalty(self, w: Floats, lam: float) -> float:
        return l1_penalty(w, lam)


def reduced(X: Floats, y: Floats) -> tuple[Floats, Floats, float]:
    """A few rows A and b with (1/2n) Σ (h(x) − y)² = ½‖Aw − b‖² at the best intercept, and the mean of y."""
    J = LeastSquares(X, y)
    return J.A[1:, 1:], J.b[1:], float(J.b[0])
