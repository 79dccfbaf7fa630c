"""Uploaded pictures: read, made small, and kept as text."""

import base64
import io
import math
import warnings
from collections.abc import Callable
from contextlib import suppress

import numpy as np
from PIL import Image, ImageOps

from playground.arrays import Array
from playground.errors import InputError

EXTENSIONS = ("png", "jpg", "jpeg", "webp")
MAX_PIXELS = 52e6  # a phone's "50 megapixels" are up to 8192 × 6144
# The memory that decoding takes for each pixel. A JPEG is decoded at a fraction of its size, but a
# progressive one holds all its coefficients, and Pillow's WebP decoder keeps several copies of the picture.
BYTES_PER_PIXEL = {"PNG": 5, "JPEG": 6, "MPO": 6, "WEBP": 17}
LONGEST_SIDE = 480
PICTURE_PIXELS = 240 * 160  # what is left of a picture
FACE_SIZE = (48, 60)  # width and height


def read_picture(name: str, content: bytes, limit: float = MAX_PIXELS) -> Array:
    """(rows, columns) of grey or (rows, columns, 3) of colour, with at most PICTURE_PIXELS pixels."""
    image = _decode(name, content, limit)
    shrink = min(math.sqrt(PICTURE_PIXELS / (image.width * image.height)), LONGEST_SIDE / max(image.size), 1)
    size = max(int(image.width * shrink), 1), max(int(image.height * shrink), 1)
    pixels = np.asarray(_on_white(image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)))
    return pixels[..., 0] if (pixels == pixels[..., :1]).all() else pixels


def read_face(name: str, content: bytes, limit: float = MAX_PIXELS) -> Array:
    """The middle of the picture, in grey, at FACE_SIZE."""
    image = ImageOps.fit(_decode(name, content, limit), FACE_SIZE, Image.Resampling.LANCZOS)
    return np.asarray(_on_white(image).convert("L"))


def decoding_bytes(content: bytes) -> float:
    """About how much memory reading this picture takes, or 0 if it will be refused."""
    with suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        image = _open_lazily(content)
        pixels = image.width * image.height
        return BYTES_PER_PIXEL[str(image.format)] * pixels if pixels <= MAX_PIXELS else 0
    return 0


def _open_lazily(content: bytes) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):  # Pillow's own size warning; our limit is lower
        return Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP"))


def to_base64(pixels: Array) -> str:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


def from_base64(name: str, text: str, read: Callable[[str, bytes, float], Array]) -> Array:
    """The text may come from a saved experiment, so it is read like an upload that must already be small."""
    try:
        return read(name, base64.b64decode(text, validate=True), PICTURE_PIXELS)
    except ValueError:
        raise InputError(f"The saved copy of “{name}” is damaged. Upload the picture again.") from None


def _decode(name: str, content: bytes, limit: float) -> Image.Image:
    """Upright, with 8 bits per channel: grey, colour, or colour with transparency."""
    too_large = InputError(f"“{name}” has more than {limit / 1e6:g} megapixels. Scale it down first.")
    try:
        image = _open_lazily(content)
        if image.width * image.height > limit:  # only the header has been read so far
            raise too_large
        image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))  # a JPEG can be decoded at a fraction of its size
        if (stride := max(image.size) // (4 * LONGEST_SIDE)) > 1:  # each step below would copy every pixel
            size = math.ceil(image.width / stride), math.ceil(image.height / stride)
            image = image.resize(size, Image.Resampling.NEAREST)
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
            image = image.point(lambda value: value / 257 + 0.5).convert("L")
        mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
        return image if image.mode == mode else image.convert(mode)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(f"“{name}” is not a whole PNG, JPEG or WebP picture. Choose another file.") from None


def _on_white(image: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
