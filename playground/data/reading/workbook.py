"""Excel and OpenDocument workbooks."""

import io
import json
import subprocess
import sys
import zipfile

from playground.data.reading import sheet_worker
from playground.data.reading.delimited import split_rows
from playground.data.reading.limits import MAX_SHEET_CELLS, MAX_SHEET_TEXT_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from playground.data.reading.notes import listed, quoted
from playground.data.reading.rows import Rows
from playground.errors import InputError
from playground.wording import count

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_TIMEOUT_SECONDS = 7
_ADVICE = "Open it in a spreadsheet and save the table as CSV."


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheet(
    data: bytes, wanted: str | None, decimal: str, notes: list[str]
) -> tuple[Rows, str, tuple[str, ...]]:
    """The rows of one sheet, its name, and the names of all sheets."""
    if data.startswith(_ZIP):
        _check_archive(data)
    limits = {"max_cells": MAX_SHEET_CELLS, "max_bytes": MAX_SHEET_TEXT_BYTES}
    request = json.dumps({"wanted": wanted, "decimal": decimal, **limits})
    past = f"over the limit of {MAX_SHEET_CELLS:,} cells or {MAX_SHEET_TEXT_BYTES // MEGABYTE} MB of text"
    try:
        # -P keeps this folder, whose modules would shadow standard ones, off the worker's path.
        worker = subprocess.run(
            [sys.executable, "-P", sheet_worker.__file__],
            input=request.encode() + b"\n" + data,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise InputError(
            f"The workbook took more than {_TIMEOUT_SECONDS} seconds to open. {_ADVICE}"
        ) from None
    except subprocess.CalledProcessError:
        raise InputError(f"The workbook is damaged, or has a sheet {past}. {_ADVICE}") from None
    report, _, text = worker.stdout.partition(b"\n")
    found = json.loads(report)
    if "large" in found:
        raise InputError(f"The sheet is {past}. {_ADVICE}")
    if "locked" in found:
        raise InputError("The workbook is protected by a password. Save a copy without one.")
    if "sheet" not in found:
        choices = listed([quoted(name) for name in found["sheets"]] or ["none"])
        raise InputError(f"The workbook has no sheet called {quoted(str(wanted))}. It has {choices}.")
    if len(found["sheets"]) > 1:
        notes.append(f"Read the sheet {quoted(found['sheet'])}, one of {len(found['sheets'])}.")
    if found["filled"]:
        notes.append(f"The values of merged cells were copied to {count(found['filled'], 'cell')} below.")
    del worker
    rows = split_rows(text.rstrip(b"\n").decode() or "\n", sheet_worker.CELL_BREAK, notes, quoting=False)
    return rows, found["sheet"], tuple(found["sheets"])


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError(f"The workbook is damaged or was cut short. {_ADVICE}") from None
    if not any(part.filename.startswith("xl/") or part.filename == "content.xml" for part in parts):
        raise InputError("This is a ZIP archive or a document, not a workbook. Save the table as a CSV file.")
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB. {_ADVICE}"
        )
