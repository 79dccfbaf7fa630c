"""Whether the mark in 1.234 or 1,234 is a decimal mark or a thousands mark."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from playground.data.reading import numbers
from playground.data.reading.numbers import CURRENCY, OTHER_MARK
from playground.data.reading.rows import raw_bytes, trimmed

_MONEY = re.compile(rf"(?<![^\W\d])(?:{CURRENCY}|[Ee]uros?)(?![^\W\d])")
_POINT_CURRENCY = re.compile(r"(?<!R)[$£¥￥₹]|USD|GBP|CHF")  # of countries that write a decimal point


def ambiguous_cells(cells: pa.Array) -> pa.Array:
    """The cells with a point or a comma, if all of them are numbers under either decimal mark."""
    if not any(mark in raw_bytes(cells) for mark in b".,"):
        return cells[:0]
    marked = cells.filter(pc.match_substring_regex(cells, "[0-9][.,]|[.,][0-9]"))
    return cells[:0] if any(numbers.matches(marked, mark).false_count for mark in ".,") else marked


def implied_mark(name: str, cells: pa.Array, usual: str | None, separator: str | None) -> str | None:
    """The decimal mark that a column of ambiguous numbers implies, if it implies one.

    `usual` is the decimal mark of the file's other columns, if they show one.
    """
    if not len(marked := ambiguous_cells(cells)):
        return None
    example = marked[0].as_py()
    written = "." if "." in example else ","
    money = bool(_MONEY.search(f"{name} {example}"))
    round_hundreds = not pc.match_substring_regex(marked, "[.,][0-9]00").false_count
    if usual:
        thousands = money and round_hundreds
    elif money:
        # Prices rarely have three decimals. Those of fuel do: $3.499, or 1,659 € in a file of semicolons.
        point_country = bool(_POINT_CURRENCY.search(f"{name} {example}"))
        local = "." if point_country else "," if separator == ";" else None
        thousands = round_hundreds or written != local
    else:
        # Whoever writes 1.200 for 1.2 does not write 950 without decimals.
        hundreds = pc.match_substring_regex(cells, "^[^0-9.,]*[0-9]{3}[^0-9.,]*$").true_count
        padded = pc.match_substring_regex(marked, "[.,][0-9]{2}0").true_count
        thousands = bool(hundreds and padded) or (round_hundreds and separator == ";" and written == ".")
    return OTHER_MARK[written] if thousands else None


def to_numeric(texts: pd.Series) -> pd.Series:
    """The value of each cell that is a number, and NaN for the rest, in a column that was kept as text."""
    cells = trimmed(pa.array(texts.astype("str").fillna("").to_numpy(object), pa.string()))
    fitting = {mark: numbers.matches(cells, mark) for mark in ".,"}
    either = pc.and_(*fitting.values()).true_count
    points, commas = (fit.true_count - either for fit in fitting.values())
    if not points and not commas:
        mark = implied_mark("", cells.filter(fitting["."]), None, None) or "."
    else:
        mark = "." if points > commas else ","
    values = numbers.values_of(cells, mark)
    # A corrected cell may have been typed with the other mark.
    values = np.where(np.isnan(values), numbers.values_of(cells, OTHER_MARK[mark]), values)
    if len(numbers.find_units(cells.filter(pa.array(~np.isnan(values))))) > 1:
        values[pc.match_substring_regex(cells, numbers.UNIT_SUFFIX).to_numpy(zero_copy_only=False)] = np.nan
    return pd.Series(values, texts.index, name=texts.name)
