"""Divisive clustering (DIANA): start with one cluster, and keep splitting the widest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.algorithms.clustering.centres import require_distinct_points
from playground.algorithms.clustering.diameters import ClustersByDiameter, WideCluster
from playground.algorithms.clustering.hierarchy import (
    HierarchyStep,
    clusters_at_cut,
    renumbered,
    require_room_for_table,
)
from playground.algorithms.clustering.pairwise import CondensedDistances
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats, Ints, Mask
from playground.data.distances import METRICS
from playground.settings import choice

ROUNDING = 1e-12  # a preference below this share of the diameter is a tie, and the point stays


@dataclass(frozen=True)
class SplitStep(HierarchyStep):
    """The tree is filled from the top, so the labels come from the splits so far."""

    splinters: list[Ints]  # the points that left in each split; all steps share the list

    @cached_property
    def labels(self) -> Ints:
        labels = np.zeros(len(self.tree) + 1, dtype=int)
        for label, splinter in enumerate(self.splinters[: self.labelled - 1], 1):
            labels[splinter] = label
        return renumbered(labels)


@dataclass(frozen=True)
class Divisive(Algorithm[SplitStep]):
    """Hierarchical clustering from the top down: splits the widest cluster until every point is alone."""

    thinned = False

    n_clusters: int = clusters_at_cut()
    metric: str = choice("euclidean", "Distance", "How the distance between two points is measured.", METRICS)

    def learn(self, X: Floats, y: None) -> Learning[SplitStep]:
        self.check_input(X)
        D = CondensedDistances(X, self.metric)
        clusters = ClustersByDiameter(D, len(X))  # all points start in one cluster
        yield self.step(clusters)

        while len(clusters) < len(X):
            widest = clusters.pop_widest()
            leaves = splinter_group(D, widest)
            clusters.split(widest, widest.members[leaves], widest.members[~leaves])
            yield self.step(clusters)
        return Ending("converged", "Each point is now a cluster of its own.")

    def step(self, clusters: ClustersByDiameter) -> SplitStep:
        k = len(clusters)
        return SplitStep(clusters.tree, clusters.row, k, min(k, self.n_clusters), clusters.splinters)

    def check_input(self, X: Floats) -> None:
        require_distinct_points(X, self.n_clusters)
        require_room_for_table(X, "Divisive clustering")


def splinter_group(D: CondensedDistances, cluster: WideCluster) -> Mask:
    """The most remote point leaves. Others follow, one at a time, while nearer to those that left."""
    members, totals, diameter, _ = cluster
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
        to_splinter += D[members[i], members]
        # The mean distance to the others that stay, minus the mean distance to the splinter group.
        preference = (totals - to_splinter) / (m - size - 1) - to_splinter / size
        preference[leaves] = -np.inf
        i = preference.argmax()
        if preference[i] <= ROUNDING * diameter:
            break
    return leaves
