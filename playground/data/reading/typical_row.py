"""What a typical row of the table looks like, against which titles, headers and footers stand out."""

from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_high
from typing import Self

from playground.arrays import Ints
from playground.data.reading.dates import is_date
from playground.data.reading.numbers import MISSING_AMONG_NUMBERS, is_number
from playground.data.reading.rows import Rows

_SAMPLE_ROWS = 60


def is_value(cell: str) -> bool:
    return bool(is_number(cell) or is_date(cell))


def is_word(cell: str) -> bool:
    return cell.lower() not in MISSING_AMONG_NUMBERS and not is_value(cell)


def count_filled(row: list[str]) -> int:
    return len(row) - row.count("")


@dataclass(frozen=True)
class TypicalRow:
    width: int  # its cells, blank or not
    filled: int  # its cells with text
    used: int  # the columns that have text in any row
    extent: int  # the columns up to the last of those
    value_columns: frozenset[int]  # those with mostly numbers or dates
    sample: list[list[str]]

    @classmethod
    def of(cls, rows: Rows, indices: Ints) -> Self:
        indices = indices[:: -(-len(indices) // _SAMPLE_ROWS)]
        # A lone cell is more likely a title than a row, so it has less say.
        votes: Counter[int] = Counter()
        for cells, filled in zip(
            rows.widths[indices].tolist()[::-1], rows.filled[indices].tolist()[::-1], strict=True
        ):
            votes[cells] += 4 if filled > 1 else 1
        width = votes.most_common(1)[0][0]
        sample = rows.take(indices[rows.widths[indices] == width])
        sample = [row for row in sample if count_filled(row) > 1] or sample
        balance: Counter[int] = Counter()
        for position, cells in enumerate(zip_longest(*sample[1:] or sample)):
            for cell, n in Counter(filter(None, cells)).items():
                balance[position] += (
                    0 if cell.lower() in MISSING_AMONG_NUMBERS else n if is_value(cell) else -n
                )
        values = frozenset(position for position, lead in balance.items() if lead > 0)
        filled = median_high(map(count_filled, sample))
        return cls(width, filled, len(balance), max(balance) + 1, values, sample)

    def count_values(self, row: list[str]) -> int:
        """How many numbers and dates stand where the table has them."""
        return sum(is_value(row[position]) for position in self.value_columns if position < len(row))

    def count_words(self, row: list[str]) -> int:
        """How many words stand where the table has numbers and dates."""
        return sum(is_word(row[position]) for position in self.value_columns if position < len(row))

    def count_recurring(self, row: list[str]) -> int:
        """How many of the row's words are also found in the same column of a different row."""
        others = [other for other in self.sample if other != row]
        return sum(
            is_word(cell) and any(other[position : position + 1] == [cell] for other in others)
            for position, cell in enumerate(row)
        )
