"""Weka's ARFF format, dense or sparse."""

import re
from collections.abc import Iterator

import numpy as np

from playground.data.reading.limits import check_size
from playground.data.reading.notes import on_lines, quoted
from playground.data.reading.rows import Rows, TextTable
from playground.errors import InputError

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)")
_BARE = re.compile(r"(?!,)(?!.*,,)[-+.,?\w]*(?<!,)")  # the usual row, which needs no more than splitting
_VALUE = re.compile(rf"{_QUOTED}|[^,\s]+")
# A line up to its comment. An apostrophe inside a word opens no quotation, and 5% holds no comment.
_UNCOMMENTED = re.compile(rf"(?:(?<![^\s,{{])(?:{_QUOTED})|[^%]|(?<=\d)%(?=[,}}]|$))*+")
_WEIGHT = re.compile(r"\{\s*[-+.\deE]+\s*\}")


def is_arff(text: str) -> bool:
    return bool(re.search(r"(?im)^[ \t]*@attribute\s", text[:100_000]))


def read_arff(text: str, notes: list[str]) -> TextTable:
    lines = [(number, _uncommented(line)) for number, line in enumerate(text.split("\n"), 1)]
    lines = [(number, line) for number, line in lines if line]
    start = next((i for i, (_, line) in enumerate(lines) if line.lower().startswith("@data")), len(lines))
    attributes = [found for _, line in lines[:start] if (found := _ATTRIBUTE.match(line))]
    data = lines[start + 1 :]
    if not data or not attributes:
        raise InputError("This ARFF file needs @attribute lines, then @data, then at least one row.")
    check_size(len(data), len(attributes))
    bare = [(number, _unweighted(line)) for number, line in data]
    if weighted := [old[0] for old, new in zip(data, bare, strict=True) if old != new]:
        notes.append(f"The weight on {on_lines(np.array(weighted))} was left out: every row counts once.")
    nominal = {i: _nominal_values(found[2]) for i, found in enumerate(attributes) if found[2][:1] == "{"}
    # A sparse row leaves out zeros, and a nominal attribute's first value.
    zeros = [nominal[i][0] if i in nominal else "0" for i in range(len(attributes))]
    names = [_unquoted(found[1]) for found in attributes]
    declared: dict[int, list[str]] = {
        i: [] for i, found in enumerate(attributes) if found[2].lower() == "string"
    }
    # Classes that are numbered stay numbers, as they would in any other file.
    declared |= {i: values for i, values in nominal.items() if not _are_plain_numbers(values)}
    return TextTable(Rows.from_lists(_records(bare, zeros)), np.arange(len(data)), names, True, declared)


def _uncommented(line: str) -> str:
    found = _UNCOMMENTED.match(line) if "%" in line else None
    return (found[0] if found else line).strip()


def _unweighted(line: str) -> str:
    """Without the weight in braces that may end a row."""
    start = line.rfind("{")
    return (
        line[:start].rstrip().removesuffix(",").rstrip()
        if start > 0 and _WEIGHT.fullmatch(line, start)
        else line
    )


def _nominal_values(declaration: str) -> list[str]:
    inner = declaration[1:].removesuffix("}")
    spaced = "," in inner and not re.search("['\"]", inner)  # Weka would want quotes round New York
    return [value.strip() for value in inner.split(",")] if spaced else _values(inner) or [""]


def _are_plain_numbers(values: list[str]) -> bool:
    """Whether reading them as numbers would neither drop a leading zero nor make two of them equal."""
    plain = all(re.fullmatch(r"[-+]?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?", value) for value in values)
    return plain and len(set(map(float, values))) == len(set(values))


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
    return [_unquoted(value) for value in values] if "'" in line or '"' in line else values


def _unquoted(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if re.fullmatch(_QUOTED, value) else value
