"""A table as JSON, and as the short text that links and the browser keep."""

from __future__ import annotations

import base64
import json
import zlib
from typing import Any

import numpy as np

from playground.data import pd
from playground.data.reading.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MEGABYTE
from playground.data.source import Table
from playground.data.validation import MAX_MAGNITUDE
from playground.errors import InputError

MAX_UNPACKED = 1_000_000  # bytes; enough for the largest drawing
MAX_VALUES = 1_500_000  # in one file; each takes up to 100 bytes of memory
TOO_LARGE = (
    f"A saved experiment holds at most {MAX_VALUES:,} values and {MAX_BYTES // MEGABYTE} MB. "
    "Use fewer columns, or send the table itself."
)


def expect(value: Any, kind: Any, what: str) -> Any:
    if not isinstance(value, kind):
        raise InputError(f"its {what} is missing or damaged.")
    return value


def expect_text(value: Any, what: str) -> str:
    """JSON can spell half of a surrogate pair, which nothing downstream can encode."""
    return expect(value, str, what).encode(errors="replace").decode()


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("it is not valid JSON; it may have been cut short.") from None


def table_to_json(table: Table) -> dict[str, Any]:
    if table.frame.size > MAX_VALUES:
        raise InputError(TOO_LARGE)
    columns = {name: _values(column) for name, column in table.frame.items()}
    stored = {"name": table.name, "private": table.private, "canvas": table.canvas, "columns": columns}
    return stored | ({"added": table.added} if table.added else {})


def _values(column: pd.Series) -> list[Any]:
    known = np.isfinite(column) if column.dtype.kind == "f" else column.notna()
    return (column if known.all() else column.astype(object).where(known, None)).tolist()


def table_from_json(stored: Any) -> Table:
    columns = expect(expect(stored, dict, "table").get("columns"), dict, "table")
    lengths = {len(expect(values, list, "table")) for values in columns.values()}
    if len(lengths) != 1:
        raise InputError("its table has columns of different lengths.")
    if len(columns) > MAX_COLUMNS or max(lengths) > MAX_ROWS:
        raise InputError(f"its table is over the limit of {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns.")
    frame = pd.DataFrame({expect_text(name, "table"): _column(values) for name, values in columns.items()})
    canvas = stored.get("canvas")
    if canvas is not None:
        canvas = tuple(expect(edge, int | float, "canvas") for edge in expect(canvas, list, "canvas"))
        finite = len(canvas) == 4 and all(abs(edge) < MAX_MAGNITUDE for edge in canvas)
        if not (finite and canvas[0] < canvas[1] and canvas[2] < canvas[3]):
            raise InputError("its canvas is damaged.")
    added = stored.get("added", 0)
    if type(added) is not int or not 0 <= added <= len(frame):
        raise InputError("its count of rows added by hand is damaged.")
    name = expect_text(stored.get("name"), "table's name")[:100]
    return Table(name, frame, private=bool(stored.get("private")), canvas=canvas, added=added)


def _column(values: list[Any]) -> pd.Series:
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {str}:
        return pd.Series([value and expect_text(value, "table") for value in values], dtype="str")
    if kinds <= {int, float, bool} and all(value is None or abs(value) < 1e308 for value in values):
        whole = kinds == {int} and None not in values and max(map(abs, values)) < 2**63
        return pd.Series(values, dtype=int if whole else float)
    raise InputError("a column of its table is neither all text nor all finite numbers.")


def pack(value: Any) -> str:
    text = json.dumps(value, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def unpack(text: str) -> Any:
    inflater = zlib.decompressobj()
    try:
        unpacked = inflater.decompress(base64.urlsafe_b64decode(text + "=="), MAX_UNPACKED)
    except (ValueError, zlib.error):
        raise InputError("its points are damaged.") from None
    if not inflater.eof:
        raise InputError("its points are cut short, or too many.")
    return parse_json(unpacked)
