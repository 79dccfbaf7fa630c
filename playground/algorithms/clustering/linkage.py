"""Finding the two nearest clusters quickly, for each linkage. Trying every pair would take O(n³) time."""

import numpy as np

from playground.algorithms.clustering.pairwise import CondensedDistances
from playground.arrays import Floats, Ints
from playground.data.distances import distances

MAX_STALE = 16  # up to this many clusters look for a new neighbour at once


class Clusters:
    """The clusters that are left, and the tree of the merges so far. A cluster goes by one of its points."""

    def __init__(self, n: int) -> None:
        self.tree = np.zeros((n - 1, 4))
        self.node = list(range(n))  # each cluster's node in the tree
        self.size = np.ones(n)
        self.merges, self.height = 0, 0.0

    def __len__(self) -> int:
        return len(self.node) - self.merges

    def nearest_pair(self) -> tuple[int, int, float]:
        """The two nearest clusters, and their distance."""
        raise NotImplementedError

    def merge(self, a: int, b: int, distance: float) -> None:
        """Cluster a takes in cluster b."""
        self.size[a] += self.size[b]
        self.height = max(self.height, distance)  # rounding must not lower it
        self.tree[self.merges] = *sorted((self.node[a], self.node[b])), self.height, self.size[a]
        self.node[a] = len(self.node) + self.merges
        self.merges += 1


def singletons(X: Floats, linkage: str, metric: str) -> Clusters:
    """Every point as a cluster of its own."""
    if linkage == "single":
        return SpanningTreeClusters(X, metric)
    return WardClusters(X) if linkage == "ward" else TableClusters(X, linkage, metric)


class SpanningTreeClusters(Clusters):
    """Single linkage: the shortest unused edge of the minimum spanning tree joins the nearest clusters."""

    def __init__(self, X: Floats, metric: str) -> None:
        super().__init__(len(X))
        self.edges, self.lengths = spanning_tree(X, metric)
        self.merged_into = list(range(len(X)))

    def nearest_pair(self) -> tuple[int, int, float]:
        a, b = map(self.cluster_of, self.edges[self.merges].tolist())
        return a, b, self.lengths[self.merges]

    def merge(self, a: int, b: int, distance: float) -> None:
        super().merge(a, b, distance)
        self.merged_into[b] = a

    def cluster_of(self, point: int) -> int:
        parent = self.merged_into
        while parent[point] != point:
            parent[point] = parent[parent[point]]  # halves the path for later searches
            point = parent[point]
        return point


def spanning_tree(X: Floats, metric: str) -> tuple[Ints, Floats]:
    """The edges of the minimum spanning tree and their lengths, shortest first, by Prim's algorithm.

    SciPy's would need the table of all distances, and takes a distance of 0 for a missing edge.
    """
    n, X = len(X), X.copy()
    point, source, length = np.arange(n), np.zeros(n, dtype=int), np.full(n, np.inf)
    for m in range(n - 1, 0, -1):  # rows m and up are in the tree, and row m has just joined
        d = distances(X[m : m + 1], X[:m], metric)[0]
        closer = (d < length[:m]).nonzero()[0]
        source[closer], length[closer] = point[m], d[closer]
        i = length[:m].argmin()
        X[i], X[m - 1] = X[m - 1], X[i].copy()
        for column in point, source, length:
            column[i], column[m - 1] = column[m - 1], column[i]
    order = length[:-1].argsort(kind="stable")
    return np.column_stack([point, source])[order], length[order]


