"""Weka's ARFF format, dense or sparse."""

import re
from collections.abc import Iterator

import numpy as np

from playground.data.reading.limits import check_size
from playground.data.reading.notes import quoted
from playground.data.reading.rows import Layout, Rows
from playground.errors import InputError

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)")
_BARE = re.compile(r"(?!,)(?!.*,,)[-+.,?\w]*(?<!,)")  # the usual row, which needs no more than splitting
_VALUE = re.compile(rf"{_QUOTED}|[^,\s]+")


def is_arff(text: str) -> bool:
    return bool(re.search(r"(?im)^[ \t]*@attribute\s", text[:100_000]))


def read_arff(text: str) -> Layout:
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    lines = [(number, line) for number, line in lines if line and not line.startswith("%")]
    start = next((i for i, (_, line) in enumerate(lines) if line.lower().startswith("@data")), len(lines))
    attributes = [found for _, line in lines[:start] if (found := _ATTRIBUTE.match(line))]
    data = lines[start + 1 :]
    if not data or not attributes:
        raise InputError("This ARFF file needs @attribute lines, then @data, then at least one row.")
    check_size(len(data), len(attributes))
    # A sparse row leaves out zeros, and a nominal attribute's first value.
    zeros = [
        (_values(found[2][1:].rstrip("}")) or [""])[0] if found[2][:1] == "{" else "0" for found in attributes
    ]
    names = [_unquoted(found[1]) for found in attributes]
    return Layout(Rows.from_records(_records(data, zeros)), np.arange(len(data)), names, header=True)


def _records(data: list[tuple[int, str]], zeros: list[str]) -> Iterator[tuple[int, list[str]]]:
    positions = {str(position): position for position in range(len(zeros))}
    for number, line in data:
        if line.startswith("{"):
            record, pairs = list(zeros), _values(line[1:].rstrip("}"))
            valid = len(pairs) % 2 == 0 and all(index in positions for index in pairs[::2])
            for index, value in zip(pairs[::2], pairs[1::2], strict=True) if valid else ():
                record[positions[index]] = value
        else:
            record = line.split(",") if _BARE.fullmatch(line) else _values(line)
            if len(record) != len(zeros):  # unquoted spaces or empty cells, which Weka itself would refuse
                record = [_unquoted(cell.strip()) for cell in line.split(",")]
            valid = len(record) == len(zeros)
        if not valid:
            raise InputError(
                f"Line {number}, {quoted(line)}, does not match the {len(zeros)} declared attributes. "
                "Give one value for each, with ? for a missing one."
            )
        yield number, record


def _values(line: str) -> list[str]:
    values = _VALUE.findall(line)
    if "%" in line:
        values = values[: next((i for i, value in enumerate(values) if value[0] == "%"), None)]
    return [_unquoted(value) for value in values] if "'" in line or '"' in line else values


def _unquoted(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if re.fullmatch(_QUOTED, value) else value
