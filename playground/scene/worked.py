"""Worked lines that add up as printed: each number gets the digits that the result needs."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from playground.wording import THIN_SPACE, percent, significant

_VECTORS = (list, tuple, np.ndarray)
_FORMATS = [f".{digits}g" for digits in range(5)]
_FUNCTIONS: dict[str, Any] = {
    "abs": abs,
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "max": max,
    "min": min,
    "shrink": lambda value, by: math.copysign(max(abs(value) - by, 0), value),
    "sqrt": math.sqrt,
}
_TO_PYTHON = str.maketrans(
    {"−": "-", "×": "*", "²": "**2", "^": "**", "½": "0.5", "√": "sqrt", "₂": "2"}
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
)


class _Formula(NamedTuple):
    evaluate: Callable[..., float]
    pieces: list[str]  # the text around the blanks
    bracketed: list[str]  # for each blank, the signs (− or ×) that make a number need brackets there


class _Goal(NamedTuple):
    used: list[int]  # the places of its operands among all the numbers
    result: float  # as it is printed
    slack: float  # how far from it the printed operands may lead


def worked(formula: str, *operands: Any, equals: Any, digits: int = 3, as_percent: bool = False) -> str:
    """`worked("{} − {} × {}", 1.4321, 0.1, -2, equals=1.6321)` is "1.43 − 0.1 × (−2) = 1.63".

    `formula` is written as it is shown, with a `{}` for each operand. It may use + − × / ² ^{…} ½ |…| √(…),
    brackets and the calls in `_FUNCTIONS`. It is compiled, so it must never hold a user's text. Operands and
    the result may be vectors, which are combined coordinate by coordinate.

    `equals` is the run's own result, shown to `digits` significant digits. Operands start with as many, and
    get more until a reader who works the line out arrives at the printed result.
    """
    evaluate, pieces, bracketed = _compiled(formula)
    values: list[float] = []
    places: list[range] = []  # of each operand's numbers in `values`
    scalars: dict[float, range] = {}
    for operand in operands:
        start = len(values)
        if isinstance(operand, _VECTORS):
            values += np.asarray(operand, dtype=float).tolist()
            places.append(range(start, len(values)))
        else:  # a number that appears twice is printed alike
            values.append(float(operand))
            places.append(scalars.setdefault(values[-1], range(start, start + 1)))
    several = isinstance(equals, _VECTORS)
    results = np.asarray(equals, dtype=float).tolist() if several else [float(equals)]
    texts, shown = map(list, zip(*[_rounded(value, digits) for value in values], strict=True))

    goals, answers, sign, tiny = [], [], "=", 1e-11 * max(map(abs, values))
    for k, result in enumerate(results):
        used = [place[k % len(place)] for place in places]  # a single number serves every coordinate
        if abs(result) <= tiny and _is_rounding_error(evaluate, [values[i] for i in used], result):
            answers.append(percent(0) if as_percent else "0")
            printed = [shown[i] for i in used]
            if not _is_rounding_error(evaluate, printed, _value(evaluate, printed)):
                sign = "≈"
        elif as_percent:
            answers.append(percent(result))
            goals.append(_Goal(used, round(100 * result, 1) / 100, 0.0005))
        else:
            precision, unit = _precision(result, digits)
            text, rounded = _rounded(result, precision)
            answers.append(text)
            goals.append(_Goal(used, rounded, unit / 2))
    for i, more in _added_digits(evaluate, goals, values, shown, digits).items():
        texts[i] = significant(values[i], more)

    line = pieces[0]
    for place, signs, piece in zip(places, bracketed, pieces[1:], strict=True):
        text = texts[place.start] if len(place) == 1 else _vector(texts[place.start : place.stop])
        if signs and len(place) == 1 and (text[0] in signs or ("×" in signs and "×" in text)):
            text = f"({text})"
        line += text + piece
    return f"{line} {sign} {_vector(answers) if several else answers[0]}"


def _added_digits(
    evaluate: Callable[..., float],
    goals: list[_Goal],
    values: list[float],
    shown: list[float],
    digits: int,
) -> dict[int, int]:
    """Gives a digit at a time to the operand whose rounding matters most, until every goal is reached.

    Returns the digits of those operands that needed more, by their place in `values`.
    """
    waiting, kept = list(goals), dict[int, int]()
    while waiting:
        used, goal, slack = waiting.pop()
        if abs(_value(evaluate, [shown[i] for i in used]) - goal) <= slack * (1 + 1e-9):
            continue
        true = _value(evaluate, [values[i] for i in used])
        worst, harm = -1, 0.0
        for i in used:
            if shown[i] != values[i]:
                error = abs(_value(evaluate, [shown[j] if j == i else values[j] for j in used]) - true)
                if error > harm:
                    worst, harm = i, error
        if worst >= 0 and abs(true - goal) <= slack * (1 + 1e-9):  # otherwise no digits would help
            kept[worst] = max(kept.get(worst, digits), _whole_digits(values[worst])) + 1
            _, shown[worst] = _rounded(values[worst], kept[worst])
            waiting += [other for other in goals if worst in other.used]
    return kept


def _value(evaluate: Callable[..., float], operands: list[float]) -> float:
    try:
        return evaluate(*operands)
    except (ArithmeticError, ValueError):  # such as 1 / (1 − 0.9999) with too few digits
        return math.inf


def _is_rounding_error(evaluate: Callable[..., float], operands: list[float], result: float) -> bool:
    """Do the terms cancel, so that the result is 0 to within the operands' last digits?"""
    true = _value(evaluate, operands)
    nudged = ([*operands[:i], value * (1 + 1e-12), *operands[i + 1 :]] for i, value in enumerate(operands))
    return result == true == 0 or any(
        max(abs(result), abs(true)) < abs(_value(evaluate, other) - true) < math.inf for other in nudged
    )


