"""Numbers as they appear in sentences and formulas."""

import math
import re
from collections.abc import Iterable

import numpy as np

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
THIN_SPACE = "\u202f"


def num(value: float, digits: int = 4) -> str:
    """`value` to about `digits` significant digits. A power of ten comes with three at most."""
    value = float(value)
    return significant(value, digits if 1e-4 <= abs(value) < 1e7 else min(digits, 3))


def significant(value: float, digits: int) -> str:
    """`value` to at least `digits` significant digits, with a true minus sign and no `e` notation."""
    size = abs(value)
    if 1e-4 <= size < 1e7:
        grouping = "," if digits > 4 else ""
        text = f"{size:,.0f}" if size >= 10**digits - 0.5 else f"{size:{grouping}.{digits}g}"
    elif size == 0:
        return "0"
    elif math.isnan(size):
        return "undefined"
    elif math.isinf(size):
        text = "∞"
    else:
        mantissa, exponent = f"{size:.{digits - 1}e}".split("e")
        text = f"{mantissa.rstrip('0').rstrip('.')}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
    return "−" + text if value < 0 else text


def term(value: float, digits: int = 4) -> str:
    """A number that follows an operator: bracketed when it is negative or has a power of ten."""
    text = num(value, digits)
    return f"({text})" if value < 0 or "×" in text else text


def vec(values: Iterable[float], digits: int = 3) -> str:
    """Thousands are set off by a thin space here, since a comma would read as another coordinate."""
    return "(" + ", ".join(num(value, digits).replace(",", THIN_SPACE) for value in values) + ")"


def percent(share: float) -> str:
    return f"{100 * share:z.1f}".removesuffix(".0").replace("-", "−") + "%"


def count(n: int | np.integer, noun: str, plural: str = "") -> str:
    """`count(3, "point")` is "3 points"."""
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.?!])\s+", text.strip())


def shortened(text: str, max_length: int = 18) -> str:
    return text if len(text) <= max_length else text[: max_length - 1] + "…"
