"""Kernels: dot products K(u, v) = φ(u)·φ(v) in a feature space that is never built."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.arrays import Floats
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
LARGEST_VALUE = 1e150  # the solver multiplies kernel values together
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
        if self.name == "cosine":
            return unit_rows(U) @ unit_rows(V).T
        if self.name == "rbf":
            D2 = squared_distances(U, V)
        elif self.name == "chi2":
            D2 = chi_squared(np.maximum(U - self.origin, 0), np.maximum(V - self.origin, 0))
        else:
            return self.of_dot_product(U @ V.T)
        D2 *= -self.gamma
        return np.exp(D2, out=D2)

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
        U = np.asfortranarray(U)
        return np.hstack([weights @ self(V[at : at + width], U).T for at in range(0, len(V), width)])

    @property
    def is_mercer(self) -> bool:
        """Whether every Gram matrix is positive semidefinite, so that a feature space exists."""
        return self.name != "sigmoid" and not (self.name == "poly" and self.coef0 < 0)


def chi_squared(U: Floats, V: Floats) -> Floats:
    """Σ (u − v)² / (u + v) over the features, where 0/0 counts as 0."""
    total = np.zeros((len(U), len(V)))
    for u, v in zip(U.T, V.T, strict=True):
        total += np.subtract.outer(u, v) ** 2 / np.add.outer(u + np.finfo(float).tiny, v)
    return total


@dataclass(frozen=True)
class KernelSettings(Settings):
    kernel: str = choice(
        "rbf", "Kernel", "How the likeness of two points is measured. It sets the boundary's shape.", KERNELS
    )
    gamma: Any = number(
        "scale",
        "Kernel scale γ",
        "A larger γ gives a more winding boundary; for RBF, γ = 1/(2σ²). "
        "'scale' is 1 / (number of features × variance of the data).",
        offer=("scale", *log_steps(0.01, 50)),
        positive=True,
        high=1e100,
        when=lambda m: m.kernel not in ("linear", "cosine"),
    )
    degree: int = number(
        3,
        "Degree d",
        "The highest power in (γ u·v + r)ᵈ.",
        offer=range(1, 9),
        low=1,
        high=50,
        when=lambda m: m.kernel == "poly",
    )
    coef0: float = number(
        0.0,
        "Offset r",
        "Added to γ u·v. At 0 a polynomial kernel has only its highest power; above 0, the lower ones too.",
        offer=even_steps(-2, 3, 0.5),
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
            if base > LARGEST_VALUE ** (1 / self.degree):
                raise InputError("The polynomial kernel overflows. Lower γ or the degree, or scale the data.")
        return Kernel(self.kernel, gamma, self.degree, self.coef0)
