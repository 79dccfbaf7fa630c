"""What the app remembers about one visitor. It lives in their session, and nobody else can reach it."""

import threading
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from playground.data.source import Source
from playground.topics.experiment import Experiment
from playground.topics.plan import Plan
from playground.topics.topic import Topic

FAILED = ""  # in `Visitor.uploads`, the latest file that gave no usable table
MAX_MADE = 6
MAX_MADE_CELLS = 2_000_000  # in all; past it the oldest tables go, but never the newest
MAX_UNDO = 50
MAX_UNDO_CELLS = 100_000  # a larger table is not kept just for undo


@dataclass
class Visitor:
    own: Source | None = None  # the data that they last drew, uploaded or chose; it follows them
    made: list[Source] = field(default_factory=list)  # drawings and uploads, which choosing other data keeps
    uploads: dict[str, Any] = field(default_factory=dict)  # a table's digest -> the file that it came from
    desks: dict[str, "Desk"] = field(default_factory=dict)
    page: str = ""
    query: dict[str, str] = field(default_factory=dict)  # in the address bar
    described: dict[str, str] = field(default_factory=dict)  # the shortest query that means the same
    acted: bool = False  # a control caused this rerun, so the address bar may lag behind
    notice: str = ""  # shown until the next action
    recall: str = "optional"  # "needed" or "optional": ask the browser for a drawing from before a reload
    acknowledged: tuple[str, int] = ("", 0)  # the last gesture handled
    staged: tuple[Any, Any] = (None, None)  # the latest experiment, and its picture
    cues: int = 0
    # A rerun can start while the last is still in its callback, and one would overwrite the other.
    changing: Any = field(default_factory=threading.RLock)

    def desk(self, slug: str, topic: Topic) -> "Desk":
        if slug not in self.desks:
            self.desks[slug] = Desk(self, slug, topic)
        return self.desks[slug]

    def adopt(self, source: Source, previous: Source | None = None) -> None:
        """Make `source` their own data, on every page."""
        self.own = source
        self.keep(source, previous)

    def latest(self, drawn: bool) -> Source | None:
        return next((made for made in self.made if bool(made.canvas) == drawn), None)

    def keep(self, source: Source, previous: Source | None = None, *, first: bool = True) -> None:
        """List `source` among their tables, in place of `previous` if it is a later state of that."""
        if source.table and not source.table.real:
            outdated = [source.origin, previous.origin if previous else None]
            others = [made for made in self.made if made.origin not in outdated][: MAX_MADE - 1]
            self.made = [source, *others] if first else [*others, source]
            while len(self.made) > 1 and sum(made.frame.size for made in self.made) > MAX_MADE_CELLS:
                self.made.pop()
            digests = {made.table.digest for made in self.made if made.table}
            self.uploads = {digest: file for digest, file in self.uploads.items() if digest in digests}


@dataclass
class Desk:
    """One visitor's state of one page."""

    visitor: Visitor
    slug: str
    topic: Topic
    experiment: Experiment = field(default_factory=Experiment)
    before_lesson: Experiment = field(default_factory=Experiment)
    followed: Source | None = None  # the visitor's own data when this page last took it up
    undo: list[Source] = field(default_factory=list)
    redo: list[Source] = field(default_factory=list)
    cue: dict[str, Any] = field(default_factory=dict)
    _plan: tuple[Any, Any] = (None, None)

    @property
    def source(self) -> Source:
        return self.experiment.setup.source or self.default_source

    @property
    def default_source(self) -> Source:
        return self.topic.default_source(self.experiment.setup.method)

    def plan(self) -> Plan:
        if self._plan[0] is not self.experiment.setup:
            self._plan = (self.experiment.setup, Plan.of(self.topic, self.experiment.setup))
        return self._plan[1]

    def forget_plan(self) -> None:
        """It holds the page's own selection of the points."""
        self._plan = (None, None)

    def open_at(self, step: int | None) -> None:
        """Have the player pause at `step`, or with None, play from the start."""
        self.visitor.cues += 1
        self.cue = {"id": self.visitor.cues, "play": step is None, "step": step or 0}

    def follow_own_data(self) -> None:
        if self.followed is not self.visitor.own and not self.experiment.lesson:
            self.followed = self.visitor.own
            self.undo, self.redo = [], []
            if not self.topic.methods or not all(
                method.own_problem for method in self.topic.methods.values()
            ):
                self.show(self.visitor.own)

    def show(self, source: Source | None) -> None:
        """Put data on this page only. Coordinates placed on other data mean nothing here, and go."""
        new = source or self.default_source
        if self.topic.methods and new != self.source and not (new.canvas and new.x == self.source.x):
            placed = self.plan().placed()
            kept = {
                name: value for name, value in self.experiment.setup.settings.items() if name not in placed
            }
            self.experiment = replace(self.experiment, setup=replace(self.experiment.setup, settings=kept))
        self.experiment = self.experiment.with_source(source)

    def choose(self, source: Source, *, edit: bool = False) -> None:
        """They picked, uploaded or (with `edit`) altered data. A lesson's data does not follow them."""
        if source != self.source and (not self.source.table or self.source.frame.size <= MAX_UNDO_CELLS):
            self.undo, self.redo = [*self.undo, self.source][-MAX_UNDO:], []
        self._take(source, edit)

    def step_history(self, back: bool) -> None:
        origin, other = (self.undo, self.redo) if back else (self.redo, self.undo)
        if origin:
            other.append(self.source)
            source = origin.pop()
            self._take(source, edit=source.canvas == self.source.canvas)

    def _take(self, source: Source, edit: bool) -> None:
        table = self.source.table
        previous = self.source if edit and table and (table.canvas or table.edited) else None
        self.visitor.uploads.pop(FAILED, None)
        self.show(source)
        if self.experiment.lesson:
            self.visitor.keep(source, previous, first=False)
        else:
            self.visitor.adopt(source, previous)
            self.followed = source

    def open(self, experiment: Experiment, step: int | None) -> None:
        """Switch to a lesson, a link or a saved file."""
        if not self.experiment.lesson:
            self.before_lesson = self.experiment
        self.experiment = experiment
        if experiment.setup.source and not experiment.lesson:
            self.visitor.adopt(experiment.setup.source)
        if not experiment.lesson:
            self.followed = self.visitor.own
        self.undo, self.redo = [], []
        self.open_at(0 if step is None and (experiment.lesson or experiment.prompt) else step)

    def leave_lesson(self) -> None:
        self.experiment = self.before_lesson
        self.undo, self.redo = [], []
        self.follow_own_data()
        self.open_at(None)


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = Visitor()
    return st.session_state["visitor"]
