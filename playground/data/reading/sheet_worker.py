"""Prints one sheet of the workbook on standard input, as JSON. `workbook` runs this as a script.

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

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

CELL_BREAK = "\x1f"
_MEMORY_BYTES = 600 * 2**20
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def cell_text(cell: Any, decimal: str) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A stored 1.234 is certain, and a further 0 keeps it so.
        return (text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text).replace(".", decimal)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ", "seconds")
    return str(cell).replace("\r", "").replace("\n", " ").replace(CELL_BREAK, " ")


def extract(data: bytes, wanted: str | None, decimal: str, most_cells: int) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is None:
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
        wanted = next((name for name in visible if _has_table(book, name)), visible[0])
    if wanted not in names:
        return {"sheets": names}
    sheet = book.get_sheet_by_name(wanted)
    found = {"sheets": names, "sheet": wanted, "size": [sheet.height, sheet.width]}
    if sheet.height * sheet.width > most_cells:
        return found
    rows = sheet.iter_rows() if sheet.height else ()
    lines = (CELL_BREAK.join([cell_text(cell, decimal) for cell in row]) for row in rows)
    return found | {"text": "\n".join(lines)}


def _has_table(book: CalamineWorkbook, name: str) -> bool:
    """Cover sheets and notes have few numbers or none."""
    rows = book.get_sheet_by_name(name).to_python(nrows=200)
    numeric = [row for row in rows if any(isinstance(cell, int | float) for cell in row)]
    return len(numeric) > 2 and len(rows[0]) > 1


def main() -> None:
    with suppress(ImportError, ValueError):  # Windows and macOS have no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    request = json.loads(sys.stdin.buffer.readline())
    try:
        json.dump(extract(sys.stdin.buffer.read(), **request), sys.stdout)
    except PasswordError:
        json.dump({"locked": True}, sys.stdout)


if __name__ == "__main__":
    main()
