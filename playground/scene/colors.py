"""Colours are integers: 0 to 9 are the classes, negative ones follow the theme, and `rgb` makes any other."""

import numpy as np

from playground.arrays import Floats, Ints

# After Okabe and Ito, and Paul Tol; mid-tones, so that one palette serves both themes.
CLASS_COLORS = (
    "#1f7fc4",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#d55e00",
    "#56b4e9",
    "#8672e0",
    "#a6a02a",
    "#b04a6e",
    "#8c7b6b",
)

MUTED = -1  # also the colour of label −1: unassigned, or noise
INK = -2  # the text colour
FAINT = -3
PAPER = -4  # the background
ACCENT = -5  # what this step is about
GOOD = -6
PART_COLORS = {"training": INK, "test": ACCENT}

_RGB_FLAG = 1 << 24
CLASS_RGB = np.array([list(bytes.fromhex(color[1:])) for color in CLASS_COLORS], dtype=float)


def rgb(channels: Floats) -> Ints:
    """Colours from an array whose last axis is red, green and blue, each from 0 to 255."""
    return _RGB_FLAG | (np.clip(channels, 0, 255).astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32))


def ramp(shares: Floats) -> Ints:
    """Ordered colours for values from 0 (deep blue) to 1 (pale yellow)."""
    stops = np.array([[38, 70, 140], [31, 127, 196], [70, 180, 170], [240, 220, 130]])
    return rgb(np.stack([np.interp(shares, np.linspace(0, 1, 4), channel) for channel in stops.T], axis=-1))
