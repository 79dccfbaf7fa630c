"""How large a table may be while it is cleaned."""

from playground.data.reading.limits import MAX_COLUMNS
from playground.errors import InputError

MAX_CELLS = 2_000_000  # fewer than a file may have, since the table is kept after every stage


def max_columns(rows: int) -> int:
    return min(MAX_COLUMNS, MAX_CELLS // max(rows, 1))


def check_width(rows: int, columns: int, what: str, remedy: str) -> None:
    if columns > max_columns(rows):
        raise InputError(
            f"{what} {rows:,} rows and {columns:,} columns, and cleaning takes at most {MAX_COLUMNS:,} "
            f"columns and {MAX_CELLS:,} cells. {remedy}"
        )
