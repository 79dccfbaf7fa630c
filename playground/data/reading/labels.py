"""Columns of text: which spellings are one label, and which cells are missing."""

import re
import unicodedata
from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from playground.data.columns import is_named_like_label
from playground.data.reading.notes import listed, quoted
from playground.data.reading.rows import raw_bytes
from playground.data.reading.yes_no_options import YesNoOptions
from playground.data.saving import FORMULA_START

# With more distinct values than this, a column holds names or codes, in which case may matter.
_MAX_LABELS = 300
_GENOTYPE = re.compile(r"(?:([a-z])(?:/?\1)+ ?){1,10}")  # AA, A/a, AaBb
_WORD = re.compile(r"[^\W\d_]{3}")
_SHORT_WORDS = ({"m", "f"}, {"m", "w"}, {"y", "n"}, {"t", "f"}, {"no", "si", "sí", "ja", "ok"})
_REGIONS = {"EU", "EMEA", "APAC", "LATAM", "MENA", "EUW", "OCE"}  # beside these, NA is North America
_NOT_PLACES = re.compile(r"[ABCGTXY]{2}|NO|SI|JA|OK|KO|NG|AM|PM")  # genotypes and answers
_FREE_TEXT = re.compile(r"(?i)note|comment|remark|bemerkung|remarque|observ|event|flag")

Spellings = dict[str, int]  # how many cells have each, the commonest first


def merged_labels(
    name: str, cells: pa.Array, untrimmed: pa.Array, options: YesNoOptions, notes: list[str]
) -> pa.Array:
    """`cells` are trimmed, and null where missing."""
    found = pc.value_counts(untrimmed.filter(cells.is_valid()) if cells.null_count else untrimmed)
    if len(found) > _MAX_LABELS:
        return cells
    entries = sorted(found.to_pylist(), key=lambda entry: -entry["counts"])
    tidy = {
        entry["values"]: " ".join(unicodedata.normalize("NFKC", entry["values"]).split()) for entry in entries
    }
    by_letters: dict[str, Spellings] = {}
    for entry in entries:
        spelling = tidy[entry["values"]]
        spellings = by_letters.setdefault(spelling.casefold(), {})
        spellings[spelling] = spellings.get(spelling, 0) + entry["counts"]

    clashes = [spellings for spellings in by_letters.values() if len(spellings) > 1]
    fold = bool(clashes) and options.decide("merge_case", not _case_matters(by_letters))
    if clashes and not fold:
        examples = listed([quoted(spelling) for spelling in clashes[0]])
        notes.append(f"In {quoted(name)}, labels that differ only by case were kept apart: {examples}.")
    groups: dict[str, list[str]] = {}
    for written, spelling in tidy.items():
        groups.setdefault(spelling.casefold() if fold else spelling, []).append(written)
    merged = [quoted(group[0]) for group in groups.values() if len(group) > 1]
    if not merged:
        return cells
    cause = "case or spaces" if fold else "spaces"
    notes.append(f"In {quoted(name)}, labels that differ only by {cause} were merged: {listed(merged)}.")
    commonest = {written: group[0].strip() for group in groups.values() for written in group}
    return pa.array(commonest.values()).take(pc.index_in(untrimmed, pa.array(commonest)))


def _case_matters(by_letters: dict[str, Spellings]) -> bool:
    """Whether the labels are codes that case tells apart, or would all become one."""
    clashes = {letters: spellings for letters, spellings in by_letters.items() if len(spellings) > 1}
    if len(by_letters) == 1 or any(map(_GENOTYPE.fullmatch, clashes)):
        return True
    if any(sum(map(_is_irregular, spellings)) > 1 for spellings in clashes.values()):
        return True
    short = [letters for letters in by_letters if not _WORD.search(letters)]
    if 2 * len(short) <= len(by_letters) or any(set(short) <= words for words in _SHORT_WORDS):
        return False
    # Among short codes, only a spelling that is much rarer than another is a typing error.
    sizes = (sorted(clashes[letters].values()) for letters in short if letters in clashes)
    return any(4 * cells[-2] > cells[-1] for cells in sizes)


def _is_irregular(spelling: str) -> bool:
    """Whether it has no spaces, and capitals that no way of typing a word explains, as in xYz."""
    usual = (spelling.lower(), spelling.upper(), spelling.title(), spelling.capitalize())
    return " " not in spelling and spelling not in usual


def na_is_code(others: Collection[str], marks_missing_numbers: bool) -> bool:
    """Whether NA belongs with a column's other labels, as Namibia or North America does."""
    if _REGIONS.intersection(others):
        return True
    codes = [label for label in others if re.fullmatch("[A-Z]{2}", label)]
    mostly_codes = len(codes) > 1 and 2 * len(codes) > len(others)
    return mostly_codes and not marks_missing_numbers and not all(map(_NOT_PLACES.fullmatch, codes))


def filled_down(
    name: str, cells: pa.Array, leading: bool, options: YesNoOptions, notes: list[str]
) -> pa.Array:
    """Labels that stand once, at the top of their rows, as merged cells do when they are saved as text."""
    written = pc.binary_length(cells).to_numpy() > 0
    if not written[0] or not 2 <= written.sum() <= min(_MAX_LABELS, len(cells) / 2):
        return cells
    starts = np.flatnonzero(written)
    labels, sizes = cells.take(starts), np.diff(starts, append=len(cells))
    if len(pc.unique(labels)) < len(labels):
        return cells
    grouping = leading or is_named_like_label(name) or sizes.min() == sizes.max()
    if options.decide("fill_down", bool(grouping) and not _FREE_TEXT.search(name)):
        notes.append(
            f"In {quoted(name)}, each label appears only once, so it was copied to the empty cells below it."
        )
        return cells.take(np.repeat(starts, sizes))
    notes.append(
        f"In {quoted(name)}, each label appears only once. The empty cells below it were read as missing."
    )
    return cells


def unescaped(cells: pa.Array) -> pa.Array:
    """Without the apostrophe that keeps a spreadsheet from running text as a formula."""
    if b"'" not in raw_bytes(cells):
        return cells
    in_quotes = pc.ends_with(cells, "'")
    return pc.if_else(in_quotes, cells, pc.replace_substring_regex(cells, f"^'({FORMULA_START})", r"\1"))
