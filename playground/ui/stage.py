"""Computes a page's picture and puts it in the player."""

import time
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from playground.topics import catalog
from playground.topics.clock import on_the_clock
from playground.topics.staging import Progress, Staged
from playground.ui import gestures
from playground.ui.message import Picture, lesson_card
from playground.ui.player import show_player
from playground.ui.sharing.document import source_to_json
from playground.ui.sharing.tables import pack
from playground.ui.visitor import Desk
from playground.ui.widgets import action, literal

# Lets the server send a rerun's opening messages together. While a fit holds the interpreter they would
# trickle out, and the browser would render the whole app for each.
SENDING_SECONDS = 0.002
# The widgets, the address and the end of a rerun each make the browser render the whole app. Held back this
# long, they follow a new picture instead of delaying it by about 35 ms.
HEAD_START_SECONDS = 0.075
PATIENT_LOOKS = 4  # at the queue for memory, before the visitor is told of it


def show_stage(
    desk: Desk,
    what: Any,
    build: Callable[[Progress], Staged],
    *,
    sidebar: Callable[[], None],
    labelled: bool | None,
    on_data: bool = True,
) -> Picture:
    """The picture of `what`, built again only when `what` has changed, below any message.

    The `sidebar` follows the picture, unless that takes long. `labelled` says whether drawn points need a
    class; with None, the page cannot be drawn on.
    """
    who, bar, sidebar_once, looks = desk.visitor, st.empty(), cache(sidebar), count()

    def report(share: float) -> None:
        yield_to_a_change()
        bar.progress(share)
        sidebar_once()

    def on_wait() -> None:
        report(0)
        if next(looks) == PATIENT_LOOKS:
            st.toast(
                "Other large runs are ahead of yours. It starts as they finish.", icon=":material/groups:"
            )

    if fresh := who.staged[0] != what:
        time.sleep(SENDING_SECONDS)
        start = time.thread_time()
        staged = on_the_clock(build, report, on_wait)
        bar.empty()  # first, since it ends a rerun that a newer one has overtaken
        who.staged = (what, Picture(staged, time.thread_time() - start, build))
    picture = who.staged[1]
    try:
        _show_notice(desk, bool(picture.error and on_data))
        _show_picture(desk, picture, labelled)
        if fresh:
            time.sleep(HEAD_START_SECONDS)
    finally:
        if fresh:
            picture.shelve()
    sidebar_once()
    return picture


def _show_notice(desk: Desk, refused: bool) -> None:
    notice = desk.visitor.notice
    unsuitable = refused and desk.source != desk.default_source and not desk.source.canvas
    # Something is always here, so that the player keeps its place among its siblings and is not rebuilt.
    if notice or unsuitable:
        with st.container(key="notice", horizontal=True, vertical_alignment="center"):
            if notice:
                st.warning(literal(notice), icon=":material/error:")
            if unsuitable:
                st.button("Use default data", type="primary", on_click=action(desk.show, None))
    else:
        st.empty()


def yield_to_a_change() -> None:
    """Ends this rerun if nobody waits for it any more. Streamlit has no public way to tell."""
    state = getattr(getattr(get_script_run_ctx(), "script_requests", None), "_state", None)
    if (request := getattr(state, "name", "")) == "RERUN":  # a fragment's, which queues behind this one
        st.rerun()
    elif request == "STOP":
        st.stop()


def _show_picture(desk: Desk, picture: Picture, labelled: bool | None) -> None:
    who = desk.visitor
    drawing = who.latest(drawn=True)
    message = picture.message(
        catalog.entries()[desk.slug].title,
        desk.cue,
        lesson=lesson_card(desk.topic, desk.experiment, picture),
        pen=None if labelled is None else gestures.pen(desk, picture.problem, labelled),
        acknowledged=who.acknowledged,
        drawing=drawing and _packed(drawing),
        recall="" if drawing and who.recall != "needed" else who.recall,
    )
    # Streamlit keeps each visited page's callback for good, so this one must not hold the picture.
    show_player(message, lambda outbox: gestures.receive(desk, who.staged[1], outbox))


def _packed(drawing: Any) -> str:
    kept = st.session_state.get("packed_drawing")
    if not kept or kept[0] is not drawing:
        kept = st.session_state["packed_drawing"] = (drawing, pack(source_to_json(drawing)))
    return kept[1]
