"""The file reader against `pandas.read_csv` given the right options."""

import csv
import io
import timeit
from functools import partial

import numpy as np
import pandas as pd

from playground.data.reading import read_table

ROWS = 100_000
BUDGET = 3
# How each file is written, and what pandas must be told to read it.
DIALECTS = {
    "Commas": ({}, {}),
    "Semicolons, decimal commas": ({"sep": ";", "decimal": ","}, {"sep": ";", "decimal": ","}),
    "Tabs": ({"sep": "\t"}, {"sep": "\t"}),
    "Commas, quoted text": ({"quoting": csv.QUOTE_NONNUMERIC}, {}),
    "Commas, everything quoted": ({"quoting": csv.QUOTE_ALL}, {}),
}


def _table(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(50, 20, (rows, 8)).round(4)).add_prefix("x")
    return table.assign(count=rng.integers(0, 5000, rows), label=rng.choice(["red", "green", "blue"], rows))


def _seconds(work: partial) -> float:
    return min(timeit.repeat(work, number=1, repeat=5))


def _read_with_pandas(data: bytes, options: dict) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(data), **options)


def report() -> str:
    lines = [
        f"| {ROWS:,} rows, 10 columns | Reader | pandas | Ratio (budget {BUDGET}×) | Over a tenth |",
        "|---|---|---|---|---|",
    ]
    table = _table(ROWS)
    for name, (writing, options) in DIALECTS.items():
        data, tenth = (part.to_csv(index=False, **writing).encode() for part in (table, table[: ROWS // 10]))
        pd.testing.assert_frame_equal(read_table(data), _read_with_pandas(data, options))
        ours, theirs = (
            _seconds(partial(read_table, data)),
            _seconds(partial(_read_with_pandas, data, options)),
        )
        growth = ours / _seconds(partial(read_table, tenth))
        lines.append(
            f"| {name} | {ours * 1e3:.0f} ms | {theirs * 1e3:.0f} ms | {ours / theirs:.1f}× | {growth:.1f}× |"
        )
    return "\n".join(lines)


if __name__ == "__main__":
    print(report())
