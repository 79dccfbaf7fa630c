"""A page of the course has two states, the visitor's own and the course's. The address names one."""

import streamlit as st

from playground.data.source import Source
from playground.experiments.course import COURSE
from playground.ui.sharing import links
from playground.ui.state.arrival import arrive
from playground.ui.state.page_state import PageState
from playground.ui.state.session import Arrival, Session, current_session
from playground.ui.state.tab import fetching_items, read_report

ON_COURSE = {"course": "1"}  # in the address
FINISHED = {"course": "finished"}  # in the home page's address


class CoursePage(PageState):
    """As in a lesson, the visitor's own data does not follow them here, and this page's data stays here."""

    def follow_own_data(self) -> None:
        """The tasks need the course's data."""

    def _take(self, source: Source, previous: Source | None, adopt: bool) -> None:
        super()._take(source, previous, adopt=False)

    @property
    def address(self) -> links.Query:
        return ON_COURSE | super().address


def opening_query(slug: str) -> links.Query:
    return ON_COURSE | links.DEFAULTS | dict(COURSE[slug].opening)


def switch_state(slug: str) -> None:
    """Comes before `enter`. If the visitor is arriving, it puts the state that they ask for in place."""
    if slug not in COURSE:
        return
    session = current_session()
    with fetching_items(session), session.lock:
        read_report(session, slug)
        session.apply_changes()
        if not (arrival := _arrival_at(session, slug)):
            return
        if not ON_COURSE.items() <= arrival.query.items():
            _swap(session, slug, show="own", keep="course")
            return
        _swap(session, slug, show="course", keep="own")
        session.pages[slug] = CoursePage(**vars(session.page(slug)))
        session.arrival, session.destination = arrival, None  # it waits here if the tab must send data
        query = arrival.query if arrival.query != ON_COURSE else opening_query(slug)
        query = {key: value for key, value in query.items() if key not in ON_COURSE}
        # Opened as a link, the course's data would become the visitor's own.
        arrive(session, Arrival(slug, query, "history" if arrival.by == "link" else arrival.by))


def _arrival_at(session: Session, slug: str) -> Arrival | None:
    """What `enter` would open on this page."""
    if session.destination:
        return session.destination if session.destination.slug == slug else None
    if session.arrival and session.arrival.slug == slug:
        return session.arrival
    return Arrival(slug, st.query_params.to_dict(), "history") if session.slug != slug else None


def _swap(session: Session, slug: str, show: str, keep: str) -> None:
    """The state that is not on show stays among the session's pages, so that the tab stores it too."""
    pages, wanted, aside = session.pages, f"{slug}:{show}", f"{slug}:{keep}"
    if aside in pages or (show == "own" and wanted not in pages):  # it is on show already
        return
    pages[aside] = session.page(slug)
    pages[slug] = pages.pop(wanted) if wanted in pages else PageState(slug, session.library)
    pages[slug].slug = slug  # a state that the tab has restored is named after its key
