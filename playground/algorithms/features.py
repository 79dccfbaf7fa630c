"""Feature maps φ: new columns that let a linear model draw curves."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.errors import InputError

MAX_TERMS = 2000
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def polynomial_terms(n_features: int, degree: int) -> list[tuple[int, ...]]:
    """Each term as the columns that it multiplies, lowest degree first. There is no constant term."""
    if degree < 1:
        raise InputError(f"degree must be at least 1, not {degree}.")
    if degree > 1 and comb(n_features + degree, degree) - 1 > MAX_TERMS:
        raise InputError(f"Degree {degree} makes over {MAX_TERMS:,} terms. Lower it, or use fewer features.")
    columns = range(n_features)
    return [term for power in range(1, degree + 1) for term in combinations_with_replacement(columns, power)]


def polynomial_features(X: Floats, degree: int) -> Floats:
    """For two features and degree 2, the columns x₁, x₂, x₁², x₁x₂, x₂²."""
    terms = polynomial_terms(X.shape[1], degree)
    if degree > 1 and np.abs(X).max() > 1e150 ** (1 / degree):
        raise InputError(f"Powers of degree {degree} overflow on this data. Lower it, or scale the features.")
    columns, place = np.empty((len(terms), len(X))), {term: j for j, term in enumerate(terms)}
    columns[: X.shape[1]] = X.T
    for term in terms[X.shape[1] :]:
        np.multiply(columns[place[term[:-1]]], columns[term[-1]], out=columns[place[term]])
    return columns.T


def polynomial_names(names: Sequence[str], degree: int) -> list[str]:
    """The names of the columns of `polynomial_features`, such as "x₁²·x₂"."""
    return [
        "·".join(names[column] + (str(n).translate(_RAISED) if n > 1 else "") for column, n in powers.items())
        for powers in map(Counter, polynomial_terms(len(names), degree))
    ]


class Lift(NamedTuple):
    """A map from the plane into 3-D, and the kernel that gives its dot products without it."""

    label: str
    names: tuple[str, str, str]
    columns: Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]
    kernel: Callable[[Floats, Floats], float]  # of two points
    kernel_formula: str

    def __call__(self, X: Floats) -> Floats:
        if X.shape[1] != 2:
            raise InputError(f"This feature map lifts 2 features, but X has {X.shape[1]}. Choose two.")
        if np.abs(X).max() > 1e20:
            raise InputError("The feature map overflows on values this large. Scale the features.")
        return np.column_stack(self.columns(*X.T))


LIFTS = {
    "bowl": Lift(
        "Bowl: add x₁² + x₂²",
        ("x₁", "x₂", "x₁² + x₂²"),
        lambda x1, x2: (x1, x2, x1**2 + x2**2),
        lambda u, v: u @ v + (u @ u) * (v @ v),
        "u·v + ‖u‖²‖v‖²",
    ),
    "saddle": Lift(
        "Saddle: add x₁x₂",
        ("x₁", "x₂", "x₁x₂"),
        lambda x1, x2: (x1, x2, x1 * x2),
        lambda u, v: u @ v + u.prod() * v.prod(),
        "u·v + u₁u₂v₁v₂",
    ),
    "cone": Lift(
        "Cone: x₁², x₂², √2 x₁x₂",
        ("x₁²", "x₂²", "√2 x₁x₂"),
        lambda x1, x2: (x1**2, x2**2, np.sqrt(2) * x1 * x2),
        lambda u, v: (u @ v) ** 2,
        "(u·v)²",
    ),
}
