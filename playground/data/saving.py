"""Tables as files to download."""

from __future__ import annotations

from typing import Any

from playground.data import pd
from playground.data.columns import numeric_columns

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def to_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 CSV in which no text can run as a formula. The byte-order mark tells Excel the encoding."""
    safe = table.copy(deep=False)
    for name in table.columns.difference(numeric_columns(table), sort=False):
        safe[name] = table[name].map(_inert)
    safe.columns = [_inert(name) for name in table.columns]
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _inert(value: Any) -> Any:
    """A spreadsheet shows a cell that starts with an apostrophe as text."""
    if not isinstance(value, str):
        return value
    risky = value.startswith(("\t", "\r")) or value.lstrip().startswith(_FORMULA_STARTS)
    return "'" + value if risky else value
