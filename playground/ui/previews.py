"""The picture that a drag would give if it ended now. A preview stores nothing: the release is the change."""

import base64
import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from playground.errors import InputError
from playground.experiments.time_limits import build_in_time
from playground.scene.encoding import framed
from playground.scene.panels import LazyCaptions
from playground.ui import live_route
from playground.ui.component import preview_request, show_preview_channel, tab_link
from playground.ui.encoded_scene import encode_result
from playground.ui.events import dragged_experiment
from playground.ui.reruns import stop_if_overtaken
from playground.ui.state.items import MissingItemsError
from playground.ui.state.session import Session, current_session


def preview(session: Session, request: str, meanwhile: Callable[[], None]) -> bytes:
    """The player's message, which has no scene if the request is refused. Long work calls `meanwhile`."""
    turn = None
    try:
        with session.lock:
            event = json.loads(request)
            turn, page, build = int(event["turn"]), session.pages[session.slug or ""], session.builder
            if event["visit"] != page.visit or not build:
                raise InputError("The visitor has left that page.")
            step = None if event.get("step") is None else max(int(event["step"]), -1)  # None while it plays
            experiment = dragged_experiment(session, page, event)
    except (MissingItemsError, LookupError, TypeError, ValueError, OverflowError):  # the release reports it
        return framed({"turn": turn}, b"")
    result = build_in_time(partial(build, experiment), lambda share: meanwhile(), meanwhile)
    if result.error and event["type"] != "slider":  # a picture without the run would take the handle away
        return framed({"turn": turn}, b"")
    if isinstance(captions := result.scene.captions, LazyCaptions) and step is not None:
        result = replace(result, scene=replace(result.scene, captions=captions.only(step)))
    encoded, digest = encode_result(result)
    return framed({"turn": turn, "run": digest}, encoded)


def live_options(session: Session) -> dict[str, Any]:
    """How the player asks for previews."""
    live_route.sessions[session.secret] = session
    return {"secret": session.secret if live_route.installed else None}


def answer_through_reruns() -> None:
    """The way for previews where there is no websocket route, or where a proxy refuses it."""
    with tab_link().container:
        _answer_request()


@st.fragment
def _answer_request() -> None:
    session, request, answer = current_session(), preview_request(), b""
    if request and request != session.last_preview_request:
        session.last_preview_request = request
        if session.unshown_events:  # Streamlit merged this request with a release, and runs one fragment
            st.rerun()
        answer = preview(session, request, stop_if_overtaken)
    show_preview_channel(base64.b64encode(answer).decode())
