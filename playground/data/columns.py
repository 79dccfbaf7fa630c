"""Which columns of a table are measurements, and which could be its label."""

from __future__ import annotations

import re
from collections.abc import Container

import numpy as np

from playground.data import pd, reading
from playground.errors import InputError

MAX_EXACT_INTEGER = 2**53
_MAX_LABEL_VALUES = 50
# A numeric column with no more distinct values than this is a set of codes or grades.
_FEW_VALUES = 10
_LABEL_WORDS = {"class", "label", "target", "species", "outcome", "diagnosis", "survived", "churn", "cluster"}
_WEAKER_LABEL_WORDS = {"y", "type", "category", "group", "kind", "variety", "cultivar", "digit"}
_WEAKER_LABEL_WORDS |= {"quality", "result", "status"}
_TIME_WORDS = {"year", "month", "day"}
_ID_WORDS = {"id", "uuid", "zip", "zipcode", "postcode", "phone", "unnamed"}
_ROW_NUMBER_WORDS = {"row", "rownames", "index", "idx", "no", "nr", "number", "serial", "key", "code"}


def unused_name(name: str, taken: Container[str]) -> str:
    unique, copy = name, 1
    while unique in taken:
        copy += 1
        unique = f"{name} ({copy})"
    return unique


def numeric_columns(table: pd.DataFrame) -> list[str]:
    return [name for name, dtype in table.dtypes.items() if dtype.kind in "iuf"]


def as_numbers(column: pd.Series) -> pd.Series | None:
    """The column as numbers, if it has some and the reader would take each cell as a number or missing."""
    if column.dtype.kind in "iuf":
        return column
    values = reading.to_numeric(column)
    others = column[values.isna()].dropna().astype("str").str.strip().str.lower()
    return values if values.notna().any() and others.isin(reading.MISSING_AMONG_NUMBERS).all() else None


def label_columns(table: pd.DataFrame) -> list[str]:
    """Columns that could hold classes, the likeliest first."""
    numeric = set(numeric_columns(table))
    ranks = {}
    for position, name in enumerate(table.columns):
        values = table[name].dropna()
        distinct = values.nunique()
        words = _words(name)
        named = 2 if words & _LABEL_WORDS else 1 if words & _WEAKER_LABEL_WORDS else 0
        if not 2 <= distinct <= _MAX_LABEL_VALUES or (
            distinct == len(values) and (name in numeric or not named)
        ):
            continue
        if name in numeric and not (_is_whole(values) and (named == 2 or distinct <= _FEW_VALUES)):
            continue
        if named < 2 and 3 * distinct > 2 * len(values):
            continue
        # By custom the label comes last; failing that, text with few values is the best guess.
        last = position == table.shape[1] - 1 and (name not in numeric or not words & _TIME_WORDS)
        ranks[name] = (-named, distinct > _FEW_VALUES, not last, name in numeric, position)
    return sorted(ranks, key=ranks.__getitem__)


def feature_columns(table: pd.DataFrame, label: str | None) -> list[str]:
    """Numeric columns that measure something, the continuous ones first."""
    distinct = {name: table[name].nunique() for name in numeric_columns(table) if name != label}
    features = [name for name, n in distinct.items() if n > 1 and not is_identifier(table, name)]
    few = min(_FEW_VALUES, len(table) // 2)
    return sorted(features, key=lambda name: distinct[name] <= few and _is_whole(table[name].dropna()))


def default_columns(table: pd.DataFrame) -> tuple[str, str, str | None]:
    """The columns to show first: x, y and the label, if there is one."""
    if table.shape[1] < 2:
        raise InputError("A plot needs two columns, and this table has only one. Check the separator.")
    usable = [name for name in numeric_columns(table) if table[name].notna().any()]
    labels = (name for name in label_columns(table) if _is_likely_label(table, name))
    if len(usable) < 2:  # a decision tree takes text as it is, and preprocessing encodes it
        # In a few rows no value need repeat, and the label comes last by custom.
        last = (
            table.columns[-1] if len(table) <= 2 * _FEW_VALUES and table.columns[-1] not in usable else None
        )
        label = next(labels, last) if table.shape[1] > 2 else None
        x, y = [name for name in table if name != label][:2]
        return x, y, label
    measured = feature_columns(table, None)
    # A numeric label must leave two columns to plot.
    label = next((name for name in labels if name not in usable or len(usable) > 2), None)
    others = sorted(
        (name for name in usable if name not in measured), key=lambda name: table[name].nunique() < 2
    )
    x, y = [name for name in measured + others if name != label][:2]
    if y in others and usable.index(y) < usable.index(x):
        x, y = y, x  # a counter belongs on the horizontal axis
    return x, y, label


def _is_likely_label(table: pd.DataFrame, name: str) -> bool:
    """Whether a column that could hold classes probably does. Ratings and counts also have few values."""
    column = table[name].dropna()
    if column.dtype.kind not in "iuf" or _words(name) & _LABEL_WORDS:
        return True
    binary = column.nunique() == 2
    others = table[[other for other in numeric_columns(table) if other != name]]
    slack = 0 if binary else 1  # nobody may have given the lowest or the highest rating
    alike = ((others.min() - column.min()).abs() <= slack) & ((others.max() - column.max()).abs() <= slack)
    same_scale = sum(_is_whole(others[other].dropna()) for other in others.columns[alike])
    if is_named_like_label(name):
        return binary or same_scale < 2
    if 2 * same_scale >= others.shape[1] or (same_scale >= 2 and not binary):
        return False
    unnamed = bool(re.fullmatch(r"(?i)(?:column |[vx])?\d+", str(name)))
    in_blocks = column.is_monotonic_increasing and not _words(name) & _TIME_WORDS
    if name == table.columns[-1]:
        return binary or unnamed or in_blocks
    return name == table.columns[0] and unnamed and in_blocks


def is_named_like_label(name: str) -> bool:
    return bool(_words(name) & (_LABEL_WORDS | _WEAKER_LABEL_WORDS))


def _words(name: str) -> set[str]:
    """The lower-case words of a name in any style: CustomerID, customer_id or "Customer id"."""
    return {word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", str(name))}


def _is_whole(values: pd.Series) -> bool:
    return bool((values == values.round()).all())


def fits_integers(values: pd.Series) -> bool:
    """Whether all values are whole, and small enough for a float to hold them exactly."""
    return _is_whole(values) and bool((values.abs() < MAX_EXACT_INTEGER).all())


def is_identifier(table: pd.DataFrame, name: str) -> bool:
    values = table[name].dropna()
    if not _is_whole(values):
        return False
    words = _words(name)
    if words & _ID_WORDS or {"sample", "number"} <= words:
        return True
    if words and words <= _ROW_NUMBER_WORDS and values.is_unique:
        return True
    return len(values) > 4 and values.iloc[0] in (0, 1) and bool((np.diff(values) == 1).all())
