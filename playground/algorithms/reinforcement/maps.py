"""A grid world as text: a line per row and a character per cell."""

import numpy as np

from playground.algorithms.reinforcement.world import FLOOR, START
from playground.arrays import Floats
from playground.errors import InputError

SYMBOLS = ".#CPGS"  # in the order of the cells' numbers
KEY = ". floor, # wall, C coin, P pit, G goal, S start"
MAX_ROWS, MAX_COLUMNS = 9, 12


def read_map(text: str) -> Floats:
    rows = text.upper().split()
    if set("".join(rows)) - set(SYMBOLS):
        raise InputError(f"The map has an unknown character. Use {KEY}.")
    if "".join(rows).count("S") != 1:
        raise InputError("The map needs exactly one start. Mark it with S.")
    if len({len(row) for row in rows}) > 1:
        raise InputError("The map’s rows differ in length. Fill the short ones with dots.")
    if len(rows) > MAX_ROWS or len(rows[0]) > MAX_COLUMNS:
        raise InputError(f"The map is too large. Use at most {MAX_ROWS} rows of {MAX_COLUMNS} cells.")
    return np.array([[SYMBOLS.index(symbol) for symbol in row] for row in rows], dtype=float)


def painted(X: Floats, row: int, column: int, kind: int) -> str:
    """The map with that cell changed to `kind`, or cleared if it is one already. The start can only move."""
    cells = X.astype(int)
    if 0 <= row < len(X) and 0 <= column < X.shape[1] and cells[row, column] != START:
        if kind == START:
            cells[cells == START] = FLOOR
        cells[row, column] = FLOOR if cells[row, column] == kind else kind
    return "\n".join("".join(SYMBOLS[cell] for cell in line) for line in cells)
