"""Pictures as tables: a row per patch of one picture, or a row per face."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from playground.arrays import Array, Floats
from playground.data.images import EXTENSIONS, from_base64, read_face, read_picture, to_base64
from playground.data.problem import Problem
from playground.errors import InputError
from playground.settings import Files, Settings, declare, even_steps, number, random_seed
from playground.topics.dimensions.pca_images.faces import generated_faces
from playground.topics.dimensions.pca_images.sample_image import sample_image

Uploads = tuple[tuple[str, str], ...]
PEOPLE, PICTURES_EACH = 12, 9
HOLD_OUT_EVERY = 3  # of each person's pictures


def to_patches(pixels: Array, side: int) -> Floats:
    """A row per square, in reading order. The picture's height and width are multiples of `side`."""
    down, across = pixels.shape[0] // side, pixels.shape[1] // side
    return pixels.reshape(down, side, across, -1).swapaxes(1, 2).reshape(down * across, -1)


def from_patches(patches: Array, side: int, shape: tuple[int, ...]) -> Array:
    return patches.reshape(shape[0] // side, shape[1] // side, side, -1).swapaxes(1, 2).reshape(shape)


def as_pixels(values: Floats) -> Array:
    return (np.clip(values, 0, 255) + 0.5).astype(np.uint8)


@dataclass(frozen=True)
class PatchOptions(Settings):
    patch: int = number(
        8, "Patch size", "The side of each square, in pixels.", slider_values=(2, 4, 8, 12, 16), low=1
    )
    grain: int = number(
        0,
        "Added noise σ",
        "The standard deviation of the noise added to each value, on the scale from 0 to 255.",
        slider_values=range(0, 55, 5),
        low=0,
    )
    picture: Uploads = declare(
        (),
        Files(
            "Your own image",
            "PNG, JPEG or WebP, up to 52 megapixels. It is scaled down to about 240 × 160.",
            lambda name, content: to_base64(read_picture(name, content)),
            EXTENSIONS,
            1,
        ),
    )

    def original(self) -> Array:
        """The picture without noise, trimmed to whole patches."""
        pixels = from_base64(*self.picture[0], read_picture) if self.picture else sample_image()
        rows, columns = pixels.shape[:2]
        if (rows // self.patch) * (columns // self.patch) < 2:
            raise InputError(
                f"At {columns} × {rows} pixels, this image does not hold two patches of {self.patch} × "
                f"{self.patch}. Choose smaller patches or another image."
            )
        return pixels[: rows - rows % self.patch, : columns - columns % self.patch]

    def problem(self) -> Problem:
        original = self.original()
        noisy = as_pixels(original + np.random.default_rng(0).normal(0, self.grain, original.shape))
        X = to_patches(noisy, self.patch).astype(float)
        if (X[0] == X).all():
            raise InputError("All the patches of this image are the same. Choose one with more detail.")
        return Problem(X, names=())


@dataclass(frozen=True)
class FaceOptions(Settings):
    lighting: float = number(
        1.0,
        "Changes of lighting",
        "How much the direction of the light changes between the synthetic images.",
        slider_values=even_steps(0, 1.5, 0.1),
        low=0,
        when=lambda page: not page.portraits,
    )
    portraits: Uploads = declare(
        (),
        Files(
            "Your own faces",
            "Choose up to 120 images together, each cropped to one face. The file name identifies the "
            "person: a_1.jpg and a_2.jpg show one person, and b_1.jpg shows another.",
            lambda name, content: to_base64(read_face(name, content)),
            EXTENSIONS,
            120,
        ),
    )
    face: int = number(
        29,
        "Face to reconstruct",
        "Which of the test faces to write as a weighted sum.",
        slider_values=range(1, PEOPLE * PICTURES_EACH // HOLD_OUT_EVERY + 1),
        low=1,
        when=lambda page: page.view == "sum",
    )
    cast: int = random_seed(
        "A different seed generates different people.", when=lambda page: not page.portraits, advanced=True
    )

    def problem(self) -> Problem:
        """Every third picture of each person is held out, starting with the second."""
        if self.portraits:
            faces = np.array([from_base64(name, text, read_face) for name, text in self.portraits])
            names = [person_in(name) for name, _ in self.portraits]
        else:
            faces = generated_faces(PEOPLE, PICTURES_EACH, self.lighting, self.cast)
            names = [chr(ord("A") + i) for i in range(PEOPLE) for _ in range(PICTURES_EACH)]
        people, y = np.unique(names, return_inverse=True)
        X = faces.reshape(len(y), -1).astype(float)
        test = np.zeros(len(y), dtype=bool)
        for person in range(len(people)):
            test[np.flatnonzero(y == person)[1::HOLD_OUT_EVERY]] = True
        if (X[~test] == X[0]).all():
            raise InputError("Eigenfaces need different faces to learn from. Upload several images together.")
        return Problem(
            X[~test],
            y[~test],
            X[test],
            y[test],
            names=(),
            classes=tuple(people.tolist()),
            notes=() if self.portraits else ("The faces are synthetic: a program drew them.",),
        )


def person_in(file_name: str) -> str:
    """The name without its extension and its last number: "s01_3.png" gives "s01"."""
    stem = PurePosixPath(file_name[:255]).stem
    return (re.sub(r"[\s_.(-]*\d+\)?$", "", stem) or stem)[:40]
