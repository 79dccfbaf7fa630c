"""A limit on the memory that all visitors' finished runs hold together."""

import dataclasses
import sys
import threading
from typing import Any, Protocol
from weakref import WeakKeyDictionary

import numpy as np

SHELF_BYTES = 40e6


class Droppable(Protocol):
    def drop(self) -> None: ...


_sizes: WeakKeyDictionary[Droppable, int] = WeakKeyDictionary()
_lock = threading.Lock()


def shelve(holder: Droppable, size: int) -> None:
    """Past the limit the largest of the others are dropped, so a small run is seldom computed again."""
    with _lock:
        _sizes.pop(holder, None)
        others = sorted(_sizes.items(), key=lambda entry: -entry[1])
        excess = size + sum(held for _, held in others) - SHELF_BYTES
        for other, held in others:
            if excess <= 0:
                break
            other.drop()
            del _sizes[other]
            excess -= held
        _sizes[holder] = size


def bytes_held(*roots: Any) -> int:
    """By arrays, and by the dataclasses and containers that lead to them. What is shared counts once."""
    sizes: dict[int, int] = {}
    pending = list(roots)
    while pending:
        if id(item := pending.pop()) in sizes:
            continue
        sizes[id(item)] = sys.getsizeof(item)
        if isinstance(item, np.ndarray):
            pending.append(item.base)
        elif isinstance(item, (list, tuple)):
            pending += item
        elif isinstance(item, dict):
            pending += item.values()
        elif dataclasses.is_dataclass(type(item)):
            pending += vars(item).values()
    return sum(sizes.values())
