"""Synthetic portraits: a painted relief under a lamp. They show nobody real."""

from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from playground.arrays import Array, Floats
from playground.data.images import FACE_SIZE

# Each trait's range. The picture runs from −1 to 1 across, and from −1.25 at the top to 1.25.
IDENTITY = {
    "width": (0.56, 0.68),
    "chin": (0.82, 0.98),
    "taper": (0.05, 0.3),
    "skin": (0.5, 0.84),
    "hair": (0.08, 0.42),
    "hair_end": (-0.4, 1.3),
    "hairline": (-0.66, -0.44),
    "parting": (-0.3, 0.3),
    "eye_gap": (0.24, 0.3),
    "eye_size": (0.115, 0.14),
    "brow": (0.022, 0.045),
    "nose": (0.2, 0.3),
    "nose_width": (0.09, 0.13),
    "mouth": (0.18, 0.25),
    "lips": (0.04, 0.065),
    "beard": (-2.0, 1.0),  # none below 0
    "shirt": (0.2, 0.6),
}
EXPRESSION = {
    "smile": (-0.4, 1.0),
    "eyes_open": (0.75, 1.2),
    "brows_up": (-0.02, 0.05),
    "gaze": (-0.03, 0.03),
    "shift": (-0.025, 0.025),
    "tilt": (-0.05, 0.05),
    "lamp_across": (-1.0, 1.0),
    "lamp_height": (-0.4, 0.4),
    "lamp_power": (-0.15, 0.15),
}
PIXEL = 2 / FACE_SIZE[0]


@lru_cache(maxsize=8)
def generated_faces(people: int, each: int, lighting: float, seed: int) -> Array:
    """(people, each, rows, columns), read-only. `lighting` is how far the lamp moves between pictures."""
    rng = np.random.default_rng(seed)
    traits = {}
    for name, (low, high) in IDENTITY.items():  # spread evenly, so that no two people are nearly twins
        traits[name] = rng.permutation(np.linspace(low, high, people))[:, None, None, None]
    for name, (low, high) in EXPRESSION.items():
        traits[name] = rng.uniform(low, high, (people, each, 1, 1)) * (lighting if "lamp" in name else 1)
    face = SimpleNamespace(**{name: values.astype(np.float32) for name, values in traits.items()})
    pixels = (255 * _portraits(face).clip(0, 1)).round().astype(np.uint8)
    pixels.flags.writeable = False
    return pixels


def _portraits(face: Any) -> Floats:
    across, down = (PIXEL * (np.arange(size, dtype=np.float32) - (size - 1) / 2) for size in FACE_SIZE)
    x = across - face.shift + face.tilt * down[:, None]
    y = down[:, None] - face.tilt * across
    side = np.abs(x)

    jaw = face.width * (1 - face.taper * np.clip(y, 0, 1) ** 2)
    radius = np.sqrt((x / jaw) ** 2 + (y / face.chin) ** 2)  # 1 on the outline of the head
    head = _inside(0.6 * (1 - radius))
    skin = _features(face, x, y) * _shading(face, side, y, radius)

    volume = np.sqrt((x / (face.width + 0.12)) ** 2 + (np.minimum(y + 0.15, 0.4 * (y + 0.15)) / 0.92) ** 2)
    mane = _inside(0.6 * (1 - volume)) * _inside(0.3 * (face.hair_end - y))
    strands = 1 + 0.1 * np.sin(26 * np.arctan2(x - face.parting, y + 1.3))
    hair = face.hair * strands * (1 + 0.6 * _bump(volume - 0.78, 0.13) + 0.4 * face.lamp_across * x)
    fringe = face.hairline + 0.3 * np.abs(x - face.parting) ** 1.5 + 1.6 * side**4

    picture = 0.72 - 0.06 * y + 0.1 * face.lamp_across * x
    picture = _blend(picture, hair * 0.85, mane)
    picture = _blend(picture, face.shirt, _inside(y - 0.92 - 0.28 * x**2))
    neck = face.skin * (0.5 + 0.6 * np.clip(y - face.chin, 0, 1) + 0.5 * face.lamp_across * x)
    picture = _blend(picture, neck, _inside(np.minimum(0.3 - side, 1.2 - 2 * x**2 - y)) * (y > 0))
    picture = _blend(picture, face.skin * 0.68, _inside(0.08 - np.hypot(side - face.width, 0.5 * y)))
    picture = _blend(picture, skin, head)
    picture = _blend(picture, hair, mane * _inside(0.5 * (fringe - y)))
    return picture * (1 + face.lamp_power)


