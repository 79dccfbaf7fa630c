"""Dates in their usual spellings, rewritten as ISO 8601 text."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from playground.data.reading.notes import quoted

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"(?:\d{4}|\d\d)"
_DATE = (
    rf"(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(?P<date>\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]{_YEAR}"
    r"|\d\d?\. ?\d\d?\. ?\d{4}|\d\d\.\d\d\.\d\d"
    rf"|{_DAY}\.?[- /]?{_MONTH},?[- /]?{_YEAR}|{_MONTH} {_DAY},? {_YEAR})"
    r"(?:(?:T|,? )(?P<time>\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?))?$"
)
ISO = r"^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?$"
is_date = re.compile(_DATE).match

_CERTAIN = ("%Y-%m-%d", "%d.%m.%Y", "%d.%m.%y", "%d %b %Y", "%d %b %y", "%b %d %Y", "%b %d %y")
_ORDERS = (("%d-%m-%Y", "%d-%m-%y"), ("%m-%d-%Y", "%m-%d-%y"))
_TIMES = ("%H:%M:%S", "%H:%M", "%I:%M:%S%p", "%I:%M%p")
_TIDYING = (
    (r"(\d)(?:st|nd|rd|th)", r"\1"),
    (r"[-/ .,]*([a-z]{3})[a-z]*[-/ .,]*", r" \1 "),
    (r"^(\d{4})\.(\d+)\.", r"\1-\2-"),
    ("/", "-"),
    (r"\. ", "."),
    ("^ |,", ""),
)
# What each code can look like. pandas is slow to find that a style does not fit.
_LOOKS = {"%Y": r"\d{4}", "%y": r"\d\d", "%b": "[a-z]{3}", "%p": "[ap]m"}


def iso_dates(name: str, cells: pa.Array, spellings: pa.Array, notes: list[str]) -> pa.Array:
    """`spellings` are the different cells."""
    readings = _iso_readings(spellings)
    if len(readings) == 1:
        notes.append(f"Dates in {quoted(name)} were rewritten: {spellings[0]} is {readings[0][0]}.")
        return readings[0].take(pc.index_in(cells, spellings))
    if readings:
        example = spellings.filter(pc.not_equal(*readings))[0]
        notes.append(
            f"Dates in {quoted(name)} were kept as written: {example} could have the day or the month "
            "first. Write them as year-month-day to make this clear."
        )
    return cells


def _iso_readings(spellings: pa.Array) -> list[pa.Array]:
    """Every way to read all the spellings as dates: none, one, or two if day and month could swap."""
    parts = pc.extract_regex(spellings, _DATE)
    if parts.null_count:
        return []
    days, times = (pc.utf8_lower(part).dictionary_encode() for part in parts.flatten())
    dates = pd.Series(days.dictionary, dtype="str")
    for pattern, replacement in _TIDYING:
        dates = dates.str.replace(pattern, replacement, regex=True)
    hours = _parse(pd.Series(times.dictionary, dtype="str").str.replace(" ", "").replace("", "0:00"), _TIMES)
    clock = (hours - hours.astype("datetime64[D]"))[times.indices.to_numpy()]
    readings: list[np.ndarray] = []
    for order in _ORDERS:
        moments = _parse(dates, _CERTAIN + order)[days.indices.to_numpy()] + clock
        if not np.isnat(moments).any() and not any((moments == other).all() for other in readings):
            readings.append(moments)
    kind = pa.timestamp("s") if clock.astype(int).any() else pa.date32()
    return [pa.array(moments).cast(kind).cast(pa.string()) for moments in readings]


def _parse(texts: pd.Series, styles: tuple[str, ...]) -> np.ndarray:
    moments = np.full(len(texts), "NaT", "datetime64[s]")
    for style in styles:
        look = re.sub("%.", lambda code: _LOOKS.get(code[0], r"\d\d?"), style.replace(".", "[.]"))
        if (fitting := texts.str.fullmatch(look).to_numpy()).any():
            moments[fitting] = pd.to_datetime(texts[fitting], format=style, errors="coerce")
    return moments
