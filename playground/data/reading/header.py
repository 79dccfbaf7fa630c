"""Which row, if any, names the columns."""

import re
from collections.abc import Sequence
from itertools import pairwise

from playground.data.reading.header_rows import YEAR, is_description, is_survey_keys
from playground.data.reading.numbers import is_number
from playground.data.reading.typical_row import TypicalRow, count_filled, is_value

_COMMENT = re.compile(r"#.|//|.*:$")
_WHOLE = re.compile("[0-9]{1,6}")
_PLAIN = re.compile(r"-?[0-9]{1,20}(?:[.,][0-9]{1,20})?(?:[eE][-+]?[0-9]{1,2})?")


def find_start(
    top: list[list[str]], lines: list[int], typical: TypicalRow, header: bool | None
) -> tuple[int, bool]:
    """The position among the opening rows at which the table starts, and whether that row is a header."""
    first = _first_full_row(top, typical)
    named = _header_above(top[:first], lines, typical) if typical.value_columns else None
    if named is not None:
        return named, header is not False
    if header is not False and _names_columns(top[first], top[first + 1 : first + 21], typical):
        return first, True
    while first and _is_sparse_data(top[first - 1], typical):
        first -= 1
    return first, bool(header)


def is_comment(row: list[str]) -> bool:
    return bool(_COMMENT.match(row[0]))


def _first_full_row(top: list[list[str]], typical: TypicalRow) -> int:
    for position, row in enumerate(top):
        if count_filled(row) < min(typical.filled, typical.used) or (
            is_comment(row) and len(row) != typical.extent
        ):
            continue
        if not typical.value_columns:
            return position
        # A caption such as "Year, 2024" can pass for data, but then the real header is yet to come.
        captioned = position < 5 and any(
            _is_all_names(later, typical)
            and not typical.count_recurring(later)
            and later not in top[:position]
            for later in top[position + 1 : position + 4]
        )
        if captioned and not any(_is_all_names(earlier, typical) for earlier in top[:position]):
            continue
        # A line of prose may also have numbers in the right places, but more prose follows it.
        after = top[position + 1 : position + 2]
        if _is_data(row, typical) and (
            not typical.count_words(row)
            or all(
                _is_data(other, typical) and typical.count_values(other) > typical.count_words(other)
                for other in after
            )
        ):
            return position
    return 0


def _is_data(row: list[str], typical: TypicalRow) -> bool:
    return typical.count_values(row) >= max(typical.count_words(row), 1) and len(row) <= typical.width


def _is_all_names(row: list[str], typical: TypicalRow) -> bool:
    return typical.count_words(row) == len(typical.value_columns) and len(set(row)) >= typical.used


def _is_sparse_data(row: list[str], typical: TypicalRow) -> bool:
    return typical.count_values(row) > 0 and not typical.count_words(row) and not is_comment(row)


def _header_above(above: list[list[str]], lines: list[int], typical: TypicalRow) -> int | None:
    """The row above the data that comes closest to naming every column."""

    def mismatch(row: list[str]) -> float:
        marker = row[0] == "#" or row[0].endswith(":")
        names = count_filled(row) + (row[0] == "") - (marker and len(row) > typical.extent)
        # A header may name columns that are empty, so names beyond the last cell count most.
        excess = max(names - typical.width, 0)
        return (
            max(typical.used - names, 0) + excess + is_comment(row) / 4 + (typical.count_values(row) > 0) / 2
        )

    # Rows that are too long for the table suggest that what stands above them is prose.
    too_long = [len(row) > typical.width for row in above]
    mismatches = {
        position: mismatch(row) + min(sum(too_long[position + 1 :]) / 3, 0.5)
        for position, row in enumerate(above)
        if (typical.count_words(row) or len(row) == typical.extent - 1 > 0)
        and not _is_sparse_data(row, typical)
    }
    # Any number of names will do directly above the data; further up, they must fit.
    mismatches = {
        position: value
        for position, value in mismatches.items()
        if 2 * value < typical.used
        or (position == len(above) - 1 and _could_be_names(above[position], typical))
    }
    if not mismatches:
        return None
    least = min(mismatches.values())
    *tied, best = (position for position, value in mismatches.items() if value == least)
    if is_survey_keys(above[best]) and len(tied) > 1:
        return tied[-2]
    while (
        tied
        and lines[best] - lines[tied[-1]] == 1
        and _is_below_header(above[best], above[tied[-1]], typical)
    ):
        best = tied.pop()
    return best


