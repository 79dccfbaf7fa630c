"""The data as a table: how it was read, an editor that is the keyboard's way to draw, and a download."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any
from uuid import uuid4

import numpy as np
import streamlit as st

from playground.data import pd
from playground.data.drawing import BLANK_CANVAS, MAX_DRAWN
from playground.data.points import select_points
from playground.data.problem import frame_around
from playground.data.real import REAL_SETS
from playground.data.saving import to_csv
from playground.data.source import Source, Table
from playground.ui.uploads import show_reading, upload_behind
from playground.ui.visitor import Desk
from playground.ui.widgets import action, literal
from playground.wording import count

MAX_EDITED_CELLS = 100_000
MAX_DOWNLOADED_CELLS = 3_000_000  # only an upload, which the visitor has anyway, can be larger
PREVIEW_ROWS, PREVIEW_COLUMNS = 500, 100


def show_table(desk: Desk) -> None:
    source, frame = desk.source, desk.source.frame
    if upload := upload_behind(desk):
        show_reading(desk, upload)
    size = f"{source.name}: {count(len(frame), 'row')}, {count(frame.shape[1], 'column')}."
    if len(frame) <= MAX_DRAWN and frame.size <= MAX_EDITED_CELLS:
        st.caption(literal(f"{size} Edit a cell, add a row at the end, or select rows and press Delete."))
        # The editor reports all its changes against the table that it began with, and keeps the focus only
        # while it is the same widget. So it begins anew only if the data changed by other means.
        key, start, result = st.session_state.get("editing", ("editor", source, None))
        if key not in st.session_state or source != (result or start):
            key, start = f"editor:{uuid4().hex}", source
            st.session_state["editing"] = key, start, None
        on_change = action(_apply_edits, desk, key, start)
        st.data_editor(start.frame, key=key, num_rows="dynamic", height=300, on_change=on_change)
    else:
        st.caption(literal(f"{size} Too large to edit here; these are the first rows."))
        st.dataframe(frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS], height=300)
    if source.table and source.table.real:
        st.caption(f"Data: {REAL_SETS[source.table.real].credit}")
    show_table_download(desk)


def show_table_download(desk: Desk, **style: Any) -> None:
    frame = desk.source.frame
    if frame.size > MAX_DOWNLOADED_CELLS:
        st.caption(f"A table of more than {MAX_DOWNLOADED_CELLS:,} cells cannot be downloaded again.")
        return
    content, icon = partial(to_csv, frame), ":material/download:"
    st.download_button("Download CSV", content, "data.csv", icon=icon, on_click="ignore", **style)


def _apply_edits(desk: Desk, key: str, start: Source) -> None:
    result = edited(start, st.session_state[key])
    st.session_state["editing"] = key, start, result
    desk.choose(result, edit=True)


def edited(source: Source, edits: dict[str, Any]) -> Source:
    rows = source.frame.to_dict("records")
    for row, cells in edits["edited_rows"].items():
        rows[int(row)] |= cells
    deleted = set(edits["deleted_rows"])
    rows = [row for i, row in enumerate(rows) if i not in deleted] + edits["added_rows"]
    kinds = {name: float if dtype.kind in "iuf" else "str" for name, dtype in source.frame.dtypes.items()}
    frame = pd.DataFrame(rows, columns=list(kinds)).astype(kinds)
    added = int(np.delete(source.by_hand, list(deleted)).sum()) + len(edits["added_rows"])
    if source.table and not source.canvas:
        name = f"{source.name.removesuffix(' (edited)')} (edited)"
        return replace(source, origin=Table(name, frame, private=source.private, edited=True, added=added))
    points = select_points(source).X
    canvas = source.canvas or (frame_around(points, equal_scale=False) if len(points) else BLANK_CANVAS)
    table = Table("Drawn points", frame, private=source.private, canvas=canvas, added=added)
    return replace(source, origin=table)
