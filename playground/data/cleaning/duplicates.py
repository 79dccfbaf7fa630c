"""Rows that repeat, and rows that agree in everything but their label."""

import pandas as pd


def conflicting(table: pd.DataFrame, label: str) -> pd.Series:
    """Which rows have a twin with another label."""
    return table[label].groupby(_twins(table, label)).transform("nunique") > 1


def outvoted(table: pd.DataFrame, label: str) -> pd.Series:
    """Which conflicting rows lack their twins' commonest label. In a tie, all of them do."""
    twins = _twins(table, label)
    votes = table.groupby([twins, table[label]])[label].transform("size").fillna(0)
    leading = votes == votes.groupby(twins).transform("max")
    tied = table[label].where(leading).groupby(twins).transform("nunique") > 1
    return conflicting(table, label) & (tied | ~leading)


def _twins(table: pd.DataFrame, label: str) -> pd.Series:
    """A number that rows share when all their other columns are equal."""
    return table.groupby([name for name in table if name != label], dropna=False, sort=False).ngroup()
