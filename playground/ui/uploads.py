"""A file that the visitor brought, how it was read, and their corrections to that."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from playground.data import reading as reader
from playground.data.source import uploaded
from playground.errors import InputError
from playground.topics.room import room_for
from playground.ui.visitor import FAILED, Desk
from playground.ui.widgets import action, bound, literal

READING_FACTOR = 15  # the memory that reading takes at worst, over the file's size


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    content: bytes
    corrections: dict[str, Any] = field(default_factory=dict)
    reading: reader.Reading | None = None


def read_upload(upload: Upload) -> reader.Reading:
    with room_for(READING_FACTOR * len(upload.content)):
        return reader.read(upload.content, name=upload.name, **upload.corrections)


def take_upload(desk: Desk, upload: Upload) -> None:
    """Use the file's table. If there is none, the present data stays and the file is kept for correcting."""
    uploads = desk.visitor.uploads
    try:
        upload = replace(upload, reading=None)
        reading = read_upload(upload)
        upload = replace(upload, reading=reading)
        source = uploaded(upload.name, reading.table)
    except InputError as error:
        uploads[FAILED] = upload
        raise InputError(f"{upload.name}: {error}" if upload.reading else str(error)) from None
    desk.choose(source)
    assert source.table
    desk.visitor.uploads[source.table.digest] = upload


def upload_behind(desk: Desk) -> Upload | None:
    uploads, table = desk.visitor.uploads, desk.source.table
    return uploads.get(FAILED) or (uploads.get(table.digest) if table else None)


def show_reading(desk: Desk, upload: Upload) -> None:
    def correct(name: str, value: Any) -> None:
        take_upload(desk, replace(upload, corrections={**upload.corrections, name: value}))

    reading = upload.reading
    st.markdown(f"**How {literal(upload.name)} was read**")
    choices: dict[str, tuple[str, dict[Any, str]]] = {
        "separator": ("Separator", reader.SEPARATORS),
        "header": ("First row", {True: "Column names", False: "Data"}),
        "decimal": ("Decimal mark", {".": "Point (1.5)", ",": "Comma (1,5)"}),
    }
    if reading and reading.sheets:
        choices["separator"] = ("", {})
        choices["sheet"] = ("Sheet", {name: name for name in reading.sheets})
    with st.container(horizontal=True):
        for name, (label, labels) in choices.items():
            if labels:
                value = upload.corrections.get(name, getattr(reading, name, None))
                options = {
                    "options": list(labels),
                    "format_func": labels.get,
                    "index": None,
                    "placeholder": "Detect",
                }
                bound(
                    st.selectbox,
                    label,
                    f"reading:{name}",
                    value if value in labels else None,
                    partial(correct, name),
                    **options,
                )
    for note in reading.notes if reading else ():
        st.caption(literal(note))
    if FAILED in desk.visitor.uploads:
        st.button("Discard this file", on_click=action(desk.visitor.uploads.pop, FAILED, None))
    if reading and FAILED in desk.visitor.uploads:
        st.dataframe(reading.table.head(5), hide_index=True)
