"""One visitor's state of one page."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Self, TypeVar

import numpy as np

from playground.data.source import Bounds, CachedTable, Source
from playground.errors import InputError
from playground.experiments import catalog
from playground.experiments.cleaning_settings import CleaningTopic
from playground.experiments.experiment import Experiment
from playground.experiments.placing import with_source
from playground.experiments.plan import Plan
from playground.experiments.topic import Topic
from playground.ui.sharing import links
from playground.ui.sharing.tables import expect, parse_json
from playground.ui.state.items import new_id
from playground.ui.state.library import Library

T = TypeVar("T")
MAX_UNDO = 50
MAX_UNDO_CELLS = 100_000  # a larger table is not held in memory just for undo


class Snapshot(NamedTuple):
    """An experiment as the tab stores it."""

    address: links.Query
    unused: str = ""  # the id of the settings that have no effect at present, such as another method's


class UndoEntry(NamedTuple):
    source: Source
    same_table: bool  # it is another state of the table that followed it, and takes its place in the menu


class Canvas(NamedTuple):
    """The plot that the visitor draws on."""

    bounds: Bounds  # in the data's own units
    hidden: set[str]  # classes that are not on it


class _Cached(NamedTuple, Generic[T]):
    """A value that holds for as long as the page has the same experiment."""

    experiment: Experiment
    value: T


@dataclass
class PageState:
    slug: str
    library: Library
    experiment: Experiment = field(default_factory=Experiment)
    unloaded: Snapshot | None = None  # stands for `experiment` until the page is next shown
    before_lesson: Snapshot = field(default_factory=lambda: Snapshot({}))
    data_revision: int = 0  # the library's, when this page last took up the visitor's own data
    by_navigation: bool = False  # they came with no query, so a stroke that arrives late follows them here
    visit: str = ""  # new each time that they arrive
    cue: dict[str, Any] = field(default_factory=dict)
    undo: list[UndoEntry] = field(default_factory=list)
    redo: list[UndoEntry] = field(default_factory=list)
    canvas: Canvas | None = None
    swept_step: int = 0  # in a sweep, where the player last said that it was
    _link: _Cached[links.Query] | None = None  # stays the address until they change something
    _snapshot: _Cached[Snapshot] | None = None
    _plan: _Cached[Plan] | None = None

    @property
    def topic(self) -> Topic:
        return catalog.load(self.slug)

    @property
    def source(self) -> Source:
        return self.experiment.setup.source or self.default_source

    @property
    def default_source(self) -> Source:
        return self.topic.default_source(self.experiment.setup.method)

    def plan(self) -> Plan:
        setup = self.experiment.setup
        if setup.source and isinstance(setup.source.origin, CachedTable):
            return Plan.of(self.topic, setup)  # a kept plan would hold its points outside the cache's limit
        if not self._plan or self._plan.experiment.setup is not setup:
            self._plan = _Cached(self.experiment, Plan.of(self.topic, setup))
        return self._plan.value

    def open_at(self, step: int | None) -> None:
        """Have the player pause at `step`, or with None, play from the start."""
        self.cue = {"id": new_id(), "play": step is None, "step": step or 0}

    def change_settings(self, **changes: Any) -> None:
        self.experiment = self.experiment.with_settings(**changes)

    # Data

    def follow_own_data(self) -> None:
        own, topic = self.library.own, self.topic
        if not own or self.data_revision == self.library.revision or self.experiment.lesson:
            return
        takes_data = not topic.methods or not all(method.make_problem for method in topic.methods.values())
        if takes_data and not self._made_own_data:
            self.show(self.library.load(own))
            self.undo, self.redo = [], []
        self.data_revision = self.library.revision

    @property
    def _made_own_data(self) -> bool:
        """The other pages use this page's result, while it keeps the table that the result is made from."""
        return isinstance(self.topic, CleaningTopic) and bool(self.library.own and self.library.own.cleaned)

    def show(self, source: Source | None) -> None:
        """Put data on this page only."""
        self.experiment = replace(
            self.experiment, setup=with_source(self.topic, self.experiment.setup, source)
        )

    def choose(self, source: Source, *, replacing: bool = False) -> None:
        """They picked or uploaded data. With `replacing`, it is the present file, read another way."""
        self._remember_for_undo(source)
        self._take(source, self.source if replacing else None, adopt=True)

    def edit(self, source: Source) -> None:
        """They altered the rows."""
        self._remember_for_undo(source, same_table=True)
        self._take(source, self._earlier_state(), adopt=not self._made_own_data)

    def adjust(self, source: Source) -> None:
        """They chose other columns, or moved a generator's slider. That never displaces a table of theirs."""
        if not {source.x, source.y, source.label or source.x, *(source.more or ())} <= set(source.columns):
            raise InputError("That column belongs to the previous data. Choose a column again.")
        own = self.library.own
        displacing = own and own.table_id and own.table_id != self.library.listing(source).table_id
        self._remember_for_undo(source)
        self._take(source, None, adopt=not displacing)

    def step_history(self, back: bool) -> None:
        origin, other = (self.undo, self.redo) if back else (self.redo, self.undo)
        if origin:
            source, same_table = origin.pop()
            other.append(UndoEntry(self.source, same_table))
            self._take(source, self._earlier_state() if same_table else None, adopt=not self._made_own_data)

    def _earlier_state(self) -> Source | None:
        table = self.source.table
        return self.source if table and (table.canvas or table.edited) else None

    def _remember_for_undo(self, source: Source, same_table: bool = False) -> None:
        table = self.source.table
        light = not table or isinstance(table, CachedTable) or table.frame.size <= MAX_UNDO_CELLS
        if source != self.source and light:
            self.undo, self.redo = [*self.undo, UndoEntry(self.source, same_table)][-MAX_UNDO:], []

    def _take(self, source: Source, previous: Source | None, adopt: bool) -> None:
        """A lesson's data does not follow them."""
        self.show(source)
        if adopt and not self.experiment.lesson:
            self.library.adopt(source, previous)
            self.data_revision = self.library.revision
        else:
            self.library.keep(source, previous, first=False)

    # Lessons and addresses

    def open(self, experiment: Experiment, step: int | None) -> None:
        """Switch to a lesson, or to what an address describes."""
        if not self.in_lesson:
            self.before_lesson = self.snapshot
        self.experiment, self.unloaded = experiment, None
        self.undo, self.redo = [], []
        self.open_at(0 if step is None and (experiment.lesson or experiment.prompt) else step)

    def leave_lesson(self) -> None:
        if self.in_lesson:  # not yet left by an attempt that had to wait for the tab
            self.experiment, self.unloaded = Experiment(), self.before_lesson
            self.undo, self.redo = [], []
        self.resume()

    def resume(self) -> None:
        """Show the page as they left it, with their own data if they have chosen other data since.

        This raises an `InputError` after doing what it can, if the tab has lost something.
        """
        self.open_at(0 if self.in_lesson else None)
        absent = ""
        if snapshot := self.unloaded:
            try:
                opened = links.open_query(self.topic, snapshot.address, self.library.data)
                self.experiment = self.with_unused_settings(opened.experiment, snapshot.unused)
                absent = opened.absent
            except InputError as error:
                absent = str(error)
            self.unloaded = None
        self.follow_own_data()
        if absent:
            raise InputError(absent)

    @property
    def in_lesson(self) -> bool:
        return "lesson" in self.snapshot.address

    def keep_link(self, query: links.Query) -> None:
        self._link = _Cached(self.experiment, query)

    @property
    def address(self) -> links.Query:
        if self._link and self._link.experiment is self.experiment and self._link.value:
            return self._link.value
        return self.snapshot.address or links.DEFAULTS

    @property
    def snapshot(self) -> Snapshot:
        if self.unloaded:
            return self.unloaded
        experiment = self.experiment
        if not self._snapshot or self._snapshot.experiment is not experiment:
            address, unused = links.address_query(self.topic, experiment, self.library.data), ""
            if self.topic.methods:
                used = self.plan().values()
                if rest := {name: v for name, v in experiment.setup.settings.items() if name not in used}:
                    text = json.dumps(rest, default=lambda value: np.asarray(value).tolist())
                    unused = self.library.data.put_text(text)
            self._snapshot = _Cached(experiment, Snapshot(address, unused))
        return self._snapshot.value

    def with_unused_settings(self, experiment: Experiment, unused: str) -> Experiment:
        """They come back when their method does, and must not alter the run that `experiment` describes."""
        with suppress(InputError):
            if unused:
                plan = Plan.of(self.topic, experiment.setup)
                stored = expect(parse_json(self.library.data.get_text(unused)), dict, "settings")
                taken = {*plan.values(), *experiment.setup.settings}
                fuller = experiment.with_settings(**{n: v for n, v in stored.items() if n not in taken})
                if Plan.of(self.topic, fuller.setup).same_as(plan):
                    return fuller
        return experiment

    def to_json(self) -> dict[str, Any]:
        stored = {
            "snapshot": self.snapshot,
            "data_revision": self.data_revision,
            "visit": self.visit,
            "cue": self.cue,
        }
        return stored | ({"before_lesson": self.before_lesson} if self.in_lesson else {})

    @classmethod
    def from_json(cls, slug: str, library: Library, stored: dict[str, Any]) -> Self:
        return cls(
            slug,
            library,
            unloaded=Snapshot(*stored["snapshot"]),
            before_lesson=Snapshot(*stored.get("before_lesson", [{}])),
            data_revision=int(stored["data_revision"]),
            visit=str(stored["visit"]),
            cue=dict(stored["cue"]),
        )
