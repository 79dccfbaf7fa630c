"""Shares one server between visitors: long work gives way to short work, and is stopped in the end.

The clock never shapes a result.
"""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import FrameType

from playground.algorithms.run import watched
from playground.errors import InputError
from playground.experiments.building import Progress, SceneResult, unfitted
from playground.oracle.check import Check
from playground.server.memory_queue import sharing_room

SECONDS_ALLOWED = 7  # of processor time, so that other visitors' work does not count
QUIET_SECONDS = 0.4  # shorter work needs no progress bar
REPORT_SECONDS = 0.15
TURN_SECONDS = 0.01
LEAD_SECONDS = 0.1  # work that has had this much more time than another visitor's gives way to it

_running: set["_Clock"] = set()


class _OutOfTimeError(BaseException):
    """Not an `Exception`, which scikit-learn's searches would take for one failed fit."""


class _Clock:
    def __init__(self, report: Progress, allowed: float, on_wait: Callable[[], object]) -> None:
        self.report, self.allowed, self.on_wait = report, allowed, on_wait
        self.share = self.used = 0.0
        self.start_of_work, now = time.thread_time(), time.monotonic()
        self.next_turn, self.next_report = now + TURN_SECONDS, now + QUIET_SECONDS

    def advance(self, share: float) -> None:
        self.share = share
        self.tick()

    def wait(self) -> None:
        _running.discard(self)  # or the work that it waits for would keep giving way to it
        self.on_wait()

    def tick(self) -> None:
        if time.monotonic() < self.next_turn:
            return
        _running.add(self)
        self.used = time.thread_time() - self.start_of_work
        if self.used > self.allowed:
            raise _OutOfTimeError
        # A pause, not a wait until they finish: they may need a lock that this thread holds.
        if any(other.used + LEAD_SECONDS < self.used for other in _running.copy()):
            time.sleep(2 * TURN_SECONDS * len(_running))
        now = time.monotonic()
        self.next_turn = now + TURN_SECONDS
        if now > self.next_report:
            self.next_report = now + REPORT_SECONDS
            self.report(max(self.share, self.used / SECONDS_ALLOWED))


@contextmanager
def _timed(report: Progress, allowed: float, on_wait: Callable[[], object]) -> Iterator[_Clock]:
    clock = _Clock(report, allowed, on_wait)
    _running.add(clock)
    try:
        with watched(clock.tick), sharing_room(clock.wait):
            yield clock
    finally:
        _running.discard(clock)


def on_the_clock(
    build: Callable[[Progress], SceneResult],
    report: Progress = lambda share: None,
    on_wait: Callable[[], object] = lambda: None,
) -> SceneResult:
    """What `build` gives, or a message if it takes too long.

    Long work calls `report` now and then, and work that is queuing for memory calls `on_wait`.
    """
    try:
        with _timed(report, SECONDS_ALLOWED, on_wait) as clock:
            return build(clock.advance)
    except _OutOfTimeError:
        message = f"This was stopped after {SECONDS_ALLOWED} seconds. Use fewer points or fewer iterations."
        return unfitted(None, message)


def built_again(build: Callable[[Progress], SceneResult]) -> SceneResult:
    """What has finished in time once is not stopped, since its picture is already on show."""
    with _timed(lambda share: None, math.inf, lambda: None) as clock:
        return build(clock.advance)


def check_in_time(make_check: Callable[[], Check], spent: float, meanwhile: Callable[[], object]) -> Check:
    """The check has the seconds that the run, having `spent` some, has left over.

    While it is long or queuing it calls `meanwhile`, which may raise.
    """

    def on_call(frame: FrameType, *_: object) -> None:
        # scikit-learn has no hook of its own, and its long checks are made of many short fits.
        if frame.f_code.co_name in ("fit", "predict"):
            clock.tick()

    import_module("sklearn.base")  # a second or two, once for the server, and not this check's doing
    tracing = sys.gettrace()
    try:
        with _timed(lambda share: meanwhile(), SECONDS_ALLOWED - spent, meanwhile) as clock:
            sys.settrace(on_call)
            return make_check()
    except _OutOfTimeError:
        raise InputError(
            f"The check was stopped, since with the run it took over {SECONDS_ALLOWED} seconds. "
            "Use fewer points or fewer iterations."
        ) from None
    finally:
        sys.settrace(tracing)
