"""Edits from the table editor, applied to the data."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

import numpy as np

from playground.data import pd
from playground.data.columns import MAX_EXACT_INTEGER, as_numbers, fits_integers, numeric_columns
from playground.data.drawing import BLANK_CANVAS
from playground.data.points import select_points
from playground.data.problem import bounds_around
from playground.data.source import Source, Table
from playground.errors import InputError


def as_texts(frame: pd.DataFrame) -> pd.DataFrame:
    """The editor's own cells for numbers would drop a decimal comma, or a fraction among whole numbers."""
    texts = frame.astype("str")
    for name in numeric_columns(frame):
        texts[name] = texts[name].str.removesuffix(".0")
    return texts


def edited(source: Source, edits: dict[str, Any]) -> Source:
    """`edits` has the editor's edited, added and deleted rows, with each cell as it was typed."""
    before, deleted, new = source.frame, edits["deleted_rows"], edits["added_rows"]
    typed = {int(row): cells for row, cells in edits["edited_rows"].items()}
    typed |= {len(before) + i: cells for i, cells in enumerate(new)}
    # A float cannot hold such ids exactly, and a missing value would make floats of them.
    long_ids = [
        name
        for name in before
        if before[name].dtype.kind in "iu" and before[name].abs().max() > MAX_EXACT_INTEGER
    ]
    before = before.astype(dict.fromkeys(long_ids, "str"))
    frame = before.reset_index(drop=True).reindex(range(len(before) + len(new))).drop(index=deleted)
    for name in frame:
        cells = {row: cells[name] for row, cells in typed.items() if name in cells and row in frame.index}
        frame[name] = _with_cells(frame[name], cells, stays_text=name in (source.label, *long_ids))
    frame = frame.reset_index(drop=True)
    added = int(np.delete(source.by_hand, deleted).sum()) + len(new)
    if source.table and not source.canvas:
        name = f"{source.name.removesuffix(' (edited)')} (edited)"
        return replace(source, origin=Table(name, frame, private=source.private, edited=True, added=added))
    points = select_points(source).X
    canvas = source.canvas or (bounds_around(points, equal_scale=False) if len(points) else BLANK_CANVAS)
    table = Table("Drawn points", frame, private=source.private, canvas=canvas, added=added)
    return replace(source, origin=table)


def _with_cells(column: pd.Series, cells: dict[int, str | None], stays_text: bool) -> pd.Series:
    """A column of text becomes numeric once its last word has been corrected."""
    if column.dtype.kind in "iuf":
        if not cells and column.dtype.kind != "f":
            return column
        column = column.astype(float)
        for row, text in cells.items():
            column[row] = _number(text, str(column.name), row)
    else:
        column = column.astype("str")
        for row, text in cells.items():
            column[row] = (text or "").strip() or None
        if not cells or stays_text or (numbers := as_numbers(column)) is None:
            return column
        column = numbers
    return column.astype(int) if len(column) and fits_integers(column) else column


def _number(text: str | None, name: str, row: int) -> float:
    if not (text := (text or "").strip()):
        return np.nan
    where = f"“{text[:30]}” in row {row + 1} of “{name}”"
    if re.fullmatch(r"[-−+]?[1-9]\d{0,2},\d{3}", text):
        raise InputError(
            f"{where} could be {text.replace(',', '')} or {text.replace(',', '.')}. Type one of these."
        )
    try:
        if np.isfinite(value := float(text.replace(",", ".").replace("−", "-"))):
            return value
    except ValueError:
        pass
    raise InputError(f"{where} is not a number, so the edit is not used. Correct the cell, or empty it.")
