"""The toolbar's Share menu."""

from dataclasses import replace
from functools import partial

import streamlit as st

from playground.data.reading import MAX_BYTES
from playground.errors import InputError
from playground.ui.component import show_actions, show_file_picker, show_save_button
from playground.ui.data_picker import show_forget_button
from playground.ui.files import EXPERIMENT, SHARE_MENU
from playground.ui.sharing import files, links
from playground.ui.sharing.document import TEXT_LIMITS
from playground.ui.state.page_state import PageState
from playground.ui.widgets import bound_widget, escape_markdown


def show_share(page: PageState) -> None:
    def change_text(name: str, text: str) -> None:
        page.experiment = replace(page.experiment, **{name: text[: TEXT_LIMITS[name]]})  # type: ignore[arg-type]

    experiment = page.experiment
    try:
        query = links.link_query(page.topic, experiment)
        buttons = [("link", "link", "Copy link"), ("embed", "code", "Copy embed code")]
        show_actions("link", buttons, query=query, texts=[experiment.title, experiment.prompt])
    except InputError as error:
        st.info(escape_markdown(error))
    st.caption("To make your own lesson, add a title and a prompt. Both are saved in the link and the file.")
    with st.container(key="texts"):
        for name, widget in (("title", st.text_input), ("prompt", st.text_area)):
            value, change, limit = getattr(experiment, name), partial(change_text, name), TEXT_LIMITS[name]
            bound_widget(
                widget, name.capitalize(), f"share:{name}", value, change, whole_page=True, max_chars=limit
            )
    try:
        content = partial(files.save, page.slug, experiment)
        show_save_button("Save experiment", f"{page.slug}.experiment.json", lambda: content().decode())
    except InputError as error:
        st.info(escape_markdown(error))
    if page.source.table and files.is_trimmed(page.topic, page.source):
        st.caption("This table is large, so the file holds only the columns in use.")
    show_file_picker("Open a saved experiment", EXPERIMENT, MAX_BYTES, ["json"])
    show_forget_button(SHARE_MENU)
