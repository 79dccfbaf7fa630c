"""The table at each stage of cleaning, with what the stage changed marked."""

from collections.abc import Callable
from functools import cache
from itertools import islice, pairwise
from typing import Any

import numpy as np
import pandas as pd

from playground.data.cleaning.pipeline import STAGES, CleaningResult
from playground.scene.colors import ACCENT, GOOD, MUTED
from playground.scene.layers import Steps
from playground.scene.panels import TablePanel
from playground.wording import count, num, shortened

Texts = dict[str, dict[int, str]]  # by column, then row
_ROWS = 40
_COLUMNS = 24
_CORRECTING = ("spellings", "duplicates", "gaps")  # these stages change single cells and rows


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return shortened(value, 20)
    if value != value:
        return ""
    return f"{value:.0f}".replace("-", "−") if 1000 <= abs(value) < 1e15 else num(round(value, 10), 3)


def table_panel(cleaning: CleaningResult) -> TablePanel:
    rows = _rows_to_show(cleaning)
    text_of = cache(cell_text)  # most cells pass through most stages unchanged
    tables = [_texts(table, rows, text_of) for table in cleaning.tables.values()]
    shown = map(_stage, STAGES, [tables[0], *tables], tables)
    headers, cells, marks = map(list, zip(*shown, strict=True))
    notes = [f"{count(len(t), 'row')} × {count(t.shape[1], 'column')}" for t in cleaning.tables.values()]
    title = "Table" if len(rows) == len(cleaning.tables["raw"]) else "Some of the rows"
    return TablePanel(title, Steps(headers), Steps(cells), Steps(marks), Steps(notes))


def _texts(table: pd.DataFrame, rows: pd.Index, text_of: Callable[[Any], str]) -> Texts:
    """Those of the rows that the table still has."""
    positions = table.index.get_indexer(rows)
    kept, positions = rows[positions >= 0].tolist(), positions[positions >= 0]
    return {
        name: dict(zip(kept, map(text_of, column.array.take(positions).tolist()), strict=True))
        for name, column in islice(table.items(), _COLUMNS)
    }


def _changed_rows(before: pd.DataFrame, after: pd.DataFrame) -> pd.Index:
    changed, positions = np.zeros(len(after), bool), before.index.get_indexer(after.index)
    for name, column in islice(before.items(), _COLUMNS):
        if name in after:
            old, new = column.array.take(positions), after[name].array
            changed |= np.asarray(old != new, bool) & ~(old.isna() & new.isna())
    return after.index[changed]


def _rows_to_show(cleaning: CleaningResult) -> pd.Index:
    """The same rows are shown throughout: a few that each stage affects, and then the first ones."""
    chosen = []
    for (_, before), (stage, after) in pairwise(cleaning.tables.items()):
        if stage in _CORRECTING and after is not before:
            chosen += [*_changed_rows(before, after)[:8], *before.index.difference(after.index)[:5]]
    chosen += list(cleaning.tables["raw"].index[:_ROWS])
    return pd.Index(chosen).unique()[:_ROWS].sort_values()


def _stage(stage: str, before: Texts, after: Texts) -> tuple[list, list, list]:
    """Header, cells and marks. A row that the stage drops is shown one last time."""
    old, new = (next(iter(table.values())) for table in (before, after))
    cells, marks = [], []
    for row, index in enumerate(old):
        texts = []
        for column, name in enumerate(after, 1):
            was = before[name][index] if name in before else ""
            text = after[name][index] if index in new else was
            if index not in new:
                marks.append((row, column, ACCENT))
            elif name not in before or text != was:
                marks.append((row, column, GOOD))
                text = f"{was} → {text or 'missing'}" if was and stage in _CORRECTING else text
            elif not text:
                marks.append((row, column, MUTED))
            texts.append(text)
        cells.append([str(index + 1) if index in new else f"{index + 1} dropped", *texts])
    return ["", *map(cell_text, after)], cells, marks
