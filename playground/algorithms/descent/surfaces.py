"""Costs of two parameters, each with a difficulty that tells optimisers apart."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.arrays import Floats

RARE_SHARE = 0.05  # of examples that have the rare feature


@dataclass(frozen=True)
class Surface:
    label: str
    formula: str
    height: Callable[[Floats, Floats], Floats]
    slope: Callable[[Floats, Floats], tuple[Floats, Floats]]
    start: tuple[float, float]
    minima: tuple[tuple[float, float], ...]
    window: tuple[float, float, float, float]  # the part worth looking at: left, right, bottom, top

    def cost(self, theta: Floats) -> Floats:
        """J at one θ, or at each θ along the last axis of a grid."""
        return self.height(theta[..., 0], theta[..., 1])

    def gradient(self, theta: Floats) -> Floats:
        return np.array(self.slope(theta[..., 0], theta[..., 1])).T


def _wells(x: Floats) -> Floats:
    """Two wells, at −2 and 1.5, with a ridge at 0 between them. The first is deeper and reaches 0."""
    return (x**4 / 4 + x**3 / 6 - 1.5 * x**2 + 10 / 3) / 4


def _wells_slope(x: Floats) -> Floats:
    return x * (x + 2) * (x - 1.5) / 4


SURFACES = {
    "bowl": Surface(
        "Bowl",
        "½(θ₁² + θ₂²)",
        lambda x, y: (x * x + y * y) / 2,
        lambda x, y: (x, y),
        start=(-3.2, 1.6),
        minima=((0, 0),),
        window=(-4, 3, -2.5, 2.5),
    ),
    "ravine": Surface(
        "Narrow valley",
        "½(0.2 θ₁² + 10 θ₂²)",
        lambda x, y: (0.2 * x * x + 10 * y * y) / 2,
        lambda x, y: (0.2 * x, 10 * y),
        start=(-4.4, 1.5),
        minima=((0, 0),),
        window=(-5, 1.4, -2.3, 2.3),
    ),
    "saddle": Surface(
        "Saddle point",
        "½ θ₁² + (θ₂² − 4)²/16",
        lambda x, y: x * x / 2 + (y * y - 4) ** 2 / 16,
        lambda x, y: (x, y * (y * y - 4) / 4),
        start=(-3.2, 0.001),
        minima=((0, 2), (0, -2)),
        window=(-4.4, 4, -3, 3),
    ),
    # Rosenbrock's function with b = 10, divided by 10, so that the same rates suit every surface.
    "rosenbrock": Surface(
        "Rosenbrock’s valley",
        "(1 − θ₁)²/10 + (θ₂ − θ₁²)²",
        lambda x, y: (1 - x) ** 2 / 10 + (y - x * x) ** 2,
        lambda x, y: ((x - 1) / 5 - 4 * x * (y - x * x), 2 * (y - x * x)),
        start=(-1.0, 2.2),
        minima=((1, 1),),
        window=(-2.4, 2.4, -0.8, 2.6),
    ),
    "minima": Surface(
        "Several minima",
        "Σ (θⱼ⁴/16 + θⱼ³/24 − 3θⱼ²/8 + 5/6)",
        lambda x, y: _wells(x) + _wells(y),
        lambda x, y: (_wells_slope(x), _wells_slope(y)),
        start=(3.3, 0.4),
        minima=((-2, -2), (-2, 1.5), (1.5, -2), (1.5, 1.5)),
        window=(-4.2, 4.2, -3.2, 2.8),
    ),
    "rare": Surface(
        "A rare feature",
        f"½(θ₁² + {RARE_SHARE} θ₂²)",
        lambda x, y: (x * x + RARE_SHARE * y * y) / 2,
        lambda x, y: (x, RARE_SHARE * y),
        start=(-3, 3),
        minima=((0, 0),),
        window=(-4.2, 2.8, -1.3, 3.7),
    ),
}
