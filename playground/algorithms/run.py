"""An algorithm is a generator of steps; a run is those steps, recorded."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import count
from math import inf
from types import FrameType, GeneratorType
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

import numpy as np

from playground.arrays import Array, Floats
from playground.data.validation import (
    ROWS_PER_CLASS,
    Names,
    as_classes,
    as_features,
    as_targets,
    column_names,
    in_order_of,
    require_measurable,
)
from playground.errors import InputError
from playground.settings import Settings

S = TypeVar("S")
Status = Literal["converged", "capped", "diverged", "infeasible"]

OPENING_STEPS = 30  # kept one by one
THINNED_STEPS = 100  # of the rest, between this many and twice as many are kept


class Ending(NamedTuple):
    status: Status
    reason: str  # one sentence, shown at the last step


# Where a generator is paused, as (file, line): first itself, then any that it is in by `yield from`.
Stack = tuple[tuple[str, int], ...]
Learning = Generator[S, None, Ending]


@dataclass(frozen=True)
class Algorithm(Settings, Generic[S]):
    """Subclasses declare hyperparameters as fields and write `learn`; `S` is their frozen step dataclass."""

    target: ClassVar[Literal["classes", "number"] | None] = None
    # False where each step is a small change (a merge, an SMO update), so that all can be kept.
    thinned: ClassVar[bool] = True
    rows_per_class: ClassVar[int] = ROWS_PER_CLASS  # the least average that it takes, if classes are many

    def learn(self, X: Floats, y: Any) -> Learning[S]:
        """Yield each step and return why it ended. Class labels arrive as 0, 1, 2 and so on."""
        raise NotImplementedError

    def answer(self, step: S, X: Floats) -> Array:
        """What the model at `step` says about X, with classes as 0, 1, 2 and so on."""
        raise InputError(f"{type(self).__name__} describes only the points it was fitted on. Read run.final.")

    def fit(self, X: Any, y: Any = None, *, history: bool = True) -> "Run[S]":
        """Without `history`, the run keeps its last step alone."""
        names, X = column_names(X), as_features(X)
        require_measurable(X)
        classes = None
        if self.target == "classes":
            classes, y = as_classes(y, len(X), self.rows_per_class)
        else:
            y = as_targets(y, len(X)) if self.target == "number" else None
        kept, ending, returned = _record(self.learn(X, y), self.thinned, history)
        indices, steps, yields = zip(*kept, strict=True)
        for step in steps:
            for value in vars(step).values():
                if isinstance(value, np.ndarray):
                    value.setflags(write=False)
        return Run(self, steps, indices, *ending, X.shape[1], classes, names, yields, returned)


@dataclass(frozen=True, eq=False, repr=False)
class Run(Generic[S]):
    algorithm: Any
    steps: Sequence[S]
    indices: Sequence[int]  # each kept step's true position in the run
    status: Status
    reason: str
    n_features: int
    classes: Array | None
    feature_names: Names = None  # if it was fitted on a DataFrame
    yields: Sequence[tuple[Stack, Stack]] = ()  # for each kept step, where `learn` resumed and then yielded
    returned: Stack = ()  # the last line that `learn` ran

    @property
    def final(self) -> S:
        return self.steps[-1]

    def predict(self, X: Any, step: int = -1) -> Array:
        """A DataFrame's columns are matched by name."""
        X = as_features(in_order_of(self.feature_names, X), self.n_features)
        answers = self.algorithm.answer(self.steps[step], X)
        return answers if self.classes is None else self.classes[answers]

    def __repr__(self) -> str:
        return f"<Run of {type(self.algorithm).__name__}: {self.indices[-1] + 1} steps, {self.status}>"


def thin(n_steps: int, keep: int = THINNED_STEPS) -> list[int]:
    """Positions worth showing of `n_steps`: the opening, then `keep` evenly spread up to the last."""
    if n_steps <= OPENING_STEPS + keep:
        return list(range(n_steps))
    rest = np.linspace(OPENING_STEPS, n_steps - 1, keep).round().astype(int)
    return [*range(OPENING_STEPS), *rest.tolist()]


_watcher: ContextVar[Callable[[], None] | None] = ContextVar("watcher", default=None)


@contextmanager
def watched(on_step: Callable[[], None]) -> Iterator[None]:
    """Call `on_step` after each step of any fit in this block. It may raise, to abort the fit."""
    token = _watcher.set(on_step)
    try:
        yield
    finally:
        _watcher.reset(token)


def checkpoint() -> None:
    """Lets `watched` abort long work that is not a fit."""
    if on_step := _watcher.get():
        on_step()


def _record(
    learning: Any, thinned: bool, history: bool
) -> tuple[list[tuple[int, Any, tuple[Stack, Stack]]], Ending, Stack]:
    """The steps to keep, each as (index, step, its `Run.yields`); the ending; and `Run.returned`."""
    on_step = _watcher.get()
    kept: list[tuple[int, Any, tuple[Stack, Stack]]] = []
    shared: dict[tuple[Stack, Stack], tuple[Stack, Stack]] = {}  # most steps repeat an earlier one's lines
    wanted, stride = 0 if history else inf, 1
    frame = learning.gi_frame
    inner: list[FrameType] = []
    resumed: Stack = ()
    paused: Stack = ()
    file = frame.f_code.co_filename
    for index in count():
        try:
            step = next(learning)
        except StopIteration as stop:
            ending = stop.value
            break
        resumed, paused = paused, ((file, frame.f_lineno),)
        if inner or learning.gi_yieldfrom:
            inner = _frames(learning.gi_yieldfrom)
            paused += _lines(inner)
        if index == wanted:
            kept.append((index, step, shared.setdefault((resumed, paused), (resumed, paused))))
            wanted += stride
            # The length is unknown in advance, so drop every second step whenever the list is full.
            if thinned and len(kept) == OPENING_STEPS + 2 * THINNED_STEPS:
                kept[OPENING_STEPS:] = kept[OPENING_STEPS::2]
                stride *= 2
        if on_step:
            on_step()
    if not kept or kept[-1][0] != index - 1:
        kept.append((index - 1, step, (resumed, paused)))
    returned = _lines([frame, *inner])
    del frame, inner  # a finished frame can refer back to this one, and that cycle would keep its arrays
    return kept, ending, returned


def _frames(generator: Any) -> list[FrameType]:
    frames = []
    while isinstance(generator, GeneratorType) and generator.gi_frame:
        frames.append(generator.gi_frame)
        generator = generator.gi_yieldfrom
    return frames


def _lines(frames: list[FrameType]) -> Stack:
    return tuple([(frame.f_code.co_filename, frame.f_lineno) for frame in frames])
