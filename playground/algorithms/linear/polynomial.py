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
from playground.algorithms.linear.lasso_path import LassoPath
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
    def fit(cls, X: Floats, degree: int) -> tuple[Self, Floats]:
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
    mean_loss: float  # (1/2n) Σ (h(x) − y)²
    penalty: float
    terms: Terms


class PolynomialProblem:
    """The terms of X and the centred y, reduced to a few rows A and b with the mean loss ½‖Aw − b‖²."""

    def __init__(self, X: Floats, y: Floats, degree: int) -> None:
        self.X, (self.terms, values) = X, Terms.fit(X, degree)
        self.A, self.b, self.mean = reduced(values, y)

    def step(self, degree: int, lam: float, w: Floats, penalty: float = 0.0) -> PolynomialStep:
        residual = self.A.dot(w) - self.b
        return PolynomialStep(degree, lam, self.mean, w, residual.dot(residual) / 2, penalty, self.terms)

    def ending(self, lam: float, varied: str) -> Ending:
        if constant_columns(self.X).all():
            return Ending("converged", "All points have the same x, so the best curve is the mean of y.")
        if lam == 0 and np.linalg.matrix_rank(self.A, rtol=COLLINEAR) < self.A.shape[1]:
            return Ending("converged", "There are so few points that other curves fit equally well.")
        return Ending("converged", f"This is the {varied} that you chose.")


def _degree(default: int) -> Any:
    meaning = "The highest power of x. Degree 1 is a straight line, and a higher degree can bend more."
    return number(default, "Polynomial degree", meaning, slider_values=range(1, 16), low=1)


@dataclass(frozen=True)
class PolynomialRegression(Algorithm[PolynomialStep]):
    """Fits a polynomial by least squares, for each degree from 0 up to `degree`."""

    target = "number"
    thinned = False

    degree: int = _degree(12)

    def learn(self, X: Floats, y: Floats) -> Learning[PolynomialStep]:
        problem = PolynomialProblem(X, y, self.degree)
        A, b = problem.A, problem.b  # the powers of x, and y: the mean loss is ½‖Aw − b‖²
        for degree in range(self.degree + 1):
            used = comb(X.shape[1] + degree, degree) - 1  # the terms up to this degree
            w = np.zeros(A.shape[1])
            w[:used] = np.linalg.lstsq(A[:, :used], b, rcond=COLLINEAR)[0]  # (AᵀA)⁻¹Aᵀb
            yield problem.step(degree, 0.0, w)
        return problem.ending(0.0, "degree")

    def penalty(self, w: Floats, lam: float) -> float:
        return 0.0

    def answer(self, step: PolynomialStep, X: Floats) -> Floats:
        return step.intercept + step.terms(X) @ step.weights


def _penalty(unit: Callable[[Floats], float] | None = None) -> Any:
    return number(
        0.001,
        "Penalty λ",
        "A larger λ keeps the weights smaller. The steps go from a very large λ down to this value.",
        slider_values=(0.0, *LAMBDAS),
        low=0,
        high=1e100,
        unit=unit,
    )


@dataclass(frozen=True)
class Penalized(PolynomialRegression):
    """`learn` also takes `lams`, falling values of λ to use in place of its own."""

    degree: int = _degree(1)
    lam: float = _penalty()

    def down_to_lam(self, rising: Sequence[float]) -> list[float]:
        return [*(lam for lam in reversed(rising) if lam > self.lam), self.lam]


@dataclass(frozen=True)
class Ridge(Penalized):
    """Least squares with the penalty (λ/2)‖w‖², which shrinks the weights. Each step lowers λ."""

    def learn(self, X: Floats, y: Floats, lams: Sequence[float] = ()) -> Learning[PolynomialStep]:
        problem = PolynomialProblem(X, y, self.degree)
        A, b = problem.A, problem.b  # the powers of x, and y: the mean loss is ½‖Aw − b‖²
        U, s, V = compact_svd(A)  # A = U diag(s) Vᵀ
        for lam in lams or self.down_to_lam(LAMBDAS):
            w = V @ (s / (s**2 + lam) * (U.T @ b))  # (AᵀA + λI)⁻¹Aᵀb
            yield problem.step(self.degree, lam, w, self.penalty(w, lam))
        return problem.ending(self.lam, "λ")

    def penalty(self, w: Floats, lam: float) -> float:
        return l2_penalty(w, lam)


@dataclass(frozen=True)
class Lasso(Penalized):
    """Least squares with the penalty λ‖w‖₁, which sets some weights to exactly 0. Each step lowers λ."""

    lam: float = _penalty(slider_units.spread_of_y)

    def learn(self, X: Floats, y: Floats, lams: Sequence[float] = ()) -> Learning[PolynomialStep]:
        problem = PolynomialProblem(X, y, self.degree)
        A, b = problem.A, problem.b  # the powers of x, and y: the mean loss is ½‖Aw − b‖²
        lam_max = float(np.abs(A.T @ b).max()) or 1.0  # above this, every weight is 0
        path = LassoPath(A, b)  # least angle regression (LARS)
        for lam in lams or self.down_to_lam(log_steps(lam_max / 1e5, lam_max * 2.5)):
            while path.last.lam > lam:
                path.next_corner()  # where a weight leaves 0 or returns to it
            w = path.weights_at(lam)  # between two corners, w is linear in λ
            yield problem.step(self.degree, lam, w, self.penalty(w, lam))
        return problem.ending(self.lam, "λ")

    def penalty(self, w: Floats, lam: float) -> float:
        return l1_penalty(w, lam)


def compact_svd(A: Floats) -> tuple[Floats, Floats, Floats]:
    """U, s and V, without the directions whose singular value is only rounding error."""
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    real = s > COLLINEAR * s[0]
    return U[:, real], s[real], Vt[real].T


def reduced(X: Floats, y: Floats) -> tuple[Floats, Floats, float]:
    """A few rows A and b with (1/2n) Σ (h(x) − y)² = ½‖Aw − b‖² at the best intercept, and the mean of y."""
    J = LeastSquares(X, y)
    return J.A[1:, 1:], J.b[1:], float(J.b[0])
