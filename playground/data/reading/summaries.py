"""Rows of totals, means and the like. A row counts as one only if its numbers are what its name says."""

import re
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
import pyarrow.compute as pc

from playground.arrays import Floats, Ints, Mask
from playground.data.reading.numbers import values_of
from playground.data.reading.rows import Rows
from playground.data.reading.typical_row import TypicalRow, count_filled, is_word

_NAMES = {
    "sum": "(?:sub-?)?tota(?:ls?|le|les|al|lt)|sum(?:s|me|ma|a)?|somm[ae]|soma|(?:ins)?gesamt(?:summe)?"
    "|zwischensumme|razem|celkem|toplam|итого|всего|σ|∑|合計|合计|总计|합계",
    "mean": "means?|averages?|avg|mittel(?:wert)?|mw|durchschnitt|ø|moyenne|m[eé]dia|promedio|gemiddelde"
    "|średnia|среднее|平均值?|평균",
    "deviation": "s[.]?d|st(?:andar)?d?[. _]*dev(?:iation)?s?(?:[.][sp])?|std|σ|standardabweichung|stabw"
    "|[eé]cart[- ]type|desviaci[oó]n(?: est[aá]ndar| t[ií]pica)?|desvio[- ]padr[aã]o|標準偏差|标准差",
    "variance": "var(?:iance|ianz|ianza)?",
    "error": "s[.]?e[.]?m?|st(?:andar)?d?[. _]*err(?:or)?",
    "median": "m[eé]dian[ae]?",
    "min": "min(?:imum)?|lowest",
    "max": "max(?:imum)?|highest",
    "count": "n|count|anzahl",
    # These are not worked out, so they are left out only beside a row that is.
    "other": "range|mode|cv|rsd|iqr|q[13]|(?:25|50|75)%|skew(?:ness)?|kurtosis|(?:95% )?ci",
}
_BEFORE = "(?:(?:grand|overall|class|group|column|sample) )?"
_AFTER = r"[.]?(?: ?[(±].{0,20}| (?:of|for|all) .{1,30}| (?:score|mark|value|general|général)s?)? ?[:=]?"
_PATTERNS = {kind: re.compile(f"(?i){_BEFORE}(?:{names}){_AFTER}") for kind, names in _NAMES.items()}
_ANY_NAME = f"(?i)^{_BEFORE}(?:{'|'.join(_NAMES.values())}){_AFTER}$"
_STATISTICS: dict[str, Callable[[Floats], list[float]]] = {
    "sum": lambda x: [x.sum()],
    "mean": lambda x: [x.mean()],
    "deviation": lambda x: [x.std(), x.std(ddof=1)],
    "variance": lambda x: [x.var(), x.var(ddof=1)],
    "error": lambda x: [x.std(ddof=1) / len(x) ** 0.5],
    "median": lambda x: [float(np.median(x))],
    "min": lambda x: [x.min()],
    "max": lambda x: [x.max()],
    "count": lambda x: [len(x)],
}
_LAST_ROWS, _MAX_CANDIDATES, _MAX_COLUMNS = 20, 200, 8


def find_summaries(rows: Rows, body: Ints, typical: TypicalRow) -> tuple[Ints, Ints]:
    """The rows that summarise others, and those at the end that are only named as if they did."""
    if len(body) < 3 or not typical.value_columns:
        return body[:0], body[:0]
    names = _find_candidates(rows, body, typical)
    if not names:
        return body[:0], body[:0]
    table = _SummaryChecker(rows, body, typical, list(names))
    confirmed = {place for place, name in names.items() if table.is_summary(place, name)}
    closing = [place for place in names if place > table.last]
    # A name that is wrong elsewhere in the table is a label, such as "average" between "poor" and "good".
    labels = {name for place, name in names.items() if place <= table.last and place not in confirmed}
    confirmed = {place for place in confirmed if names[place] not in labels}
    closing = [place for place in closing if names[place] not in labels]
    if confirmed.intersection(closing):  # the rows of a block of statistics stand or fall together
        first = min(confirmed.intersection(closing))
        confirmed.update(place for place in closing if place > first or table.is_set_apart(place))
    # A total whose formulas were saved without their values.
    confirmed.update(
        place for place in closing if table.is_empty(place) and _PATTERNS["sum"].fullmatch(names[place])
    )
    return body[sorted(confirmed)], body[
        [place for place in closing if place not in confirmed and names[place]]
    ]


