"""Divisive clustering (DIANA): start with one cluster, and keep splitting the widest."""

import heapq
from dataclasses import dataclass

import numpy as np

from playground.algorithms.clustering.centres import require_distinct_points
from playground.algorithms.clustering.hierarchy import (
    HierarchyStep,
    clusters_at_cut,
    require_room_for_table,
    tree_from_links,
)
from playground.algorithms.clustering.pairwise import block_slices, distance_table
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats, Ints, Mask
from playground.data.distances import METRICS
from playground.settings import choice

ROUNDING = 1e-12  # a preference below this share of the diameter is a tie, and the point stays


@dataclass(frozen=True)
class Divisive(Algorithm[HierarchyStep]):
    thinned = False

    n_clusters: int = clusters_at_cut()
    metric: str = choice("euclidean", "Distance", "How the gap between two points is measured.", METRICS)

    def learn(self, X: Floats, y: None) -> Learning[HierarchyStep]:
        require_distinct_points(X, self.n_clusters)
        require_room_for_table(X, "Divisive clustering")
        n, D = len(X), distance_table(X, self.metric)
        a, b, heights = np.zeros(n - 1, dtype=int), np.zeros(n - 1, dtype=int), np.zeros(n - 1)
        widest_first = [measured(D, np.arange(n))]
        for row in reversed(range(n - 1)):  # the tree is filled from the top
            negated, _, members, totals = heapq.heappop(widest_first)
            leaves = splinter_group(D, members, totals, diameter=-negated)
            splinter, rest = members[leaves], members[~leaves]
            a[row], b[row], heights[row] = splinter[0], rest[0], -negated
            for part in splinter, rest:
                if len(part) > 1:
                    heapq.heappush(widest_first, measured(D, part))

        tree = tree_from_links(a, b, heights)
        for k in range(1, n + 1):
            yield HierarchyStep(tree, n - k if k > 1 else -1, k, min(k, self.n_clusters))
        return Ending("converged", "Every point stands alone.")


def measured(D: Floats, members: Ints) -> tuple[float, int, Ints, Floats]:
    """A heap entry: minus the diameter, a tie-break, the members and their total distances to the rest."""
    diameter, totals = 0.0, np.empty(len(members))
    for block in block_slices(len(members), len(members)):
        within = D[members[block, None], members]
        diameter, totals[block] = max(diameter, within.max()), within.sum(axis=1)
    return -diameter, members[0], members, totals


def splinter_group(D: Floats, members: Ints, totals: Floats, diameter: float) -> Mask:
    """The most remote point leaves. Others follow, one at a time, while nearer to those that left."""
    m = len(members)
    if m == 2 or diameter == 0:  # nothing to choose between them
        return np.arange(m) < m // 2
    leaves = np.zeros(m, dtype=bool)
    to_splinter = np.zeros(m)  # each point's total distance to the splinter group
    i = totals.argmax()
    for size in range(1, m):
        leaves[i] = True
        if size == m - 1:
            break
        to_splinter += D[members[i]][members]
        # The mean distance to the others that stay, minus the mean distance to the splinter group.
        preference = (totals - to_splinter) / (m - size - 1) - to_splinter / size
        preference[leaves] = -np.inf
        i = preference.argmax()
        if preference[i] <= ROUNDING * diameter:
            break
    return leaves
