"""Common figures, as `Lines` with an item per figure."""

from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.scene.colors import ramp
from playground.scene.layers import Lines


def segments(start: Floats, end: Floats, **style: Any) -> Lines:
    """From each row of `start` to that row of `end`, in two or three dimensions."""
    ends = np.stack(np.broadcast_arrays(start, end), axis=-1)
    return Lines(*np.moveaxis(ends, -2, 0), **style)


def corners(left: Any, right: Any, bottom: Any, top: Any) -> tuple[Floats, Floats]:
    """The x and y of rectangles' corners, on a new last axis."""
    left, right, bottom, top = np.broadcast_arrays(left, right, bottom, top)
    return np.stack([left, right, right, left], axis=-1), np.stack([bottom, bottom, top, top], axis=-1)


def rectangles(left: Any, right: Any, bottom: Any, top: Any, **style: Any) -> Lines:
    return Lines(*corners(left, right, bottom, top), **{"fill": 0.85, "width": 0, **style})


def surface(x: Floats, y: Floats, z: Floats, **style: Any) -> Lines:
    """A 3-D mesh from three (rows, columns) arrays, coloured by height. About 24 by 24 draws quickly."""
    x, y, z = (
        np.stack([a[:-1, :-1], a[:-1, 1:], a[1:, 1:], a[1:, :-1]], -1).reshape(-1, 4) for a in (x, y, z)
    )
    height = z.mean(axis=1)
    color = ramp((height - np.nanmin(height)) / (np.nanmax(height) - np.nanmin(height) or 1))
    return Lines(x, y, z, **{"color": color, "fill": 0.6, "width": 0.5, **style})


def circles(centres: Floats, radius: float, corners: int = 28) -> tuple[Floats, Floats]:
    """The x and y of a circle round each row of `centres`, as (circles, corners)."""
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    return centres[:, :1] + radius * np.cos(angles), centres[:, 1:] + radius * np.sin(angles)


def discs(centres: Floats, radius: float, **style: Any) -> Lines:
    return Lines(*circles(centres, radius), **{"fill": 1.0, "width": 0, **style})
