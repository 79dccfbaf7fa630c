"""Rows of text, before anything is known about what they mean."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from playground.arrays import Ints, Mask
from playground.data.reading.limits import MAX_CELLS, check_size
from playground.errors import InputError

NumberedRow = tuple[int, list[str]]  # a line number, and the cells of the row that starts there
_BATCH_CELLS, _HUGE_ROW = 500_000, 2_000_000


def raw_bytes(cells: pa.Array) -> bytes:
    """The cells' bytes end to end. One search of these is many times faster than a search of each cell."""
    _, offsets, data = cells.buffers()
    start, end = np.frombuffer(offsets, np.int32)[[cells.offset, cells.offset + len(cells)]]
    return data[start:end].to_pybytes()


def trimmed(cells: pa.Array) -> pa.Array:
    text = raw_bytes(cells)
    if b"\xef\xbc" in text:  # East Asian keyboards type full-width digits
        wide = pc.match_substring_regex(cells, r"^\s*[-+－＋]?[０-９][.,０-９．，]*\s*$")
        cells = pc.if_else(wide, pc.utf8_normalize(cells, "NFKC"), cells)
    untouched = text.isascii() and not any(space in text for space in b" \t\n")
    return cells if untouched else pc.utf8_trim_whitespace(cells)


def _check_padded_size(height: int, width: int) -> None:
    check_size(0, width)
    if height * width > 2 * MAX_CELLS:  # with room for empty lines
        raise InputError(f"The file is over the limit of {MAX_CELLS:,} cells. Save a part of it.")


@dataclass(frozen=True)
class Rows:
    """Rows of any lengths, stored by column and padded with blanks. `widths` are their lengths as written."""

    columns: list[pa.Array]
    widths: Ints
    lines: Ints

    @classmethod
    def from_lists(cls, rows: Iterable[NumberedRow]) -> Self:
        """Converts a batch of rows at a time, since Python's strings take many times the result's memory."""

        def batches() -> Iterator[Rows]:
            cells: list[str] = []
            widths: list[int] = []
            lines: list[int] = []
            for line, row in rows:
                if len(cells) + len(row) > _BATCH_CELLS:
                    if len(row) > _HUGE_ROW:  # refused before it is copied, even if its cells are blank
                        check_size(0, len(row))
                    yield _by_column(cells, widths, lines)
                    cells, widths, lines = [], [], []
                cells += row
                widths.append(len(row))
                lines.append(line)
            yield _by_column(cells, widths, lines)

        return cls.concat(batches())

    @classmethod
    def concat(cls, parts: Iterable["Rows"]) -> Self:
        chunks: list[list[pa.Array]] = []  # by column, then part
        widths: list[Ints] = []
        lines: list[Ints] = []
        for part in parts:
            height = sum(map(len, lines))
            chunks += [[pa.repeat("", height)] for _ in part.columns[len(chunks) :]]
            _check_padded_size(height + len(part.lines), len(chunks))
            for column, cells in zip_longest(chunks, part.columns, fillvalue=pa.repeat("", len(part.lines))):
                column.append(cells)
            widths.append(part.widths)
            lines.append(part.lines)
        # Each column's chunks are freed as soon as they are joined.
        columns = [pa.concat_arrays(chunks.pop(0)) for _ in range(len(chunks))]
        pa.default_memory_pool().release_unused()
        return cls(columns, np.concatenate(widths), np.concatenate(lines))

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
        return self.take(np.array([index]))[0]

    def take(self, indices: Ints) -> list[list[str]]:
        """Each row's trimmed cells, up to the last one that is not blank."""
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

    def without_blanks(self, rows: Ints) -> "Rows":
        """The same, with the cells of the given rows closed up."""
        order = np.argsort(~self.has_text[:, rows], axis=0, kind="stable").astype(np.int16)
        cells, every, columns = pa.concat_arrays(self.columns), np.arange(len(self.lines)), []
        for position, sources in enumerate(order):
            source = np.full(len(every), position)
            source[rows] = sources
            columns.append(cells.take(source * len(every) + every))
        return Rows(columns, self.widths, self.lines)


def _by_column(flat: list[str], row_widths: list[int], lines: list[int]) -> Rows:
    """`flat` has the rows' cells end to end. Columns past the last one with any text are left out."""
    cells, widths = pa.array(flat, pa.string()), np.array(row_widths, np.int32)
    starts = np.cumsum(widths, dtype=np.int32) - widths
    positions = np.arange(len(cells), dtype=np.int32) - np.repeat(starts, widths)
    used = int(positions[pc.binary_length(cells).to_numpy() > 0].max(initial=0)) + 1
    _check_padded_size(len(widths), used)
    columns = [cells.take(pa.array(starts + j, mask=widths <= j)).fill_null("") for j in range(used)]
    return Rows(columns, widths, np.array(lines, int))


@dataclass(frozen=True)
class TextTable:
    """A table whose cells are still text. `body` has the indices of its data rows. A name may be blank."""

    rows: Rows
    body: Ints
    names: list[str]
    header: bool
    # Columns that the file declares to be text, by position, with their values if it lists them.
    declared: dict[int, list[str]] = field(default_factory=dict)
