"""Made-up tables whose structure PCA misses: groups in many dimensions, and mixed signals."""

import numpy as np

from playground.arrays import Floats
from playground.data.source import Source, example

MIXING = np.array([[1.0, 0.75], [0.2, 0.9]])  # a row per microphone, a column per source
SAMPLES = 500


def groups_in_ten_dimensions() -> Source:
    """Each group lies out along an axis of its own, so no flat view keeps them all apart."""
    group = np.arange(240) % 8
    X = 4.5 * np.eye(10)[group] + np.random.default_rng(0).normal(size=(len(group), 10))
    return example("10-D groups", X.round(1), group, [f"x{digit}" for digit in (*"₁₂₃₄₅₆₇₈₉", "₁₀")])


def unequal_groups() -> Source:
    """A tight group, a wide one close by, and a tight one far away."""
    group = np.arange(150) % 3
    centres, spreads = np.array([[0, 0], [9, 2], [40, -4]]), np.array([[0.2], [2], [0.2]])
    X = centres[group] + spreads[group] * np.random.default_rng(1).normal(size=(len(group), 2))
    return example("Unequal groups", X.round(2), group)


def waves() -> Floats:
    """A sine wave and a sawtooth, each of variance about 1."""
    time = np.arange(SAMPLES)
    return np.column_stack([np.sqrt(2) * np.sin(time / 7.3), np.sqrt(12) * (time / 27.7 % 1 - 0.5)])


def gaussians(seed: int) -> Floats:
    return np.random.default_rng(seed).normal(size=(SAMPLES, 2))


def mixed(name: str, sources: Floats) -> Source:
    return example(name, (sources @ MIXING.T).round(3), names=("microphone 1", "microphone 2"))
