"""Computes a page's picture and puts it in the player."""

import time
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import Any

import streamlit as st

from playground.experiments import catalog
from playground.experiments.building import Progress, SceneResult
from playground.experiments.clock import on_the_clock
from playground.ui import events
from playground.ui.component import show_player
from playground.ui.message import EncodedScene, lesson_card
from playground.ui.pen import pen
from playground.ui.reruns import yield_to_a_change
from playground.ui.state.page_state import PageState
from playground.ui.state.session import current_picture, current_session
from playground.ui.state.tab import state_to_store
from playground.ui.widgets import action, apply_changes, literal

# Lets the server send a rerun's opening messages together. While a fit holds the interpreter they would
# trickle out, and the browser would render the whole app for each.
SENDING_SECONDS = 0.002
# The widgets and the end of a rerun each make the browser render the whole app. Held back this
# long, they follow a new picture instead of delaying it by about 35 ms.
HEAD_START_SECONDS = 0.075
PATIENT_LOOKS = 4  # at the queue for memory, before the visitor is told of it


def show_stage(
    page: PageState,
    what: Any,
    build: Callable[[Progress], SceneResult],
    *,
    sidebar: Callable[[], None],
    labelled: bool | None,
    on_data: bool = True,
    watched: bool = False,
) -> EncodedScene:
    """The picture of `what`, built again only when `what` has changed, below any message.

    The `sidebar` follows the picture, unless that takes long. `labelled` says whether drawn points need a
    class; with None, the page cannot be drawn on. With `watched`, a tab below describes the run.
    """
    session, bar, sidebar_once, looks = current_session(), st.empty(), cache(sidebar), count()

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

    if fresh := not session.picture or session.picture.key != what:
        time.sleep(SENDING_SECONDS)
        start = time.thread_time()
        built = on_the_clock(build, report, on_wait)
        bar.empty()  # first, since it ends a rerun that a newer one has overtaken
        session.picture = EncodedScene(what, built, time.thread_time() - start, build)
    picture = current_picture()
    try:
        _show_notice(page, bool(picture.error and on_data))
        _show_picture(page, picture, labelled, watched)
        if fresh:
            time.sleep(HEAD_START_SECONDS)
    finally:
        if fresh:
            picture.cache()
    sidebar_once()
    return picture


def _show_notice(page: PageState, refused: bool) -> None:
    notice = current_session().notice
    unsuitable = refused and page.source != page.default_source and not page.source.canvas
    # Something is always here, so that the player keeps its place among its siblings and is not rebuilt.
    if notice or unsuitable:
        with st.container(key="notice", horizontal=True, vertical_alignment="center"):
            if notice:
                st.warning(literal(notice), icon=":material/error:")
            if unsuitable:
                st.button("Use default data", type="primary", on_click=action(page.show, None))
    else:
        st.empty()


def _show_picture(page: PageState, picture: EncodedScene, labelled: bool | None, watched: bool) -> None:
    session = current_session()
    message = picture.message(
        catalog.entries()[page.slug].title,
        page.cue,
        lesson=lesson_card(page.topic, page.experiment, picture),
        pen=None if labelled is None else pen(page, picture.problem, labelled),
        sweep={"step": page.swept_step, "watched": watched} if picture.swept else None,
        tab=state_to_store(session, page),
    )
    # A rerun that is overtaken as it starts calls no callback, and its events are then found here.
    if (outbox := show_player(message, events.receive)) and events.enqueue(session, outbox):
        apply_changes(whole_page=True)
