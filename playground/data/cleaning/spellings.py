"""Suggesting, and making, corrections to misspelt, abbreviated and meaningless values."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import numpy as np

from playground.data import pd, reading
from playground.data.cleaning.outliers import find_outliers
from playground.data.columns import is_identifier, numeric_columns

MAX_FIXES = 60
_MAX_SPELLINGS = 200  # a column with more holds names or prose, not categories
_MAX_LENGTH = 200  # characters, likewise
_MAX_TARGETS = 20
_MAX_COMPARED = 1500  # spellings in the whole table; comparing them is slow
_PLACEHOLDERS = (-9999, -999, -99, 999, 9999, 99999)
_GARBAGE = re.compile(r"(?i)[?*._-]+|#.*[!?]|x{3,}|n/?a|null|nan|unknown|missing|tbd|error")


Change = tuple[str, Any, str | None]  # a column, a value in it, and what that becomes


class Fix(NamedTuple):
    column: str
    old: Any
    new: str | None  # None makes the cell missing
    reason: str
    cells: int

    @property
    def change(self) -> Change:
        """What the user confirms. It holds however many cells have the value."""
        return self.column, self.old, self.new


def suggest_fixes(table: pd.DataFrame, confirmed: Collection[Change] = ()) -> list[Fix]:
    """A value among numbers that is `confirmed` as missing stays on the list, even if it reads as one."""
    fixes: list[Fix] = []
    numeric, remaining = set(numeric_columns(table)), _MAX_COMPARED
    for name, column in table.items():
        if name in numeric:
            fixes += _placeholders(name, column)
        elif (counts := column.dropna().astype("str").value_counts()).size:
            rejected = [old for where, old, new in confirmed if where == name and new is None]
            if (words := _words_among_numbers(counts, rejected)) is not None:
                fixes += [Fix(name, old, None, "not a number", n) for old, n in words[:MAX_FIXES].items()]
            elif (
                len(counts) <= min(_MAX_SPELLINGS, remaining) and counts.index.str.len().max() <= _MAX_LENGTH
            ):
                remaining -= len(counts)
                fixes += _spelling_fixes(name, counts)
        if len(fixes) >= MAX_FIXES:
            break
    return fixes[:MAX_FIXES]


def suggest_outliers(table: pd.DataFrame, label: str | None, known: Collection[Fix]) -> list[Fix]:
    """Numbers far from all others, apart from those that `known` already covers."""
    fixes: list[Fix] = []
    for name in numeric_columns(table):
        if name == label or len(fixes) >= MAX_FIXES:
            continue
        values = table[name].to_numpy(float)
        covered = [fix.old for fix in known if fix.column == name and not isinstance(fix.old, str)]
        far = find_outliers(values[~np.isin(values, covered)])
        if len(far) and not is_identifier(table, name):
            counts = pd.Series(far).value_counts()[:MAX_FIXES]
            fixes += [Fix(name, old, None, "far from all other values", n) for old, n in counts.items()]
    return fixes[:MAX_FIXES]


def apply_fixes(table: pd.DataFrame, fixes: Iterable[Fix]) -> pd.DataFrame:
    """Text that is all numbers once its garbage is gone becomes numeric."""
    fixed = table.copy(deep=False)
    by_column: dict[str, dict[Any, str | None]] = {}
    for fix in fixes:
        by_column.setdefault(fix.column, {})[fix.old] = fix.new
    for name, changes in by_column.items():
        column = table[name]
        wrong = column.isin(changes)
        column = (
            column.mask(wrong, column[wrong].map(changes)) if any(changes.values()) else column.mask(wrong)
        )
        # A word that is not confirmed as missing keeps the column as text, even one such as "none".
        numbers = column if column.dtype.kind in "iuf" else reading.to_numeric(column)
        fixed[name] = numbers.astype(float) if numbers.count() == column.count() else column
    return fixed


def _placeholders(name: str, values: pd.Series) -> list[Fix]:
    """Codes such as −999, where they lie far outside the real values."""
    suspect = values.isin(_PLACEHOLDERS)
    if not suspect.any():
        return []
    low, high = float(values[~suspect].min()), float(values[~suspect].max())
    return [
        Fix(name, code, None, "placeholder", cells)
        for code, cells in values[suspect].value_counts().items()
        if code < low - (high - low) or code > high + (high - low) or code < 0 < low
    ]


def _words_among_numbers(counts: pd.Series, rejected: list[Any]) -> pd.Series | None:
    """The counts of the values that are not numbers, if they fill a fifth of the cells at most, or one."""
    limit = max(counts.sum() // 5, counts.sum() > 2)
    if counts[counts.index.str.contains(r"^\D*$|^[^\W\d]{4}")].sum() > limit:  # much the quicker test
        return None
    words = reading.to_numeric(counts.index.to_series()).isna()
    return counts[words | counts.index.isin(rejected)] if counts[words].sum() <= limit else None


def _spelling_fixes(name: str, counts: pd.Series) -> list[Fix]:
    fixes = []
    accepted: dict[str, int] = {}
    for old, cells in counts.items():  # commonest first
        if _GARBAGE.fullmatch(old.strip()):
            fixes.append(Fix(name, old, None, "garbage", cells))
        elif found := _intended_value(old, cells, accepted):
            fixes.append(Fix(name, old, *found, cells))
        elif len(accepted) < _MAX_TARGETS:
            accepted[old] = cells
    return fixes


def _intended_value(old: str, cells: int, accepted: dict[str, int]) -> tuple[str, str] | None:
    """The one commoner value that `old` seems to stand for, and why."""
    short, digits = _normalized(old), _digits(old)
    candidates = [value for value, n in accepted.items() if n >= 2 * cells and _digits(value) == digits]
    for reason, matches in (
        ("case or punctuation", [value for value in accepted if _normalized(value) == short]),
        ("abbreviation", [value for value in candidates if _abbreviates(short, value)]),
        ("spelling", [value for value in candidates if _misspells(short, _normalized(value))]),
    ):
        if len(matches) == 1:
            return matches[0], reason
    return None


def _normalized(text: str) -> str:
    """Signs stay, since A+ is not A−, nor <50K >50K."""
    return re.sub(r"[\s_']|[.,](?!\d)|(?<=[^\W\d])-(?=[^\W\d])", "", text.casefold())


def _digits(text: str) -> list[str]:
    return re.findall(r"[\d<>+]", text)


def _abbreviates(short: str, value: str) -> bool:
    initials = "".join(word[0] for word in value.casefold().split())
    return bool(short) and (short == initials or (len(short) <= 4 and _normalized(value).startswith(short)))


def _misspells(one: str, other: str) -> bool:
    # "female" and "unpaid" are not slips for "male" and "paid".
    prefixed = abs(len(one) - len(other)) > 1 and (one.endswith(other) or other.endswith(one))
    if prefixed or not 3 < len(one) < 40:
        return False
    matcher = SequenceMatcher(None, one, other[:40])
    return matcher.quick_ratio() >= 0.8 and matcher.ratio() >= 0.8
