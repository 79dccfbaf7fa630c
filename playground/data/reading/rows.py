"""Rows of text, before anything is known about what they mean."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from playground.arrays import Ints, Mask
from playground.data.reading.limits import MAX_CELLS, check_size


def content(cells: pa.Array) -> bytes:
    """The cells' bytes end to end. One search of these is many times faster than a search of each cell."""
    _, offsets, data = cells.buffers()
    start, end = np.frombuffer(offsets, np.int32)[[cells.offset, cells.offset + len(cells)]]
    return data[start:end].to_pybytes()


def _trimmed(cells: pa.Array) -> pa.Array:
    text = content(cells)
    untouched = text.isascii() and not any(space in text for space in b" \t\n")
    return cells if untouched else pc.utf8_trim_whitespace(cells)


@dataclass(frozen=True)
class Rows:
    """Rows of any lengths, stored by column and padded with blanks. `widths` are their lengths as written."""

    columns: list[pa.Array]
    widths: Ints
    lines: Ints

    @classmethod
    def from_cells(cls, cells: pa.Array, widths: Ints, lines: Ints) -> Self:
        """From all the rows' cells end to end."""
        starts = np.cumsum(widths, dtype=np.int32) - widths
        positions = np.arange(len(cells), dtype=np.int32) - np.repeat(starts, widths)
        used = int(positions[pc.binary_length(cells).to_numpy() > 0].max(initial=0)) + 1
        check_size(0, used)
        if len(widths) * used > 2 * MAX_CELLS:  # with room for empty lines
            check_size(len(widths), used)
        indices = (pa.array(starts + position, mask=widths <= position) for position in range(used))
        return cls([cells.take(column).fill_null("") for column in indices], widths, lines)

    @classmethod
    def from_records(cls, records: Iterable[tuple[int, Sequence[str]]]) -> Self:
        """From pairs of a line number and that line's cells."""
        cells: list[str] = []
        widths, lines = [], []
        for line, record in records:
            cells += record
            widths.append(len(record))
            lines.append(line)
        return cls.from_cells(pa.array(cells, pa.string()), np.array(widths, np.int32), np.array(lines, int))

    @cached_property
    def trimmed(self) -> list[pa.Array]:
        return [_trimmed(cells) for cells in self.columns]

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
        order = np.repeat(np.arange(len(self.columns), dtype=np.int32)[:, None], len(self.lines), axis=1)
        order[:, rows] = np.argsort(~self.has_text[:, rows], axis=0, kind="stable")
        cells, every = pa.concat_arrays(self.columns), np.arange(len(self.lines))
        return Rows([cells.take(source * len(every) + every) for source in order], self.widths, self.lines)


@dataclass(frozen=True)
class Layout:
    """Where the table is: the indices of its rows, and a name (perhaps blank) for each column."""

    rows: Rows
    body: Ints
    names: list[str]
    header: bool
