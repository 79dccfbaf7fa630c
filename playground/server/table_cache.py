"""A limit on the memory that all visitors' tables hold together.

A key is derived from the contents of a file, so equal files share one table, and only a visitor who has
sent those contents can ask for it. A table that was dropped is read again from its file.
"""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from playground.server.memory_queue import reserved_memory
from playground.server.sizes import bytes_held

T = TypeVar("T")
MAX_BYTES = 80e6


class _Entry(NamedTuple):
    value: Any
    size: int
    used: float


_entries: dict[Hashable, _Entry] = {}  # the least recently used first
_lock = threading.Lock()


def cached(key: Hashable, make: Callable[[], T], working_bytes: float = 0) -> T:
    """What `make` gives. While it waits for `working_bytes`, another visitor may make the same."""
    if entry := _find(key):
        return entry.value
    with reserved_memory(working_bytes):
        if entry := _find(key):
            return entry.value
        value = make()
        _add(key, _Entry(value, bytes_held(value), time.monotonic()))
        return value


def _find(key: Hashable) -> _Entry | None:
    with _lock:
        if entry := _entries.pop(key, None):
            _entries[key] = entry._replace(used=time.monotonic())
        return entry


def _add(key: Hashable, entry: _Entry) -> None:
    """The two newest stay whatever their size: a table, and the points that were just taken from it."""
    with _lock:
        _entries[key] = entry
        while len(_entries) > 2 and sum(kept.size for kept in _entries.values()) > MAX_BYTES:
            del _entries[next(iter(_entries))]


def drop_unused_for(seconds: float) -> None:
    with _lock:
        for key, entry in list(_entries.items()):
            if time.monotonic() - entry.used > seconds:
                del _entries[key]
