"""Rows that repeat, and rows that agree in everything but their label."""

from __future__ import annotations

import numpy as np

from playground.data import pd


def duplicate_groups(table: pd.DataFrame, label: str | None) -> pd.Series:
    """A number that rows share when all their columns but the label are equal."""
    groups = np.zeros(len(table), int)
    for name, column in table.items():
        if name != label and groups.max() < len(table) - 1:  # once all rows differ, no column can change that
            codes, values = pd.factorize(column, use_na_sentinel=False)
            groups = pd.factorize(groups * len(values) + codes)[0]
    return pd.Series(groups, table.index)


def conflicting(groups: pd.Series, labels: pd.Series) -> pd.Series:
    """Which rows have a duplicate with another label."""
    return labels.groupby(groups).transform("nunique") > 1


def outvoted(groups: pd.Series, labels: pd.Series) -> pd.Series:
    """Which conflicting rows lack their group's commonest label. In a tie, all of them do."""
    votes = labels.groupby([groups, labels]).transform("size").fillna(0)
    leading = votes == votes.groupby(groups).transform("max")
    tied = labels.where(leading).groupby(groups).transform("nunique") > 1
    return conflicting(groups, labels) & (tied | ~leading)
