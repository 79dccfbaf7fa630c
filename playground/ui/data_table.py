"""The data as a table: how it was read, an editor that is the keyboard's way to draw, and a download."""

from __future__ import annotations

from functools import partial
from typing import Any
from uuid import uuid4

import streamlit as st

from playground.data.columns import numeric_columns
from playground.data.drawing import MAX_DRAWN
from playground.data.editing import as_texts, edited
from playground.data.real import REAL_DATASETS
from playground.data.saving import to_csv
from playground.data.source import Source
from playground.ui.state.page_state import PageState
from playground.ui.uploads import show_reading, upload_behind
from playground.ui.widgets import action, escape_markdown
from playground.wording import count

MAX_EDITED_CELLS = 100_000
MAX_DOWNLOADED_CELLS = 3_000_000  # only an upload, which the visitor has anyway, can be larger
PREVIEW_ROWS, PREVIEW_COLUMNS = 500, 100


def show_table(page: PageState) -> None:
    source, frame = page.source, page.source.frame
    if upload := upload_behind(page):
        show_reading(page, upload)
    size = f"{source.name}: {count(len(frame), 'row')}, {count(frame.shape[1], 'column')}."
    if len(frame) <= MAX_DRAWN and frame.size <= MAX_EDITED_CELLS:
        st.caption(
            escape_markdown(f"{size} Edit a cell, add a row at the end, or select rows and press Delete.")
        )
        # The editor reports all its changes against the table that it began with, and keeps the focus only
        # while it is the same widget. So it begins anew only if the data changed by other means.
        key, start, result = st.session_state.get("editing", ("editor", source, None))
        if key not in st.session_state or source != (result or start):
            key, start = f"editor:{uuid4().hex}", source
            st.session_state["editing"] = key, start, None
        right = st.column_config.TextColumn(alignment="right")
        st.data_editor(
            as_texts(start.frame),
            key=key,
            num_rows="dynamic",
            height=300,
            column_config=dict.fromkeys(numeric_columns(start.frame), right),
            on_change=lambda: action(_apply_edits, page, key, start, st.session_state[key])(),
        )
    else:
        st.caption(escape_markdown(f"{size} The table is too large to edit here. These are its first rows."))
        st.dataframe(frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS], height=300)
    if source.table and source.table.real:
        st.caption(f"Data: {REAL_DATASETS[source.table.real].credit}")
    show_table_download(page)


def show_table_download(page: PageState, **style: Any) -> None:
    frame = page.source.frame
    if frame.size > MAX_DOWNLOADED_CELLS:
        st.caption(f"A table of more than {MAX_DOWNLOADED_CELLS:,} cells cannot be downloaded again.")
        return
    content, icon = partial(_as_csv, page.source), ":material/download:"
    st.download_button("Download CSV", content, "data.csv", icon=icon, on_click="ignore", **style)


def _as_csv(source: Source) -> bytes:
    """Streamlit keeps a download's function, so that must not hold the rows."""
    return to_csv(source.frame)


def _apply_edits(page: PageState, key: str, start: Source, edits: dict[str, Any]) -> None:
    result = edited(start, edits)
    st.session_state["editing"] = key, start, result
    page.edit(result)
