"""Rows that repeat, and rows that agree in everything but their label."""

from __future__ import annotations

import numpy as np

from playground.data import pd


def twins_of(table: pd.DataFrame, label: str | None) -> pd.Series:
    """A number that rows share when all their columns but the label are equal."""
    twins = np.zeros(len(table), int)
    for name, column in table.items():
        if name != label and twins.max() < len(table) - 1:  # once all rows differ, no column can change that
            codes, values = pd.factorize(column, use_na_sentinel=False)
            twins = pd.factorize(twins * len(values) + codes)[0]
    return pd.Series(twins, table.index)


def conflicting(twins: pd.Series, labels: pd.Series) -> pd.Series:
    """Which rows have a twin with another label."""
    return labels.groupby(twins).transform("nunique") > 1


def outvoted(twins: pd.Series, labels: pd.Series) -> pd.Series:
    """Which conflicting rows lack their twins' commonest label. In a tie, all of them do."""
    votes = labels.groupby([twins, labels]).transform("size").fillna(0)
    leading = votes == votes.groupby(twins).transform("max")
    tied = labels.where(leading).groupby(twins).transform("nunique") > 1
    return conflicting(twins, labels) & (tied | ~leading)
