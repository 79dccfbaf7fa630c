"""Shares the server's memory: large work waits its turn, since a whole class may ask for it at once."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from playground.topics.allocator import return_freed_memory

ROOM_BYTES = 250e6  # for all the large work that runs at one time; larger work still runs alone
SMALL_BYTES = 10e6  # work that needs no more never waits
LOOK_SECONDS = 0.25

_changed = threading.Condition()
_inside: dict["_Claim", float] = {}
_queue: dict["_Claim", float] = {}  # in order of arrival
_current: ContextVar["_Claim | None"] = ContextVar("claim", default=None)


class _Claim:
    def __init__(self, on_wait: Callable[[], object]) -> None:
        self.on_wait = on_wait

    def grow(self, size: float) -> None:
        if size <= _inside.get(self, SMALL_BYTES):
            return
        self.leave()  # two that held some room and waited for more would wait for ever
        with _changed:
            _queue[self] = size
        while not self._entered():
            self.on_wait()

    def _entered(self) -> bool:
        with _changed:
            if not _changed.wait_for(lambda: _next_in() is self, LOOK_SECONDS):
                return False
            _inside[self] = _queue.pop(self)
            _changed.notify_all()
            return True

    def leave(self) -> None:
        if self in _inside:
            return_freed_memory()
        with _changed:
            if _inside.pop(self, None) or _queue.pop(self, None):
                _changed.notify_all()


def _next_in() -> _Claim | None:
    """The first that fits, so that a queue for the whole room does not hold up lesser work."""
    free = ROOM_BYTES - sum(_inside.values())
    return next((claim for claim, size in _queue.items() if size <= free or not _inside), None)


@contextmanager
def sharing_room(on_wait: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Room made in this block is held to its end. `on_wait` is called during a wait, and may raise."""
    claim = _Claim(on_wait)
    token = _current.set(claim)
    try:
        yield
    finally:
        _current.reset(token)
        claim.leave()


def make_room(size: float) -> None:
    """Inside `sharing_room`, returns once about this many bytes are free to work in."""
    if claim := _current.get():
        claim.grow(size)
