"""k-means by Lloyd's algorithm: assign each point to its nearest centroid, move each centroid to its mean."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from playground.algorithms.clustering.centres import (
    nearest_centre,
    placed_start,
    require_a_row_each,
    require_distinct_points,
)
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats, Ints
from playground.data.distances import squared_distances
from playground.errors import InputError
from playground.settings import choice, log_steps, number, random_seed
from playground.wording import count, num

NO_CHANGE = "No point changed cluster, so k-means has converged."


@dataclass(frozen=True)
class KMeansStep:
    """The centroids and the clusters after a centroid is seeded, or after one half of an iteration."""

    phase: Literal["seed", "assign", "update"]
    iteration: int
    centers: Floats  # μ, one row per centroid chosen so far
    labels: Ints  # −1 before the first assignment
    inertia: float  # J = Σ ‖x − μ‖², each point to its own centroid (while seeding, to the nearest)
    changed: int = 0  # points that changed cluster
    reseeded: tuple[int, ...] = ()  # clusters that were empty and got a new centroid


@dataclass(frozen=True)
class KMeans(Algorithm[KMeansStep]):
    """Finds k centroids that make the squared distance from each point to its nearest centroid small."""

    n_clusters: int = number(
        3,
        "Clusters k",
        "How many clusters to find. Each has one centroid.",
        slider_values=range(1, 11),
        low=1,
    )
    init: Any = choice(
        "k-means++",
        "Initialisation",
        "How the first centroids are chosen. Random picks k of the points. k-means++ prefers points that "
        "are far from the centroids chosen so far. You can also drag the starting centroids on the plot.",
        {"random": "Random", "k-means++": "k-means++"},
        or_placed=True,
    )
    seed: int = random_seed(
        "A different seed gives different starting centroids.", when=lambda m: isinstance(m.init, str)
    )
    stop: str = choice(
        "labels",
        "Stop when",
        "The first rule runs until nothing changes. The other two can stop earlier.",
        {
            "labels": "No point changes cluster",
            "centers": "Centroids barely move",
            "inertia": "Inertia barely falls",
        },
        advanced=True,
    )
    tol: float = number(
        0.01,
        "Tolerance",
        "The run stops when the change is at most this fraction of the data's spread (for centroids) or of "
        "the inertia.",
        slider_values=log_steps(1e-4, 0.5),
        low=0,
        when=lambda m: m.stop != "labels",
        advanced=True,
    )
    max_iter: int = number(
        300,
        "Maximum iterations",
        "An iteration is one assignment step and one update step.",
        slider_values=(1, 2, 3, 5, 10, 30, 100, 300),
        low=1,
        advanced=True,
    )

    def learn(self, X: Floats, y: None) -> Learning[KMeansStep]:
        X, labels = self.checked_input(X), np.full(len(X), -1)
        for centers, inertia in self.seeding(X):
            yield KMeansStep("seed", 0, centers, labels, inertia)

        for iteration in range(1, self.max_iter + 1):
            # Assign: each point joins its nearest centroid.
            D2 = squared_distances(centers, X)  # ‖x − μ‖², a row per centroid
            previous, labels = labels, D2.argmin(axis=0)
            inertia, changed = D2.min(axis=0).sum(), int((labels != previous).sum())
            yield (old := KMeansStep("assign", iteration, centers, labels, inertia, changed))
            if changed == 0:
                return Ending("converged", NO_CHANGE)

            # Update: each centroid moves to the mean of its points.
            labels, reseeded = fill_empty_clusters(labels, D2)
            centers = cluster_means(X, labels)
            inertia = inertia_of(X, centers, labels)
            yield KMeansStep("update", iteration, centers, labels, inertia, 0, reseeded)
            if reason := self.reason_to_stop(X, old, centers, inertia):
                return Ending("converged", reason)
        return Ending("capped", f"Stopped at the limit of {count(self.max_iter, 'iteration')}.")

    def __post_init__(self) -> None:
        super().__post_init__()
        require_a_row_each(self.init, self.n_clusters, "centroid")

    def checked_input(self, X: Floats) -> Floats:
        require_distinct_points(X, self.n_clusters)
        return np.asfortranarray(X)  # the sums run down columns

    def reason_to_stop(self, X: Floats, old: KMeansStep, centers: Floats, inertia: float) -> str:
        """The two rules that stop before the labels have settled. Empty if neither applies."""
        if self.stop == "centers":
            limit = self.tol * np.sqrt(X.var(axis=0).sum())
            if np.linalg.norm(centers - old.centers, axis=1).max() <= limit:
                return f"No centroid moved further than {num(limit)}."
        if self.stop == "inertia" and old.inertia - inertia <= self.tol * old.inertia:
            return f"The update reduced the inertia by {num(100 * self.tol)}% or less."
        return ""

    def seeding(self, X: Floats) -> Iterator[tuple[Floats, float]]:
        """The centroids so far, and their inertia. k-means++ draws each with a chance in proportion to D²."""
        if not isinstance(self.init, str):
            centers = placed_start(self.init, X)
            yield centers, nearest_centre(X, centers)[1].sum()
            return
        rng = np.random.default_rng(self.seed)
        chosen: list[int] = []
        D2 = np.full(len(X), np.inf)
        for _ in range(self.n_clusters):
            weights = np.cumsum(D2 if chosen and self.init == "k-means++" else D2 > 0)
            if not weights[-1]:
                raise InputError("The points are too close together to tell apart. Standardise them.")
            chosen.append(int(np.searchsorted(weights, rng.random() * weights[-1], side="right")))
            D2 = np.minimum(D2, squared_distances(X[chosen[-1:]], X)[0])
            if self.init == "k-means++" or len(chosen) == self.n_clusters:
                yield X[chosen], D2.sum()

    def answer(self, step: KMeansStep, X: Floats) -> Ints:
        return nearest_centre(X, step.centers)[0]


def cluster_means(X: Floats, labels: Ints) -> Floats:
    sums = np.array([np.bincount(labels, weights=feature) for feature in X.T])
    return (sums / np.bincount(labels)).T


def inertia_of(X: Floats, centers: Floats, labels: Ints) -> float:
    """J = Σ ‖x − μ‖², each point to its own centroid."""
    differences = X.T - centers.T.take(labels, axis=1)
    return (differences * differences).sum(axis=0).sum()


def fill_empty_clusters(labels: Ints, D2: Floats) -> tuple[Ints, tuple[int, ...]]:
    """An empty cluster has no mean, so it takes the farthest point that another cluster can spare.

    Returns the labels, and the clusters that were empty.
    """
    sizes = np.bincount(labels, minlength=len(D2))
    empty = tuple(cluster for cluster, size in enumerate(sizes.tolist()) if not size)
    for cluster in empty:
        labels = labels.copy()
        labels[np.argmax(np.where(sizes[labels] > 1, D2.min(axis=0), -1))] = cluster
        sizes = np.bincount(labels, minlength=len(D2))
    return labels, empty
