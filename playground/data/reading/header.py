"""Which row, if any, names the columns."""

import re
from itertools import pairwise

from playground.data.reading.header_rows import is_description, is_survey_keys
from playground.data.reading.numbers import is_number
from playground.data.reading.shape import Shape, count_filled, is_value

_REMARK = re.compile(r"#.|//|.*:$")
_PLAIN = re.compile(r"-?[0-9]{1,20}(?:[.,][0-9]{1,20})?(?:[eE][-+]?[0-9]{1,2})?")


def find_start(top: list[list[str]], lines: list[int], shape: Shape, header: bool | None) -> tuple[int, bool]:
    """The position among the opening rows at which the table starts, and whether that row is a header."""
    first = _first_full_row(top, shape)
    named = _header_above(top[:first], lines, shape) if shape.value_columns else None
    if named is not None:
        return named, header is not False
    if header is not False and _names_columns(top[first], top[first + 1 : first + 21], shape):
        return first, True
    while first and _is_sparse_data(top[first - 1], shape):
        first -= 1
    return first, bool(header)


def is_remark(row: list[str]) -> bool:
    return bool(_REMARK.match(row[0]))


def _first_full_row(top: list[list[str]], shape: Shape) -> int:
    for position, row in enumerate(top):
        if count_filled(row) < min(shape.filled, shape.used) or (is_remark(row) and len(row) != shape.extent):
            continue
        if not shape.value_columns:
            return position
        # A caption such as "Year, 2024" can pass for data, but then the real header is yet to come.
        captioned = position < 5 and any(
            _is_all_names(later, shape) and not shape.recurrences(later) and later not in top[:position]
            for later in top[position + 1 : position + 4]
        )
        if captioned and not any(_is_all_names(earlier, shape) for earlier in top[:position]):
            continue
        # A line of prose may also have numbers in the right places, but more prose follows it.
        after = top[position + 1 : position + 2]
        if _is_data(row, shape) and (
            not shape.words(row)
            or all(_is_data(other, shape) and shape.values(other) > shape.words(other) for other in after)
        ):
            return position
    return 0


def _is_data(row: list[str], shape: Shape) -> bool:
    return shape.values(row) >= max(shape.words(row), 1) and len(row) <= shape.width


def _is_all_names(row: list[str], shape: Shape) -> bool:
    return shape.words(row) == len(shape.value_columns) and len(set(row)) >= shape.used


def _is_sparse_data(row: list[str], shape: Shape) -> bool:
    return shape.values(row) > 0 and not shape.words(row) and not is_remark(row)


def _header_above(above: list[list[str]], lines: list[int], shape: Shape) -> int | None:
    """The row above the data that comes closest to naming every column."""

    def misfit(row: list[str]) -> float:
        marker = row[0] == "#" or row[0].endswith(":")
        names = count_filled(row) + (row[0] == "") - (marker and len(row) > shape.extent)
        # A header may name columns that are empty, so names beyond the last cell count most.
        excess = max(names - shape.width, 0)
        return max(shape.used - names, 0) + excess + is_remark(row) / 4 + (shape.values(row) > 0) / 2

    # Rows that are too long for the table suggest that what stands above them is prose.
    too_long = [len(row) > shape.width for row in above]
    misfits = {
        position: misfit(row) + min(sum(too_long[position + 1 :]) / 3, 0.5)
        for position, row in enumerate(above)
        if (shape.words(row) or len(row) == shape.extent - 1 > 0) and not _is_sparse_data(row, shape)
    }
    # Any number of names will do directly above the data; further up, they must fit.
    misfits = {
        position: value
        for position, value in misfits.items()
        if 2 * value < shape.used or (position == len(above) - 1 and _could_be_names(above[position], shape))
    }
    if not misfits:
        return None
    least = min(misfits.values())
    *rivals, best = (position for position, value in misfits.items() if value == least)
    if is_survey_keys(above[best]) and len(rivals) > 1:
        return rivals[-2]
    while (
        rivals
        and lines[best] - lines[rivals[-1]] == 1
        and _is_below_header(above[best], above[rivals[-1]], shape)
    ):
        best = rivals.pop()
    return best


def _could_be_names(row: list[str], shape: Shape) -> bool:
    if is_remark(row) or any(map(is_value, row)):
        return False
    return len(row) > shape.width or count_filled(row) > 1


def _is_below_header(row: list[str], names: list[str], shape: Shape) -> bool:
    # One word over one column of numbers may be a slip in the data, and a doubtful row is kept.
    return (
        len(shape.value_columns) == 1
        or is_description(row, names, shape)
        or not _is_all_names(row, shape)
        or shape.recurrences(row) > 0
    )


def _names_columns(row: list[str], below: list[list[str]], shape: Shape) -> bool:
    """Whether the first full row is a header although words over numbers do not mark it as one."""
    if not shape.value_columns:
        return 2 * shape.recurrences(row) < len(row)
    if shape.words(row):
        # Names may be whole numbers, such as years, but a fraction marks a row of data with a slip in it.
        return (
            2 * shape.words(row) > len(row)
            or not any(is_value(cell) and "." in cell for cell in row)
            or _ascends(row)
        )
    if not below or shape.recurrences(row):
        return False
    numbers = [int(cell) for cell in row if re.fullmatch("[0-9]{1,6}", cell)]
    if len(numbers) < 2 or len(numbers) < sum(bool(is_number(cell)) for cell in row):
        return False
    if _are_years(row):
        return not any(map(_are_years, below[:5]))
    if _stands_out(row, below, shape):
        return True
    if not _are_steps(row) or any(map(_are_steps, below[:5])):
        return False
    # pandas names columns 0, 1, 2; a spectrum names them by wavelength.
    fractions = any("." in cell or "," in cell for other in below for cell in other)
    return len(numbers) > 4 or row[0] == "" or (numbers[:2] == [0, 1] and fractions)


def _stands_out(row: list[str], below: list[list[str]], shape: Shape) -> bool:
    """Whether a row of different whole numbers is unlike the rows below it in every column."""
    columns = [j for j in sorted(shape.value_columns) if j < len(row) and re.fullmatch("[0-9]{1,6}", row[j])]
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
    ordered = len(names) > 2 and names in (sorted(names), sorted(names, reverse=True))
    some_fractions = all(any(value % 1 for value in column) for column in values)
    return (far and (some_fractions or ordered)) or (
        fractions and ordered and (len(names) > 3 or _are_steps(row))
    )


def _ascends(row: list[str]) -> bool:
    """Whether many numbers rise from left to right, as the wavelengths of a spectrum do."""
    numbers = [float(cell) for cell in row if re.fullmatch(r"[0-9]+\.?[0-9]*", cell)]
    return len(numbers) > 4 and numbers in (sorted(numbers), sorted(numbers, reverse=True))


def _gaps(row: list[str]) -> set[int]:
    return {b - a for a, b in pairwise(int(cell) for cell in row if re.fullmatch("[0-9]{1,6}", cell))}


def _are_years(row: list[str]) -> bool:
    years = all(re.fullmatch(r"(?:1[89]|20)\d\d", cell) for cell in row if is_number(cell))
    gaps = _gaps(row)
    return years and bool(gaps) and (min(gaps) > 0 or max(gaps) < 0)


def _are_steps(row: list[str]) -> bool:
    gaps = _gaps(row)
    return len(gaps) == 1 and min(gaps) > 0
