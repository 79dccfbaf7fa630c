"""Headers of several rows: names in groups, and rows of units, types or questions under the names."""

import re
from itertools import pairwise

from playground.data.reading.numbers import UNIT
from playground.data.reading.typical_row import TypicalRow, count_filled, is_value

MAX_DESCRIPTIONS = 4
_UNIT = re.compile(rf"[(\[].*[)\]]|\w+/\w+|[^\W\d]|[-$€£]|{UNIT}|units?|deg\w*|count|USD|EUR")
# A type, a question, or the JSON by which a survey tool knows the question.
_DESCRIPTION = re.compile(
    r"(?i)<\w+>|(?:float|u?int|bool|datetime)\d*|integer|double|real|num(?:eric|ber)?|decimal|str(?:ing)?"
    r"|text|object|char(?:acter)?|boolean|logical|date|factor|categor(?:y|ical)|nominal|ordinal|continuous"
    r'|discrete|meta|class|(?:open-ended )?response|\w.{4,}\?|\{".*\}'
)
YEAR = re.compile(r"(?:1[89]|20)\d\d")


def is_description(row: list[str], names: list[str], typical: TypicalRow) -> bool:
    """Whether the row, which stands under `names`, gives their units, types or questions."""
    if typical.count_values(row):
        return False
    if 2 * sum(bool(_DESCRIPTION.fullmatch(cell)) for cell in row) > count_filled(row):
        return not typical.count_recurring(row)
    if typical.value_columns and set(row) <= {"", "-"}:  # quantities without a unit
        return True
    if not typical.count_words(row):
        return False
    known = sum(bool(_UNIT.fullmatch(cell) or _DESCRIPTION.fullmatch(cell)) for cell in row)
    return 2 * known >= count_filled(row) or _spells_out(row, names, typical)


def is_survey_keys(row: list[str]) -> bool:
    """Survey tools write names, then questions, then this row of JSON."""
    return all(cell.startswith('{"') for cell in row)


def count_descriptions(below: list[list[str]], names: list[str], typical: TypicalRow) -> int:
    """How many of the rows under the names describe the columns. Those above such a row do too."""
    found = 0
    for position, row in enumerate(below):
        if typical.count_values(row):
            break
        if is_description(row, names, typical):
            found = position + 1
    return found


def _spells_out(row: list[str], names: list[str], typical: TypicalRow) -> bool:
    """Whether the row has phrases, such as "Shoe size", under short names, such as Q2."""
    phrases = [row[position] for position in typical.value_columns if position < len(row)]
    if typical.count_words(row) < len(typical.value_columns) or len(set(phrases)) < len(phrases):
        return False
    short = 2 * sum(" " not in name for name in names) > len(names)
    longer = len("".join(row)) > len("".join(names)) and 2 * sum(" " in cell for cell in row) >= len(row)
    # Over two columns, a caption such as "Station, Oslo" would pass for short names.
    numbered = all(re.search(r"[\d_]", name) for name in names)
    return short and longer and (len(names) > 2 or numbered) and not typical.count_recurring(row)


def grouped_names(upper: list[str], lower: list[str], typical: TypicalRow) -> list[str] | None:
    """Names such as "Leaf width", if `upper` names groups of columns and `lower` the columns in each."""
    width = max(len(lower), typical.extent)
    if len(upper) > width or count_filled(lower) < 2 or upper == lower:
        return None
    if any(is_value(cell) and not YEAR.fullmatch(cell) for cell in lower):
        return None
    upper, lower = (row + [""] * (width - len(row)) for row in (upper, lower))
    groups = _column_groups(upper, lower, typical)
    names = [" ".join(dict.fromkeys(filter(None, pair))) for pair in zip(groups, lower, strict=True)]
    spanning = {group for group, following in pairwise(groups) if group and group == following}
    if not spanning or count_filled(upper) < 2 or _has_repeats(names):
        return None
    if typical.count_values(lower) or not typical.count_words(lower):  # years, which could also be data
        return names if _has_repeats(lower) and typical.value_columns else None
    # Unlike a title, the upper row tells equal names apart, supplies a missing one, or has several groups.
    supplies = any(above and below in ("", above) for above, below in zip(upper, lower, strict=True))
    return names if _has_repeats(lower) or supplies or len(spanning) > 1 else None


def _column_groups(upper: list[str], lower: list[str], typical: TypicalRow) -> list[str]:
    """Each column's group. A merged cell's text stands in its first column, over columns of one type."""
    groups = list(upper)
    for j in range(1, len(upper)):
        alike = (j - 1 in typical.value_columns) == (j in typical.value_columns)
        if not upper[j] and lower[j] and lower[j - 1] not in ("", upper[j - 1]) and alike:
            groups[j] = groups[j - 1]
    return groups


def _has_repeats(row: list[str]) -> bool:
    return len(set(row) - {""}) < count_filled(row)