def _whole_digits(value: float) -> int:
    """Numbers below ten million are never rounded to tens."""
    return len(str(int(abs(value)))) if 1 <= abs(value) < 1e7 else 0


def _rounded(value: float, digits: int) -> tuple[str, float]:
    """The number as it is printed, and the value that a reader takes from that."""
    if digits <= 4 and 1e-4 <= abs(value) < 9:  # most numbers, and the only formatting that they need
        text = format(value, _FORMATS[digits])
        return text if value > 0 else "−" + text[1:], float(text)
    exact = f"{value:.0f}" if 10**digits <= abs(value) < 1e7 else f"{value:.{digits}g}"
    return significant(value, digits), float(exact)


def _precision(result: float, digits: int) -> tuple[int, float]:
    """The result's digits, and the worth of the last one."""
    if not 1e-300 < abs(result) < math.inf:
        return digits, 0.0
    needed = digits if abs(result) < 10**digits else max(digits, _whole_digits(result))
    unit = 10.0 ** (math.floor(math.log10(abs(result))) - needed + 1)
    # Halfway between two roundings, the operands would need very many digits to settle which is right.
    return (needed + 1, unit / 10) if abs(abs(result) / unit % 1 - 0.5) < 0.005 else (digits, unit)


def _vector(texts: list[str]) -> str:
    return "(" + ";".join(texts).replace(",", THIN_SPACE).replace(";", ", ") + ")"


@lru_cache(maxsize=512)
def _compiled(formula: str) -> _Formula:
    pieces = formula.split("{}")
    names = [f"x{i}" for i in range(len(pieces) - 1)]
    code = "".join(piece + name for piece, name in zip(pieces, [*names, ""], strict=True))
    code = re.sub(r"\|([^|]+)\|", r"abs(\1)", code).replace("log_{10}", "log10").translate(_TO_PYTHON)
    code = re.sub(r"\b(ln|log2) (\w+)", r"\1(\2)", code)
    code = re.sub(r"(?<=[\d)]) (?=[\w(])", " * ", code)  # as in "½ ln(…)"
    evaluate = eval(f"lambda {', '.join(names)}: {code}", {"__builtins__": {}, **_FUNCTIONS})
    return _Formula(evaluate, pieces, list(map(_bracketed, pieces, pieces[1:])))


def _bracketed(before: str, after: str) -> str:
    operator = before.rstrip()[-1:]
    if after.startswith(("²", "^")) or operator in ("×", "/"):
        return "−×"
    return "−" if operator in ("+", "−") else ""
