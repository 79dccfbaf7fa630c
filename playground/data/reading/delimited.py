"""Splitting delimited text into rows and cells.

Python's `csv` module can split any file, but reading then takes about six times as long as pandas does. So
the text is read in blocks, and a block whose lines all have the same number of cells goes to Arrow instead.
"""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from playground.data.reading.limits import MAX_COLUMNS
from playground.data.reading.rows import NumberedRow, Rows
from playground.errors import InputError

WHITESPACE = " "  # any run of spaces and tabs
ALIGNED = "  "  # a tab, or two or more spaces
_BLOCK_BYTES = 1_000_000
_WIDE_GAP = re.compile(rb"[ \t][ \t]+")

Dialect = dict[str, Any]  # keyword arguments of `csv.reader`


class _UnpairedQuoteError(Exception):
    """Carries the number of the line on which the faulty row starts."""


def split_rows(text: str, separator: str, notes: list[str], *, quoting: bool = True) -> Rows:
    data, dialect = _as_csv(text, separator, quoting)
    try:
        return Rows.concat(_read_blocks(data, dialect, multiline=separator != WHITESPACE))
    except _UnpairedQuoteError as line:
        notes.append(
            f"A quotation mark on line {line} has no matching mark, so each line was read as one row."
        )
    return Rows.concat(_read_blocks(data, dialect, multiline=False))


def split_sample(text: str, separator: str) -> list[list[str]]:
    """The rows of a short text, for trying a separator. Faulty quoting is tolerated."""
    data, dialect = _as_csv(text, separator, quoting=True)
    if separator == WHITESPACE:
        return [cells for _, cells in _split_lines(data, 1, dialect)]
    return list(csv.reader(io.StringIO(data.decode()), **dialect))


def _as_csv(text: str, separator: str, quoting: bool) -> tuple[bytes, Dialect]:
    """The text as UTF-8 with a delimiter of one character, and how to split it."""
    data = text.encode()
    if separator in (WHITESPACE, ALIGNED):
        lines = map(bytes.strip, data.split(b"\n"))
        if separator == ALIGNED:
            data, separator, quoting = b"\n".join(_WIDE_GAP.sub(b"\t", line) for line in lines), "\t", False
        else:
            data = b"\n".join(lines).replace(b"\t", b" ")
            while b"  " in data and b'"' not in data:  # Arrow cannot skip spaces
                data = data.replace(b"  ", b" ")
    # A quotation mark opens a cell only at its very start, so any spaces before it must be skipped.
    padded = (
        quoting and '"' in text and ' "' in text and re.search(f'(?m)(^|{re.escape(separator)}) +"', text)
    )
    return data, {
        "delimiter": separator,
        "quotechar": '"' if quoting else None,
        "skipinitialspace": b"  " in data if separator == WHITESPACE else bool(padded),
    }


def _read_blocks(data: bytes, dialect: Dialect, *, multiline: bool) -> Iterator[Rows]:
    """With `multiline`, a quoted cell may contain line breaks."""
    file, line = io.BytesIO(data), 1
    while block := file.read(_BLOCK_BYTES) + file.readline():
        if rows := _split_with_arrow(block, line, dialect):
            line += len(rows.lines)
        else:
            start = file.tell() - len(block)
            rows = Rows.from_lists(
                _split_multiline(block, file, line, dialect)
                if multiline
                else _split_lines(block, line, dialect)
            )
            line += data.count(b"\n", start, file.tell())
        yield rows


def _split_with_arrow(block: bytes, first_line: int, dialect: Dialect) -> Rows | None:
    """None unless each line is one row, and all rows are equally long."""
    _, first_row = next(_split_lines(block.lstrip(b"\n"), first_line, dialect), (0, []))
    height, width = block.count(b"\n", 0, -1) + 1, len(first_row)
    if dialect["skipinitialspace"] or not 0 < width <= MAX_COLUMNS:
        return None
    names = [str(position) for position in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(block),
            pyarrow.csv.ReadOptions(column_names=names, block_size=len(block) + 1, use_threads=False),
            pyarrow.csv.ParseOptions(
                delimiter=dialect["delimiter"],
                quote_char=dialect["quotechar"] or False,
                ignore_empty_lines=False,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    if len(table) != height or table[-1][-1].as_py().endswith("\n"):  # a cell spans lines, or blocks
        return None
    columns = table.combine_chunks().to_batches()[0].columns
    return Rows(columns, np.full(height, width), first_line + np.arange(height))


def _split_multiline(
    block: bytes, rest: io.BytesIO, first_line: int, dialect: Dialect
) -> Iterator[NumberedRow]:
    """The rows that start in the block. The last of them may go on into the `rest` of the file."""
    lines = io.BytesIO(block).readlines()
    reader = csv.reader(map(bytes.decode, chain(lines, rest)), strict=True, **dialect)
    while reader.line_num < len(lines):
        number = first_line + reader.line_num
        try:
            yield number, next(reader)
        except csv.Error:
            raise _UnpairedQuoteError(number) from None


def _split_lines(block: bytes, first_line: int, dialect: Dialect) -> Iterator[NumberedRow]:
    """One row for each line, so that a stray quotation mark cannot affect the lines after it."""
    for number, line in enumerate(map(bytes.decode, io.BytesIO(block)), first_line):
        yield number, _split_line(line.rstrip("\n"), number, dialect)


def _split_line(line: str, number: int, dialect: Dialect) -> list[str]:
    """Quotation marks that do not pair up are kept as text."""
    for options in ({"strict": line.count('"') % 2 == 1}, {"quotechar": None}):
        with suppress(csv.Error):
            return next(csv.reader([line], **dialect | options))
    raise InputError(f"Line {number} has a cell that is too long to read. Shorten it.")
