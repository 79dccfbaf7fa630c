"""Pictures in a panel: one by itself, or many small ones on a grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.arrays import Array, Floats
from playground.scene.layers import Image, Labels, Layer, Lines
from playground.scene.panels import Axis, Panel
from playground.scene.shapes import rectangles
from playground.topics.dimensions.pca_images.datasets import as_pixels


def picture_panel(title: str, pixels: Any, shape: Sequence[int], **options: Any) -> Panel:
    """`pixels` may be `Steps`. The picture is 1 wide whatever its size, so that a sweep keeps it in place."""
    height = shape[0] / shape[1]
    image = Image((0, 1, 0, height), pixels)
    return Panel(title, Axis("", 0, 1), Axis("", 0, height), [image], equal=True, bare=True, **options)


def signed_pixels(patterns: Floats) -> Array:
    """Each row at full contrast, with 0 as mid-grey."""
    return as_pixels(127.5 + 127.5 * patterns / np.abs(patterns).max(axis=1, keepdims=True))


@dataclass(frozen=True)
class ImageGrid:
    """Places for n images in reading order, each 1 wide, with room for a label beneath."""

    n: int
    height: float  # of an image
    aspect: float = 1.4  # of the panel
    label_room: float = 0.36
    gap: float = 0.12

    @property
    def pitch(self) -> tuple[float, float]:
        return 1 + self.gap, self.height + self.label_room

    @property
    def columns(self) -> int:
        """As many as make the images largest."""
        across, down = self.pitch
        return min(
            range(1, self.n + 1), key=lambda c: max(c * across / self.aspect, math.ceil(self.n / c) * down)
        )

    def edges(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Each image's left, right, bottom and top."""
        row, column = np.divmod(np.arange(self.n), self.columns)
        left, top = column * self.pitch[0], -row * self.pitch[1]
        return left, left + 1, top - self.height, top

    def images(self, images: Any) -> list[Image]:
        extents = np.column_stack(self.edges()).tolist()
        return [Image(tuple(extent), image) for extent, image in zip(extents, images, strict=True)]

    def frames(self, **style: Any) -> Lines:
        return rectangles(*self.edges(), **style)

    def labels(self, texts: Any, **style: Any) -> Labels:
        left, _, bottom, _ = self.edges()
        return Labels(left + 0.5, bottom - self.label_room / 2, texts, **{"size": 12, **style})

    def panel(self, title: str, layers: Sequence[Layer], **options: Any) -> Panel:
        _, right, bottom, _ = self.edges()
        x, y = Axis("", -0.05, right.max() + 0.05), Axis("", bottom.min() - self.label_room, 0.05)
        return Panel(title, x, y, layers, equal=True, bare=True, **options)
