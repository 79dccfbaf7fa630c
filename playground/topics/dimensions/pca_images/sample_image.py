"""A generated picture with smooth areas, edges and fine detail: a balloon over a mountain lake."""

from functools import cache
from typing import Any

import numpy as np

from playground.arrays import Array, Floats

ROWS, COLUMNS = 160, 240
SHORE = 112  # the lake's first row
SUN = (158, 58)


@cache
def sample_image() -> Array:
    """(ROWS, COLUMNS, 3), read-only."""
    rng = np.random.default_rng(4)
    y, x = np.ogrid[:ROWS, :COLUMNS]
    canvas = np.zeros((ROWS, COLUMNS, 3))

    def paint(inside: Floats, color: Any, opacity: Any = 1.0) -> None:
        """`inside` is the distance within the shape's edge, in pixels, which gives the edge its softness."""
        canvas[:] += (np.clip(inside + 0.5, 0, 1) * opacity)[..., None] * (color - canvas)

    def wiggle(along: Floats) -> Any:
        return sum(
            np.abs(np.sin(along * 1.9**octave / 30 + rng.uniform(0, 7))) / 2**octave for octave in range(6)
        )

    sky = np.array([[34, 52, 120], [110, 88, 165], [240, 130, 130], [255, 205, 130]])
    canvas += np.stack([np.interp(y, [0, 28, 58, 85], channel) for channel in sky.T], axis=-1)
    from_sun = np.hypot(x - SUN[0], y - SUN[1])
    paint(np.ones(1), (255, 215, 140), 0.9 * np.exp(-from_sun / 32))
    paint(13 - from_sun, (255, 250, 220))
    for across, down, length in (205, 30, 38), (120, 19, 30), (186, 45, 24), (8, 58, 24), (112, 46, 22):
        cloud = np.exp(-(((x - across) / length) ** 2) - ((y - down + 2 * wiggle(1.5 * x) - 3) / 2.6) ** 2)
        paint(np.ones(1), (255, 200, 185), 0.75 * cloud)

    for peak, height, color in (50, 24, (150, 98, 150)), (72, 17, (98, 72, 132)), (91, 11, (52, 52, 100)):
        ridge = peak + height * wiggle(x)
        mist = np.clip((y - ridge) / 60, 0, 1)[..., None]
        paint(y - ridge, color + mist * (np.array([250, 180, 160]) - color))

    depth = y[SHORE:] - SHORE
    ripple = (1 + depth / 14) * np.sin(11 * np.sqrt(depth) + np.sin(x / 17))
    mirrored = np.clip(x + ripple, 0, COLUMNS - 1).round().astype(int)
    canvas[SHORE:] = 0.75 * canvas[SHORE - 1 - (1.7 * depth).astype(int), mirrored] + (8, 22, 42)

    paint(y - 134 - (x / 19) ** 2, (14, 24, 42))
    for across, top in (9, 72), (27, 88), (44, 104), (58, 121):
        paint((y - top) * (0.13 + 0.016 * ((y - top) % 7)) - np.abs(x - across), (14, 28, 46), y > top)

    right, below = x - 47.0, y - 28.0
    half_width = np.sqrt(np.maximum(17**2 - np.where(below > 0, 0.72 * below, below) ** 2, 1e-3))
    half_width = half_width * (1 - 0.3 * np.clip(below / 22, 0, 1) ** 1.5)
    around = np.clip(right / half_width, -1, 1)
    stripe = np.clip(0.5 + 2 * np.cos(8 * np.arcsin(around)), 0, 1)[..., None]
    cloth = (stripe * (225, 50, 55) + (1 - stripe) * (255, 225, 130)) * (0.82 + 0.2 * around[..., None])
    paint(np.minimum(half_width - np.abs(right), np.minimum(below + 16.5, 22 - below)), cloth)
    paint(0.3 - np.abs(np.abs(right) - 2), (60, 40, 50), (below > 21) & (below < 27))
    paint(np.minimum(3 - np.abs(right), 2.2 - np.abs(below - 28)), (80, 48, 40))

    pixels = canvas.clip(0, 255).round().astype(np.uint8)
    pixels.flags.writeable = False
    return pixels
