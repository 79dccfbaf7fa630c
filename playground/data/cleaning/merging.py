"""Adding the columns of a second table."""

import pandas as pd

from playground.data.reading.limits import check_size
from playground.errors import InputError


def shared_columns(table: pd.DataFrame, second: pd.DataFrame) -> list[str]:
    """Columns that could be the key, the one that best tells the second table's rows apart first."""
    return sorted((name for name in table if name in second), key=lambda name: -second[name].nunique())


def merge(table: pd.DataFrame, second: pd.DataFrame, key: str) -> tuple[pd.DataFrame, int]:
    """A left join, so no row is gained or lost, and the number of rows that found a partner."""
    if key not in table or key not in second:
        raise InputError("The two tables have no column name in common. Give the key one name in both.")
    check_size(len(table), table.shape[1] + second.shape[1] - 1)
    second = second.dropna(subset=key).drop_duplicates()
    ours, theirs = _as_keys(table[key]), pd.Index(_as_keys(second[key]))
    if theirs.has_duplicates:
        raise InputError(
            f"The second table has several different rows where “{key}” is {theirs[theirs.duplicated()][0]}. "
            "Choose a key that names one row, or remove the extra rows."
        )
    added = second.drop(columns=key).set_axis(theirs).reindex(ours).set_axis(table.index)
    merged = table.copy(deep=False)
    for name in added:
        merged[unused_name(name, merged)] = added[name]
    return merged, int(ours.isin(theirs).sum())


def unused_name(name: str, table: pd.DataFrame) -> str:
    unique, copy = name, 1
    while unique in table:
        copy += 1
        unique = f"{name} ({copy})"
    return unique


def _as_keys(column: pd.Series) -> pd.Series:
    """Text, so that 7, 7.0 and "7" are one key."""
    keys = column.astype("str")
    return keys.str.removesuffix(".0") if column.dtype.kind == "f" else keys
