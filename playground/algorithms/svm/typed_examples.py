"""Labelled strings, trees or graphs, as a user types them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.svm.structured import (
    Structure,
    count_table,
    spectrum,
    subtrees,
    weisfeiler_lehman,
)
from playground.arrays import Floats, Ints
from playground.errors import InputError
from playground.settings import Settings, choice, number, text

MAX_EXAMPLES = 8
MAX_NODES = 16

STRINGS = (
    "noun: painter\nnoun: printer\nnoun: singer\nverb: painting\nverb: printing\nverb: pointing\n?: pointer"
)
TREES = """says: S(NP(she) VP(runs))
says: S(NP(he) VP(sees NP(it)))
asks: Q(does NP(she) VP(run))
asks: Q(does NP(he) VP(see NP(it)))
?: Q(does NP(it) VP(run))"""
GRAPHS = """alcohol: C1-C2-O-H
alcohol: C1-C2-C3 C2-O-H
ether: C1-O-C2
ether: C1-C2-O-C3-C4
?: C1-C2-C3-O-H"""


class Examples(NamedTuple):
    structures: list[Structure]  # the query is last, here and in `counts`
    counts: Floats
    parts: list[str]
    y: Ints
    classes: tuple[str, ...]


def _lines(default: str, kind: str, syntax: str) -> Any:
    help = f"Write a class, a colon and an example on each line. The class ? marks the query. {syntax}"
    return text(default, f"Example {kind}", help, max_length=600, lines=7, when=lambda o: o.kind == kind)


@dataclass(frozen=True)
class TypedExamples(Settings):
    kind: str = choice(
        "strings",
        "Type of example",
        "The kernel counts shared substrings, shared subtrees or shared neighbourhoods of nodes.",
        {"strings": "Strings", "trees": "Trees", "graphs": "Graphs"},
    )
    k: int = number(
        3,
        "Substring length k",
        "The kernel counts shared substrings with this many letters.",
        slider_values=range(1, 6),
        low=1,
        when=lambda o: o.kind == "strings",
    )
    rounds: int = number(
        1,
        "Rounds",
        "Each round extends a node’s neighbourhood by one edge.",
        slider_values=range(3),
        low=0,
        high=2,
        when=lambda o: o.kind == "graphs",
    )
    strings: str = _lines(STRINGS, "strings", "")
    trees: str = _lines(TREES, "trees", "A node’s children follow it in brackets.")
    graphs: str = _lines(GRAPHS, "graphs", "Hyphens join nodes. Number nodes that have the same label.")

    def structure(self, typed: str) -> Structure:
        if self.kind == "strings":
            return spectrum(typed, self.k)
        return subtrees(typed) if self.kind == "trees" else weisfeiler_lehman(typed, self.rounds)

    def read(self) -> Examples:
        found: dict[str, list[Structure]] = {}
        for at, line in enumerate(getattr(self, self.kind).splitlines(), 1):
            if not line.strip():
                continue
            label, _, typed = (piece.strip() for piece in line.partition(":"))
            if not (label and typed):
                raise InputError(f"Line {at} needs a class, a colon and then the example.")
            try:
                structure = self.structure(typed)
            except InputError as error:
                raise InputError(f"Line {at}: {error}") from None
            if len(structure.labels) > MAX_NODES:
                raise InputError(f"Line {at} is too long to draw. Use at most {MAX_NODES} letters or nodes.")
            found.setdefault(label, []).append(structure)

        queries = found.pop("?", [])
        if len(queries) != 1:
            raise InputError("Start exactly one line with “?:”, to mark the example to classify.")
        y = np.repeat(np.arange(len(found)), [len(group) for group in found.values()] or 0)
        if len(found) != 2 or len(y) > MAX_EXAMPLES:
            raise InputError(f"Give examples of exactly two classes, and at most {MAX_EXAMPLES} in all.")
        structures = [structure for group in (*found.values(), queries) for structure in group]
        parts, counts = count_table(structures)
        if not parts:
            raise InputError(f"No string has {self.k} letters. Lower the substring length.")
        return Examples(structures, counts, parts, y, tuple(found))
