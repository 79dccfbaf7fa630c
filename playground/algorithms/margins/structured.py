"""Kernels on strings, trees and graphs. Each counts parts, and K(a, b) is the number of matching pairs."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from playground.arrays import Floats
from playground.errors import InputError


def spectrum(text: str, k: int) -> Counter[str]:
    """Every run of k characters."""
    return Counter(text[start : start + k] for start in range(len(text) - k + 1))


def subtrees(text: str) -> Counter[str]:
    """Every node with all that hangs below it, in a tree written like `S(NP(she) VP(runs))`."""
    parts: Counter[str] = Counter()
    open_nodes: list[tuple[str, list[str]]] = [("", [])]  # label and children so far, under a dummy root
    malformed = InputError("A tree is a label with its children in matching brackets, such as S(a B(c d)).")
    for label, opens, bracket in re.findall(r"([^\s(),]+)(\s*\()?|([()])", text):
        if opens:
            open_nodes.append((label, []))
            continue
        if bracket:
            if bracket == "(" or len(open_nodes) == 1:
                raise malformed
            parent, children = open_nodes.pop()
            label = f"{parent}({' '.join(children)})" if children else parent
        parts[label] += 1
        open_nodes[-1][1].append(label)
    if len(open_nodes) > 1 or len(open_nodes[0][1]) != 1:
        raise malformed
    return parts


def neighbours(text: str) -> dict[str, set[str]]:
    """A graph written as paths, like `C1-C2-O C2-H`. A node's label is its name without the digits."""
    graph: dict[str, set[str]] = defaultdict(set)
    for path in text.replace(",", " ").split() or [""]:
        nodes = path.split("-")
        if not all(re.fullmatch(r"[^\W\d]+\d*", node) for node in nodes):
            raise InputError(
                "A graph is paths of named nodes, such as C1-C2-O C2-H. Digits tell twins apart."
            )
        for at, node in enumerate(nodes):
            graph[node].update(nodes[max(at - 1, 0) : at], nodes[at + 1 : at + 2])
    return graph


def weisfeiler_lehman(texts: Sequence[str], rounds: int) -> list[Counter[str]]:
    """Every node's label in each round, where a round appends the neighbours' sorted labels to it."""
    graphs = [neighbours(text) for text in texts]
    labels = [{node: re.sub(r"\d+$", "", node) for node in graph} for graph in graphs]
    parts = [Counter(known.values()) for known in labels]
    short_names: dict[str, str] = {}  # shared by all the graphs; without them labels grow exponentially
    for _ in range(rounds):
        for at, (graph, known) in enumerate(zip(graphs, labels, strict=True)):
            longer = {
                node: f"{known[node]}({' '.join(sorted(known[other] for other in graph[node]))})"
                for node in graph
            }
            parts[at].update(longer.values())
            labels[at] = {
                node: short_names.setdefault(label, f"#{len(short_names) + 1}")
                for node, label in longer.items()
            }
    return parts


def count_table(parts: Sequence[Counter[str]]) -> tuple[list[str], Floats]:
    """φ written out: the names of the parts, and how often each example has each one."""
    names = list(dict.fromkeys(name for counts in parts for name in counts))
    return names, np.array([[counts[name] for name in names] for counts in parts], dtype=float)
