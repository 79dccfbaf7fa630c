"""LIBSVM's sparse format: a label, then index:value for each feature that is not zero."""

import re

import numpy as np

from playground.data.reading.limits import check_size
from playground.data.reading.notes import quoted
from playground.data.reading.rows import Layout, Rows
from playground.errors import InputError

_LINE = re.compile(r"[-+.0-9eE]+(?:\s+[0-9]{1,9}:[-+.0-9eE]+)*")


def is_libsvm(text: str) -> bool:
    opening = "\n".join(text[:100_000].split("\n", 30)[:30])
    lines = [line for _, line in _data_lines(opening)]
    # A number beside a time of day looks the same, but has only one colon.
    return any(line.count(":") > 1 for line in lines) and all(map(_LINE.fullmatch, lines[:-1] or lines))


def read_libsvm(text: str, notes: list[str]) -> Layout:
    entries = []
    for number, line in _data_lines(text):
        if not _LINE.fullmatch(line):
            raise InputError(f"Line {number}, {quoted(line)}, is not a label followed by index:value pairs.")
        label, *pairs = line.replace(":", " ").split()
        entries.append((number, label, dict(zip(map(int, pairs[::2]), pairs[1::2], strict=True))))
    used = {index for _, _, features in entries for index in features}
    indices = range(min(min(used), 1), max(used) + 1)
    check_size(len(entries), len(indices) + 1)
    rows = Rows.from_records(
        (number, [label.removeprefix("+"), *(features.get(index, "0") for index in indices)])
        for number, label, features in entries
    )
    notes.append("Read as LIBSVM: the label comes first, and a feature that a row leaves out is 0.")
    return Layout(rows, np.arange(len(entries)), ["label", *(f"feature {i}" for i in indices)], header=False)


def _data_lines(text: str) -> list[tuple[int, str]]:
    lines = (line.partition("#")[0].strip() for line in text.split("\n"))
    return [(number, line) for number, line in enumerate(lines, 1) if line]
