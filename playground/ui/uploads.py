"""How an uploaded file was read, and the visitor's corrections to that."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from playground.data import reading as reader
from playground.errors import InputError
from playground.ui.files import take_table
from playground.ui.state.page_state import PageState
from playground.ui.state.session import current_session
from playground.ui.state.tables import Upload, UploadedTable
from playground.ui.widgets import action, bound_widget, escape_markdown

# Each is offered only for a file in which the question arises.
_SWITCHES = {
    "merge_case": "Merge labels that differ only in letter case",
    "keep_na": "NA is a label, not a missing value",
    "fill_down": "Copy each label to the empty cells below it",
}


def upload_behind(page: PageState) -> Upload | None:
    origin = page.source.origin
    return current_session().failed_upload or (origin.upload if isinstance(origin, UploadedTable) else None)


def show_reading(page: PageState, upload: Upload) -> None:
    session, reading = current_session(), None
    with suppress(InputError):
        reading = upload.read()

    def correct(name: str, value: Any) -> None:
        if latest := upload_behind(page):
            origin, corrections = page.source.origin, {**latest.corrections, name: value}
            present = isinstance(origin, UploadedTable) and origin.upload.file_id == latest.file_id
            take_table(session, page, replace(latest, corrections=corrections), corrected=present)

    st.markdown(f"**How {escape_markdown(upload.name)} was read**")
    choices: dict[str, tuple[str, dict[Any, str]]] = {
        "separator": ("Separator", reader.SEPARATORS),
        "header": ("First row", {True: "Column names", False: "Data"}),
        "decimal": ("Decimal mark", {".": "Point (1.5)", ",": "Comma (1,5)"}),
    }
    if not reading or reading.encoding:
        choices["encoding"] = ("Encoding", reader.ENCODINGS)
    if reading and reading.sheets:
        choices["separator"] = ("", {})
        choices["sheet"] = ("Sheet", {name: name for name in reading.sheets})
    with st.container(horizontal=True):
        for name, (label, labels) in choices.items():
            if labels:
                value = upload.corrections.get(name, getattr(reading, name, None))
                options: dict[str, Any] = {
                    "options": list(labels),
                    "format_func": labels.get,
                    "placeholder": "Detect",
                }
                bound_widget(
                    st.selectbox,
                    label,
                    f"reading:{name}",
                    value if value in labels else None,
                    partial(correct, name),
                    **options,
                )
    for name, label in _SWITCHES.items():
        if (done := getattr(reading, name, None)) is not None:
            bound_widget(st.toggle, label, f"reading:{name}", done, partial(correct, name))
    for note in reading.notes if reading else ():
        st.caption(escape_markdown(note))
    if session.failed_upload:
        st.button("Discard this file", on_click=action(setattr, session, "failed_upload", None))
        if reading:
            st.dataframe(reading.table.head(5), hide_index=True)
