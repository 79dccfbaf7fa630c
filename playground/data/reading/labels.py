"""Columns of text: one spelling per label, and one per date."""

import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from playground.data.reading.dates import iso_readings
from playground.data.reading.notes import listed, quoted

# With more distinct values than this, a column holds names or codes, in which case may matter.
_MOST_LABELS = 300


def merged_labels(name: str, cells: pa.Array, untrimmed: pa.Array, notes: list[str]) -> pa.Array:
    """`cells` are trimmed, and null where missing."""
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


def iso_dates(name: str, cells: pa.Array, spellings: pa.Array, notes: list[str]) -> pa.Array:
    """`spellings` are the different cells."""
    readings = iso_readings(spellings)
    if len(readings) == 1:
        notes.append(f"Dates in {quoted(name)} were rewritten: {spellings[0]} is {readings[0][0]}.")
        return _replace(cells, spellings, readings[0])
    if readings:
        example = spellings.filter(pc.not_equal(*readings))[0]
        notes.append(
            f"Dates in {quoted(name)} were kept as written: {example} could have the day or the month "
            "first. Write them as year-month-day to settle it."
        )
    return cells


def _replace(cells: pa.Array, old: pa.Array, new: pa.Array) -> pa.Array:
    return new.take(pc.index_in(cells, old))
