"""Builds scenes and runs checks within the server's limits on time and memory."""

from collections.abc import Callable
from importlib import import_module

from playground.errors import InputError
from playground.experiments.building import Progress, SceneResult, unfitted
from playground.oracle.check import Check
from playground.server.memory_queue import memory_scope
from playground.server.timeout import MAX_SECONDS, TimeLimitReached, time_limit

_ADVICE = "Use fewer points or fewer iterations."


def build_in_time(
    build: Callable[[Progress], SceneResult],
    report: Progress = lambda share: None,
    on_wait: Callable[[], object] = lambda: None,
    seconds: float = MAX_SECONDS,
) -> SceneResult:
    """What `build` gives, or a message if it takes too long.

    Long work calls `report` now and then, and work that is queuing for memory calls `on_wait`.
    """
    try:
        with time_limit(seconds, report) as timer, memory_scope(on_wait):
            return build(timer.advance)
    except TimeLimitReached:
        return unfitted(None, f"This took too long, and was stopped after {seconds} seconds. {_ADVICE}")


def check_in_time(make_check: Callable[[], Check], spent: float, meanwhile: Callable[[], object]) -> Check:
    """The check has the seconds that the run, having `spent` some, has left over.

    While it is long or queuing it calls `meanwhile`, which may raise.
    """
    import_module("sklearn.base")  # this takes a second or two, once for the server, and does not count
    try:
        with time_limit(MAX_SECONDS - spent, lambda share: meanwhile()), memory_scope(meanwhile):
            return make_check()
    except TimeLimitReached:
        raise InputError(
            f"The check was stopped, because the run and the check took over {MAX_SECONDS} seconds. {_ADVICE}"
        ) from None
