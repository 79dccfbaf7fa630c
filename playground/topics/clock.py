"""Shares one server between visitors: long work gives way to short work, and is stopped in the end.

The clock never shapes a result.
"""

import time
from collections.abc import Callable

from playground.algorithms.run import watched
from playground.topics.staging import Progress, Staged, unfitted

SECONDS_ALLOWED = 7  # of processor time, so that other visitors' work does not count
QUIET_SECONDS = 0.4  # shorter work needs no progress bar
REPORT_SECONDS = 0.15
TURN_SECONDS = 0.01
LEAD_SECONDS = 0.1  # work that has had this much more time than another visitor's gives way to it

_running: set["_Clock"] = set()


class _OutOfTimeError(Exception):
    pass


class _Clock:
    def __init__(self, report: Progress) -> None:
        self.report, self.share, self.used = report, 0.0, 0.0
        self.start_of_work, now = time.thread_time(), time.monotonic()
        self.next_turn, self.next_report = now + TURN_SECONDS, now + QUIET_SECONDS

    def advance(self, share: float) -> None:
        self.share = share
        self.tick()

    def tick(self) -> None:
        if time.monotonic() < self.next_turn:
            return
        self.used = time.thread_time() - self.start_of_work
        if self.used > SECONDS_ALLOWED:
            raise _OutOfTimeError
        # A pause, not a wait until they finish: they may need a lock that this thread holds.
        if any(other.used + LEAD_SECONDS < self.used for other in _running.copy()):
            time.sleep(2 * TURN_SECONDS * len(_running))
        now = time.monotonic()
        self.next_turn = now + TURN_SECONDS
        if now > self.next_report:
            self.next_report = now + REPORT_SECONDS
            self.report(max(self.share, self.used / SECONDS_ALLOWED))


def on_the_clock(build: Callable[[Progress], Staged], report: Progress) -> Staged:
    """What `build` gives, or a message if it takes too long. Long work calls `report` now and then."""
    clock = _Clock(report)
    _running.add(clock)
    try:
        with watched(clock.tick):
            return build(clock.advance)
    except _OutOfTimeError:
        message = f"This was stopped after {SECONDS_ALLOWED} seconds. Use fewer points or fewer iterations."
        return unfitted(None, message)
    finally:
        _running.remove(clock)
