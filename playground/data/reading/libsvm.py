"""LIBSVM's sparse format: a label, then index:value for each feature that is not zero."""

import re

import numpy as np

from playground.data.reading.limits import MAX_COLUMNS, check_size
from playground.data.reading.notes import quoted
from playground.data.reading.rows import Rows, TextTable
from playground.errors import InputError

_LINE = re.compile(r"[-+.0-9eE]+(?:\s+[0-9]{1,9}:[-+.0-9eE]+)*+")


def is_libsvm(text: str) -> bool:
    opening = "\n".join(text[:100_000].split("\n", 30)[:30])
    lines = [line for _, line in _data_lines(opening)]
    # A number beside a time of day looks the same, but has only one colon.
    return any(line.count(":") > 1 for line in lines) and all(map(_LINE.fullmatch, lines[:-1] or lines))


def read_libsvm(text: str, notes: list[str]) -> TextTable:
    lines, used = _data_lines(text), set[str]()
    for number, line in lines:
        if not _LINE.fullmatch(line):
            raise InputError(f"Line {number}, {quoted(line)}, is not a label followed by index:value pairs.")
        used.update(line.replace(":", " ").split()[1::2])
        if len(used) > 2 * MAX_COLUMNS:
            break
    indices = range(min(1, *map(int, used)), max(map(int, used)) + 1)
    check_size(len(lines), max(len(indices), len(used)) + 1)
    positions = {index: indices.index(int(index)) + 1 for index in used}
    rows = Rows.from_lists((number, _record(line, positions, len(indices))) for number, line in lines)
    notes.append("Read as LIBSVM: the label comes first, and a feature that a row leaves out is 0.")
    return TextTable(rows, np.arange(len(lines)), ["label", *(f"feature {i}" for i in indices)], header=False)


def _record(line: str, positions: dict[str, int], features: int) -> list[str]:
    label, *pairs = line.replace(":", " ").split()
    record = [label.removeprefix("+"), *["0"] * features]
    for index, value in zip(pairs[::2], pairs[1::2], strict=True):
        record[positions[index]] = value
    return record


def _data_lines(text: str) -> list[tuple[int, str]]:
    lines = (line.partition("#")[0].strip() for line in text.split("\n"))
    return [(number, line) for number, line in enumerate(lines, 1) if line]