def _kinds(name: str) -> list[str]:
    return [kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(name)] if name else ["sum"]


def _find_candidates(rows: Rows, body: Ints, typical: TypicalRow) -> dict[int, str]:
    """By place in the body, the names of rows that may be summaries. A last row may have none."""
    ends = rows.take(np.union1d(body[:1], body[-_LAST_ROWS:]))
    for row in reversed(ends):
        column = next((position for position, cell in enumerate(row) if is_word(cell)), None)
        if column is not None and re.match(_ANY_NAME, row[column]):
            cells = rows.column(column, body)
            places = np.flatnonzero(pc.match_substring_regex(cells, _ANY_NAME))
            if len(places) > _MAX_CANDIDATES:
                return {}
            return dict(zip(places.tolist(), cells.take(places).to_pylist(), strict=True))
    unnamed = not ends[-1][0] and all(row[0] for row in ends[:-1]) and not any(map(is_word, ends[-1]))
    return {len(body) - 1: ""} if unnamed and count_filled(ends[-1]) and len(body) > 3 else {}


class _SummaryChecker:
    """The table's first columns of numbers, against which candidates are checked."""

    def __init__(self, rows: Rows, body: Ints, typical: TypicalRow, candidates: list[int]) -> None:
        self.rows, self.body = rows, body
        columns = np.array(sorted(typical.value_columns))
        self.is_data: Mask = np.asarray(rows.has_text[np.ix_(columns, body)].any(axis=0))
        self.is_data[candidates] = False
        self.last = int(np.flatnonzero(self.is_data).max(initial=0))
        self.candidates = candidates
        used = rows.has_text[np.ix_(columns, body[candidates])].any(axis=1)
        self.columns = columns[used][:_MAX_COLUMNS].tolist()
        self.values = cache(lambda column, mark: values_of(rows.column(column, body), mark))
        self.statistics = cache(self._statistics)

    def is_empty(self, place: int) -> bool:
        return self.rows.filled[self.body[place]] == 1

    def is_set_apart(self, place: int) -> bool:
        """Whether an empty row stands between the data and this row."""
        return self.body[place] - self.body[self.last] > place - self.last

    def is_summary(self, place: int, name: str) -> bool:
        """Whether the row summarises the whole table, or the rows since the last such row."""
        start = max(
            (candidate for candidate in self.candidates if candidate < place and self.is_data[candidate + 1]),
            default=0,
        )
        spans = [(0, len(self.body))] * (place == 0 or place > self.last) + [(start, place)]
        for kind in _STATISTICS.keys() & _kinds(name):
            for span in spans:
                agreeing = list(self._agreement(place, kind, span))
                # A row of totals may hold some means, but a pupil called Max may tie for one top mark.
                needed = {"sum": 1 if name else len(agreeing), "mean": len(agreeing) / 2}.get(
                    kind, len(agreeing)
                )
                if agreeing and sum(agreeing) >= needed:
                    return True
        return False

    def _agreement(self, place: int, kind: str, span: tuple[int, int]) -> Iterator[bool]:
        """For each number in the row, whether it is that statistic of its column, to the digits written."""
        for column in self.columns:
            cell = pc.replace_substring_regex(
                self.rows.column(column, self.body[[place]]), r" ?±.*| \(.*", ""
            )
            matches = []
            for mark in ".,":
                value = values_of(cell, mark)[0]
                if np.isnan(value) or (kind == "sum" and value == 0):
                    continue
                decimals = re.search(f"[{mark}]([0-9]*)", cell[0].as_py())
                tolerance = 0.501 * 10.0 ** -len(decimals[1] if decimals else "")
                if kind not in ("min", "max", "count"):
                    tolerance += 0.005 * abs(value)  # it may have been worked out before the data was rounded
                matches += [abs(value - x) <= tolerance for x in self.statistics(column, mark, kind, span)]
            if matches:
                yield any(matches)

    def _statistics(self, column: int, mark: str, kind: str, span: tuple[int, int]) -> list[float]:
        values = self.values(column, mark)[slice(*span)][self.is_data[slice(*span)]]
        values = values[~np.isnan(values)]
        with np.errstate(all="ignore"):  # huge values overflow, and then agree with nothing
            return _STATISTICS[kind](values) if len(values) > 1 else []
