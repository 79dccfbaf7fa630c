"""The conversation with the visitor's tab, whose side is player/web/tab.js.

Each picture carries the state to store. The tab reports only when a session lacks its state, after Back or
Forward, after reconnecting, and when it is asked for items.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from playground.experiments import catalog
from playground.server.transfers import piece_bytes
from playground.ui.component import tab_link
from playground.ui.reruns import stop_if_overtaken
from playground.ui.state.items import MissingItemsError
from playground.ui.state.page_state import PageState
from playground.ui.state.session import Arrival, Session

ANSWER_SECONDS = 120  # for one piece, on the slowest connection
POLL_SECONDS = 0.05
_MALFORMED_STATE_ERRORS = (AttributeError, KeyError, TypeError, ValueError)
_UNREADABLE = "This tab’s earlier work could not be restored, because another version of the app stored it."


def state_to_store(session: Session, page: PageState) -> dict[str, Any]:
    with session.lock:
        state, items = session.to_json(), session.library.data.items
        address = {"slug": page.slug, "query": urlencode(page.address)}
        if not session.changes:
            items.trim()
        return {
            "session": tab_link().session_id,
            # Streamlit does not hand the browser the same message twice, and the tab waits for an answer.
            "answers": (tab_link().report or {}).get("turn"),
            "restored": session.restored,
            "traversals": session.traversals,
            "visit": page.visit,
            "address": address,
            "state": state,
            "items": items.unstored(),
        }


def read_report(session: Session, slug: str) -> None:
    """`slug` names the page that this rerun is for."""
    link = tab_link()
    if not (report := link.report):
        return
    if report["session"] != link.session_id:
        # It is meant for a session that has gone. The page stays as it is until the tab sends its state.
        raise MissingItemsError([])
    for piece in report["pieces"]:
        session.library.data.items.receive(piece)
    if report["state"] and not session.restored:
        session.restored = True
        try:
            session.restore(report["state"])
        except _MALFORMED_STATE_ERRORS:
            st.toast(_UNREADABLE, icon=":material/error:", duration="infinite")
        session.slug = session.arrival = None
    elif report["traversals"] <= session.traversals:
        return
    session.traversals = report["traversals"]
    address = report["slug"] if report["slug"] in catalog.entries() else ""
    # After a click on a link, the address bar shows the old page until this rerun has begun.
    if address == slug or report["traversing"]:
        query = dict(parse_qsl(report["query"], keep_blank_values=True))
        session.destination = Arrival(address, query, report["by"])


@contextmanager
def fetching_items(session: Session) -> Iterator[None]:
    """If the block needs items from the tab, asks for them and waits. The answer starts a new rerun.

    A rerun that ended would clear the page. One that is interrupted leaves the page and its controls as
    they are.
    """
    try:
        yield
    except MissingItemsError as missing:
        link, items = tab_link(), session.library.data.items
        with session.lock:
            wanted = items.wanted(missing.ids)
        link.ask_for(wanted, piece_bytes(link.session_id))
        for _ in range(round(ANSWER_SECONDS / POLL_SECONDS)):
            time.sleep(POLL_SECONDS)
            stop_if_overtaken()  # the answer may also come with a fragment's rerun
        st.info("This page is waiting for your data from this tab. If nothing happens, reload it.")
        st.stop()
