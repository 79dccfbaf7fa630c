"""`read` and `read_table`, which take a file through every stage."""

import re
from dataclasses import dataclass
from typing import Any

import pandas as pd

from playground.data.reading import arff, libsvm, workbook
from playground.data.reading.delimited import split_rows
from playground.data.reading.layout import find_table
from playground.data.reading.loading import FileInput, decode, load
from playground.data.reading.rows import TextTable
from playground.data.reading.separators import SEPARATORS, find_separator
from playground.data.reading.values import build_table
from playground.data.reading.yes_no_options import YesNoOptions
from playground.errors import InputError


@dataclass(frozen=True)
class Reading:
    """A table and how it was read. An option is None here if the file leaves nothing to choose."""

    table: pd.DataFrame
    notes: tuple[str, ...]
    separator: str | None
    header: bool
    decimal: str
    sheets: tuple[str, ...]
    sheet: str | None
    encoding: str | None = None
    # Each of these is True if it was done in any column.
    merge_case: bool | None = None
    keep_na: bool | None = None
    fill_down: bool | None = None


def read(
    source: FileInput,
    *,
    name: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    merge_case: bool | None = None,
    keep_na: bool | None = None,
    fill_down: bool | None = None,
) -> Reading:
    """Read a table, with a note on everything that was not taken literally. None means "detect".

    The format is told from the content; `name` only says which file an error is about.
    `merge_case` makes one label of "Oak" and "oak". `keep_na` takes NA in a column of text for a label.
    `fill_down` copies labels that stand once to the empty cells below them.
    """
    if decimal not in (None, ".", ","):
        raise InputError(f'The decimal mark must be "." or ",", not {decimal!r}.')
    if separator not in (None, *SEPARATORS) and not re.fullmatch(r"[!#-~]", str(separator)):
        raise InputError(f"The separator must be one character, such as a comma, not {separator!r}.")
    options = YesNoOptions({"merge_case": merge_case, "keep_na": keep_na, "fill_down": fill_down})
    notes: list[str] = []
    sheets: tuple[str, ...] = ()
    try:
        data = load(source)
        if workbook.is_workbook(data):
            rows, sheet, sheets = workbook.read_sheet(data, sheet, decimal or ".", notes)
            text_table, separator, encoding = find_table(rows, None, header, notes), None, None
        else:
            sheet = None
            text, encoding = decode(data, encoding, notes)
            text_table, separator = _read_text(text, separator, header, notes)
            del text  # its memory is free for building the columns
        table, decimal = build_table(text_table, decimal, separator, options, notes)
    except InputError as error:
        raise InputError(f"{name}: {error}" if name else str(error)) from None
    return Reading(
        table, tuple(notes), separator, text_table.header, decimal, sheets, sheet, encoding, **options.decided
    )


def read_table(source: FileInput, **options: Any) -> pd.DataFrame:
    """The table in a CSV, TSV, text, workbook, ARFF or LIBSVM file.

    The options are `name`, `sheet`, `separator`, `header`, `decimal`, `encoding`, `merge_case`, `keep_na` and
    `fill_down`, as in `playground.data.reading.read`, which also says how the file was read.
    """
    return read(source, **options).table


def _read_text(
    text: str, separator: str | None, header: bool | None, notes: list[str]
) -> tuple[TextTable, str | None]:
    if arff.is_arff(text):
        return arff.read_arff(text, notes), None
    if separator is None and libsvm.is_libsvm(text):
        return libsvm.read_libsvm(text, notes), None
    if declared := re.match(r'"?sep=([!#-~\t])"?[,;\t]*\n', text):  # Excel's own hint
        separator = separator or declared[1]
        text = text[declared.end() - 1 :]
    separator = separator or find_separator(text)
    return find_table(split_rows(text, separator, notes), separator, header, notes), separator
