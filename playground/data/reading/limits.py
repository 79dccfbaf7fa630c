"""How large a file may be."""

from playground.errors import InputError

MEGABYTE = 2**20
MAX_BYTES = 20 * MEGABYTE
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
# The most that MAX_BYTES of plain text can fill; sparse and ragged files could claim far more.
MAX_CELLS = 10_000_000
# Room for an empty line after every row, and for titles and footers.
MAX_LINES = 2 * MAX_ROWS + 1_000
# A workbook takes ten times as long as text, and about 100 bytes of memory for each cell.
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_SHEET_CELLS = 1_500_000
MAX_SHEET_TEXT_BYTES = 30 * MEGABYTE


def check_size(rows: int, columns: int) -> None:
    for size, limit, noun in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > limit:
            raise InputError(f"The table has {size:,} {noun} and the limit is {limit:,}. Save a part of it.")
