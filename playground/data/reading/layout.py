"""Finding the table among titles, comments, empty rows and footers."""

import re

import numpy as np
import pyarrow.compute as pc

from playground.arrays import Ints
from playground.data.reading.delimited import ALIGNED, WHITESPACE
from playground.data.reading.header import find_start, is_comment
from playground.data.reading.header_rows import MAX_DESCRIPTIONS, count_descriptions, grouped_names
from playground.data.reading.limits import check_size
from playground.data.reading.notes import listed, on_lines, quoted
from playground.data.reading.rows import Rows, TextTable
from playground.data.reading.summaries import find_summaries
from playground.data.reading.typical_row import TypicalRow, count_filled, is_word
from playground.errors import InputError
from playground.wording import count

# How far from each end titles and footers are looked for.
_END_ROWS = 100
_RULED_LINE = re.compile(r"[-=+:|_]{5,}")
_PROSE = re.compile(
    r"(?i).*: |.*:$|[*©(\[]|(?:\S+ ){3}|(?:source|note|end|page|generated|exported)s?\b|\d+ r"
)


def find_table(rows: Rows, separator: str | None, header: bool | None, notes: list[str]) -> TextTable:
    kept = np.flatnonzero(rows.filled)
    if not len(kept) or not len(kept := _without_ruled_lines(rows, kept, notes)):
        raise InputError("All the cells are empty. Choose a file or a sheet with a table.")
    comments = np.asarray(pc.starts_with(rows.column(0, kept), "#"))
    typical = TypicalRow.of(rows, kept if comments[-3:].all() else kept[~comments])

    # Comments can run to any length; the last of them may be the header.
    opening = max(int(comments.argmin()) - 3, 0)
    top = kept[opening : opening + _END_ROWS]
    start, has_header = find_start(rows.take(top), rows.lines[top].tolist(), typical, header)
    start += opening
    names = _names(rows.row(kept[start]), typical, notes) if has_header else []
    if separator == WHITESPACE and len(names) > typical.width and header is None:
        # Either a title, or names with spaces that cannot be matched to their columns.
        start, has_header, names = start + 1, False, []
    heading, body = kept[start : start + has_header], kept[start + has_header :]
    if has_header and (grouped := _grouped_header(rows, kept, start, typical)):
        start, names = grouped
        heading, body = kept[start : start + 2], kept[start + 2 :]
        if not names[0] and len(body) > 1 and len(index := rows.row(body[0])) == 1 and is_word(index[0]):
            names[0], body = index[0], body[1:]  # pandas gives the name of its index a row of its own
        notes.append(f"The column names were combined from {on_lines(rows.lines[heading])}.")
    elif has_header and header is None and not any(map(is_word, names)):
        notes.append(f"The numbers on {on_lines(rows.lines[heading])} were read as column names.")
    _note_skipped(rows, kept[:start], "above the table", notes)
    if has_header and len(body) > 1:
        below = rows.take(body[:-1][:MAX_DESCRIPTIONS])
        described = count_descriptions(below, names, typical)
        _note_skipped(rows, body[:described], "of units, types or questions", notes)
        body = body[described:]
    body = _without_footer(rows, body, typical, notes)
    body = _without_comments_and_repeated_headers(
        rows, body, typical, rows.row(heading[-1]) if has_header else [], notes
    )
    body = _without_summaries(rows, body, typical, notes)
    if not len(body):
        raise InputError("There is a header but no rows of data. Add some, or say that there is no header.")
    if empty := np.count_nonzero(rows.filled[body[0] :] == 0):
        notes.append(f"Skipped {count(int(empty), 'empty row')}.")

    width = min(max(len(names), typical.width), len(rows.columns))
    check_size(len(body), width)
    rows = _check_long_rows(rows, body, width, separator, notes)
    if len(short := body[rows.widths[body] < max(len(names), typical.extent)]):
        notes.append(f"Too few cells on {on_lines(rows.lines[short])}: the last ones were read as missing.")
    return TextTable(rows, body, names + [""] * (width - len(names)), has_header)


def _note_skipped(rows: Rows, skipped: Ints, where: str, notes: list[str]) -> None:
    if len(skipped):
        first = quoted(" ".join(rows.row(skipped[0])))
        notes.append(
            f"Skipped {count(len(skipped), 'row')} {where} ({on_lines(rows.lines[skipped])}): {first}."
        )


def _without_ruled_lines(rows: Rows, kept: Ints, notes: list[str]) -> Ints:
    """Leaves out the ruled lines of Markdown and of database consoles."""
    ends = np.union1d(kept[:5], kept[-3:])
    rules = ends[
        [bool(_RULED_LINE.fullmatch("".join(row))) and max(map(len, row)) > 2 for row in rows.take(ends)]
    ]
    _note_skipped(rows, rules, "of dashes", notes)
    return np.delete(kept, np.searchsorted(kept, rules))


