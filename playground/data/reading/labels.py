"""Columns of text: one spelling per label, and one per date."""

import unicodedata

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from playground.data.reading.dates import is_date, iso_readings
from playground.data.reading.notes import listed, quoted

# With more distinct values than this, a column holds names or codes, in which case may matter.
_MOST_LABELS = 300


def tidy_text(name: str, cells: pa.Array, untrimmed: pa.Array, notes: list[str]) -> pa.Array:
    """`cells` are trimmed, and null where missing."""
    if is_date(cells.drop_null()[0].as_py()):
        return _iso_dates(name, cells, notes)
    spellings = pc.value_counts(untrimmed.filter(cells.is_valid()) if cells.null_count else untrimmed)
    if len(spellings) > _MOST_LABELS:
        return cells
    groups: dict[str, list[str]] = {}
    for entry in sorted(spellings.to_pylist(), key=lambda entry: -entry["counts"]):
        key = " ".join(unicodedata.normalize("NFKC", entry["values"]).casefold().split())
        groups.setdefault(key, []).append(entry["values"])
    merged = [quoted(group[0]) for group in groups.values() if len(group) > 1]
    if not merged:
        return cells
    notes.append(
        f"In {quoted(name)}, labels that differ only by case or spaces were merged: {listed(merged)}."
    )
    commonest = {spelling: group[0].strip() for group in groups.values() for spelling in group}
    return _replace(untrimmed, pa.array(commonest), pa.array(commonest.values()))


def _iso_dates(name: str, cells: pa.Array, notes: list[str]) -> pa.Array:
    spellings = pc.unique(cells).drop_null()
    if pc.all(pc.match_substring_regex(spellings, r"^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?$")).as_py():
        return cells
    readings = iso_readings(pd.Series(spellings, dtype="str"))
    if len(readings) == 1:
        notes.append(f"Dates in {quoted(name)} were rewritten: {spellings[0]} is {readings[0][0]}.")
        return _replace(cells, spellings, pa.array(readings[0].tolist()))
    if readings:
        example = spellings[int((readings[0] != readings[1]).argmax())]
        notes.append(
            f"Dates in {quoted(name)} were kept as written: {example} could have the day or the month "
            "first. Write them as year-month-day to settle it."
        )
    return cells


def _replace(cells: pa.Array, old: pa.Array, new: pa.Array) -> pa.Array:
    return new.take(pc.index_in(cells, old))
