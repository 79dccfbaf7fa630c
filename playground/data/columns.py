"""Which columns of a table are measurements, and which could be its label."""

from __future__ import annotations

import re

import numpy as np

from playground.data import pd
from playground.errors import InputError
from playground.wording import count

MOST_CLASSES = 50
# A numeric column with no more distinct values than this is a set of codes or grades.
_FEW_VALUES = 10
_LABEL_WORDS = {"class", "label", "target", "species", "outcome", "diagnosis", "survived", "churn", "cluster"}
_WEAKER_LABEL_WORDS = {"y", "type", "category", "group", "variety", "quality", "result", "status", "kind"}
_ID_WORDS = {"id", "uuid", "zip", "zipcode", "postcode", "phone", "unnamed"}
_ROW_NUMBER_WORDS = {"row", "rownames", "index", "idx", "no", "nr", "number", "serial", "key", "code"}


def numeric_columns(table: pd.DataFrame) -> list[str]:
    return [name for name, dtype in table.dtypes.items() if dtype.kind in "iuf"]


def as_numbers(column: pd.Series) -> pd.Series | None:
    """The column as numbers, if it has some and the reader would take each cell for a number or a gap."""
    # Imported late, since every page loads this module and few need the reader.
    from playground.data.reading.marks import numbers_among
    from playground.data.reading.numbers import NO_NUMBER

    if column.dtype.kind in "iuf":
        return column
    values = numbers_among(column)
    others = column[values.isna()].dropna().astype("str").str.strip().str.lower()
    return values if values.notna().any() and others.isin(NO_NUMBER).all() else None


def label_columns(table: pd.DataFrame) -> list[str]:
    """Columns that could hold classes, the likeliest first."""
    numeric = set(numeric_columns(table))
    ranks = {}
    for position, name in enumerate(table.columns):
        values = table[name].dropna()
        distinct = values.nunique()
        words = _words(name)
        named = 2 if words & _LABEL_WORDS else 1 if words & _WEAKER_LABEL_WORDS else 0
        if not 2 <= distinct <= MOST_CLASSES or (distinct == len(values) and (name in numeric or not named)):
            continue
        if name in numeric and not (_is_whole(values) and (named == 2 or distinct <= _FEW_VALUES)):
            continue
        if named < 2 and 3 * distinct > 2 * len(values):
            continue
        # By custom the label comes last; failing that, text with few values is the best guess.
        last = position == table.shape[1] - 1 and (
            name not in numeric or not words & {"year", "month", "day"}
        )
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
    numeric = numeric_columns(table)
    usable = [name for name in numeric if table[name].notna().any()]
    if len(usable) < 2:
        raise InputError(
            f"A plot needs two columns of numbers, and this table has {count(len(usable), 'such column')}. "
            "Check the separator and the decimal mark, or encode a text column as numbers."
        )
    measured = feature_columns(table, None)
    # A numeric label must leave two columns to plot.
    labels = (name for name in label_columns(table) if name not in usable or len(usable) > 2)
    label = next(labels, None)
    others = sorted(
        (name for name in usable if name not in measured), key=lambda name: table[name].nunique() < 2
    )
    x, y = [name for name in measured + others if name != label][:2]
    if y in others and usable.index(y) < usable.index(x):
        x, y = y, x  # a counter belongs on the horizontal axis
    return x, y, label


def is_named_like_label(name: str) -> bool:
    return bool(_words(name) & (_LABEL_WORDS | _WEAKER_LABEL_WORDS))


def _words(name: str) -> set[str]:
    """The lower-case words of a name in any style: CustomerID, customer_id or "Customer id"."""
    return {word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", str(name))}


def _is_whole(values: pd.Series) -> bool:
    return bool((values == values.round()).all())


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
