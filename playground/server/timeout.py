"""Stops work that takes too long. It may abort a run, but it never changes a result."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from playground.algorithms.run import watched
from playground.server.priority import take_turn

MAX_SECONDS = 7  # of the thread's own processor time, so that other visitors' work does not count
CHECK_SECONDS = 0.02
FIRST_REPORT_SECONDS = 0.4  # shorter work needs no progress bar
REPORT_SECONDS = 0.15


class TimeLimitReached(BaseException):
    """Not an `Exception`, which scikit-learn's searches would take for one failed fit."""


class Timer:
    def __init__(self, seconds: float, report: Callable[[float], object]) -> None:
        self.seconds, self.report, self.share_done = seconds, report, 0.0
        self.start, self.next_check = time.thread_time(), time.monotonic() + CHECK_SECONDS
        self.next_report = time.monotonic() + FIRST_REPORT_SECONDS

    def advance(self, share_done: float) -> None:
        self.share_done = share_done
        self.check()

    def check(self) -> None:
        if time.monotonic() < self.next_check:
            return
        used = time.thread_time() - self.start
        if used > self.seconds:
            raise TimeLimitReached
        self._report_if_due(used)
        while not take_turn(used):
            self._report_if_due(used)
        self.next_check = time.monotonic() + CHECK_SECONDS

    def _report_if_due(self, used: float) -> None:
        if time.monotonic() >= self.next_report:
            self.next_report = time.monotonic() + REPORT_SECONDS
            self.report(max(self.share_done, used / self.seconds))


@contextmanager
def time_limit(seconds: float, report: Callable[[float], object]) -> Iterator[Timer]:
    """Checks the time after each step of any fit in this block. Long work calls `report`, which may raise."""
    timer = Timer(seconds, report)
    with watched(timer.check):
        yield timer
