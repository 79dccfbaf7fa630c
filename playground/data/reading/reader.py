"""The reader's front door."""

import re
from dataclasses import dataclass

import pandas as pd

from playground.data.reading import arff, delimited, libsvm, workbook
from playground.data.reading.layout import find_table
from playground.data.reading.notes import quoted
from playground.data.reading.questions import Questions
from playground.data.reading.rows import Layout
from playground.data.reading.source import Source, decode, load
from playground.data.reading.values import build_table
from playground.errors import InputError
from playground.wording import count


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
    source: Source,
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
    if separator not in (None, *delimited.SEPARATORS) and not re.fullmatch(r"[!#-~]", str(separator)):
        raise InputError(f"The separator must be one character, such as a comma, not {separator!r}.")
    questions = Questions({"merge_case": merge_case, "keep_na": keep_na, "fill_down": fill_down})
    notes: list[str] = []
    sheets: tuple[str, ...] = ()
    try:
        data = load(source)
        if workbook.is_workbook(data):
            found = workbook.read_sheet(data, sheet, decimal or ".")
            sheets, sheet, separator, encoding = found.all_names, found.name, None, None
            if len(sheets) > 1:
                notes.append(f"Read the sheet {quoted(sheet)}, one of {len(sheets)}.")
            if found.filled:
                notes.append(
                    f"Cells merged downwards gave their value to {count(found.filled, 'cell')} below."
                )
            layout = find_table(found.rows, None, header, notes)
        else:
            sheet = None
            text, encoding = decode(data, encoding, notes)
            layout, separator = _lay_out_text(text, separator, header, notes)
            del text  # its memory is free for building the columns
        table, decimal = build_table(layout, decimal, separator, questions, notes)
    except InputError as error:
        raise InputError(f"{name}: {error}" if name else str(error)) from None
    return Reading(
        table, tuple(notes), separator, layout.header, decimal, sheets, sheet, encoding, **questions.answers
    )


def read_table(
    source: Source,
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
) -> pd.DataFrame:
    """The table in a CSV, TSV, text, workbook, ARFF or LIBSVM file. `read` also says how it was read."""
    return read(
        source,
        name=name,
        sheet=sheet,
        separator=separator,
        header=header,
        decimal=decimal,
        encoding=encoding,
        merge_case=merge_case,
        keep_na=keep_na,
        fill_down=fill_down,
    ).table


def _lay_out_text(
    text: str, separator: str | None, header: bool | None, notes: list[str]
) -> tuple[Layout, str | None]:
    if arff.is_arff(text):
        return arff.read_arff(text, notes), None
    if separator is None and libsvm.is_libsvm(text):
        return libsvm.read_libsvm(text, notes), None
    if declared := re.match(r'"?sep=([!#-~\t])"?[,;\t]*\n', text):  # Excel's own hint
        separator = separator or declared[1]
        text = text[declared.end() - 1 :]
    separator = separator or delimited.find_separator(text)
    return find_table(delimited.split(text, separator, notes), separator, header, notes), separator
