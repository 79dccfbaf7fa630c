"""Kernels: dot products K(u, v) = φ(u)·φ(v) in a feature space that is never built."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.data import slider_units
from playground.data.distances import squared_distances, unit_rows
from playground.data.scaling import constant_columns
from playground.errors import InputError
from playground.settings import Settings, choice, even_steps, flag, log_steps, number

KERNELS = {
    "linear": "Linear",
    "poly": "Polynomial",
    "rbf": "RBF (Gaussian)",
    "sigmoid": "Sigmoid",
    "cosine": "Cosine",
    "chi2": "Chi-squared",
}
MAX_VALUE = 1e150  # the solver multiplies kernel values together
_MIN_EXPONENT = -600  # as good as 0, without the slow arithmetic of numbers that underflow
_FAR_OUT = 150  # below this γ‖u‖², the RBF's shortcut keeps 13 digits
_TINY = np.finfo(float).tiny
_VALUES_AT_ONCE = 50_000  # a block of this size stays in the processor's cache


@dataclass(frozen=True, eq=False)
class Kernel:
    name: str
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0
    origin: Floats | float = 0.0  # where the chi-squared kernel counts from

    def __call__(self, U: Floats, V: Floats) -> Floats:
        """K(u, v) for every row of U against every row of V."""
        return self.rows(U, V)(slice(None))

    def rows(self, U: Floats, V: Floats) -> Callable[[Any], Floats]:
        """For any row or slice of U, its K against every row of V. What all rows share is done once."""
        if self.name == "cosine":
            return Kernel("linear").rows(unit_rows(U), unit_rows(V))
        if self.name == "chi2":
            U, V = np.maximum(U - self.origin, 0), np.maximum(V - self.origin, 0)
            return self._falling_with(chi_squared, U, V)
        if self.name == "rbf":
            return self._rbf_rows(U, V)
        columns = np.ascontiguousarray(V.T)
        return lambda i: self.of_dot_product(U[i].dot(columns))

    def _rbf_rows(self, U: Floats, V: Floats) -> Callable[[Any], Floats]:
        """−‖u − v‖² = 2u·v − ‖u‖² − ‖v‖² is one dot product, but it cancels badly when points lie far out."""
        centre = U.mean(axis=0)[:, None]
        u, v = (np.sqrt(self.gamma) * np.subtract(P.T, centre, order="C") for P in (U, V))
        uu, vv = (u * u).sum(axis=0), (v * v).sum(axis=0)
        if max(uu.max(), vv.max(initial=0)) > _FAR_OUT:
            return self._falling_with(squared_distances, U, V)
        left, right = np.vstack([2 * u, -uu, np.ones_like(uu)]).T, np.vstack([v, np.ones_like(vv), -vv])

        def K(i: Any) -> Floats:
            exponents = left[i].dot(right)
            return np.exp(exponents, out=exponents)

        return K

    def _falling_with(
        self, distance: Callable[[Floats, Floats], Floats], U: Floats, V: Floats
    ) -> Callable[[Any], Floats]:
        """exp(−γ d(u, v))"""
        V = np.asfortranarray(V)

        def K(i: Any) -> Floats:
            exponents = distance(np.atleast_2d(U[i]), V)
            exponents *= -self.gamma
            np.maximum(exponents, _MIN_EXPONENT, out=exponents)
            return np.exp(exponents, out=exponents)[slice(None) if isinstance(i, slice) else 0]

        return K

    def of_dot_product(self, dot: Floats) -> Floats:
        if self.name == "linear":
            return dot
        base = self.gamma * dot + self.coef0
        if self.name == "sigmoid":
            return np.tanh(base)
        power = base.copy()
        for _ in range(self.degree - 1):  # many times faster than ** on negative numbers
            power *= base
        return power

    def diagonal(self, X: Floats) -> Floats:
        """K(x, x) for every row."""
        if self.name in ("rbf", "chi2"):
            return np.ones(len(X))
        if self.name == "cosine":
            return (unit_rows(X) ** 2).sum(axis=1)
        return self.of_dot_product((X * X).sum(axis=1))

    def weighted_sum(self, weights: Floats, U: Floats, V: Floats) -> Floats:
        """weights @ K(U, V), a block of V at a time, so that the whole matrix is never held."""
        width = max(_VALUES_AT_ONCE // max(len(U), 1), 16)
        K = self.rows(V, U)
        return np.hstack([weights @ K(slice(at, at + width)).T for at in range(0, len(V), width)])

    @property
    def is_mercer(self) -> bool:
        """Whether every Gram matrix is positive semidefinite, so that a feature space exists."""
        return self.name != "sigmoid" and not (self.name == "poly" and self.coef0 < 0)


def chi_squared(U: Floats, V: Floats) -> Floats:
    """Σ (u − v)² / (u + v) over the features, where 0/0 counts as 0."""
    total = np.zeros((len(U), len(V)))
    for u, v in zip(U.T, V.T, strict=True):
        term = u[:, None] - v
        term *= term
        term /= (u[:, None] + _TINY) + v
        total += term
    return total


@dataclass(frozen=True)
class KernelSettings(Settings):
    kernel: str = choice(
        "rbf",
        "Kernel",
        "How the similarity of two points is measured. The linear kernel gives a straight boundary.",
        KERNELS,
    )
    gamma: Any = number(
        "scale",
        "Kernel scale γ",
        "A larger γ gives a more curved boundary. For the RBF kernel, γ = 1/(2σ²). "
        "The value “scale” means 1 / (number of features × variance of the data).",
        slider_values=("scale", *log_steps(0.01, 50)),
        positive=True,
        high=1e100,
        when=lambda m: m.kernel not in ("linear", "cosine"),
        unit=slider_units.per_squared_distance,
    )
    degree: int = number(
        3,
        "Degree d",
        "This is the power d in the kernel (γ u·v + r)ᵈ.",
        slider_values=range(1, 9),
        low=1,
        high=50,
        when=lambda m: m.kernel == "poly",
    )
    coef0: float = number(
        0.0,
        "Offset r",
        "The kernel adds r to γ u·v. With r = 0, a polynomial kernel has only its highest power. "
        "With r above 0, it also has the lower powers.",
        slider_values=even_steps(-2, 3, 0.5),
        when=lambda m: m.kernel in ("poly", "sigmoid"),
    )
    shift: bool = flag(
        False,
        "Shift negative features",
        "The chi-squared kernel needs features of 0 or more. This moves each feature that has negative "
        "values so that it starts at 0. A new point below that start counts as 0.",
        when=lambda m: m.kernel == "chi2",
    )

    def kernel_for(self, X: Floats) -> Kernel:
        """The chosen kernel, with whatever depends on the data worked out."""
        gamma = self.gamma
        if gamma == "scale":
            flat = constant_columns(X.reshape(-1, 1))[0]
            gamma = 1.0 if flat else 1 / max(X.shape[1] * float(X.var()), 1e-200)
        if self.kernel == "chi2":
            if X.min() < 0 and not self.shift:
                raise InputError(
                    "The chi-squared kernel needs features of 0 or more, and this data has negative values. "
                    "Turn on 'Shift negative features' (shift=True), or choose another kernel."
                )
            return Kernel("chi2", gamma, origin=np.minimum(X.min(axis=0), 0))
        if self.kernel == "poly":
            base = gamma * float((X * X).sum(axis=1).max()) + abs(self.coef0)
            if base > MAX_VALUE ** (1 / self.degree):
                raise InputError("The polynomial kernel overflows. Lower γ or the degree, or scale the data.")
        return Kernel(self.kernel, gamma, self.degree, self.coef0)