def _could_be_names(row: list[str], typical: TypicalRow) -> bool:
    if is_comment(row) or any(map(is_value, row)):
        return False
    return len(row) > typical.width or count_filled(row) > 1


def _is_below_header(row: list[str], names: list[str], typical: TypicalRow) -> bool:
    # One word over one column of numbers may be a typing error in the data, and a doubtful row is kept.
    return (
        len(typical.value_columns) == 1
        or is_description(row, names, typical)
        or not _is_all_names(row, typical)
        or typical.count_recurring(row) > 0
    )


def _names_columns(row: list[str], below: list[list[str]], typical: TypicalRow) -> bool:
    """Whether the first full row is a header although words over numbers do not mark it as one."""
    if not typical.value_columns:
        return 2 * typical.count_recurring(row) < len(row)
    if typical.count_words(row):
        # Names may be whole numbers, such as years, or many ordered ones, such as wavelengths.
        # Any other fraction marks a row of data with a typing error in it.
        values = [float(cell) for cell in row if re.fullmatch(r"[0-9]+\.?[0-9]*", cell)]
        has_fraction = any(is_value(cell) and "." in cell for cell in row)
        mostly_words = 2 * typical.count_words(row) > len(row)
        return mostly_words or not has_fraction or (len(values) > 4 and _is_sorted(values))
    if not below or typical.count_recurring(row):
        return False
    numbers = _whole_numbers(row)
    if len(numbers) < 2 or len(numbers) < sum(bool(is_number(cell)) for cell in row):
        return False
    if _are_years(row):
        return not any(map(_are_years, below[:5]))
    if _differs_from_columns(row, below, typical):
        return True
    if not _are_evenly_spaced(row) or any(map(_are_evenly_spaced, below[:5])):
        return False
    # pandas names columns 0, 1, 2; a spectrum names them by wavelength.
    fractions = any("." in cell or "," in cell for other in below for cell in other)
    return len(numbers) > 4 or row[0] == "" or (numbers[:2] == [0, 1] and fractions)


def _differs_from_columns(row: list[str], below: list[list[str]], typical: TypicalRow) -> bool:
    """Whether a row of different whole numbers is unlike the rows below it in every column."""
    columns = [j for j in sorted(typical.value_columns) if j < len(row) and _WHOLE.fullmatch(row[j])]
    names = [int(row[j]) for j in columns]
    cells = [[other[j] for other in below if j < len(other) and _PLAIN.fullmatch(other[j])] for j in columns]
    if len(set(names)) < max(len(names), 2) or min(map(len, cells)) < 3:
        return False
    values = [[float(cell.replace(",", ".")) for cell in column] for column in cells]
    far = all(
        max(name - max(column), min(column) - name) > 2 * (max(column) - min(column))
        for name, column in zip(names, values, strict=True)
    )
    fractions = not any(cell.lstrip("-").isdigit() for column in cells for cell in column)
    ordered = len(names) > 2 and _is_sorted(names)
    some_fractions = all(any(value % 1 for value in column) for column in values)
    return (far and (some_fractions or ordered)) or (
        fractions and ordered and (len(names) > 3 or _are_evenly_spaced(row))
    )


def _is_sorted(numbers: Sequence[float]) -> bool:
    return numbers in (sorted(numbers), sorted(numbers, reverse=True))


def _whole_numbers(row: list[str]) -> list[int]:
    return [int(cell) for cell in row if _WHOLE.fullmatch(cell)]


def _are_years(row: list[str]) -> bool:
    years = _whole_numbers(row)
    distinct = len(set(years)) == len(years) > 1
    return distinct and _is_sorted(years) and all(map(YEAR.fullmatch, filter(is_number, row)))


def _are_evenly_spaced(row: list[str]) -> bool:
    steps = {b - a for a, b in pairwise(_whole_numbers(row))}
    return len(steps) == 1 and min(steps) > 0
