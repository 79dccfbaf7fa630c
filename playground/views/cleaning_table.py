"""The table at each stage of cleaning, with what the stage changed marked."""

from itertools import pairwise
from typing import Any

import pandas as pd

from playground.data.cleaning.pipeline import STAGES, Cleaning
from playground.views.colors import ACCENT, GOOD, MUTED
from playground.views.layers import Steps
from playground.views.scene import TablePanel
from playground.wording import count, num

_ROWS = 40
_COLUMNS = 24
_CORRECTING = ("spellings", "duplicates", "gaps")  # these stages change single cells and rows


def cell_text(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, str):
        return value if len(value) <= 20 else value[:19] + "…"
    return f"{value:.0f}".replace("-", "−") if 1000 <= abs(value) < 1e15 else num(round(value, 10), 3)


def table_panel(cleaning: Cleaning) -> TablePanel:
    rows = _telling_rows(cleaning)
    tables = [table.iloc[:, :_COLUMNS] for table in cleaning.tables.values()]
    tables = [table.loc[rows.intersection(table.index)] for table in tables]
    shown = map(_stage, STAGES, [tables[0], *tables], tables)
    headers, cells, marks = map(list, zip(*shown, strict=True))
    notes = [f"{count(len(t), 'row')} × {count(t.shape[1], 'column')}" for t in cleaning.tables.values()]
    title = "Table" if len(rows) == len(cleaning.tables["raw"]) else "Some of the rows"
    return TablePanel(title, Steps(headers), Steps(cells), Steps(marks), Steps(notes))


def _differs(before: pd.DataFrame, after: pd.DataFrame) -> pd.DataFrame:
    """For the rows and columns that both have."""
    before, after = before.align(after, join="inner")
    return (before != after) & ~(before.isna() & after.isna())


def _telling_rows(cleaning: Cleaning) -> pd.Index:
    """The same rows are shown throughout: a few that each stage affects, and then the first ones."""
    chosen = []
    for (_, before), (stage, after) in pairwise(cleaning.tables.items()):
        if stage in _CORRECTING:
            changed = _differs(before.iloc[:, :_COLUMNS], after).any(axis=1)
            chosen += [*changed.index[changed][:8], *before.index.difference(after.index)[:5]]
    chosen += list(cleaning.tables["raw"].index[:_ROWS])
    return pd.Index(chosen).unique()[:_ROWS].sort_values()


def _stage(stage: str, before: pd.DataFrame, after: pd.DataFrame) -> tuple[list, list, list]:
    """Header, cells and marks. A row that the stage drops is shown one last time."""
    old, new = (table.astype(object).to_dict("index") for table in (before, after))
    cells, marks = [], []
    for row, index in enumerate(old):
        texts = []
        for column, name in enumerate(after, 1):
            was = cell_text(old[index].get(name))
            text = cell_text(new[index][name]) if index in new else was
            if index not in new:
                marks.append((row, column, ACCENT))
            elif name not in before or text != was:
                marks.append((row, column, GOOD))
                text = f"{was} → {text or 'gap'}" if was and stage in _CORRECTING else text
            elif not text:
                marks.append((row, column, MUTED))
            texts.append(text)
        cells.append([str(index + 1) if index in new else f"{index + 1} dropped", *texts])
    return ["", *map(cell_text, after)], cells, marks
