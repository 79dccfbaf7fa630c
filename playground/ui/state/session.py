"""What the app remembers about one tab. Nobody else can reach it, and the tab can restore all of it."""

import secrets
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import streamlit as st
from streamlit.runtime.scriptrunner import RerunException, StopException

from playground.errors import InputError
from playground.experiments.building import Progress, SceneResult
from playground.experiments.experiment import Experiment
from playground.ui.encoded_scene import EncodedScene
from playground.ui.sharing.links import Query
from playground.ui.state.items import MissingItemsError, new_id
from playground.ui.state.library import Library
from playground.ui.state.page_state import PageState
from playground.ui.state.tables import Upload

Builder = Callable[[Experiment, Progress], SceneResult]

VERSION = 1  # of what `to_json` gives


class Arrival(NamedTuple):
    """An address to open."""

    slug: str
    query: Query
    # A link's data becomes the visitor's own. Back, Forward and a reload only show what was there.
    by: Literal["link", "history", "reload"]


class EventId(NamedTuple):
    client: str = ""  # the tab that sent it
    number: int = 0


@dataclass
class Session:
    library: Library = field(default_factory=Library)
    pages: dict[str, PageState] = field(default_factory=dict)
    slug: str | None = None  # of the page on show; the home page's is empty
    destination: Arrival | None = None  # where the next full rerun is to go
    arrival: Arrival | None = None  # what it is opening, perhaps while the tab sends its data
    changes: deque[Callable[[], object]] = field(default_factory=deque)  # wait to be applied, in order
    notice: str = ""  # shown until the next change
    failed_upload: Upload | None = None  # the latest file, if it gave no usable table
    scene: EncodedScene | None = None
    builder: Builder | None = None  # of the page on show, for previews
    secret: str = field(default_factory=secrets.token_urlsafe)  # lets the tab ask for previews
    last_preview_request: str = ""
    unshown_events: bool = False  # some have come since the last picture
    widgets: dict[str, Any] = field(default_factory=dict)  # the value that each control has in the browser
    received: EventId = EventId()  # the last event received
    acknowledged: EventId = EventId()  # the last event applied
    restored: bool = False  # from the tab's state
    traversals: int = 0  # presses of Back and Forward that the tab has reported
    generation: str = field(default_factory=new_id)  # changes when the tab is to forget its data
    # A rerun can start while the last is still in its callback, and one would overwrite the other.
    lock: Any = field(default_factory=threading.RLock)

    def page(self, slug: str) -> PageState:
        if slug not in self.pages:
            self.pages[slug] = PageState(slug, self.library)
        return self.pages[slug]

    @property
    def visit(self) -> str:
        return self.pages[self.slug].visit if self.slug in self.pages else ""

    def apply_changes(self) -> None:
        """A change that is refused becomes a notice.

        One that needs data from the tab, or whose rerun is overtaken, keeps its place. So a change fetches
        its data before it alters anything. The same holds for `st.session_state`, where a rerun can end.
        """
        with self.lock:
            if self.changes:
                self.notice = ""
            while self.changes:
                change = self.changes.popleft()
                try:
                    change()
                except InputError as error:
                    self.notice = str(error)
                except (MissingItemsError, RerunException, StopException):
                    self.changes.appendleft(change)
                    raise

    def forget(self) -> None:
        self.library, self.pages, self.generation = Library(), {}, new_id()
        self.scene = self.failed_upload = None
        self.destination = Arrival(self.slug or "", {}, "link")

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "generation": self.generation,
            "acknowledged": self.acknowledged,
            "library": self.library.to_json(),
            "pages": {slug: page.to_json() for slug, page in self.pages.items()},
        }

    def restore(self, stored: dict[str, Any]) -> None:
        """Tables are only named here. Each is fetched when a page needs it."""
        if stored["version"] != VERSION:
            raise ValueError("unknown version")
        library = Library.from_json(stored["library"], self.library.data)
        sender, number = stored["acknowledged"]
        pages = {slug: PageState.from_json(slug, library, page) for slug, page in stored["pages"].items()}
        self.library, self.pages, self.generation = library, pages, str(stored["generation"])
        self.received = self.acknowledged = EventId(str(sender), int(number))


def current_session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    return st.session_state["session"]


def current_scene() -> EncodedScene:
    """Of the page on show, once its player is there."""
    scene = current_session().scene
    assert scene
    return scene
