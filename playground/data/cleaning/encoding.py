"""Turning categories into numbers."""

from __future__ import annotations

from collections.abc import Sequence

from playground.data import pd
from playground.data.columns import numeric_columns

MAX_CATEGORIES = 20
_ORDINAL_SCALES = (
    ("none", "very low", "low", "medium", "moderate", "high", "very high"),
    ("xs", "s", "m", "l", "xl", "xxl"),
    ("small", "medium", "large"),
    ("cold", "cool", "mild", "warm", "hot"),
    ("bad", "poor", "fair", "average", "good", "very good", "excellent"),
    ("never", "rarely", "sometimes", "often", "always"),
    ("strongly disagree", "disagree", "neutral", "agree", "strongly agree"),
    ("no", "yes"),
    ("false", "true"),
)


def category_columns(table: pd.DataFrame, label: str | None) -> dict[str, list[str]]:
    """Text columns with few enough values to encode, and those values."""
    skipped = {*numeric_columns(table), label}
    texts = (name for name in table if name not in skipped)
    return {name: categories(table[name]) for name in texts if 0 < table[name].nunique() <= MAX_CATEGORIES}


def categories(column: pd.Series) -> list[str]:
    return sorted(column.dropna().unique())


def natural_order(values: Sequence[str]) -> tuple[str, ...] | None:
    """The values from least to most, if they all lie on a familiar scale."""
    for scale in _ORDINAL_SCALES:
        if all(str(value).lower() in scale for value in values):
            return tuple(sorted(values, key=lambda value: scale.index(str(value).lower())))
    return None


def one_hot(column: pd.Series) -> pd.DataFrame:
    """A column of 0 and 1 for each value. A missing value stays missing."""
    flags = {f"{column.name}={value}": column == value for value in categories(column)}
    return pd.DataFrame(flags).astype(int).where(column.notna(), axis=0)


def ordinal(column: pd.Series, order: Sequence[str]) -> pd.Series:
    """0, 1, 2 and so on, in the given order. Values that it leaves out come last, alphabetically."""
    present = categories(column)
    ranked = dict.fromkeys([*(value for value in order if value in present), *present])
    return column.map({value: rank for rank, value in enumerate(ranked)})
