"""Detecting which separator a text file uses."""

import re
from collections import Counter

from playground.data.reading.delimited import ALIGNED, WHITESPACE, split_sample
from playground.data.reading.numbers import CURRENCY, is_number

# In order of preference when two split a file equally well.
SEPARATORS = {
    "\t": "Tab",
    ";": "Semicolon",
    ",": "Comma",
    "|": "Vertical bar",
    WHITESPACE: "Spaces or tabs",
    ALIGNED: "Two or more spaces",
}
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 200, 100_000
# What is left inside cells by the wrong separator: other separators, or two numbers side by side.
_LEFTOVER = re.compile(r'[\t;|"]|,(?! [^\d-])|  |^[-+.\d]+ [-+.\d ]+$')


def find_separator(text: str) -> str:
    """The separator that splits the opening lines most evenly, into the cleanest cells."""
    lines = list(filter(str.strip, text.lstrip("\n")[:_SAMPLE_CHARACTERS].split("\n")))
    lines = ([line for line in lines if line[0] != "#"] or lines)[:_SAMPLE_LINES]
    if len(lines) > 1 and not re.search(r"[,;\t|]|^[-+.\d ]+$", lines[0]) and all(map(is_number, lines[1:])):
        one_word = " " not in lines[0].strip()
        if one_word or not any(" " in line for line in lines[1:]):
            return ";"  # one named column, whose commas are decimal marks
    if lines and all(is_number(line) and re.search(f" (?:{CURRENCY})$", line) for line in lines):
        return ";"  # one column of prices, without a name
    scores = {separator: _score("\n".join(lines), separator) for separator in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 0 else ","


def _score(sample: str, separator: str) -> float:
    if separator not in sample and not (separator.isspace() and "\t" in sample):
        return 0.0
    records = split_sample(sample, separator)
    widths = Counter(len(record) for record in records if len(record) > 1)
    unsplit = len(records) - widths.total()
    if not widths or (unsplit > 2 * widths.total() and len(records[-1]) == 1):
        return 0.0
    width, even = widths.most_common(1)[0]
    last = [record for record in records if len(record) == width][-(200 // width + 1) :]
    cells = [cell.strip() for record in last for cell in record][-200:]
    unclean = sum(bool(_LEFTOVER.search(cell)) and not is_number(cell) for cell in cells) / len(cells)
    # Rows that split unevenly still count for something: some programs leave out trailing cells.
    evenness = (even + 0.3 * (widths.total() - even)) / max(len(records), sample.count("\n") / 2)
    # Spaces also occur inside names and dates, so they must do clearly better to win.
    return evenness * (1 - 0.7 * unclean) * (0.9 if separator in (WHITESPACE, ALIGNED) else 1)
