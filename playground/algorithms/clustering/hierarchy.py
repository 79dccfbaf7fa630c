"""A tree of nested clusters, in SciPy's layout, whichever way it was grown.

Nodes 0 to n − 1 are the points. Row r of the tree is node n + r: (left node, right node, height, size).
Heights never fall from one row to the next.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.errors import InputError
from playground.settings import number

MAX_TABLE_POINTS = 5000  # the table of all distances then takes 100 MB
MAX_OFFERED_CLUSTERS = 20


@dataclass(frozen=True)
class HierarchyStep:
    """One merge or split. All steps share one tree, in which each fills a row, so a run takes O(n) memory."""

    tree: Floats
    row: int  # the row that this step joined or split; −1 at the start
    clusters: int  # how many there are after this step
    labelled: int  # how many `labels` tells apart: it stops changing once n_clusters is reached

    @property
    def height(self) -> float:
        return float(self.tree[self.row, 2]) if self.row >= 0 else 0.0

    @cached_property
    def labels(self) -> Ints:
        return cut(self.tree, self.labelled)


def clusters_at_cut() -> Any:
    return number(
        3,
        "Clusters k",
        "The tree is cut where it has this many branches. You can also drag the cut on the dendrogram.",
        slider_values=range(1, MAX_OFFERED_CLUSTERS + 1),
        low=1,
    )


def require_room_for_table(X: Floats, method: str) -> None:
    if len(X) > MAX_TABLE_POINTS:
        raise InputError(
            f"{method} needs O(n²) memory, so it takes at most {MAX_TABLE_POINTS:,} points. This data has "
            f"{len(X):,}. Use fewer points, or use Ward or single linkage."
        )


def roots(tree: Floats, k: int) -> Ints:
    """For every node, its highest ancestor when only k clusters are left."""
    n = len(tree) + 1
    root = np.arange(2 * n - 1)
    root[tree[: n - k, :2].astype(int)] = np.arange(n, 2 * n - k)[:, None]
    for _ in range(n.bit_length()):  # each pass doubles the number of levels climbed
        root = root[root]
    return root


def cut(tree: Floats, k: int) -> Ints:
    """Each point's cluster out of k."""
    return renumbered(roots(tree, k)[: len(tree) + 1])


def renumbered(clusters: Ints) -> Ints:
    """Read-only labels that count from 0, in the order of the clusters' first points."""
    _, first, inverse = np.unique(clusters, return_index=True, return_inverse=True)
    labels = np.argsort(np.argsort(first))[inverse]
    labels.flags.writeable = False
    return labels


def spans(tree: Floats) -> tuple[Ints, Ints, Ints]:
    """The points in dendrogram order, and where each node's points start and stop in that order."""
    n = len(tree) + 1
    size, start = [1] * n + tree[:, 3].astype(int).tolist(), [0] * (2 * n - 1)
    for node, (left, right) in reversed(list(enumerate(tree[:, :2].astype(int).tolist(), n))):
        start[left], start[right] = start[node], start[node] + size[left]
    return np.argsort(start[:n]), np.array(start), np.add(start, size)
