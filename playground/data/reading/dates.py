"""Dates in their usual spellings, rewritten as ISO 8601 text."""

import re

import pandas as pd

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


def iso_readings(spellings: pd.Series) -> list[pd.Series]:
    """Every way to read all the spellings as dates: none, one, or two if day and month could swap."""
    parts = spellings.str.extract(_DATE)
    if parts["date"].isna().any():
        return []
    dates = parts["date"].str.lower()
    for pattern, replacement in _TIDYING:
        dates = dates.str.replace(pattern, replacement, regex=True)
    times = _parse(parts["time"].fillna("0:00").str.replace(" ", ""), _TIMES)
    clock = times - times.dt.normalize()
    style = "%Y-%m-%d %H:%M:%S" if clock.max() > pd.Timedelta(0) else "%Y-%m-%d"
    readings: list[pd.Series] = []
    for order in _ORDERS:
        moments = _parse(dates, _CERTAIN + order) + clock
        if moments.notna().all() and not any(moments.equals(other) for other in readings):
            readings.append(moments)
    return [moments.dt.strftime(style) for moments in readings]


def _parse(texts: pd.Series, styles: tuple[str, ...]) -> pd.Series:
    moments = pd.Series(pd.NaT, texts.index, "datetime64[us]")
    for style in styles:
        moments = moments.fillna(pd.to_datetime(texts[moments.isna()], format=style, errors="coerce"))
    return moments
