"""Numbers as they appear in sentences and formulas."""

import math
from collections.abc import Iterable

import numpy as np

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def num(value: float, digits: int = 4) -> str:
    """`value` to about `digits` significant digits, with a true minus sign and no `e` notation."""
    value = float(value)
    if math.isnan(value):
        return "undefined"
    size = abs(value)
    if size == 0:
        return "0"
    if math.isinf(value):
        text = "∞"
    elif not 1e-4 <= size < 1e7:
        mantissa, exponent = f"{size:.{min(digits, 3) - 1}e}".split("e")
        text = f"{float(mantissa):g}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
    elif size >= 10**digits - 0.5:
        text = f"{size:,.0f}"
    else:
        text = f"{size:.{digits}g}"
    return "−" + text if value < 0 else text


def term(value: float, digits: int = 4) -> str:
    """A number that follows an operator: bracketed when negative."""
    return f"({num(value, digits)})" if value < 0 else num(value, digits)


def vec(values: Iterable[float], digits: int = 3) -> str:
    """Thousands are set off by a thin space here, since a comma would read as another coordinate."""
    return "(" + ", ".join(num(value, digits).replace(",", "\u202f") for value in values) + ")"


def percent(share: float) -> str:
    return f"{100 * share:.1f}".removesuffix(".0") + "%"


def count(n: int | np.integer, noun: str, plural: str = "") -> str:
    """`count(3, "point")` is "3 points"."""
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"
