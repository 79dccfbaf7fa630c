"""Stops work that takes too long. It may abort a run, but it never changes a result."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from playground.algorithms.run import watched

MAX_SECONDS = 7  # of the thread's own processor time, so that other visitors' work does not count
FIRST_REPORT_SECONDS = 0.4  # shorter work needs no progress bar
REPORT_SECONDS = 0.15


class TimeLimitReached(BaseException):
    """Not an `Exception`, which scikit-learn's searches would take for one failed fit."""


class Timer:
    def __init__(self, seconds: float, report: Callable[[float], object]) -> None:
        self.seconds, self.report, self.share_done = seconds, report, 0.0
        self.start, self.next_check = time.thread_time(), time.monotonic() + FIRST_REPORT_SECONDS

    def advance(self, share_done: float) -> None:
        self.share_done = share_done
        self.check()

    def check(self) -> None:
        if time.monotonic() < self.next_check:
            return
        self.next_check = time.monotonic() + REPORT_SECONDS
        used = time.thread_time() - self.start
        if used > self.seconds:
            raise TimeLimitReached
        self.report(max(self.share_done, used / self.seconds))


@contextmanager
def time_limit(seconds: float, report: Callable[[float], object]) -> Iterator[Timer]:
    """Checks the time after each step of any fit in this block. Long work calls `report`, which may raise."""
    timer = Timer(seconds, report)
    with watched(timer.check):
        yield timer
