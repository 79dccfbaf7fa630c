"""Computes a page's picture and puts it in the player."""

import time
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from typing import Any

import numpy as np
import streamlit as st

from playground.experiments import catalog
from playground.experiments.time_limits import build_in_time
from playground.server.priority import visitor_change
from playground.ui import events
from playground.ui.component import show_player
from playground.ui.drawing import pen_options
from playground.ui.encoded_scene import EncodedScene, SceneKey
from playground.ui.page_text import page_text
from playground.ui.previews import live_options
from playground.ui.reruns import stop_if_overtaken
from playground.ui.sliders import page_sliders
from playground.ui.state.page_state import PageState
from playground.ui.state.session import Builder, current_scene, current_session
from playground.ui.state.tab import state_to_store
from playground.ui.widgets import action, apply_changes, escape_markdown

POLLS_BEFORE_NOTICE = 4  # of the memory queue, before the visitor is told of the wait


@visitor_change()
def show_scene(
    page: PageState,
    inputs: Any,
    builder: Builder,
    *,
    sidebar: Callable[[], None],
    labelled: bool | None,
    on_data: bool = True,
    watched: bool = False,
) -> None:
    """Shows the scene below any notice. It is built again only when its `inputs` have changed.

    The `sidebar` follows the picture, unless that takes long. `labelled` says whether drawn points need a
    class; with None, the page cannot be drawn on. With `watched`, a tab below describes the run.
    """
    session, bar, sidebar_once, polls = current_session(), st.empty(), cache(sidebar), count()

    def report(share: float) -> None:
        stop_if_overtaken()
        bar.progress(share)
        sidebar_once()

    def on_wait() -> None:
        report(0)
        if next(polls) == POLLS_BEFORE_NOTICE:
            st.toast(
                "The server is busy with other large runs. Yours will start when they finish.",
                icon=":material/groups:",
            )

    key, build = SceneKey(page.slug, inputs), partial(builder, page.experiment)
    session.builder, session.unshown_events = builder, False
    if not session.scene or session.scene.key != key:
        start = time.thread_time()
        result = build_in_time(build, report, on_wait)
        bar.empty()  # first, since it ends a rerun that a newer one has overtaken
        session.scene = EncodedScene(key, result, time.thread_time() - start, build)
    scene = current_scene()
    detail = scene.detail(lambda share: stop_if_overtaken(), stop_if_overtaken)
    _show_notice(page, bool(scene.error and on_data))
    _send_to_player(page, scene, labelled, watched, detail)
    sidebar_once()


def _show_notice(page: PageState, refused: bool) -> None:
    notice = current_session().notice
    unsuitable = refused and page.source != page.default_source and not page.source.canvas
    # Something is always here, so that the player keeps its place among its siblings and is not rebuilt.
    if notice or unsuitable:
        with st.container(key="notice", horizontal=True, vertical_alignment="center"):
            if notice:
                st.warning(escape_markdown(notice), icon=":material/error:")
            if unsuitable:
                st.button("Use default data", type="primary", on_click=action(page.show, None))
    else:
        st.empty()


def _subject(page: PageState, scene: EncodedScene) -> dict[str, Any]:
    """A zoom lasts for as long as the view stays, and the data's extent in its own units."""
    experiment, scaler = page.experiment, scene.problem.plot_scaler()
    corners = scaler.undo(np.reshape(scene.problem.bounds, (2, 2)).T)
    view = experiment.view_in(page.plan()) if page.topic.methods else experiment.view
    return {"view": view, "extent": corners.T.ravel().tolist()}


def _send_to_player(
    page: PageState, scene: EncodedScene, labelled: bool | None, watched: bool, detail: str | None
) -> None:
    session = current_session()
    message = scene.message(
        catalog.entries()[page.slug].title,
        page.cue,
        pen=None if labelled is None else pen_options(page, scene.problem, labelled),
        sweep={"step": page.swept_step, "watched": watched} if scene.swept else None,
        sliders=page_sliders(page),
        live=live_options(session),
        panels=page.experiment.panels,
        subject=_subject(page, scene),
        detail=detail,
        tab=state_to_store(session, page),
        **page_text(page.topic, page.experiment, scene),
    )
    # A rerun that is overtaken as it starts calls no callback, and its events are then found here.
    if (outbox := show_player(message, events.receive)) and events.enqueue(session, outbox):
        apply_changes(whole_page=True)
