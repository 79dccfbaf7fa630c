"""A made-up table of customers with every fault that cleaning mends, and a second table to merge."""

from __future__ import annotations

from functools import cache

import numpy as np

from playground.data import pd
from playground.data.source import Source, Table

_CUSTOMERS = 120
_TYPOS = (
    ("city", "New York", ["NY", "NY", "new york", "New Yrok"]),
    ("city", "London", ["Lndon", "LONDON"]),
    ("city", "Paris", ["???"]),
    ("usage", "medium", ["med", "med"]),
)


@cache
def _customers() -> pd.DataFrame:
    rng = np.random.default_rng(3)
    age = rng.uniform(19, 70, _CUSTOMERS).round()
    income = (18_000 + 600 * age + rng.normal(0, 8_000, _CUSTOMERS)).round(-2)
    interest = (age - 45) / 15 + rng.normal(0, 0.45, _CUSTOMERS)
    return pd.DataFrame(
        {
            "id": np.arange(101, 101 + _CUSTOMERS),
            "age": age,
            "income": income,
            "city": rng.choice(["London", "New York", "Paris"], _CUSTOMERS),
            "usage": rng.choice(["low", "medium", "high"], _CUSTOMERS),
            "renewed": np.where(interest > 0, "yes", "no"),
            "visits": rng.poisson(8 + 2 * np.clip(interest, -3, 3)),
        }
    )


@cache
def messy_source(*, outlier: bool = False) -> Source:
    """With `outlier`, one income has been typed with two zeros too many."""
    rng = np.random.default_rng(1)
    table = _customers().drop(columns="visits")
    for name, value, typos in _TYPOS:
        table.loc[table.index[table[name] == value][: 2 * len(typos) : 2], name] = typos
    for name, n_missing in (("income", 26), ("age", 5), ("usage", 3)):
        table.loc[rng.choice(np.arange(2, _CUSTOMERS), n_missing, replace=False), name] = np.nan
    complete = table.dropna().index
    if outlier:
        table.loc[complete[10], "income"] *= 100
    copies = table.loc[complete[[2, 7, 30, 55]]]
    disputed = table.loc[complete[[7, 12]]]
    disputed = disputed.assign(renewed=disputed["renewed"].map({"yes": "no", "no": "yes"}))
    table = pd.concat([table, copies, disputed]).sort_values("id", kind="stable", ignore_index=True)
    return Source(
        Table("Customers, one typo" if outlier else "Messy customers", table), "age", "income", "renewed"
    )


@cache
def visits_table() -> Table:
    """In another order, without a few of the customers, and with −999 for "not recorded"."""
    visits = _customers()[["id", "visits"]].drop([5, 40, 77])
    visits.loc[[9, 61], "visits"] = -999
    return Table("Visits", visits.sample(frac=1, random_state=0).reset_index(drop=True))
