"""Short work goes first. Python's threads share one core, and long fits side by side slow down everyone."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

SHORT_SECONDS = 0.1  # of processor time; a change that has used less never waits
SILENT_SECONDS = (
    0.5  # work that has not reported for so long may be waiting for memory, so it holds up nobody
)
POLL_SECONDS = 0.15


@dataclass
class _Change:
    rank: int = 0  # 0 while it is short, then one more each time that its processor time doubles
    seen: float = field(default_factory=time.monotonic)


_changed = threading.Condition()
_changes: dict[int, _Change] = {}  # by thread, in order of arrival


@contextmanager
def visitor_change() -> Iterator[None]:
    """Marks work that a visitor has asked for. Other work, such as a preview, makes nobody wait."""
    with _changed:
        _changes[threading.get_ident()] = _Change()
    try:
        yield
    finally:
        with _changed:
            del _changes[threading.get_ident()]
            _changed.notify_all()


def take_turn(seconds_used: float = 0) -> bool:
    """Waits a moment for this thread's turn, and says whether it has come."""
    with _changed:
        if own := _changes.get(threading.get_ident()):
            rank = math.ceil(math.log2(max(seconds_used / SHORT_SECONDS, 1)))
            if rank != own.rank:
                _changed.notify_all()
            own.rank, own.seen = rank, time.monotonic()
        return _changed.wait_for(lambda: _may_run(own), POLL_SECONDS)


def _may_run(own: _Change | None) -> bool:
    recently = time.monotonic() - SILENT_SECONDS
    active = [change for change in _changes.values() if change.seen > recently]
    if own is None:
        return all(change.rank for change in active)
    return own.rank == 0 or min(active, key=lambda change: change.rank, default=own) is own
