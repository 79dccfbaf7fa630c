"""A limit on the memory that all visitors' finished runs hold together."""

import threading
import time
from typing import NamedTuple, Protocol
from weakref import WeakKeyDictionary

MAX_BYTES = 40e6


class Droppable(Protocol):
    def drop(self) -> None: ...


class _Entry(NamedTuple):
    size: int
    made: float


_entries: WeakKeyDictionary[Droppable, _Entry] = WeakKeyDictionary()
_lock = threading.Lock()


def add(holder: Droppable, size: int) -> None:
    """Past the limit the largest of the others are dropped, so a small run is seldom computed again."""
    with _lock:
        _entries.pop(holder, None)
        others = sorted(_entries.items(), key=lambda pair: -pair[1].size)
        excess = size + sum(entry.size for _, entry in others) - MAX_BYTES
        for other, entry in others:
            if excess <= 0:
                break
            other.drop()
            del _entries[other]
            excess -= entry.size
        _entries[holder] = _Entry(size, time.monotonic())


def drop_oversized(seconds: float) -> None:
    """The newest run stays even if it alone is past the limit, but only for this long."""
    with _lock:
        for holder, entry in list(_entries.items()):
            if entry.size > MAX_BYTES / 2 and time.monotonic() - entry.made > seconds:
                holder.drop()
                del _entries[holder]
