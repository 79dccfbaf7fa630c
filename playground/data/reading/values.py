"""Deciding, column by column, between numbers and text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from playground.data.columns import unused_name
from playground.data.reading import numbers
from playground.data.reading.dates import ISO, is_date, iso_dates
from playground.data.reading.decimal_marks import ambiguous_cells, implied_mark
from playground.data.reading.labels import filled_down, merged_labels, na_is_code, unescaped
from playground.data.reading.notes import listed, quoted
from playground.data.reading.numbers import OTHER_MARK
from playground.data.reading.rows import TextTable, raw_bytes
from playground.data.reading.yes_no_options import YesNoOptions
from playground.errors import InputError
from playground.wording import count

_SAMPLE = 60
# Dates are slow to rewrite: how many different ones a file may have, and the least that a column counts as.
_MAX_DATES, _MIN_DATES = 400_000, 5_000
_ZERO = pa.scalar(0, pa.int32())
_MISSING = pa.array(numbers.MISSING)
_MISSING_BUT_NA = pa.array([marker for marker in numbers.MISSING if marker != "NA"])
_MAX_CODES = 300  # that are looked at, to tell whether NA is one of them
_MISSING_AMONG_NUMBERS = pa.array(sorted(numbers.MISSING_AMONG_NUMBERS))
_MARK_NAMES = {".": "point", ",": "comma"}


@dataclass
class _Column:
    name: str
    position: int
    cells: pa.Array
    # The decimal marks under which a sample of the cells are all numbers, and whether most are under either.
    possible_marks: list[str] = field(init=False)
    mostly_numbers: bool = field(init=False)
    implied_mark: str | None = None  # the decimal mark that its values imply, where they fit either

    def __post_init__(self) -> None:
        spread = self.cells.take(np.arange(0, len(self.cells), -(-len(self.cells) // _SAMPLE)))
        sample = [cell for cell in spread.to_pylist() if cell.lower() not in numbers.MISSING_AMONG_NUMBERS]
        tests = numbers.IS_NUMBER_WITH
        self.possible_marks = [mark for mark, fit in tests.items() if all(map(fit, sample))]
        fitting = (sum(map(bool, map(fit, sample))) for fit in tests.values())
        self.mostly_numbers = bool(self.possible_marks) or 2 * max(fitting) >= len(sample)


def build_table(
    text_table: TextTable, decimal: str | None, separator: str | None, options: YesNoOptions, notes: list[str]
) -> tuple[pd.DataFrame, str]:
    """The typed table, and the decimal mark that most of it uses."""
    columns = _named_columns(text_table, notes)
    untyped = [column for column in columns if column.position not in text_table.declared]
    majority = _majority_mark(untyped)
    for column in untyped:
        if decimal is None and len(column.possible_marks) != 1 and column.mostly_numbers:
            column.implied_mark = implied_mark(column.name, column.cells, majority, separator)
    mark = decimal or majority or _likely_mark(untyped, separator)
    # Between commas, or beside numbers such as 0.5, nobody means a thousand by 1.000.
    point_is_certain = majority == "." or separator in (",", None)
    converter = _ColumnConverter(
        text_table, columns, mark, decimal is not None, point_is_certain, options, notes
    )
    table = pd.DataFrame({column.name: converter.convert(column) for column in columns}, copy=False)
    for note, names in converter.shared_notes.items():
        notes.append(note.replace("{}", listed([quoted(name) for name in names]), 1))
    if table.empty:
        raise InputError("The rows have no values in them. Check the separator and the header.")
    return table, converter.decimal


def _named_columns(text_table: TextTable, notes: list[str]) -> list[_Column]:
    columns: list[_Column] = []
    given = [
        " ".join(name.split("\n")) for name in unescaped(pa.array(text_table.names, pa.string())).to_pylist()
    ]
    taken: set[str] = set()
    reserved = set(given)
    for position, name in enumerate(given):
        cells = text_table.rows.column(position, text_table.body)
        if not name and not raw_bytes(cells):
            continue
        stem = name or ("row" if text_table.header and not columns else f"column {len(columns) + 1}")
        unique = name if name and name not in taken else unused_name(stem, taken | reserved)
        if name and unique != name:
            notes.append(f"The name {quoted(name)} is used again, so that column is now {quoted(unique)}.")
        taken.add(unique)
        columns.append(_Column(unique, position, cells))
    return columns


def _majority_mark(columns: list[_Column]) -> str | None:
    """The decimal mark of most of the columns that fit only one."""
    votes = Counter(column.possible_marks[0] for column in columns if len(column.possible_marks) == 1)
    return None if not votes else "," if votes[","] > votes["."] else "."


def _likely_mark(columns: list[_Column], separator: str | None) -> str:
    if implied := [column.implied_mark for column in columns if column.implied_mark]:
        return implied[0]
    # Semicolons are used where the comma is taken, as the decimal mark.
    commas = (
        pc.any(pc.match_substring(column.cells, ",")).as_py() for column in columns if column.possible_marks
    )
    return "," if separator == ";" and any(commas) else "."


def _with_nulls(cells: pa.Array, missing: pa.Array) -> pa.Array:
    return pc.if_else(missing, None, cells) if missing.true_count else cells


def _has_na(cells: pa.Array) -> bool:
    return b"NA" in raw_bytes(cells) and pc.index(cells, "NA").as_py() >= 0


def _missing_masks(cells: pa.Array) -> Iterator[pa.Array]:
    """Ever more thorough tests, since the quick ones are usually enough."""
    text = raw_bytes(cells)
    if not any(letter in text for letter in b"aAuU?"):
        yield pc.equal(pc.binary_length(cells), _ZERO)
    else:
        yield pc.is_in(cells, _MISSING)
    yield pc.is_in(pc.utf8_lower(cells), _MISSING_AMONG_NUMBERS)


@dataclass
class _ColumnConverter:
    """Converts columns, and gathers the notes that several of them share."""

    text_table: TextTable
    columns: list[_Column]
    decimal: str
    decimal_given: bool
    point_is_certain: bool
    options: YesNoOptions
    notes: list[str]
    shared_notes: dict[str, list[str]] = field(default_factory=dict)
    date_budget: int = _MAX_DATES

    def convert(self, column: _Column) -> Any:
        if column.position in self.text_table.declared:
            return pd.array(self._as_declared(column), dtype="str")
        if column.mostly_numbers and (values := self._as_numbers(column)) is not None:
            array = values.to_numpy(zero_copy_only=False, writable=True)
            if array.dtype.kind == "f" and (infinite := np.isinf(array)).any():
                array[infinite] = np.nan
                self._note("Infinite values in {} were read as missing.", column)
            return array
        missing = pc.is_in(column.cells, _MISSING)
        if missing.true_count == len(missing):
            self._note_missing_markers(column, missing)
            return np.full(len(missing), np.nan)
        if is_date(column.cells[pc.index(missing, False).as_py()].as_py()):
            cells = self._as_dates(column, self._mask_missing(column, missing))
        elif column.mostly_numbers:
            cells = self._with_decimal_points(column, self._mask_missing(column, missing))
        else:
            cells = self._as_labels(column, missing)
        return pd.array(cells, dtype="str")

    def _as_labels(self, column: _Column, missing: pa.Array) -> pa.Array:
        untrimmed = self.text_table.rows.column(column.position, self.text_table.body, trim=False)
        if missing.true_count:
            markers = _MISSING_BUT_NA if self._na_is_label(column, missing) else _MISSING
            filled = filled_down(
                column.name, column.cells, column is self.columns[0], self.options, self.notes
            )
            if filled is not column.cells:
                column.cells = untrimmed = filled
            missing = pc.is_in(column.cells, markers)
        cells = merged_labels(
            column.name, self._mask_missing(column, missing), untrimmed, self.options, self.notes
        )
        if not (plain := unescaped(cells)).equals(cells):
            self._note("In {}, the apostrophe before a leading =, +, - or @ was removed.", column)
        return plain

    def _na_is_label(self, column: _Column, missing: pa.Array) -> bool:
        if not _has_na(column.cells):
            return False
        others = pc.unique(column.cells.filter(pc.invert(missing)))[:_MAX_CODES].to_pylist()
        if kept := self.options.decide("keep_na", na_is_code(others, self._na_among_numbers)):
            self._note("“NA” was read as a value like any other in {}.", column)
        return kept

    @cached_property
    def _na_among_numbers(self) -> bool:
        return any(_has_na(column.cells) for column in self.columns if column.mostly_numbers)

    def _as_declared(self, column: _Column) -> pa.Array:
        """Text as the file has it, with only ? for a missing value."""
        declared = self.text_table.declared[column.position]
        markers = pa.array(sorted({"", "?"} - {*filter(None, declared)}))
        cells = self._mask_missing(column, pc.is_in(column.cells, markers))
        if declared and (undeclared := set(pc.unique(cells).drop_null().to_pylist()) - set(declared)):
            self._note(
                f"The values in {{}} include {quoted(min(undeclared))}, which is not declared.", column
            )
        return cells

    def _with_decimal_points(self, column: _Column, cells: pa.Array) -> pa.Array:
        """For numbers that stay text, whose 1,234 would be misread once it is parted from the file."""
        if (column.implied_mark or self.decimal) == ".":
            return cells
        fitting = numbers.matches(cells, ",").fill_null(False)
        if not len(ambiguous_cells(cells.filter(fitting))):
            return cells
        self._note("The numbers in {} were rewritten with a decimal point.", column)
        values = pa.array(numbers.values_of(column.cells, ",")).cast(pa.string())
        return pc.if_else(fitting, values, cells)

    def _as_dates(self, column: _Column, cells: pa.Array) -> pa.Array:
        spellings = pc.unique(cells).drop_null()
        if pc.all(pc.match_substring_regex(spellings, ISO)).as_py():
            return cells
        self.date_budget -= max(len(spellings), _MIN_DATES)
        if self.date_budget >= 0:
            return iso_dates(column.name, cells, spellings, self.notes)
        self._note("The file has too many dates to rewrite, so those in {} were kept as written.", column)
        return cells

    def _note(self, sentence: str, column: _Column) -> None:
        self.shared_notes.setdefault(sentence, []).append(column.name)

    def _mask_missing(self, column: _Column, missing: pa.Array) -> pa.Array:
        self._note_missing_markers(column, missing)
        return _with_nulls(column.cells, missing)

    def _note_missing_markers(self, column: _Column, missing: pa.Array) -> None:
        if not missing.true_count:
            return
        for marker in filter(None, pc.unique(column.cells.filter(missing)).to_pylist()):
            self._note(f"{quoted(marker)} was read as a missing value in {{}}.", column)

    def _as_numbers(self, column: _Column) -> pa.Array | None:
        likely = column.implied_mark or self.decimal
        marks = [likely] if self.decimal_given else [likely, OTHER_MARK[likely]]
        for missing in _missing_masks(column.cells):
            cells = _with_nulls(column.cells, missing)
            for mark in (mark for mark in marks if mark in column.possible_marks):
                if (values := self._parse(column, cells, mark)) is not None:
                    self._note_missing_markers(column, missing)
                    self._note_decimal_mark(column, cells, mark)
                    return values
        self._explain_text(column, cells, marks)
        return None

    def _parse(self, column: _Column, cells: pa.Array, mark: str) -> pa.Array | None:
        if (values := numbers.plain_numbers(cells, mark)) is not None:
            return values
        if numbers.matches(cells, mark).false_count or len(signs := numbers.find_units(cells)) > 1:
            return None
        if (values := numbers.formatted_numbers(cells, mark, signs)) is not None:
            removed = (
                f"The sign {quoted(signs[0])} was" if signs else "Thousands marks or other formatting were"
            )
            self._note(f"{removed} removed from the numbers in {{}}.", column)
        return values

    def _note_decimal_mark(self, column: _Column, cells: pa.Array, mark: str) -> None:
        if mark != self.decimal and not column.implied_mark:
            self._note(
                f"Unlike in the other columns, a decimal {_MARK_NAMES[mark]} was found in {{}}.", column
            )
        if self.decimal_given or len(column.possible_marks) < 2:
            return
        if mark == "." and self.point_is_certain and b"," not in raw_bytes(cells):
            return
        if len(ambiguous := ambiguous_cells(cells)):
            example = ambiguous[0].as_py()
            self.notes.append(
                f"In {quoted(column.name)}, {quoted(example)} could have a decimal mark or a thousands mark. "
                f"It was read as a {'decimal' if mark in example else 'thousands'} mark; "
                f"if that is wrong, set the decimal mark to a {_MARK_NAMES[OTHER_MARK[mark]]}."
            )

    def _explain_text(self, column: _Column, cells: pa.Array, marks: list[str]) -> None:
        fitting = max((numbers.matches(cells, mark) for mark in marks), key=lambda fit: fit.true_count)
        if fitting.false_count:
            first = pc.index(fitting, False).as_py()
            line = self.text_table.rows.lines[self.text_table.body[first]]
            cause = f"{quoted(cells[first].as_py())} on line {line} is not a number like the others"
            if fitting.false_count > 1:
                cause += f" (nor {'is' if fitting.false_count == 2 else 'are'} "
                cause += f"{count(fitting.false_count - 1, 'other value')})"
        else:
            cause = (
                f"it mixes {listed([quoted(sign) for sign in numbers.find_units(cells)] or ['notations'])}"
            )
        self.notes.append(
            f"{quoted(column.name)} was kept as text: {cause}. Correct that to use it as numbers."
        )
