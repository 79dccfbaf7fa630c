"""Rows of text, before anything is known about what they mean."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from playground.arrays import Ints, Mask


@dataclass(frozen=True)
class Rows:
    """Rows of any lengths, with their cells end to end in one Arrow array."""

    cells: pa.Array
    widths: Ints
    lines: Ints

    @classmethod
    def from_lists(cls, lists: pa.ListArray) -> Self:
        """One row per line, from line 1."""
        return cls(lists.flatten(), lists.value_lengths().to_numpy(), np.arange(1, len(lists) + 1))

    @classmethod
    def from_records(cls, records: Iterable[tuple[int, Sequence[str]]]) -> Self:
        """From pairs of a line number and that line's cells."""
        cells: list[str] = []
        widths, lines = [], []
        for line, record in records:
            cells += record or [""]
            widths.append(len(record) or 1)
            lines.append(line)
        return cls(pa.array(cells, pa.string()), np.array(widths, int), np.array(lines, int))

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.widths) - self.widths

    @cached_property
    def trimmed(self) -> pa.Array:
        return pc.utf8_trim_whitespace(self.cells)

    @cached_property
    def has_text(self) -> Mask:
        return pc.binary_length(self.trimmed).to_numpy() > 0

    @cached_property
    def filled(self) -> Ints:
        """How many cells of each row are not blank."""
        return np.add.reduceat(self.has_text, self.starts, dtype=np.int32)

    def row(self, index: int) -> list[str]:
        """The row's trimmed cells, up to the last one that is not blank."""
        start = self.starts[index]
        used = np.flatnonzero(self.has_text[start : start + self.widths[index]])
        return self.trimmed.slice(start, used[-1] + 1 if len(used) else 0).to_pylist()

    def column(self, position: int, rows: Ints, *, trim: bool = True) -> pa.Array:
        """One cell of each of the rows; blank where a row is too short."""
        short = self.widths[rows] <= position
        indices = pa.array(self.starts[rows] + position, mask=short if short.any() else None)
        return (self.trimmed if trim else self.cells).take(indices).fill_null("")

    def reach_past(self, width: int, rows: Ints) -> Ints:
        """Those of the rows that have text beyond their first `width` cells."""
        long = rows[self.widths[rows] > width]
        if not len(long):
            return long
        before = np.concatenate([[0], np.cumsum(self.has_text, dtype=np.int32)])
        return long[before[self.starts[long] + self.widths[long]] > before[self.starts[long] + width]]

    def without_blanks(self, rows: Ints) -> "Rows":
        """The same, with the cells of the given rows closed up."""
        chosen = np.zeros(len(self.widths), bool)
        chosen[rows] = True
        keep = self.has_text | ~np.repeat(chosen, self.widths)
        return Rows(self.cells.filter(keep), np.where(chosen, self.filled, self.widths), self.lines)


@dataclass(frozen=True)
class Layout:
    """Where the table is: the indices of its rows, and a name (perhaps blank) for each column."""

    rows: Rows
    body: Ints
    names: list[str]
    header: bool