class NeighbourClusters(Clusters):
    """Each cluster remembers its nearest neighbour. Subclasses measure the distances.

    A merge never brings a cluster nearer to another. So when a neighbour has merged, the old distance is
    still a lower bound, and the search for a new one can wait until that bound is the least of all.
    """

    def __init__(self, n: int) -> None:
        super().__init__(n)
        self.left = np.arange(n)  # the clusters that are left, in order
        self.neighbour, self.distance = np.zeros(n, dtype=int), np.zeros(n)
        self.stale = np.ones(n, dtype=bool)  # its neighbour has merged, or is not yet known
        self.waits = np.zeros(n, dtype=int)  # the longest chain of merges that it has waited for

    def find_neighbour(self, a: int) -> tuple[int, float]:
        """The cluster nearest to a (the first, in a tie), and its distance."""
        raise NotImplementedError

    def nearest_pair(self) -> tuple[int, int, float]:
        self.update_neighbours()
        least = self.distance[self.distance.argmin()]
        tied = (self.distance == least).nonzero()[0]
        a = self.break_tie(tied) if len(tied) > 2 else tied[0]
        b = self.neighbour[a]
        return min(a, b), max(a, b), least

    def update_neighbours(self) -> None:
        while len(stale := self.stale.nonzero()[0]):
            if len(stale) > MAX_STALE:  # many point at one cluster, and asking them all would take O(n³) time
                stale = stale[self.distance[stale] == self.distance.min()]
                if not len(stale):
                    return
            for a in stale.tolist():
                self.neighbour[a], self.distance[a] = self.find_neighbour(a)
                self.stale[a] = False

    def break_tie(self, tied: Ints) -> int:
        """Mutual neighbours go first, and of those the pair that waited for the fewest merges."""
        others = self.neighbour[tied]
        waits = np.maximum(self.waits[tied], self.waits[others])
        return tied[np.where(self.neighbour[others] == tied, waits, len(self.node)).argmin()]

    def merge(self, a: int, b: int, distance: float) -> None:
        super().merge(a, b, distance)
        self.left = self.left[self.left != b]
        self.distance[b], self.neighbour[a], self.neighbour[b] = np.inf, a, -1
        affected = ((self.neighbour == a) | (self.neighbour == b)).nonzero()[0]
        self.waits[affected] = np.maximum(self.waits[affected], max(self.waits[a], self.waits[b]) + 1)
        if distance == 0:  # further copies of the same point keep their neighbour
            affected = affected[(self.distance[affected] > 0) | (self.neighbour[affected] == b)]
        self.stale[affected], self.stale[a], self.stale[b] = True, True, False


class WardClusters(NeighbourClusters):
    """d(A, B) = √(2·ΔSSE) = ‖μA − μB‖ / √(1/2|A| + 1/2|B|), so means and sizes are enough."""

    def __init__(self, X: Floats) -> None:
        super().__init__(len(X))
        self.means, self.halves = X - X[0], np.full(len(X), 0.5)  # μ and 1/2|A|, in the order of `left`

    def find_neighbour(self, a: int) -> tuple[int, float]:
        i = self.left.searchsorted(a)
        squared = distances(self.means[i : i + 1], self.means, "sqeuclidean")[0]
        squared /= self.halves + self.halves[i]
        squared[i] = np.inf
        j = squared.argmin()
        return self.left[j], np.sqrt(squared[j])

    def merge(self, a: int, b: int, distance: float) -> None:
        i, j = self.left.searchsorted((a, b))
        super().merge(a, b, distance)
        self.means[i] += (self.means[j] - self.means[i]) * (self.size[b] / self.size[a])
        self.halves[i] = 0.5 / self.size[a]
        self.means[j:-1], self.halves[j:-1] = self.means[j + 1 :], self.halves[j + 1 :]
        self.means, self.halves = self.means[:-1], self.halves[:-1]


class TableClusters(NeighbourClusters):
    """Complete and average linkage: a merged cluster's distances follow from those of its two parts."""

    def __init__(self, X: Floats, linkage: str, metric: str) -> None:
        super().__init__(len(X))
        self.D, self.linkage = CondensedDistances(X, metric), linkage
        self.D[self.left, self.left] = np.inf

    def find_neighbour(self, a: int) -> tuple[int, float]:
        row = self.D[a, self.left]
        j = row.argmin()
        return self.left[j], row[j]

    def merge(self, a: int, b: int, distance: float) -> None:
        super().merge(a, b, distance)
        to_a, to_b, share = self.D[a, self.left], self.D[b, self.left], self.size[b] / self.size[a]
        row = np.maximum(to_a, to_b) if self.linkage == "complete" else (1 - share) * to_a + share * to_b
        self.D[a, self.left] = row
