from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from playground.server import priority
from playground.server.priority import take_turn, visitor_change


class Visitor:
    """Works in a thread of its own."""

    def __init__(self, stack, previewing):
        self.thread, self.change = stack.enter_context(ThreadPoolExecutor(1)), ExitStack()
        stack.callback(self.finish)
        if not previewing:
            self.thread.submit(self.change.enter_context, visitor_change()).result()

    def may_run(self, seconds_used=0):
        return self.thread.submit(take_turn, seconds_used).result()

    def finish(self):
        self.thread.submit(self.change.close).result()


@pytest.fixture
def arrive(monkeypatch):
    monkeypatch.setattr(priority, "POLL_SECONDS", 0)
    monkeypatch.setattr(priority, "SILENT_SECONDS", 1000)
    with ExitStack() as stack:
        yield lambda previewing=False: Visitor(stack, previewing)


def test_short_changes_never_wait_and_long_ones_wait_for_them(arrive):
    long, first, second = arrive(), arrive(), arrive()
    assert not long.may_run(3)
    assert first.may_run(0.05) and second.may_run(0.01)
    first.finish(), second.finish()
    assert long.may_run(3)


def test_long_changes_run_one_at_a_time_and_the_shorter_goes_first(arrive):
    first, second = arrive(), arrive()
    first.may_run(3)
    assert second.may_run(0.3) and not first.may_run(3)
    assert not second.may_run(2.9) and first.may_run(3)  # of two about as long, the earlier


def test_a_preview_waits_only_for_short_changes_and_holds_up_nobody(arrive):
    preview, change = arrive(previewing=True), arrive()
    assert not preview.may_run()
    assert change.may_run(3) and preview.may_run()


def test_work_that_waits_for_something_else_holds_up_nobody(arrive, monkeypatch):
    arrive()
    long = arrive()
    assert not long.may_run(3)
    monkeypatch.setattr(priority, "SILENT_SECONDS", 0)
    assert long.may_run(3)
