"""Prints a line of JSON about the workbook on standard input, then one sheet. `workbook` runs this script.

Calamine reserves memory for the whole rectangle that a sheet claims, and aborts the process if it
cannot. In a process of its own with capped memory, a bad workbook cannot take the server with it.
"""

import datetime
import io
import json
import re
import sys
from contextlib import suppress
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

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
    data: bytes, wanted: str | None, decimal: str, most_cells: int, most_bytes: int
) -> tuple[dict[str, Any], bytes | bytearray]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is None:
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
        sheet = next(filter(_has_table, map(book.get_sheet_by_name, visible)), None)
        sheet = sheet or book.get_sheet_by_name(visible[0])
    elif wanted in names:
        sheet = book.get_sheet_by_name(wanted)
    else:
        return {"sheets": names}, b""
    found, text = {"sheets": names, "sheet": sheet.name}, bytearray()
    if sheet.height * sheet.width > most_cells:
        return {"large": True}, b""
    for row in sheet.iter_rows() if sheet.height else ():
        text += (CELL_BREAK.join([cell_text(cell, decimal) for cell in row]) + "\n").encode()
        if len(text) > most_bytes:
            return {"large": True}, b""
    return found, text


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
