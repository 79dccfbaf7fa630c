"""Shares the server's memory: large work waits its turn, since a whole class may ask for it at once."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from itertools import count

from playground.server.allocator import return_freed_memory

MAX_BYTES = 250e6  # for all the large work that runs at one time; larger work still runs alone
SMALL_BYTES = 10e6  # work that needs no more never waits
POLL_SECONDS = 0.25

_changed = threading.Condition()
_running: dict["_Claim", float] = {}
_queue: dict["_Claim", float] = {}  # in order of arrival
_tickets = count()
_current: ContextVar["_Claim | None"] = ContextVar("claim", default=None)


class _Claim:
    def __init__(self, on_wait: Callable[[], object]) -> None:
        self.on_wait, self.ticket = on_wait, 0

    def grow(self, size: float) -> None:
        if size <= _running.get(self, SMALL_BYTES):
            return
        self.leave()  # two that held some memory and waited for more would wait for ever
        with _changed:
            _queue[self], self.ticket = size, next(_tickets)
        while not self._entered():
            self.on_wait()
        return_freed_memory()

    def _entered(self) -> bool:
        with _changed:
            if not _changed.wait_for(lambda: _next_in() is self, POLL_SECONDS):
                return False
            _running[self] = _queue.pop(self)
            _changed.notify_all()
            return True

    def leave(self) -> None:
        if self in _running:
            return_freed_memory()
        with _changed:
            if _running.pop(self, None) or _queue.pop(self, None):
                _changed.notify_all()


def _next_in() -> _Claim | None:
    """The first in the queue, or else later work that fits and would never be in the first one's way."""
    first, needed = next(iter(_queue.items()))
    free = MAX_BYTES - sum(_running.values())
    if needed <= free or not _running:
        return first
    passed = sum(size for claim, size in _running.items() if claim.ticket > first.ticket)
    spare = min(free, MAX_BYTES - needed - passed)
    return next((claim for claim, size in _queue.items() if size <= spare), None)


@contextmanager
def memory_scope(on_wait: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Memory claimed in this block is held to its end. `on_wait` is called during a wait, and may raise."""
    claim = _Claim(on_wait)
    token = _current.set(claim)
    try:
        yield
    finally:
        _current.reset(token)
        claim.leave()


def claim_memory(size: float) -> None:
    """Inside `memory_scope`, returns once about this many bytes are free to work in."""
    if claim := _current.get():
        claim.grow(size)


@contextmanager
def reserved_memory(size: float) -> Iterator[None]:
    """Work that already holds memory grows its claim, since a second claim could wait for the first."""
    with nullcontext() if _current.get() else memory_scope():
        claim_memory(size)
        yield
