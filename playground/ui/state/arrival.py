"""Arriving at a page: by the navigation, by a link, by Back or Forward, or by a reload."""

from contextlib import suppress

import streamlit as st

from playground.errors import InputError
from playground.ui.navigation import page_of
from playground.ui.sharing import links
from playground.ui.state.items import new_id
from playground.ui.state.page_state import PageState
from playground.ui.state.session import Arrival, Session, current_session
from playground.ui.state.tab import fetching_items, read_report


def enter(slug: str) -> Session:
    """Brings the session up to date, for a full rerun of this page. The home page's slug is empty."""
    session = current_session()
    with fetching_items(session), session.lock:
        read_report(session, slug)
        session.apply_changes()
        if session.destination:
            session.arrival, session.destination = session.destination, None
            if session.arrival.slug != slug:
                st.switch_page(page_of(session.arrival.slug))
        if session.arrival and session.arrival.slug != slug:  # they have gone elsewhere meanwhile
            session.arrival = None
        if not session.arrival and session.slug != slug:
            # Later in a session an address comes from Back, Forward or the link to the arena.
            session.arrival = Arrival(slug, st.query_params.to_dict(), "history" if session.pages else "link")
        if session.arrival:
            arrive(session, session.arrival)
    return session


def arrive(session: Session, arrival: Arrival) -> None:
    """If the tab has to send something first, this raises, and can be called again."""
    session.notice = _open(session.page(arrival.slug), arrival) if arrival.slug else ""
    session.slug, session.arrival, session.failed_upload, session.widgets = arrival.slug, None, None, {}


def _open(page: PageState, arrival: Arrival) -> str:
    """Gives a notice, if the address cannot be opened whole."""
    visit, cue, notice = page.visit, page.cue, ""
    try:
        if arrival.query:
            notice = _open_query(page, arrival)
        else:
            page.resume()
    except InputError as error:
        notice = str(error)
        with suppress(InputError):  # the first problem is the one to tell
            page.resume()
    page.keep_link(arrival.query)
    page.visit, page.by_navigation = new_id(), not arrival.query
    if arrival.by == "reload" and visit:  # the player keeps its place, and waiting strokes still count
        page.visit, page.cue = visit, cue
    return notice


def _open_query(page: PageState, arrival: Arrival) -> str:
    library = page.library
    opened = links.open_query(page.topic, arrival.query, library.data)
    experiment = opened.experiment
    if arrival.by != "link":
        experiment = page.with_unused_settings(experiment, page.snapshot.unused)
    page.open(experiment, opened.step)
    if arrival.by == "link" and not experiment.lesson:
        if experiment.setup.source:
            library.adopt(experiment.setup.source)
        page.data_revision = library.revision
    return opened.absent
