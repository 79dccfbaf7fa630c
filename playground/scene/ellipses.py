"""Gaussians in the plane, as their ellipses at one and two standard deviations."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.algorithms.probability.gaussians import Gaussians
from playground.scene.colors import INK
from playground.scene.layers import Lines, Points, Tween
from playground.scene.panels import Key
from playground.scene.snapping import snapped

ELLIPSE_KEY = Key("1 and 2 standard deviations", INK, "line")
_ANGLES = np.linspace(0, 2 * np.pi, 41)
CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def tween_or_constant(values: Any) -> Any:
    """A layer's value from an entry per step; a single one keeps still."""
    return Tween(values) if len(values) > 1 else values[0]


def ellipse_layers(history: Sequence[Gaussians], colors: Any, fill: float = 0.1, **style: Any) -> list[Lines]:
    """`history` has an entry per step, or a single one that keeps still."""
    means = np.array([gaussians.means for gaussians in history])[..., None]
    roots = {gaussians: gaussians.roots for gaussians in set(history)}  # steps may share their Gaussians
    spokes = np.array([roots[gaussians] for gaussians in history]) @ CIRCLE
    layers = []
    for deviations, width in (2, 1.2), (1, 2.2):
        ring = snapped(means + deviations * spokes, 3 * history[0].unit.min())
        x, y = tween_or_constant(ring[:, :, 0]), tween_or_constant(ring[:, :, 1])
        layers.append(Lines(x, y, color=colors, fill=fill, width=width, **style))
    return layers


def mean_markers(history: Sequence[Gaussians], colors: Any, **style: Any) -> Points:
    means = np.array([gaussians.means for gaussians in history])
    x, y = tween_or_constant(means[..., 0]), tween_or_constant(means[..., 1])
    return Points(x, y, color=colors, size=14, outline=INK, coordinates=True, **style)
