"""Suggesting, and making, corrections to misspelt, abbreviated and meaningless values."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import pandas as pd

from playground.data.columns import numeric_columns

MOST_FIXES = 60
_MOST_SPELLINGS = 200  # a column with more holds names or prose, not categories
_MOST_TARGETS = 20
_PLACEHOLDERS = (-9999, -999, -99, 999, 9999, 99999)
_GARBAGE = re.compile(r"(?i)[?*._-]+|#.*[!?]|x{3,}|n/?a|null|nan|unknown|missing|tbd|error")


class Fix(NamedTuple):
    column: str
    old: Any
    new: str | None  # None makes the cell missing
    reason: str
    cells: int


def suggest_fixes(table: pd.DataFrame) -> list[Fix]:
    fixes: list[Fix] = []
    numeric = set(numeric_columns(table))
    for name in table:
        values = table[name].dropna()
        fixes += _placeholders(name, values) if name in numeric else _text_fixes(name, values.astype("str"))
        if len(fixes) >= MOST_FIXES:
            break
    return fixes[:MOST_FIXES]


def apply_fixes(table: pd.DataFrame, fixes: Iterable[Fix]) -> pd.DataFrame:
    """Text that is all numbers once its garbage is gone becomes numeric."""
    fixed = table.copy(deep=False)
    fixes = [fix for fix in fixes if fix.column in table]
    for name, old, new, _, _ in fixes:
        fixed[name] = fixed[name].mask(table[name] == old, new)
    for name in {fix.column for fix in fixes}:
        numbers = _as_numbers(fixed[name])
        if numbers.count() == fixed[name].count():
            fixed[name] = numbers
    return fixed


def _as_numbers(values: pd.Series) -> pd.Series:
    numbers = pd.to_numeric(values, errors="coerce").astype(float)
    return numbers.where(numbers.abs() < float("inf"))


def _placeholders(name: str, values: pd.Series) -> list[Fix]:
    """Codes such as −999, where they lie far outside the real values."""
    suspect = values.isin(_PLACEHOLDERS)
    low, high = float(values[~suspect].min()), float(values[~suspect].max())
    return [
        Fix(name, code, None, "placeholder", cells)
        for code, cells in values[suspect].value_counts().items()
        if code < low - (high - low) or code > high + (high - low) or code < 0 < low
    ]


def _text_fixes(name: str, values: pd.Series) -> list[Fix]:
    counts = values.value_counts()
    words = counts[_as_numbers(counts.index.to_series()).isna()]
    if 5 * words.sum() <= len(values):
        return [Fix(name, old, None, "not a number", cells) for old, cells in words[:MOST_FIXES].items()]
    if len(counts) > _MOST_SPELLINGS:
        return []
    fixes = []
    accepted: dict[str, int] = {}
    for old, cells in counts.items():  # commonest first
        if _GARBAGE.fullmatch(old.strip()):
            fixes.append(Fix(name, old, None, "garbage", cells))
        elif found := _meant(old, cells, accepted):
            fixes.append(Fix(name, old, *found, cells))
        elif len(accepted) < _MOST_TARGETS:
            accepted[old] = cells
    return fixes


def _meant(old: str, cells: int, accepted: dict[str, int]) -> tuple[str, str] | None:
    """The one commoner value that `old` seems to stand for, and why."""
    short = _bare(old)
    rivals = [value for value, n in accepted.items() if n >= 2 * cells and _digits(value) == _digits(old)]
    for reason, matches in (
        ("case or punctuation", [value for value in accepted if _bare(value) == short]),
        ("abbreviation", [value for value in rivals if _abbreviates(short, value)]),
        ("spelling", [value for value in rivals if _misspells(short, _bare(value))]),
    ):
        if len(matches) == 1:
            return matches[0], reason
    return None


def _bare(text: str) -> str:
    """Signs stay, since A+ is not A−, nor <50K >50K."""
    return re.sub(r"[\s_']|[.,](?!\d)|(?<=[^\W\d])-(?=[^\W\d])", "", text.casefold())


def _digits(text: str) -> list[str]:
    return re.findall(r"[\d<>+]", text)


def _abbreviates(short: str, value: str) -> bool:
    initials = "".join(word[0] for word in value.casefold().split())
    return bool(short) and (short == initials or (len(short) <= 4 and _bare(value).startswith(short)))


def _misspells(one: str, other: str) -> bool:
    # "female" and "unpaid" are not slips for "male" and "paid".
    prefixed = abs(len(one) - len(other)) > 1 and (one.endswith(other) or other.endswith(one))
    return 3 < len(one) < 40 and not prefixed and SequenceMatcher(None, one, other[:40]).ratio() >= 0.8
