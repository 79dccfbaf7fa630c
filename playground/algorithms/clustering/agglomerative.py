"""Agglomerative clustering: start with every point alone, and keep merging the two nearest clusters."""

from dataclasses import dataclass

from playground.algorithms.clustering.centres import require_distinct_points
from playground.algorithms.clustering.hierarchy import HierarchyStep, clusters_at_cut, require_room_for_table
from playground.algorithms.clustering.linkage import Clusters, singletons
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats
from playground.data.distances import METRICS
from playground.errors import InputError
from playground.settings import choice

LINKAGES = {"single": "Single", "complete": "Complete", "average": "Average", "ward": "Ward"}


@dataclass(frozen=True)
class Agglomerative(Algorithm[HierarchyStep]):
    """Hierarchical clustering from the bottom up: merges the two nearest clusters until one is left."""

    thinned = False

    n_clusters: int = clusters_at_cut()
    linkage: str = choice(
        "ward",
        "Linkage",
        "How the distance between two clusters is measured. Single uses their nearest pair of points, and "
        "complete their farthest pair. Average uses the mean over all pairs. Ward uses the increase in "
        "squared error.",
        LINKAGES,
    )
    metric: str = choice(
        "euclidean",
        "Distance",
        "How the distance between two points is measured. Ward linkage is always Euclidean.",
        METRICS,
        when=lambda m: m.linkage != "ward",
    )

    def learn(self, X: Floats, y: None) -> Learning[HierarchyStep]:
        self.check_input(X)
        clusters = singletons(X, self.linkage, self.metric)  # every point starts alone
        yield self.step(clusters)

        while len(clusters) > 1:
            a, b, distance = clusters.nearest_pair()
            clusters.merge(a, b, distance)
            yield self.step(clusters)
        return Ending("converged", "All points are now in one cluster.")

    def step(self, clusters: Clusters) -> HierarchyStep:
        k = len(clusters)
        return HierarchyStep(clusters.tree, clusters.merges - 1, k, max(k, self.n_clusters))

    def check_input(self, X: Floats) -> None:
        require_distinct_points(X, self.n_clusters)
        if self.linkage in ("complete", "average"):
            require_room_for_table(X, f"{LINKAGES[self.linkage]} linkage")
        if self.linkage == "ward" and self.metric != "euclidean":
            raise InputError("Ward linkage is Euclidean only. Change the distance metric or the linkage.")