def _names(row: list[str], typical: TypicalRow, notes: list[str]) -> list[str]:
    if len(row) == typical.extent + 1 and (row[0] == "#" or row[0].endswith(":")):
        return row[1:]
    if len(row) == typical.extent - 1 and row[0]:
        firsts = [other[0] for other in typical.sample]
        if len(set(firsts)) == len(firsts) and not any("." in cell and not is_word(cell) for cell in firsts):
            notes.append("The header has one name too few, so the first column was read as row names.")
            return ["", *row]
    # NumPy's savetxt writes its header as a comment.
    return [re.sub("^# (?!of )", "", row[0]), *row[1:]]


def _grouped_header(rows: Rows, kept: Ints, start: int, typical: TypicalRow) -> tuple[int, list[str]] | None:
    """Where a header of two rows starts, if the row at `start` is either of them, and its names."""
    for upper in (start - 1, start):
        if 0 <= upper < len(kept) - 2 and kept[upper + 1] - kept[upper] <= kept[upper + 2] - kept[upper + 1]:
            first, second = rows.take(kept[upper : upper + 2])
            if not is_comment(first) and (names := grouped_names(first, second, typical)):
                return upper, names
    return None


def _without_summaries(rows: Rows, body: Ints, typical: TypicalRow, notes: list[str]) -> Ints:
    summaries, lookalikes = find_summaries(rows, body, typical)
    _note_skipped(rows, summaries, "of totals or statistics", notes)
    if len(lookalikes):
        names = listed([quoted(next(filter(is_word, row), row[0])) for row in rows.take(lookalikes)])
        notes.append(
            f"Kept {names} ({on_lines(rows.lines[lookalikes])}) as data, "
            "since the numbers do not summarise the rows above."
        )
    if not len(summaries):
        return body
    # The statistics may have had a heading of their own.
    return _without_footer(rows, np.setdiff1d(body, summaries, assume_unique=True), typical, notes)


def _without_footer(rows: Rows, body: Ints, typical: TypicalRow, notes: list[str]) -> Ints:
    end = len(body)
    positions = np.arange(len(body) - 1, max(len(body) - _END_ROWS, 0), -1)
    for position, row in zip(positions.tolist(), rows.take(body[positions]), strict=True):
        # In a double-spaced file, an empty line sets nothing apart.
        gap = body[position] - body[position - 1] > 1 and body[1] - body[0] == 1
        gap = gap and not rows.filled[body[position] - 1]
        sparse = count_filled(row) < typical.filled
        if _is_footer(row, int(rows.widths[body[position]]), typical, gap) and (end == position + 1 or gap):
            end = position
        elif not sparse:
            break
    _note_skipped(rows, body[end:], "below the table", notes)
    return body[:end]


def _is_footer(row: list[str], width: int, typical: TypicalRow, after_gap: bool) -> bool:
    lead = next(filter(None, row))
    if not is_word(lead) and not (_PROSE.match(lead) and count_filled(row) == 1):
        return False
    if width != typical.width and typical.count_words(row) > typical.count_values(row):
        return True
    if count_filled(row) >= typical.filled and width == typical.width:
        return (
            typical.count_words(row) > 0
            and not typical.count_values(row)
            and (after_gap or bool(_PROSE.match(lead)))
        )
    if typical.count_values(row):
        return is_comment(row) or (after_gap and 2 * count_filled(row) <= typical.filled)
    alone = count_filled(row) == 1 and (width == 1 or typical.count_words(row) > 0)
    return after_gap or alone or bool(_PROSE.match(lead) and not typical.count_recurring(row))


def _without_comments_and_repeated_headers(
    rows: Rows, body: Ints, typical: TypicalRow, names: list[str], notes: list[str]
) -> Ints:
    """Leaves out comments among the rows, and the header repeated where files were joined."""
    marked = body[np.asarray(pc.starts_with(rows.column(0, body), "#"))]
    if 0 in typical.value_columns:
        comments = marked[np.asarray(pc.match_substring_regex(rows.column(0, marked), "^#($|[^A-Z])"))]
    else:
        comments = marked[
            (rows.widths[marked] != typical.width) | (rows.filled[marked] < min(typical.filled, 2))
        ]
    _note_skipped(rows, comments, "of comment", notes)
    repeats = body if names and typical.value_columns else body[:0]
    for position, name in enumerate(names):
        if not len(repeats):
            break
        repeats = repeats[np.asarray(pc.equal(rows.column(position, repeats), name))]
    _note_skipped(rows, repeats, "repeating the header", notes)
    return np.delete(body, np.searchsorted(body, np.concatenate([comments, repeats])))


def _check_long_rows(rows: Rows, body: Ints, width: int, separator: str | None, notes: list[str]) -> Rows:
    """Refuses rows with more cells than the table has columns, unless tabs were doubled to align them."""
    long = body[rows.has_text[width:, body].any(axis=0)]
    if not len(long):
        return rows
    if separator == "\t" and (rows.filled[long] == width).all():
        notes.append(f"Repeated tabs were read as one on {on_lines(rows.lines[long])}.")
        return rows.without_blanks(long)
    cells = rows.row(long[0])
    inside = "a space" if separator in (WHITESPACE, ALIGNED) else "the separator"
    raise InputError(
        f"Line {rows.lines[long[0]]} has {len(cells):,} cells but the table has {count(width, 'column')}: "
        f"{quoted(' | '.join(cells))}. Put quotation marks around any value that contains {inside}, "
        "or choose another separator."
    )
