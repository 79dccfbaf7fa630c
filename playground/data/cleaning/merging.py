"""Adding the columns of a second table."""

from __future__ import annotations

from playground.data import pd
from playground.data.cleaning.limits import check_width
from playground.data.columns import unused_name
from playground.errors import InputError


def shared_columns(table: pd.DataFrame, second: pd.DataFrame) -> list[str]:
    """Columns that could be the key, the one that best tells the second table's rows apart first."""
    return sorted((name for name in table if name in second), key=lambda name: -second[name].nunique())


def merge(table: pd.DataFrame, second: pd.DataFrame, key: str) -> tuple[pd.DataFrame, int]:
    """A left join, so no row is gained or lost, and the number of rows that found a partner."""
    if key not in table or key not in second:
        raise InputError("The two tables have no column name in common. Give the key one name in both.")
    check_width(len(second), second.shape[1], "The second table has", "Upload a part of it.")
    width = table.shape[1] + second.shape[1] - 1
    check_width(len(table), width, "The merged table would have", "Merge a table with fewer columns.")
    second = second.dropna(subset=key).drop_duplicates()
    ours, theirs = _as_keys(table[key]), pd.Index(_as_keys(second[key]))
    if theirs.has_duplicates:
        raise InputError(
            f"The second table has several different rows where “{key}” is {theirs[theirs.duplicated()][0]}. "
            "Choose a key that names one row, or remove the extra rows."
        )
    added = second.drop(columns=key).set_axis(theirs).reindex(ours).set_axis(table.index)
    columns = dict(table.items())
    for name, column in added.items():
        columns[unused_name(name, columns)] = column
    merged = pd.DataFrame(columns, copy=False)
    return merged, int(ours.isin(theirs).sum())


def _as_keys(column: pd.Series) -> pd.Series:
    """Text, so that 7, 7.0 and "7" are one key."""
    keys = column.astype("str")
    return keys.str.removesuffix(".0") if column.dtype.kind == "f" else keys
