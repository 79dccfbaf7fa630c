"""Agglomerative clustering: start with every point alone, and keep merging the two nearest clusters."""

from dataclasses import dataclass

import numpy as np

from playground.algorithms.clustering.centres import require_distinct_points
from playground.algorithms.clustering.hierarchy import (
    HierarchyStep,
    clusters_at_cut,
    require_room_for_table,
    tree_from_links,
)
from playground.algorithms.clustering.pairwise import block_slices, distance_table, distances_to
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats, Ints
from playground.data.distances import METRICS, squared_distances
from playground.errors import InputError
from playground.settings import choice

LINKAGES = {"single": "Single", "complete": "Complete", "average": "Average", "ward": "Ward"}

Links = tuple[Ints, Ints, Floats]  # per merge: a point of one cluster, a point of the other, the height


@dataclass(frozen=True)
class Agglomerative(Algorithm[HierarchyStep]):
    thinned = False

    n_clusters: int = clusters_at_cut()
    linkage: str = choice(
        "ward",
        "Linkage",
        "The distance between two clusters: that of their nearest pair of points (single), of their farthest "
        "pair (complete), the mean over all pairs (average), or the squared error that merging adds (Ward).",
        LINKAGES,
    )
    metric: str = choice(
        "euclidean",
        "Distance",
        "How the gap between two points is measured. Ward linkage is always Euclidean.",
        METRICS,
        when=lambda m: m.linkage != "ward",
    )

    def learn(self, X: Floats, y: None) -> Learning[HierarchyStep]:
        require_distinct_points(X, self.n_clusters)
        n = len(X)
        if self.linkage == "single":
            links = spanning_tree(X, self.metric)
        elif self.linkage != "ward":
            require_room_for_table(X, f"{LINKAGES[self.linkage]} linkage")
            links = merge_mutual_neighbours(Table(X, self.metric, self.linkage))
        elif self.metric == "euclidean":
            links = merge_mutual_neighbours(Ward(X))
        else:
            raise InputError("Ward linkage is Euclidean only. Change the metric or the linkage.")

        # Lowest first, the links are the merges of the textbook's loop, found in n² time instead of n³.
        tree = tree_from_links(*links)
        for t in range(n):
            yield HierarchyStep(tree, t - 1, n - t, max(n - t, self.n_clusters))
        return Ending("converged", "Every point is in one tree.")


def spanning_tree(X: Floats, metric: str) -> Links:
    """Single linkage merges along the edges of the minimum spanning tree, which Prim's algorithm grows."""
    n, X = len(X), np.array(X, order="F")
    point, source, gap = np.arange(n), np.zeros(n, dtype=int), np.full(n, np.inf)
    columns = (point, source, gap, *X.T)
    for m in range(n - 1, 0, -1):  # rows m and up are in the tree, and row m has just joined
        d = distances_to(X[m], X[:m], metric)
        waiting = gap[:m]
        closer = (d < waiting).nonzero()[0]
        source[closer], gap[closer] = point[m], d[closer]
        i = waiting.argmin()
        for column in columns:
            column[i], column[m - 1] = column[m - 1], column[i]
    return point[:-1], source[:-1], gap[:-1]


class Ward:
    """d(A, B) = √(2·ΔSSE) = ‖μA − μB‖ / √(1/2|A| + 1/2|B|), so means and sizes are enough."""

    def __init__(self, X: Floats) -> None:
        self.mean, self.size = X - X[0], np.ones(len(X))

    def nearest(self, asking: Ints, alive: Ints) -> tuple[Ints, Floats]:
        means, halves = np.asfortranarray(self.mean[alive]), 0.5 / self.size[alive]
        found = []
        for block in block_slices(len(asking), len(alive)):
            own = np.searchsorted(alive, asking[block])
            D2 = squared_distances(means[own], means)
            D2 /= halves[own, None] + halves
            D2[np.arange(len(own)), own] = np.inf
            found.append(D2.argmin(axis=1))
        b = alive[np.concatenate(found)]
        squared = ((self.mean[asking] - self.mean[b]) ** 2).sum(axis=1)
        return b, np.sqrt(squared / (0.5 / self.size[asking] + 0.5 / self.size[b]))

    def merge(self, a: Ints, b: Ints) -> None:
        self.size[a] += self.size[b]
        self.mean[a] += (self.mean[b] - self.mean[a]) * (self.size[b] / self.size[a])[:, None]


