"""Rows of text, before anything is known about what they mean."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from playground.arrays import Ints, Mask
from playground.data.reading.limits import MAX_CELLS, MAX_COLUMNS, check_size
from playground.errors import InputError

Batch = tuple[pa.Array, Ints, Ints]  # some rows' cells end to end, and the rows' widths and line numbers
_BATCH_CELLS = 500_000


def content(cells: pa.Array) -> bytes:
    """The cells' bytes end to end. One search of these is many times faster than a search of each cell."""
    _, offsets, data = cells.buffers()
    start, end = np.frombuffer(offsets, np.int32)[[cells.offset, cells.offset + len(cells)]]
    return data[start:end].to_pybytes()


def trimmed(cells: pa.Array) -> pa.Array:
    text = content(cells)
    if b"\xef\xbc" in text:  # East Asian keyboards type full-width digits
        wide = pc.match_substring_regex(cells, r"^\s*[-+－＋]?[０-９][.,０-９．，]*\s*$")
        cells = pc.if_else(wide, pc.utf8_normalize(cells, "NFKC"), cells)
    untouched = text.isascii() and not any(space in text for space in b" \t\n")
    return cells if untouched else pc.utf8_trim_whitespace(cells)


def _batched(records: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Batch]:
    remaining, full = iter(records), True
    while full:
        cells: list[str] = []
        widths, lines, full = [], [], False
        for line, record in remaining:
            cells += record
            widths.append(len(record))
            lines.append(line)
            if full := len(cells) > _BATCH_CELLS:
                break
        yield pa.array(cells, pa.string()), np.array(widths, np.int32), np.array(lines, int)


@dataclass(frozen=True)
class Rows:
    """Rows of any lengths, stored by column and padded with blanks. `widths` are their lengths as written."""

    columns: list[pa.Array]
    widths: Ints
    lines: Ints

    @classmethod
    def from_batches(cls, batches: Iterable[Batch]) -> Self:
        """A large file is split a part at a time, since the work takes several times the result's memory."""
        pieces: list[list[pa.Array]] = []
        all_widths, all_lines, height = [], [], 0
        for cells, widths, lines in batches:
            if len(cells) > 4 * _BATCH_CELLS and widths.max() > MAX_COLUMNS:
                check_size(0, int(widths.max()))
            starts = np.cumsum(widths, dtype=np.int32) - widths
            positions = np.arange(len(cells), dtype=np.int32) - np.repeat(starts, widths)
            used = int(positions[pc.binary_length(cells).to_numpy() > 0].max(initial=0)) + 1
            used = max(used, len(pieces))
            check_size(0, used)
            if (height + len(widths)) * used > 2 * MAX_CELLS:  # with room for empty lines
                raise InputError(f"The file is past the limit of {MAX_CELLS:,} cells. Save a part of it.")
            pieces += [[pa.repeat("", height)] for _ in range(len(pieces), used)]
            for position, column in enumerate(pieces):
                column.append(cells.take(pa.array(starts + position, mask=widths <= position)).fill_null(""))
            all_widths.append(widths)
            all_lines.append(lines)
            height += len(widths)
        columns = [pa.concat_arrays(pieces.pop(0)) for _ in range(len(pieces))]
        return cls(columns, np.concatenate(all_widths), np.concatenate(all_lines))

    @classmethod
    def from_records(cls, records: Iterable[tuple[int, Sequence[str]]]) -> Self:
        """From pairs of a line number and that line's cells."""
        return cls.from_batches(_batched(records))

    @cached_property
    def trimmed(self) -> list[pa.Array]:
        return [trimmed(cells) for cells in self.columns]

    @cached_property
    def has_text(self) -> Mask:
        """By column, then row."""
        return np.array([pc.binary_length(cells).to_numpy() > 0 for cells in self.trimmed])

    @cached_property
    def filled(self) -> Ints:
        """How many cells of each row are not blank."""
        return self.has_text.sum(axis=0, dtype=np.int16)

    def row(self, index: int) -> list[str]:
        """The row's trimmed cells, up to the last one that is not blank."""
        used = np.flatnonzero(self.has_text[:, index])
        return [cells[index].as_py() for cells in self.trimmed[: used[-1] + 1 if len(used) else 0]]

    def several(self, indices: Ints) -> list[list[str]]:
        """As `row` for each, but quicker."""
        chosen = pa.array(indices)
        rows = list(map(list, zip(*(cells.take(chosen).to_pylist() for cells in self.trimmed), strict=True)))
        for row in rows:
            while row and not row[-1]:
                row.pop()
        return rows

    def column(self, position: int, rows: Ints, *, trim: bool = True) -> pa.Array:
        """One cell of each of the rows, which must be in ascending order."""
        if position >= len(self.columns):
            return pa.repeat("", len(rows))
        cells = (self.trimmed if trim else self.columns)[position]
        unbroken = len(rows) and rows[-1] - rows[0] == len(rows) - 1
        return cells.slice(rows[0], len(rows)) if unbroken else cells.take(rows)

    def reach_past(self, width: int, rows: Ints) -> Ints:
        """Those of the rows that have text beyond their first `width` cells."""
        return rows[self.has_text[width:, rows].any(axis=0)]

    def without_blanks(self, rows: Ints) -> "Rows":
        """The same, with the cells of the given rows closed up."""
        order = np.argsort(~self.has_text[:, rows], axis=0, kind="stable").astype(np.int16)
        cells, every, columns = pa.concat_arrays(self.columns), np.arange(len(self.lines)), []
        for position, sources in enumerate(order):
            source = np.full(len(every), position)
            source[rows] = sources
            columns.append(cells.take(source * len(every) + every))
        return Rows(columns, self.widths, self.lines)


@dataclass(frozen=True)
class Layout:
    """Where the table is: the indices of its rows, and a name (perhaps blank) for each column."""

    rows: Rows
    body: Ints
    names: list[str]
    header: bool
    # Columns that the file declares to be text, by position, with their values if it lists them.
    declared: dict[int, list[str]] = field(default_factory=dict)
