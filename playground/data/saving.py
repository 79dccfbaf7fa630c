"""Tables as files to download."""

from __future__ import annotations

import re
from typing import Any

from playground.data import pd
from playground.data.columns import fits_integers, numeric_columns

# With any apostrophes before it, so that the reader, which removes one, restores all text exactly.
FORMULA_START = r"'*\s*[-=+@＝＋－＠]"
_RISKY = re.compile(rf"[\t\r]|(?![-+]\Z){FORMULA_START}").match  # a sign alone is not a formula


def to_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 CSV in which no text can run as a formula. The byte-order mark tells Excel the encoding."""
    safe, numeric = table.copy(deep=False), set(numeric_columns(table))
    for name, column in table.items():
        if name not in numeric:
            safe[name] = column.map(_escape_formula)
        elif column.dtype.kind == "f" and fits_integers(column.dropna()):
            safe[name] = column.astype("Int64")  # a missing value makes pandas hold 1 as 1.0
    safe.columns = [_escape_formula(name) for name in table.columns]
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _escape_formula(value: Any) -> Any:
    """A spreadsheet shows a cell that starts with an apostrophe as text."""
    return "'" + value if isinstance(value, str) and _RISKY(value) else value
