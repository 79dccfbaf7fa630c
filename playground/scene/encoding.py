"""A scene as bytes for the player: a JSON tree, then the arrays that it refers to, deflated together."""

import dataclasses
import json
import math
import struct
import zlib
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from playground.arrays import Array
from playground.scene.colors import CLASS_COLORS
from playground.scene.panels import Scene


def encode(scene: Scene | Mapping[str, Any]) -> bytes:
    arrays = _Arrays()
    tree = _tree(scene, arrays) | {"palette": CLASS_COLORS}
    return zlib.compress(framed(tree, b"".join(arrays.chunks)), 1)


def framed(header: Any, body: bytes) -> bytes:
    """The header's length, the header as JSON, and the body, aligned for typed arrays."""
    text = json.dumps(header, separators=(",", ":"), allow_nan=False).encode()
    text += b" " * (-(len(text) + 4) % 8)
    return struct.pack("<I", len(text)) + text + body


def _tree(value: Any, arrays: "_Arrays") -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, np.ndarray) and value.ndim and value.dtype.kind in "biuf":
        return arrays.add(value)
    if isinstance(value, np.ndarray | np.generic):
        return _tree(value.tolist(), arrays)
    if isinstance(value, list | tuple):  # the commonest kind, and the checks below are slow
        return [item if type(item) is str else _tree(item, arrays) for item in value]
    if dataclasses.is_dataclass(value):
        kind: Any = type(value)
        return {"kind": kind.__name__} | {
            name: _tree(getattr(value, name), arrays) for name in _sent_fields(kind)
        }
    if isinstance(value, Mapping):
        return {str(key): _tree(item, arrays) for key, item in value.items()}
    return _tree(list(value), arrays)


@cache
def _sent_fields(cls: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(cls) if field.metadata.get("sent", True)]


@cache
def _type_name(dtype: np.dtype) -> str:
    return dtype.name  # NumPy works this out in Python each time


class _Arrays:
    def __init__(self) -> None:
        self.chunks: list[bytes] = []
        self.offsets: dict[bytes, int] = {}
        self.size = 0

    def add(self, array: Array) -> dict[str, Any]:
        array = _narrowed(array)
        # Consecutive steps look alike, so their differences deflate far better than they do.
        delta = array.dtype.itemsize <= 2 and array.ndim > 1
        if delta:
            array = array.copy()
            array[1:] -= array[:-1]
        chunk = array.tobytes() + bytes(-array.nbytes % 8)
        if chunk not in self.offsets:
            self.offsets[chunk] = self.size
            self.chunks.append(chunk)
            self.size += len(chunk)
        offset = self.offsets[chunk]
        return {
            "kind": "Array",
            "type": _type_name(array.dtype),
            "shape": array.shape,
            "offset": offset,
            "delta": delta,
        }


def _narrowed(array: Array) -> Array:
    if array.dtype.kind == "b" or array.dtype == np.uint8 or not array.size:
        return array.astype(np.uint8, copy=False)
    if array.dtype.kind in "iu":
        largest = max(int(array.max()), -int(array.min()))
        return array.astype(np.int8 if largest < 2**7 else np.int16 if largest < 2**15 else np.int32)
    low, high = float(np.fmin.reduce(array, axis=None)), float(np.fmax.reduce(array, axis=None))
    reach = max(high, -low)
    # Single precision would merge points that lie close together far from the origin.
    single = 1e-30 < reach < 1e30 and high - low > 1e-3 * reach
    return array.astype(np.float32 if single else np.float64)
