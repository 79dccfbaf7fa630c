"""k-medoids by PAM: centres are data points, and each step makes the swap that lowers the cost most."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from playground.algorithms.clustering.centres import placed_start, require_a_row_each, require_distinct_points
from playground.algorithms.clustering.pairwise import distance_matrix, row_blocks
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats, Ints
from playground.data.distances import METRICS, distances
from playground.data.ties import TIE, first_min
from playground.errors import InputError
from playground.settings import choice, number, random_seed

MAX_POINTS = 3000  # the table of all distances then takes 72 MB
MAX_SWAPS = 200
NO_BETTER_SWAP = "No swap of a medoid for another point lowers the cost."


@dataclass(frozen=True)
class KMedoidsStep:
    """The medoids and their clusters after one is seeded or swapped."""

    phase: Literal["seed", "swap"]
    medoids: Ints  # rows of X
    centers: Floats  # X[medoids]
    labels: Ints
    cost: float  # Σ d(x, its medoid)
    removed: int = -1  # the row that stopped being a medoid
    added: int = -1  # the row that became one


@dataclass(frozen=True)
class KMedoids(Algorithm[KMedoidsStep]):
    """Chooses k of the points as centres, so that the total distance to the nearest of them is small."""

    n_clusters: int = number(
        3,
        "Clusters k",
        "How many clusters to find. Each has one medoid, which is a data point at its centre.",
        slider_values=range(1, 11),
        low=1,
    )
    metric: str = choice("euclidean", "Distance", "How the distance between two points is measured.", METRICS)
    init: Any = choice(
        "random",
        "Initialisation",
        "How the first medoids are chosen. Random picks k of the points. Build adds one at a time, always "
        "the point that lowers the cost most. You can also drag the starting medoids on the plot.",
        {"random": "Random", "build": "Build"},
        or_placed=True,
    )
    seed: int = random_seed(
        "A different seed gives different starting medoids.", when=lambda m: m.init == "random"
    )

    def learn(self, X: Floats, y: None) -> Learning[KMedoidsStep]:
        self.check_input(X)
        D = distance_matrix(X, self.metric)
        for medoids in self.seeding(X, D):
            labels, cost = assign(D, medoids)
            yield KMedoidsStep("seed", medoids, X[medoids], labels, cost)

        for _ in range(MAX_SWAPS):
            # Try every point in the place of every medoid, and take the best swap.
            costs = costs_after_swaps(D, medoids, labels)
            added, j = divmod(int(first_min(costs.ravel())), self.n_clusters)
            if costs[added, j] >= cost * (1 - TIE):
                return Ending("converged", NO_BETTER_SWAP)
            removed = int(medoids[j])
            medoids = np.where(medoids == removed, added, medoids)
            labels, cost = assign(D, medoids)
            yield KMedoidsStep("swap", medoids, X[medoids], labels, cost, removed, added)
        return Ending("capped", f"Stopped at the limit of {MAX_SWAPS} swaps.")

    def __post_init__(self) -> None:
        super().__post_init__()
        require_a_row_each(self.init, self.n_clusters, "point")

    def check_input(self, X: Floats) -> None:
        if len(X) > MAX_POINTS:
            raise InputError(
                f"k-medoids compares every pair of points, so it takes at most {MAX_POINTS:,}, "
                f"not {len(X):,}. Use fewer points, or k-means."
            )
        require_distinct_points(X, self.n_clusters)

    def seeding(self, X: Floats, D: Floats) -> Iterator[Ints]:
        """Adds the free point with the lowest score, k times. Only Build shows the medoids one by one."""
        draws = np.random.default_rng(self.seed).random(len(X))
        chosen: list[int] = []
        free, nearest = np.ones(len(X), dtype=bool), np.full(len(X), np.inf)
        for j in range(self.n_clusters):
            if self.init == "random":
                score = draws
            elif self.init == "build":
                score = np.concatenate([np.minimum(rows, nearest).sum(axis=1) for rows in row_blocks(D)])
            else:
                score = distances(placed_start(self.init, X)[[j]], X)[0]
            chosen.append(int(np.where(free, score, np.inf).argmin()))
            free &= (X[chosen[-1]] != X).any(axis=1)
            nearest = np.minimum(nearest, D[chosen[-1]])
            if self.init == "build" or len(chosen) == self.n_clusters:
                yield np.array(chosen)

    def answer(self, step: KMedoidsStep, X: Floats) -> Ints:
        return distances(step.centers, X, self.metric).argmin(axis=0)


def assign(D: Floats, medoids: Ints) -> tuple[Ints, float]:
    """Each point's nearest medoid, and the total of those distances."""
    to_medoids = D[medoids]
    labels = to_medoids.argmin(axis=0)
    labels[medoids] = np.arange(len(medoids))  # two medoids can be 0 apart by cosine distance
    return labels, float(to_medoids.min(axis=0).sum())


def costs_after_swaps(D: Floats, medoids: Ints, labels: Ints) -> Floats:
    """The cost if point i replaced medoid j, for every i and j, in one pass over D.

    Every point takes i if that is nearer. Those that lose medoid j choose between i and their second nearest.
    """
    first, second = np.sort(np.vstack([D[medoids], np.full(len(D), np.inf)]), axis=0)[:2]
    member = (labels[:, None] == np.arange(len(medoids))).astype(float)
    return np.concatenate(
        [np.minimum(rows, first) @ (1 - member) + np.minimum(rows, second) @ member for rows in row_blocks(D)]
    )
