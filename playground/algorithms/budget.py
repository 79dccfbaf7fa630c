"""A limit on the work of many fits together.

Work is estimated from sizes and counts of steps, never read off a clock, so it is the same on a busy server.
Its unit is about a microsecond on a laptop.
"""

from dataclasses import dataclass, field
from math import inf

from playground.errors import InputError

PAGE_WORK = 3e6


class TooMuchWork(InputError):
    def __init__(self) -> None:
        super().__init__(
            "So many fits of so slow a classifier would take too long. "
            "Use fewer folds, repeats or points, or settings that make it quicker to train."
        )


@dataclass(frozen=True)
class Limited:
    work_limit: float = field(default=inf, kw_only=True, repr=False)  # only a page sets one


@dataclass
class Budget:
    left: float = inf

    def require(self, work: float) -> None:
        if work > self.left:
            raise TooMuchWork

    def spend(self, work: float) -> None:
        self.require(work)
        self.left -= work
