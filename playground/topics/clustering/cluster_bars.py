"""A bar per cluster, gliding from step to step."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.arrays import Array
from playground.scene.colors import MUTED
from playground.scene.layers import Labels, Layer, Lines, Steps, Tween
from playground.scene.panels import Axis, Panel
from playground.scene.shapes import corners


def cluster_bars(
    title: str, heights: Array, style: str, extra: Sequence[Layer] = (), **options: Any
) -> Panel:
    """`heights` is (steps, clusters), and `style` formats them. Labels take the place of axes."""
    places, top = np.arange(heights.shape[1]), float(heights.max()) or 1.0
    x, y = corners(places - 0.35, places + 0.35, 0.0, heights)
    texts = [[format(height, style) if any(row) else "" for height in row] for row in heights.tolist()]
    across = Axis("", -0.6, len(places) - 0.4)
    layers = [
        Lines(x[0], Tween(y), color=places, fill=0.85, width=0),
        Lines([across.low, across.high], [0, 0], color=MUTED, width=1),
        *extra,
        Labels(places, Tween(heights.astype(float)), Steps(texts), shift=(0, -9), size=12),
        Labels(places, 0, [str(j + 1) for j in places], color=MUTED, shift=(0, 12), size=12),
    ]
    return Panel(title, across, Axis("", -0.2 * top, 1.2 * top), layers, bare=True, **options)
