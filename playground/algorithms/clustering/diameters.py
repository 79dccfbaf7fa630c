"""Finding the widest cluster quickly: each is measured once, and waits in a heap."""

import heapq
from typing import NamedTuple

import numpy as np

from playground.algorithms.clustering.pairwise import CondensedDistances, block_slices
from playground.arrays import Floats, Ints


class WideCluster(NamedTuple):
    """A cluster of two or more points."""

    members: Ints
    totals: Floats  # each member's total distance to the others
    diameter: float
    parent: int  # the row of the tree whose split made it; −1 for the first cluster


class ClustersByDiameter:
    """The clusters that can still be split, and the tree of the splits so far, filled from its last row."""

    def __init__(self, D: CondensedDistances, n: int) -> None:
        self.D, self.tree, self.row = D, np.full((n - 1, 4), -1.0), -1
        self.splinters: list[Ints] = []
        self.heap: list[tuple[float, int, WideCluster]] = []
        self._push(np.arange(n))

    def __len__(self) -> int:
        return len(self.splinters) + 1

    def pop_widest(self) -> WideCluster:
        """In a tie, the cluster with the first point."""
        return heapq.heappop(self.heap)[-1]

    def split(self, cluster: WideCluster, splinter: Ints, rest: Ints) -> None:
        self.splinters.append(splinter)
        self.row = len(self.tree) - len(self.splinters)
        self.tree[self.row, 2:] = cluster.diameter, len(cluster.members)
        if cluster.parent >= 0:
            self._attach(len(self.tree) + 1 + self.row, cluster.parent)
        for part in splinter, rest:
            if len(part) == 1:
                self._attach(part[0], self.row)
            else:
                self._push(part)

    def _attach(self, node: int, parent: int) -> None:
        """A child that is not yet known is −1, and so comes first."""
        self.tree[parent, :2] = sorted((node, self.tree[parent, 1]))

    def _push(self, members: Ints) -> None:
        diameter, totals = 0.0, np.empty(len(members))
        for block in block_slices(len(members), len(members)):
            within = self.D[members[block, None], members]
            diameter, totals[block] = max(diameter, within.max()), within.sum(axis=1)
        heapq.heappush(self.heap, (-diameter, members[0], WideCluster(members, totals, diameter, self.row)))