def _features(face: Any, x: Floats, y: Floats) -> Floats:
    """How much light each spot of the face reflects."""
    side = np.abs(x)
    from_mouth = y - face.nose - 0.24 + face.smile * (1.3 * np.minimum(x**2, 0.1) - 0.03)
    beard = _inside(0.3 * (y - face.nose - 0.1 + 0.7 * x**2))
    tone = _blend(face.skin, 0.6 * face.hair, 0.7 * np.sqrt(face.beard.clip(0)) * beard)

    along_mouth = 1 - (x / (face.mouth + 0.03 * face.smile)) ** 2
    parted = 0.06 * np.maximum(face.smile - 0.4, 0) * along_mouth
    within = _inside(0.1 * along_mouth)
    tone = _blend(tone, 0.66 * face.skin, _inside(face.lips * along_mouth + parted - np.abs(from_mouth)))
    tone = _blend(tone, 0.15, 0.75 * within * _bump(from_mouth, 0.022))
    tone = _blend(tone, 1.0, np.clip(45 * parted, 0, 1) * _bump(from_mouth, 0.03))
    tone = tone * (1 - 0.55 * _bump(side - 0.6 * face.nose_width, 0.045) * _bump(y - face.nose - 0.03, 0.03))

    from_eye, eye_y = side - face.eye_gap, y + 0.1
    lid = 0.052 * face.eyes_open * (1 - (from_eye / face.eye_size) ** 2)
    eye = _inside(lid - np.abs(eye_y))
    iris = _inside(0.055 - np.hypot(np.abs(x - face.gaze) - face.eye_gap, eye_y))
    tone = _blend(tone, 0.95 - iris * (0.88 - 0.4 * face.hair), eye)
    tone = _blend(tone, 0.1, 0.8 * _bump(eye_y + lid, 0.022) * _inside(face.eye_size - np.abs(from_eye)))
    brow = _bump(y + 0.27 + face.brows_up - 1.7 * (from_eye - 0.03) ** 2, face.brow)
    return _blend(tone, 0.45 * face.hair, 0.9 * brow * _inside(0.5 * (0.16 - np.abs(from_eye - 0.01))))


def _shading(face: Any, side: Floats, y: Floats, radius: Floats) -> Floats:
    """Lambert's law on a dome with a nose, eye sockets and cheeks."""
    ridge = np.clip((y + 0.25) / (face.nose + 0.25), 0, 1) * _bump(np.maximum(y - face.nose, 0), 0.06)
    height = (
        0.5 * np.sqrt(np.maximum(1.08 - radius**2, 0.02))
        + 0.11 * ridge * _bump(side, face.nose_width)
        - 0.05 * _bump(side - face.eye_gap, 0.17) * _bump(y + 0.12, 0.12)
        + (0.025 + 0.02 * face.smile) * _bump(side - 0.33, 0.17) * _bump(y - 0.22, 0.17)
    )
    slope_y, slope_x = np.gradient(height, PIXEL, axis=(-2, -1))
    lamp_x, lamp_y = 1.2 * face.lamp_across, face.lamp_height - 0.35
    facing = (1 - slope_x * lamp_x - slope_y * lamp_y) / np.sqrt(
        (1 + slope_x**2 + slope_y**2) * (1 + lamp_x**2 + lamp_y**2)
    )
    return 0.36 + 0.7 * np.maximum(facing, 0)


def _inside(distance: Floats) -> Floats:
    """1 within a shape and 0 outside it, with an edge one pixel wide."""
    return np.clip(0.5 + distance / PIXEL, 0, 1)


def _bump(distance: Floats, width: Any) -> Floats:
    return np.exp(-np.minimum((distance / width) ** 2, 30))


def _blend(under: Any, over: Any, cover: Floats) -> Floats:
    return under + cover * (over - under)
