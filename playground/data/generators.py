"""Seeded toy data. The same settings always give the same table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.random import Generator

from playground.arrays import Array, Floats, Ints
from playground.data import pd
from playground.settings import Settings, choice, even_steps, number, random_seed

CLASS_NAMES = "ABCDEFGHIJ"
DECIMALS = 3  # short enough to check the arithmetic by hand, and to fit in a link


def _ring(angles: Floats, radius: Floats | float = 1.0) -> Floats:
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])


def _centres(k: int) -> Floats:
    return _ring(2 * np.pi * np.arange(k) / k + 3.6, 1.6 + 0.1 * k) * [1.35, 1] * (k > 1)


def _separable(rng: Generator, y: Ints, k: int, noise: float) -> Floats:
    # Noise narrows the gap but never closes it.
    across = (2 * y - 1) * (0.1 + 0.55 * (1 - noise) + 0.8 * np.abs(rng.normal(size=len(y))).clip(max=2.2))
    return np.column_stack([across, rng.uniform(-1.9, 1.9, len(y))]) @ [[0.9, 0.436], [-0.436, 0.9]]


def _blobs(rng: Generator, y: Ints, k: int, noise: float) -> Floats:
    return _centres(k)[y] + rng.normal(0, 0.2 + 1.8 * noise, (len(y), 2))


def _anisotropic(rng: Generator, y: Ints, k: int, noise: float) -> Floats:
    along = rng.normal(0, 1.4, len(y))
    across = 1.5 * (y - (k - 1) / 2) + rng.normal(0, 0.1 + 0.7 * noise, len(y))
    return np.column_stack([along, across]) @ [[0.85, 0.527], [-0.527, 0.85]]


def _densities(rng: Generator, y: Ints, k: int, noise: float) -> Floats:
    spread = np.geomspace(0.3, 1.8, k)[y, None] * (0.3 + 1.2 * noise)
    return _centres(k)[y] + spread * rng.normal(size=(len(y), 2))


def _moons(rng: Generator, y: Ints, k: int, noise: float) -> Floats:
    arcs = (_ring(rng.uniform(0, np.pi, len(y)), 2) - [1, 0.5]) * (1 - 2 * y)[:, None]
    return arcs + rng.normal(0, noise, arcs.shape)


def _circles(rng: Generator, y: Ints, k: int, noise: float) -> Floats:
    rings = _ring(rng.uniform(0, 2 * np.pi, len(y)), np.linspace(0.9, 1.4 * k - 0.5, k)[y])
    return rings + rng.normal(0, noise, rings.shape)


def _xor(rng: Generator, y: Ints, k: int, noise: float) -> Floats:
    side = rng.choice([-1, 1], len(y))
    corners = np.column_stack([side, side * (1 - 2 * y)]) * rng.uniform(0.2, [3, 2.2], (len(y), 2))
    return corners + rng.normal(0, noise, corners.shape)


def _spirals(rng: Generator, y: Ints, k: int, noise: float) -> Floats:
    t = np.sqrt(rng.uniform(0.01, 1, len(y)))
    arms = _ring(2 * np.pi * (t * 3 / max(k, 2) + y / k), 3 * t)
    return arms + rng.normal(0, 0.5 * noise, arms.shape)


def _checkerboard(rng: Generator, y: Ints, k: int, noise: float) -> Floats:
    row = rng.integers(0, 3, len(y))
    column = 2 * rng.integers(0, 2, len(y)) + (row + y) % 2
    cells = 1.5 * (np.column_stack([column - 2, row - 1.5]) + rng.uniform(0.05, 0.95, (len(y), 2)))
    return cells + rng.normal(0, 0.5 * noise, cells.shape)


def _uniform(rng: Generator, y: Ints, k: int, noise: float) -> Floats:
    return rng.uniform([-3, -2.1], [3, 2.1], (len(y), 2))


def _cloud(mixing: list[list[float]]) -> Callable[[Generator, Ints, int, float], Floats]:
    def sample(rng: Generator, y: Ints, k: int, noise: float) -> Floats:
        hidden = rng.normal(size=(len(y), len(mixing))) @ mixing
        return hidden + rng.normal(0, 0.05 + 2 * noise, hidden.shape) + [2, 1.2, 1][: hidden.shape[1]]

    return sample


# The noiseless functions behind the regression shapes, for x in [-3, 3].
CURVES: dict[str, Callable[[Floats], Floats]] = {
    "line": lambda x: 1 + 0.7 * x,
    "cubic": lambda x: 0.25 * x**3 - 1.3 * x,
    "sine": lambda x: 2 * np.sin(1.3 * x),
    "step": lambda x: np.where(x < 0, -1.5, 1.5),
}
CURVE_NOISE = 3.0  # the standard deviation of y's noise, at noise = 1


def _curve(name: str) -> Callable[[Generator, Ints, int, float], Floats]:
    def sample(rng: Generator, y: Ints, k: int, noise: float) -> Floats:
        x = rng.uniform(-3, 3, len(y))
        return np.column_stack([x, CURVES[name](x) + rng.normal(0, CURVE_NOISE * noise, len(y))])

    return sample


class Shape(NamedTuple):
    label: str
    sample: Callable[[Generator, Ints, int, float], Floats]
    classes: Literal["none", "two", "any"]


SHAPES = {
    "separable": Shape("Separable", _separable, "two"),
    "blobs": Shape("Blobs", _blobs, "any"),
    "anisotropic": Shape("Anisotropic", _anisotropic, "any"),
    "densities": Shape("Unequal densities", _densities, "any"),
    "moons": Shape("Moons", _moons, "two"),
    "circles": Shape("Circles", _circles, "any"),
    "xor": Shape("XOR", _xor, "two"),
    "spirals": Shape("Spirals", _spirals, "any"),
    "checkerboard": Shape("Checkerboard", _checkerboard, "two"),
    "uniform": Shape("Uniform", _uniform, "two"),
    **{name: Shape(name.capitalize(), _curve(name), "none") for name in CURVES},
    "cloud": Shape("Cloud", _cloud([[1.5, 0.95]]), "none"),
    "cloud3d": Shape("Cloud in 3-D", _cloud([[1.6, 0.9, 0.8], [-0.6, 1.0, 0.1]]), "none"),
}


def _has_classes(settings: GeneratorSettings) -> bool:
    return SHAPES[settings.shape].classes != "none"


@dataclass(frozen=True)
class GeneratorSettings(Settings):
    shape: str = choice(
        "blobs", "Shape", "The pattern that the points follow.", {name: s.label for name, s in SHAPES.items()}
    )
    n: int = number(
        200,
        "Points",
        "How many points to generate.",
        slider_values=(4, 10, 20, 30, 40, 60, 80, 100, 150, 200, 300, 500, 1000, 2000, 5000),
        low=1,
    )
    noise: float = number(
        0.2,
        "Noise",
        "How far the points are scattered from the pattern, at random.",
        slider_values=even_steps(0, 1, 0.05),
        low=0,
        high=1,
    )
    classes: int = number(
        2,
        "Groups",
        "The number of groups. Each group is one class.",
        slider_values=range(1, 11),
        low=1,
        high=10,
        when=lambda settings: SHAPES[settings.shape].classes == "any",
        advanced=True,
    )
    label_noise: float = number(
        0.0,
        "Label noise",
        "The share of points that get a wrong class.",
        slider_values=even_steps(0, 0.5, 0.05),
        low=0,
        high=1,
        when=_has_classes,
        advanced=True,
    )
    outliers: int = number(
        0,
        "Outliers",
        "The number of points that are moved far away from the others.",
        slider_values=range(21),
        low=0,
        advanced=True,
    )
    balance: float = number(
        1.0,
        "Class balance",
        "The size of the last class compared with each other class. At 1, all are the same size.",
        slider_values=(0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0),
        positive=True,
        when=_has_classes,
        advanced=True,
    )
    stretch: float = number(
        1.0,
        "Stretch",
        "Multiplies the horizontal feature by this number, like a change from metres to centimetres.",
        slider_values=(0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 100.0),
        positive=True,
        advanced=True,
    )
    seed: int = random_seed(
        "A different seed gives different random points with the same pattern.", advanced=True
    )


def generate(settings: GeneratorSettings) -> pd.DataFrame:
    return pd.DataFrame(generate_columns(settings))


def generate_columns(settings: GeneratorSettings) -> dict[str, Array]:
    shape, n = SHAPES[settings.shape], settings.n
    k = {"none": 1, "two": 2, "any": settings.classes}[shape.classes]
    # Separate streams, so that adding outliers or wrong labels leaves the other points where they were.
    points_rng, outlier_rng, label_rng = np.random.default_rng(settings.seed).spawn(3)

    y = _class_of_each_point(n, k, settings.balance)
    points_rng.shuffle(y)
    X = shape.sample(points_rng, y, k, settings.noise)

    n_outliers = min(settings.outliers, n)
    angles, radii = outlier_rng.uniform([0, 3], [2 * np.pi, 4.5], (n_outliers, 2)).T
    if settings.shape in CURVES:
        X[:n_outliers, 1] += np.sign(np.sin(angles)) * radii * X[:, 1].std()
    else:
        X[:n_outliers, :2] = X[:, :2].mean(axis=0) + _ring(angles, radii) * X[:, :2].std(axis=0)
    X[:, 0] *= settings.stretch

    names = ["x", "y"] if settings.shape in CURVES else ["x₁", "x₂", "x₃"]
    columns = dict(zip(names, X.round(DECIMALS).T, strict=False))
    if shape.classes != "none":
        wrong = label_rng.permutation(n)[: round(settings.label_noise * n)]
        y[wrong] = (y[wrong] + label_rng.integers(1, max(k, 2), len(wrong))) % k
        columns["class"] = np.array(list(CLASS_NAMES))[y]
    return columns


def _class_of_each_point(n: int, k: int, balance: float) -> Ints:
    last = min(max(round(n * balance / (k - 1 + balance)), 1), n)
    return np.concatenate([np.arange(n - last) % max(k - 1, 1), np.full(last, k - 1)])
