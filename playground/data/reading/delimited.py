"""Text split into rows and cells, and the choice of separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from playground.data.reading.limits import MAX_CELLS, MAX_COLUMNS
from playground.data.reading.numbers import CURRENCY, is_number
from playground.data.reading.rows import Batch, Rows
from playground.errors import InputError

WHITESPACE = " "
ALIGNED = "  "
# In order of preference when two split a file equally well.
SEPARATORS = {
    "\t": "Tab",
    ";": "Semicolon",
    ",": "Comma",
    "|": "Vertical bar",
    WHITESPACE: "Spaces or tabs",
    ALIGNED: "Two or more spaces",
}
_BLOCK_CHARACTERS = 1_000_000
_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 100_000
_WORD = re.compile(r'"((?:[^"]|"")*)"(?![^ \t])|([^ \t]+)')
_WIDE_GAP = r"[ \t]{2,}|\t"
# What is left inside cells by the wrong separator: other separators, or two numbers side by side.
_LEFTOVER = re.compile(r'[\t;|"]|,(?! [^\d-])|  |^[-+.\d]+ [-+.\d ]+$')


def split(text: str, separator: str, notes: list[str]) -> Rows:
    if (rows := _split_regular(text, separator)) is not None:
        return rows
    if '"' not in text or separator == ALIGNED:
        return split_unquoted(text, separator)
    try:
        return Rows.from_records(_records(text, separator, strict=True))
    except _BrokenQuote as broken:
        rows = Rows.from_records(_line_by_line(text, separator))
        notes.append(f"A quotation mark on line {broken} does not pair up, so each line was read as one row.")
        return rows


def split_unquoted(text: str, separator: str) -> Rows:
    return Rows.from_batches(_unquoted_batches(text, separator))


def _unquoted_batches(text: str, separator: str) -> Iterator[Batch]:
    first = 1
    for block in _blocks(text):
        lines = pc.split_pattern(pa.array([block]), "\n").flatten()
        if separator == WHITESPACE:
            lists = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
        elif separator == ALIGNED:
            lists = pc.split_pattern_regex(pc.ascii_trim_whitespace(lines), _WIDE_GAP)
        else:
            lists = pc.split_pattern(lines, separator)
        yield lists.flatten(), lists.value_lengths().to_numpy(), np.arange(first, first + len(lists))
        first += len(lists)


def _blocks(text: str) -> Iterator[str]:
    """The text, cut at some of its line ends."""
    start = 0
    while (end := text.find("\n", start + _BLOCK_CHARACTERS)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]


def _lines(text: str) -> Iterator[str]:
    return (line for block in _blocks(text) for line in block.split("\n"))


def _split_regular(text: str, separator: str) -> Rows | None:
    """The fast way, for text with one row to a line and all rows equally long; otherwise None."""
    opening = text[:_SAMPLE_CHARACTERS]
    if separator in (WHITESPACE, ALIGNED) or f'{separator} "' in opening:
        return None
    width = len(next(_records(opening.partition("\n")[0], separator, strict=False), (1, []))[1])
    if not 0 < width <= MAX_COLUMNS:
        return None
    data, names = text.encode(), [str(position) for position in range(width)]
    lines = 1 + np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    if lines * width > 2 * MAX_CELLS:
        return None
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    if len(table) != lines:
        return None
    chunked = table.columns
    del table, data  # so that each column's chunks are freed as they are joined
    columns = [chunked.pop(0).combine_chunks() for _ in names]
    return Rows(columns, np.full(lines, width), np.arange(1, lines + 1))


class _BrokenQuote(Exception):
    """Carries the number of the line on which the faulty record starts."""


def _records(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    if separator in (WHITESPACE, ALIGNED):
        for number, line in enumerate(_lines(text), 1):
            if separator == ALIGNED:
                yield number, re.split(_WIDE_GAP, line.strip())
            else:
                yield number, [bare or inner.replace('""', '"') for inner, bare in _WORD.findall(line)]
        return
    lines = (line + "\n" for line in _lines(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    start = 1
    try:
        for record in reader:
            yield start, record
            start = reader.line_num + 1
    except csv.Error:
        if strict:
            raise _BrokenQuote(start) from None


def _line_by_line(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Stops a stray quotation mark from swallowing the rows after it."""
    for number, line in enumerate(_lines(text), 1):
        try:
            paired = line.count('"') % 2 == 0
            reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
            yield number, next(reader) if paired else line.split(separator)
        except csv.Error:
            raise InputError(f"Line {number} has a cell that is too long to read. Shorten it.") from None


def find_separator(text: str) -> str:
    """The separator that splits the opening lines most evenly, into the cleanest cells."""
    lines = list(filter(str.strip, text.lstrip("\n")[:_SAMPLE_CHARACTERS].split("\n")))
    lines = list(islice((line for line in lines if line[0] != "#"), _SAMPLE_LINES)) or lines[:_SAMPLE_LINES]
    if len(lines) > 1 and not re.search(r"[,;\t|]|^[-+.\d ]+$", lines[0]) and all(map(is_number, lines[1:])):
        one_word = " " not in lines[0].strip()
        if one_word or not any(" " in line for line in lines[1:]):
            return ";"  # one named column, whose commas are decimal marks
    if lines and all(is_number(line) and re.search(f" (?:{CURRENCY})$", line) for line in lines):
        return ";"  # one column of prices, without a name
    scores = {separator: _score("\n".join(lines), separator) for separator in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 0 else ","


def _score(sample: str, separator: str) -> float:
    if separator not in sample and not (separator.isspace() and "\t" in sample):
        return 0.0
    records = [record for _, record in _records(sample, separator, strict=False)]
    widths = Counter(len(record) for record in records if len(record) > 1)
    unsplit = len(records) - widths.total()
    if not widths or (unsplit > 2 * widths.total() and len(records[-1]) == 1):
        return 0.0
    width, even = widths.most_common(1)[0]
    last = [record for record in records if len(record) == width][-(200 // width + 1) :]
    cells = [cell.strip() for record in last for cell in record][-200:]
    unclean = sum(bool(_LEFTOVER.search(cell)) and not is_number(cell) for cell in cells) / len(cells)
    # Rows that split unevenly still count for something: some programs leave out trailing cells.
    evenness = (even + 0.3 * (widths.total() - even)) / max(len(records), sample.count("\n") / 2)
    # Spaces also occur inside names and dates, so they must do clearly better to win.
    return evenness * (1 - 0.7 * unclean) * (0.9 if separator in (WHITESPACE, ALIGNED) else 1)
