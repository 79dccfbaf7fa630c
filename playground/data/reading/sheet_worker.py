"""Prints a line of JSON about the workbook on standard input, then one sheet. `workbook` runs this script.

Calamine reserves memory for the whole rectangle that a sheet claims, and aborts the process if it
cannot. In a process of its own with capped memory, a bad workbook cannot take the server with it.
"""

import datetime
import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

CELL_BREAK = "\x1f"
_MEMORY_BYTES = 240 * 2**20
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def cell_text(cell: Any, decimal: str) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A stored 1.234 is certain, and a further 0 keeps it so.
        doubtful = text[-4:-3] == "." and _LIKE_THOUSANDS.fullmatch(text)
        return (text + "0" if doubtful else text).replace(".", decimal)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ", "seconds")
    return str(cell).replace("\r", "").replace("\n", " ").replace(CELL_BREAK, " ")


def extract(
    data: bytes, wanted: str | None, decimal: str, max_cells: int, max_bytes: int
) -> tuple[dict[str, Any], bytes | bytearray]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is None:
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
        sheet = next(filter(_has_table, (_load(book, name) for name in visible)), None)
        sheet = sheet or _load(book, visible[0])
    elif wanted in names:
        sheet = _load(book, wanted)
    else:
        return {"sheets": names}, b""
    text, filled = bytearray(), 0
    if sheet.height * sheet.width > max_cells:
        return {"large": True}, b""
    for row, copies in _unmerged_rows(sheet):
        filled += copies
        text += (CELL_BREAK.join([cell_text(cell, decimal) for cell in row]) + "\n").encode()
        if len(text) > max_bytes:
            return {"large": True}, b""
    return {"sheets": names, "sheet": sheet.name, "filled": filled}, text


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # in ODS
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _unmerged_rows(sheet: CalamineSheet) -> Iterator[tuple[list[Any], int]]:
    """Each row, with the values of cells merged downwards into it, and how many those are."""
    if not sheet.start:
        return
    merges: dict[int, dict[int, int]] = {}  # first row -> column -> last row
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            merges.setdefault(top, {})[left - sheet.start[1]] = bottom
    above: dict[int, tuple[Any, int]] = {}  # column -> value and last row
    for number, row in enumerate(sheet.iter_rows()):
        above = {column: merge for column, merge in above.items() if merge[1] >= number}
        # A title that is merged over several rows must not become several titles.
        copied = above if any(cell != "" for cell in row) else {}
        for column, (value, _) in copied.items():
            row[column] = value
        yield row, len(copied)
        for column, bottom in merges.get(number, {}).items():
            if 0 <= column < len(row) and row[column] != "":
                above[column] = row[column], bottom


def _has_table(sheet: CalamineSheet) -> bool:
    """Cover sheets and notes have few numbers or none."""
    rows = sheet.to_python(nrows=200)
    numeric = [row for row in rows if any(isinstance(cell, int | float) for cell in row)]
    return len(numeric) > 2 and len(rows[0]) > 1


def main() -> None:
    with suppress(ImportError, ValueError):  # Windows and macOS have no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    request = json.loads(sys.stdin.buffer.readline())
    try:
        found, text = extract(sys.stdin.buffer.read(), **request)
    except PasswordError:
        found, text = {"locked": True}, b""
    sys.stdout.buffer.write(json.dumps(found).encode() + b"\n")
    sys.stdout.buffer.write(text)


if __name__ == "__main__":
    main()
