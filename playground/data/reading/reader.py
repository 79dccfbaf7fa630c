"""The reader's front door."""

import re
from dataclasses import dataclass

import pandas as pd

from playground.data.reading import arff, delimited, libsvm, workbook
from playground.data.reading.layout import find_table
from playground.data.reading.notes import quoted
from playground.data.reading.rows import Layout
from playground.data.reading.source import Source, decode, load
from playground.data.reading.values import build_table
from playground.errors import InputError


@dataclass(frozen=True)
class Reading:
    """A table and how it was read. `separator` is None for a format that has no choice of one."""

    table: pd.DataFrame
    notes: tuple[str, ...]
    separator: str | None
    header: bool
    decimal: str
    sheets: tuple[str, ...]
    sheet: str | None


def read(
    source: Source,
    *,
    name: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
) -> Reading:
    """Read a table, with a note on everything that was not taken literally. None means "detect".

    The format is told from the content; `name` only says which file an error is about.
    """
    if decimal not in (None, ".", ","):
        raise InputError(f'The decimal mark must be "." or ",", not {decimal!r}.')
    if separator not in (None, *delimited.SEPARATORS) and not re.fullmatch(r"[!#-~]", str(separator)):
        raise InputError(f"The separator must be one character, such as a comma, not {separator!r}.")
    notes: list[str] = []
    sheets: tuple[str, ...] = ()
    try:
        data = load(source)
        if workbook.is_workbook(data):
            found = workbook.read_sheet(data, sheet, decimal or ".")
            sheets, sheet, separator = found.all_names, found.name, None
            if len(sheets) > 1:
                notes.append(f"Read the sheet {quoted(sheet)}, one of {len(sheets)}.")
            layout = find_table(found.rows, None, header, notes)
        else:
            sheet = None
            layout, separator = _lay_out_text(decode(data, notes), separator, header, notes)
        table, decimal = build_table(layout, decimal, separator, notes)
    except InputError as error:
        raise InputError(f"{name}: {error}" if name else str(error)) from None
    return Reading(table, tuple(notes), separator, layout.header, decimal, sheets, sheet)


def read_table(
    source: Source,
    *,
    name: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """The table in a CSV, TSV, text, workbook, ARFF or LIBSVM file. `read` also says how it was read."""
    return read(source, name=name, sheet=sheet, separator=separator, header=header, decimal=decimal).table


def _lay_out_text(
    text: str, separator: str | None, header: bool | None, notes: list[str]
) -> tuple[Layout, str | None]:
    if arff.is_arff(text):
        return arff.read_arff(text), None
    if separator is None and libsvm.is_libsvm(text):
        return libsvm.read_libsvm(text, notes), None
    if declared := re.match(r'"?sep=([!#-~\t])"?[,;\t]*\n', text):  # Excel's own hint
        separator = separator or declared[1]
        text = text[declared.end() - 1 :]
    separator = separator or delimited.find_separator(text)
    return find_table(delimited.split(text, separator, notes), separator, header, notes), separator
