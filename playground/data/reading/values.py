"""Deciding, column by column, between numbers and text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from playground.data.reading import numbers
from playground.data.reading.dates import ISO, is_date
from playground.data.reading.labels import iso_dates, merged_labels
from playground.data.reading.notes import listed, quoted
from playground.data.reading.numbers import OTHER_MARK
from playground.data.reading.rows import Layout, content
from playground.errors import InputError
from playground.wording import count

_SAMPLE = 60
# Dates are slow to rewrite: how many different ones a file may have, and the least that a column counts as.
_MOST_DATES, _LEAST_DATES = 400_000, 5_000
_ZERO = pa.scalar(0, pa.int32())
_MISSING = pa.array(numbers.MISSING)
_NO_NUMBER = pa.array(sorted(numbers.NO_NUMBER))
_MARK_NAMES = {".": "point", ",": "comma"}


@dataclass
class _Column:
    name: str
    position: int
    cells: pa.Array
    # The decimal marks under which a sample of the cells are all numbers, and whether most are under either.
    marks: list[str] = field(init=False)
    mostly_numbers: bool = field(init=False)

    def __post_init__(self) -> None:
        spread = self.cells.take(np.arange(0, len(self.cells), -(-len(self.cells) // _SAMPLE)))
        sample = [cell for cell in spread.to_pylist() if cell.lower() not in numbers.NO_NUMBER]
        tests = numbers.IS_NUMBER_WITH
        self.marks = [mark for mark, fit in tests.items() if all(map(fit, sample))]
        fitting = (sum(map(bool, map(fit, sample))) for fit in tests.values())
        self.mostly_numbers = bool(self.marks) or 2 * max(fitting) >= len(sample)


def build_table(
    layout: Layout, decimal: str | None, separator: str | None, notes: list[str]
) -> tuple[pd.DataFrame, str]:
    """The typed table, and the decimal mark that most of it uses."""
    columns = _named_columns(layout, notes)
    typist = _Typist(layout, decimal or _usual_mark(columns, separator), decimal is not None, notes)
    table = pd.DataFrame({column.name: typist.convert(column) for column in columns}, copy=False)
    for remark, names in typist.remarks.items():
        notes.append(remark.replace("{}", listed([quoted(name) for name in names]), 1))
    if table.empty:
        raise InputError("The rows have no values in them. Check the separator and the header.")
    return table, typist.decimal


def _named_columns(layout: Layout, notes: list[str]) -> list[_Column]:
    columns: list[_Column] = []
    given = [" ".join(name.split("\n")) for name in layout.names]
    taken: set[str] = set()
    reserved = set(given)
    for position, name in enumerate(given):
        cells = layout.rows.column(position, layout.body)
        if not name and not content(cells):
            continue
        stem = name or ("row" if layout.header and not columns else f"column {len(columns) + 1}")
        unique, copy = stem, 1
        while unique in taken or (unique != name and unique in reserved):
            copy += 1
            unique = f"{stem} ({copy})"
        if name and unique != name:
            notes.append(f"The name {quoted(name)} is used again, so that column is now {quoted(unique)}.")
        taken.add(unique)
        columns.append(_Column(unique, position, cells))
    return columns


def _usual_mark(columns: list[_Column], separator: str | None) -> str:
    votes = Counter(column.marks[0] for column in columns if len(column.marks) == 1)
    if votes:
        return "," if votes[","] > votes["."] else "."
    # Semicolons are used where the comma is taken, as the decimal mark.
    commas = (pc.any(pc.match_substring(column.cells, ",")).as_py() for column in columns if column.marks)
    return "," if separator == ";" and any(commas) else "."


def _blanked(cells: pa.Array, missing: pa.Array) -> pa.Array:
    return pc.if_else(missing, None, cells) if missing.true_count else cells


def _missing_cells(cells: pa.Array) -> Iterator[pa.Array]:
    """Ever more thorough tests, since the quick ones are usually enough."""
    text = content(cells)
    if not any(letter in text for letter in b"aAuU?"):
        yield pc.equal(pc.binary_length(cells), _ZERO)
    else:
        yield pc.is_in(cells, _MISSING)
    yield pc.is_in(pc.utf8_lower(cells), _NO_NUMBER)


@dataclass
class _Typist:
    """Converts columns, and gathers the remarks that several of them share."""

    layout: Layout
    decimal: str
    decimal_given: bool
    notes: list[str]
    remarks: dict[str, list[str]] = field(default_factory=dict)
    date_budget: int = _MOST_DATES

    def convert(self, column: _Column) -> Any:
        values = self._as_numbers(column) if column.mostly_numbers else None
        if values is not None:
            array = values.to_numpy(zero_copy_only=False, writable=True)
            if array.dtype.kind == "f" and (infinite := np.isinf(array)).any():
                array[infinite] = np.nan
                self._remark("Infinite values in {} were read as missing.", column)
            return array
        cells = self._without(column, pc.is_in(column.cells, _MISSING))
        if cells.null_count == len(cells):
            return np.full(len(cells), np.nan)
        if is_date(cells.drop_null()[0].as_py()):
            return pd.array(self._as_dates(column, cells), dtype="str")
        untrimmed = self.layout.rows.column(column.position, self.layout.body, trim=False)
        return pd.array(merged_labels(column.name, cells, untrimmed, self.notes), dtype="str")

    def _as_dates(self, column: _Column, cells: pa.Array) -> pa.Array:
        spellings = pc.unique(cells).drop_null()
        if pc.all(pc.match_substring_regex(spellings, ISO)).as_py():
            return cells
        self.date_budget -= max(len(spellings), _LEAST_DATES)
        if self.date_budget >= 0:
            return iso_dates(column.name, cells, spellings, self.notes)
        self._remark("The file has too many dates to rewrite, so those in {} were kept as written.", column)
        return cells

    def _remark(self, sentence: str, column: _Column) -> None:
        self.remarks.setdefault(sentence, []).append(column.name)

    def _without(self, column: _Column, missing: pa.Array) -> pa.Array:
        self._remark_on_markers(column, missing)
        return _blanked(column.cells, missing)

    def _remark_on_markers(self, column: _Column, missing: pa.Array) -> None:
        if not missing.true_count:
            return
        for marker in filter(None, pc.unique(column.cells.filter(missing)).to_pylist()):
            self._remark(f"{quoted(marker)} was read as a missing value in {{}}.", column)

    def _as_numbers(self, column: _Column) -> pa.Array | None:
        marks = [self.decimal] if self.decimal_given else [self.decimal, OTHER_MARK[self.decimal]]
        for missing in _missing_cells(column.cells):
            cells = _blanked(column.cells, missing)
            for mark in (mark for mark in marks if mark in column.marks):
                if (values := self._parse(column, cells, mark)) is not None:
                    self._remark_on_markers(column, missing)
                    self._remark_on_mark(column, cells, mark)
                    return values
        self._explain_text(column, cells, marks)
        return None

    def _parse(self, column: _Column, cells: pa.Array, mark: str) -> pa.Array | None:
        if (values := numbers.plain_numbers(cells, mark)) is not None:
            return values
        if numbers.fits(cells, mark).false_count or len(signs := numbers.signs(cells)) > 1:
            return None
        if (values := numbers.dressed_numbers(cells, mark, signs)) is not None:
            removed = (
                f"The sign {quoted(signs[0])} was" if signs else "Thousands marks or other formatting were"
            )
            self._remark(f"{removed} removed from the numbers in {{}}.", column)
        return values

    def _remark_on_mark(self, column: _Column, cells: pa.Array, mark: str) -> None:
        if mark != self.decimal:
            self._remark(f"Unlike the rest, a decimal {_MARK_NAMES[mark]} was found in {{}}.", column)
        if self.decimal_given or len(column.marks) < 2 or not any(m in content(cells) for m in b".,"):
            return
        # Every value is like 1,234, or like 1.234 in a file of decimal commas.
        doubtful = cells.filter(pc.match_substring_regex(cells, "," if mark == "." else "[.,]"))
        if len(doubtful) and not numbers.fits(doubtful, OTHER_MARK[mark]).false_count:
            example = doubtful[0].as_py()
            self.notes.append(
                f"In {quoted(column.name)}, {quoted(example)} could have a decimal mark or a thousands mark. "
                f"It was read as a {'decimal' if mark in example else 'thousands'} mark; "
                f"if that is wrong, set the decimal mark to a {_MARK_NAMES[OTHER_MARK[mark]]}."
            )

    def _explain_text(self, column: _Column, cells: pa.Array, marks: list[str]) -> None:
        fitting = max((numbers.fits(cells, mark) for mark in marks), key=lambda fit: fit.true_count)
        if fitting.false_count:
            first = pc.index(fitting, False).as_py()
            line = self.layout.rows.lines[self.layout.body[first]]
            cause = f"{quoted(cells[first].as_py())} on line {line} is not a number like the others"
            if fitting.false_count > 1:
                cause += f" (nor {'is' if fitting.false_count == 2 else 'are'} "
                cause += f"{count(fitting.false_count - 1, 'other value')})"
        else:
            cause = f"it mixes {listed([quoted(sign) for sign in numbers.signs(cells)] or ['notations'])}"
        self.notes.append(
            f"{quoted(column.name)} was kept as text: {cause}. Correct that to use it as numbers."
        )
