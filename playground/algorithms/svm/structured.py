"""Kernels on strings, trees and graphs. Each lists parts, and K(a, b) is the number of matching pairs."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.errors import InputError

MAX_ROUNDS = 3


class Structure(NamedTuple):
    labels: list[str]  # one per node
    edges: list[tuple[int, int]]
    parts: list[tuple[str, range]]  # each occurrence of a part: its name, and the nodes where it is found

    @property
    def counts(self) -> Counter[str]:
        return Counter(name for name, _ in self.parts)


def spectrum(text: str, k: int) -> Structure:
    """Every run of k characters."""
    runs = [(text[start : start + k], range(start, start + k)) for start in range(len(text) - k + 1)]
    return Structure(list(text), [], runs)


def subtrees(text: str) -> Structure:
    """Every node with all that hangs below it, in a tree written like `S(NP(she) VP(runs))`."""
    tree = Structure([], [], [])
    open_nodes: list[tuple[int, list[str]]] = [(-1, [])]  # with their children so far, under a dummy root
    malformed = InputError("A tree is a label with its children in matching brackets, such as S(a B(c d)).")
    for label, opens, bracket in re.findall(r"([^\s(),]+)(\s*\()?|([()])", text):
        if label:
            if len(open_nodes) > 1:
                tree.edges.append((open_nodes[-1][0], len(tree.labels)))
            open_nodes.append((len(tree.labels), []))
            tree.labels.append(label)
        elif bracket == "(" or len(open_nodes) == 1:
            raise malformed
        if not opens:  # a leaf, or a closing bracket: a subtree is complete
            node, children = open_nodes.pop()
            name = tree.labels[node] + (f"({' '.join(children)})" if children else "")
            tree.parts.append((name, range(node, len(tree.labels))))
            open_nodes[-1][1].append(name)
    if len(open_nodes) > 1 or len(open_nodes[0][1]) != 1:
        raise malformed
    return tree


def read_graph(text: str) -> Structure:
    """A graph written as paths, like `C1-C2-O C2-H`. A node's label is its name without the digits."""
    nodes: dict[str, int] = {}
    edges: set[tuple[int, int]] = set()
    for path in text.replace(",", " ").split() or [""]:
        if not re.fullmatch(r"[^\W\d]+\d*(-[^\W\d]+\d*)*", path):
            raise InputError(
                "Write a graph as paths, such as C1-C2-O C2-H. Number nodes that have the same label."
            )
        walk = [nodes.setdefault(name, len(nodes)) for name in path.split("-")]
        edges.update((min(a, b), max(a, b)) for a, b in pairwise(walk) if a != b)
    return Structure([re.sub(r"\d+$", "", name) for name in nodes], sorted(edges), [])


def weisfeiler_lehman(text: str, rounds: int) -> Structure:
    """Every node's label in each round, where a round appends the neighbours' sorted labels to it.

    Labels are spelt out, so that they can be read, and so grow quickly with the number of rounds.
    """
    if rounds > MAX_ROUNDS:
        raise InputError(f"rounds must be at most {MAX_ROUNDS}, not {rounds}.")
    graph = read_graph(text)
    neighbours = defaultdict(list)
    for a, b in graph.edges:
        neighbours[a].append(b)
        neighbours[b].append(a)
    labels = graph.labels
    for done in range(rounds + 1):
        if done:
            labels = [
                f"{label}({' '.join(sorted(labels[other] for other in neighbours[node]))})"
                for node, label in enumerate(labels)
            ]
        graph.parts.extend((label, range(node, node + 1)) for node, label in enumerate(labels))
    return graph


def count_table(structures: Sequence[Structure]) -> tuple[list[str], Floats]:
    """φ written out: the names of the parts, and how often each example has each one."""
    counters = [structure.counts for structure in structures]
    names = list(dict.fromkeys(name for counts in counters for name in counts))
    return names, np.array([[counts[name] for name in names] for counts in counters], dtype=float)
