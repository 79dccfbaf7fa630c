"""The toolbar's Share menu."""

from dataclasses import replace
from functools import partial

import streamlit as st

from playground.data.reading import MAX_BYTES
from playground.errors import InputError
from playground.topics import catalog
from playground.topics.room import room_for
from playground.ui.player import show_actions
from playground.ui.sharing import files, links
from playground.ui.sharing.document import TEXT_LIMITS
from playground.ui.uploads import READING_FACTOR
from playground.ui.visitor import Desk
from playground.ui.widgets import action, bound, literal


def show_share(desk: Desk) -> None:
    def word(name: str, text: str) -> None:
        desk.experiment = replace(desk.experiment, **{name: text[: TEXT_LIMITS[name]]})  # type: ignore[arg-type]
        st.rerun()

    try:
        query = links.link_query(desk.topic, desk.experiment)
        buttons = [("link", "link", "Copy link"), ("embed", "code", "Copy embed code")]
        show_actions("link", buttons, query=query)
    except InputError as error:
        st.info(literal(error))
    st.caption("To make your own lesson, add a title and a prompt. Both go into the link and the file.")
    for name, widget in (("title", st.text_input), ("prompt", st.text_area)):
        value, limit = getattr(desk.experiment, name), TEXT_LIMITS[name]
        bound(widget, name.capitalize(), f"share:{name}", value, partial(word, name), max_chars=limit)
    try:
        content, name = files.save(desk.slug, desk.experiment), f"{desk.slug}.experiment.json"
        st.download_button(
            "Save experiment", content, name, icon=":material/save:", on_click="ignore", width="stretch"
        )
        if files.is_trimmed(desk.topic, desk.source):
            st.caption("Of a table this large, the file holds only the columns in use.")
    except InputError as error:
        st.info(literal(error))
    st.file_uploader(
        "Open a saved experiment",
        type="json",
        key="experiment_file",
        max_upload_size=MAX_BYTES // 10**6,
        on_change=action(_open_file, desk),
    )


def _open_file(desk: Desk) -> None:
    if file := st.session_state["experiment_file"]:
        st.session_state["Share"] = False
        with room_for(READING_FACTOR * file.size):
            slug, experiment = files.load(file.getvalue())
        desk.visitor.desk(slug, catalog.load(slug)).open(experiment, None)
        if slug != desk.slug:
            st.session_state["opened_topic"] = slug
        st.rerun()
