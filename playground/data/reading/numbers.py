"""Numbers as people write them: with either decimal mark, thousands marks, currencies and units."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from playground.arrays import Floats
from playground.data.reading.rows import raw_bytes

MISSING = ("", "NA", "N/A", "n/a", "N/a", "?", "NaN", "nan", "NAN", "NULL", "null", "#N/A", "<NA>", r"\N")
# These could be labels, so they mean "missing" only among numbers.
MISSING_AMONG_NUMBERS = frozenset(
    {marker.lower() for marker in MISSING}
    | {"-", "--", "---", "–", "—", ".", "..", "...", "…", ":", "*", "none", "nil", "missing", "n.a.", "n.a"}
    | {"n.d.", "nd", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "#nv", "#na"}
    | {sign + word for sign in ("", "+", "-") for word in ("inf", "infinity", "∞")}
)
UNIT = (
    "%|‰|°[CF]?|[kcmµ]?m[²³]?|[kmµ]?g|lbs?|oz|ft|m[lL]|km/h|m/s|mph|ms|sec|min|kWh?|k?Hz|[kh]?Pa|yrs?|years"
)
CURRENCY = (
    "(?:US|R|A|C|NZ|HK)?[$]|[€£¥₹₩₽₺₪₫฿₱₦￥]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|SEK|PLN|kr[.]?|zł|Kč|Rs[.]?"
)
_SPACES = " \u00a0\u202f\u2009"
UNIT_SUFFIX = f"[{_SPACES}]*(?:{CURRENCY}|{UNIT})[{_SPACES}]*"
_GROUP_SPACE = f"[{_SPACES}'’]"
OTHER_MARK = {".": ",", ",": "."}


def _pattern(decimal: str) -> str:
    """One pattern that Python and Arrow both understand."""
    group = f"(?:[{OTHER_MARK[decimal]}]|{_GROUP_SPACE})"
    # The second form is the Indian 12,34,567.
    whole = f"[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+{group}[0-9]{{3}}"
    digits = f"(?:(?:{whole})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+−]?[0-9]+)?"
    currency = f"(?:(?:{CURRENCY})[{_SPACES}]*)?"
    amount = f"{digits}(?:{UNIT_SUFFIX})?"
    minus = "[-+−–]"
    return (
        f"^(?:{minus}?{currency}{amount}|{currency}{minus}{amount}|{currency}{digits}-"
        f"|{currency}[(]{currency}{amount}[)])$"
    )


PATTERNS = {decimal: _pattern(decimal) for decimal in ".,"}
_SHORT = "(?=.{1,400}$)"  # Python's matcher is slow to reject a huge cell
_PLAIN = "-?[0-9]{{1,20}}(?:[{}][0-9]{{1,20}})?$"  # most numbers, and much quicker to match
_QUICK_FIRST = {decimal: f"{_PLAIN.format(decimal)}|{_SHORT}{PATTERNS[decimal]}" for decimal in PATTERNS}
IS_NUMBER_WITH = {decimal: re.compile(pattern).match for decimal, pattern in _QUICK_FIRST.items()}
is_number = re.compile("|".join(_QUICK_FIRST.values())).match


def matches(cells: pa.Array, decimal: str) -> pa.Array:
    return pc.match_substring_regex(cells, PATTERNS[decimal])


def plain_numbers(cells: pa.Array, decimal: str) -> pa.Array | None:
    """The fast way, for cells that hold only digits, a sign and a decimal mark; otherwise None."""
    text = raw_bytes(cells)
    if OTHER_MARK[decimal].encode() in text or b"x" in text or b"X" in text:  # Arrow would read 0x1F
        return None
    if decimal == ",":
        validity, offsets, data = cells.buffers()
        data = pa.py_buffer(data.to_pybytes().replace(b",", b"."))
        cells = pa.StringArray.from_buffers(len(cells), offsets, data, validity, offset=cells.offset)
    for kind in (pa.float64(),) if decimal.encode() in text else (pa.int64(), pa.float64()):
        with suppress(pa.ArrowInvalid):
            cells[:100].cast(kind)  # Arrow is slow to fail on a long column, so a few cells go first
            return cells.cast(kind)
    return None


def find_units(cells: pa.Array) -> list[str]:
    """The distinct currency signs and units on cells that fit a pattern."""
    rest = pc.unique(pc.utf8_trim(cells, f"0123456789.,+-−–()'’{_SPACES}")).drop_null().to_pylist()
    found = (re.findall(f"(?:{CURRENCY}|{UNIT})(?![^\\W\\d]|/)", text) for text in rest)
    return sorted({sign for some in found for sign in some})


def formatted_numbers(cells: pa.Array, decimal: str, units: list[str]) -> pa.Array | None:
    """The values of cells that fit the decimal mark's pattern and carry the given units or currency signs."""
    for unit in sorted(units, key=len, reverse=True):
        cells = pc.replace_substring(cells, unit, "")
    cells = pc.replace_substring(cells, OTHER_MARK[decimal], "")
    if (numbers := plain_numbers(cells, decimal)) is not None:
        return numbers
    for pattern, replacement in (
        (_GROUP_SPACE, ""),
        ("[−–]", "-"),
        (r"^[(](.*)[)]$", r"-\1"),
        ("^(.*)-$", r"-\1"),
    ):
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return plain_numbers(cells, decimal)


def values_of(cells: pa.Array, decimal: str) -> Floats:
    """Each cell's value, or NaN if it is not a finite number under this decimal mark."""
    values, fitting = np.full(len(cells), np.nan), matches(cells, decimal)
    if fitting.true_count:
        cells = cells.filter(fitting)
        if (found := formatted_numbers(cells, decimal, find_units(cells))) is not None:
            values[fitting.to_numpy(zero_copy_only=False)] = found.to_numpy()
    return np.where(np.isinf(values), np.nan, values)
