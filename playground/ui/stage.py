"""Computes a page's picture and puts it in the player."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from playground.topics import catalog
from playground.topics.clock import on_the_clock
from playground.topics.staging import Progress, Staged
from playground.ui import gestures
from playground.ui.message import Picture
from playground.ui.player import show_player
from playground.ui.sharing.document import source_to_json
from playground.ui.sharing.tables import pack
from playground.ui.visitor import Desk, visitor
from playground.ui.widgets import literal


def picture_of(what: Any, build: Callable[[Progress], Staged]) -> Picture:
    """The picture of `what`, built again only when `what` has changed."""
    who = visitor()
    slot = st.container(key="progress").empty()
    shown, picture = who.staged
    if shown != what:
        picture = Picture(on_the_clock(build, slot.progress))
        who.staged = (what, picture)
        slot.empty()
    return picture


def show_notice() -> Any:
    """Returns the place for messages above the player."""
    # The container is always there, so that the player keeps its place among its siblings and is not rebuilt.
    place = st.container(key="notice")
    if notice := visitor().notice:
        place.warning(literal(notice), icon=":material/error:")
    return place


def show_picture(desk: Desk, picture: Picture, *, labelled: bool | None, lesson: Any = None) -> None:
    """`labelled` says whether drawn points need a class; with None, the page cannot be drawn on."""
    who = desk.visitor
    drawing = who.latest(drawn=True)
    message = picture.message(
        catalog.entries()[desk.slug].title,
        desk.cue,
        lesson=lesson,
        pen=None if labelled is None else gestures.pen(desk, picture.staged.problem, labelled),
        acknowledged=who.acknowledged,
        drawing=drawing and _packed(drawing),
        recall="" if drawing and who.recall != "needed" else who.recall,
    )
    show_player(message, partial(gestures.receive, desk, picture.staged))


def _packed(drawing: Any) -> str:
    kept = st.session_state.get("packed_drawing")
    if not kept or kept[0] is not drawing:
        kept = st.session_state["packed_drawing"] = (drawing, pack(source_to_json(drawing)))
    return kept[1]