class Table:
    """Complete and average linkage: a merged cluster's distances follow from those of its two parts."""

    def __init__(self, X: Floats, metric: str, linkage: str) -> None:
        self.D, self.size, self.linkage = distance_table(X, metric), np.ones(len(X)), linkage
        np.fill_diagonal(self.D, np.inf)
        self.names = np.arange(len(X))  # the cluster that each row and column stands for

    def nearest(self, asking: Ints, alive: Ints) -> tuple[Ints, Floats]:
        rows, gone = self.names.searchsorted(asking), (self.size == 0).nonzero()[0]
        b = np.empty(len(rows), dtype=int)
        for block in block_slices(len(rows), len(self.D)):
            D = self.D[rows[block]]
            D[:, gone] = np.inf
            b[block] = D.argmin(axis=1)
        return self.names[b], self.D[rows, b]

    def merge(self, a: Ints, b: Ints) -> None:
        a, b = self.names.searchsorted(a), self.names.searchsorted(b)
        self.size[a] += self.size[b]
        share, self.size[b] = self.size[b] / self.size[a], 0
        (self.rewrite if len(a) > len(self.D) / 16 else self.patch)(a, b, share)

    def patch(self, a: Ints, b: Ints, share: Floats) -> None:
        """After a few merges, only their own rows and columns are written."""
        for block in block_slices(len(a), len(self.D)):
            A, B = a[block], b[block]
            rows = self.combined(self.D[A], self.D[B], share[block, None])
            rows[:, A] = self.combined(rows[:, A], rows[:, B], share[block])
            self.D[A], self.D[:, A] = rows, rows.T

    def rewrite(self, a: Ints, b: Ints, share: Floats) -> None:
        """Columns are slow to write, so after many merges a smaller table is written over the old one."""
        for block in block_slices(len(a), len(self.D)):
            self.D[a[block]] = self.combined(self.D[a[block]], self.D[b[block]], share[block, None])
        kept = self.size.nonzero()[0]
        merged, smaller = kept.searchsorted(a), self.D.ravel()[: len(kept) ** 2].reshape(len(kept), -1)
        for block in block_slices(len(kept), len(self.D)):
            rows = self.D[kept[block]]
            columns = self.combined(rows.take(a, axis=1), rows.take(b, axis=1), share)
            rows.take(kept, axis=1, out=smaller[block], mode="clip")
            smaller[block, merged] = columns
        self.D, self.size, self.names = smaller, self.size[kept], self.names[kept]

    def combined(self, to_a: Floats, to_b: Floats, share_of_b: Floats) -> Floats:
        if self.linkage == "complete":
            return np.maximum(to_a, to_b)
        return (1 - share_of_b) * to_a + share_of_b * to_b


def merge_mutual_neighbours(clusters: Ward | Table) -> Links:
    """Two clusters that are each other's nearest will merge whatever the others do, so merge all such pairs.

    A cluster goes by the number of one of its points.
    """
    n = len(clusters.size)
    alive = asking = np.arange(n)
    nearest, gap, height = np.zeros(n, dtype=int), np.zeros(n), np.zeros(n)
    known = np.zeros(n, dtype=bool)  # is `nearest` up to date?
    links = [(alive[:0], alive[:0], height[:0])]
    while len(alive) > 1:
        nearest[asking], gap[asking] = clusters.nearest(asking, alive)
        known[asking] = True
        b = nearest[alive]
        a = alive[(nearest[b] == alive) & (alive < b) & known[alive] & known[b]]
        if not len(a) and known[alive].all():  # ties can point round in a circle
            a = alive[[gap[alive].argmin()]]
        b = nearest[a]

        clusters.merge(a, b)
        height[a] = np.maximum(gap[a], np.maximum(height[a], height[b]))  # rounding must not lower it
        links.append((a, b, height[a]))

        merged = np.zeros(n, dtype=np.int8)
        merged[a], merged[b] = 1, 2
        known &= (merged == 0) & (merged[nearest] == 0)
        alive = alive[merged[alive] != 2]
        followed, asking = nearest[asking], alive[~known[alive]]
        if len(asking) > 8 * len(a) + 16:
            # Many point at one hub, as duplicates do. Asking them all after each merge would take n³ time.
            urgent = np.union1d(a, followed[~known[followed] & (merged[followed] != 2)])
            asking = urgent if len(urgent) else asking[:16]
    a, b, heights = map(np.concatenate, zip(*links, strict=True))
    return a, b, heights
