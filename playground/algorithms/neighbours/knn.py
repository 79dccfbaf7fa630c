"""k-nearest neighbours: keep the points, and let those nearest to a query vote on its class."""

from dataclasses import dataclass

import numpy as np

from playground.algorithms.multiclass.votes import count_classes, winners
from playground.algorithms.neighbours.search import Neighbours, nearest
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats, Ints
from playground.data.distances import METRICS
from playground.settings import choice, number
from playground.wording import count

KNN_METRICS = METRICS | {"minkowski": "Minkowski"}


@dataclass(frozen=True)
class KNNStep:
    """The classifier in which k neighbours vote. All steps share the same points."""

    k: int
    X: Floats
    y: Ints
    n_classes: int


@dataclass(frozen=True)
class KNN(Algorithm[KNNStep]):
    """Classifies a point by the vote of its k nearest training points."""

    target = "classes"

    n_neighbors: int = number(
        5,
        "Neighbours k",
        "How many of the nearest points vote. A small k is sensitive to noise. A large k gives smoother "
        "boundaries.",
        slider_values=(*range(1, 16), 17, 21, 25, 31, 41, 51, 75, 101, 151, 201),
        low=1,
    )
    metric: str = choice(
        "euclidean", "Distance", "How the distance between two points is measured.", KNN_METRICS
    )
    p: float = number(
        3.0,
        "Power p",
        "p = 1 gives Manhattan distance, and p = 2 gives Euclidean distance. With a large p, only the "
        "largest difference matters.",
        slider_values=(1.0, 1.25, 1.5, 2.0, 3.0, 4.0, 6.0, 10.0),
        low=1,
        when=lambda m: m.metric == "minkowski",
    )
    weights: str = choice(
        "uniform",
        "Vote weights",
        "Equal gives each neighbour one vote. By distance gives it a weight of 1/d, so nearer neighbours "
        "count more.",
        {"uniform": "Equal", "distance": "By distance"},
    )

    def learn(self, X: Floats, y: Ints) -> Learning[KNNStep]:
        # There is nothing to train: the points are stored, and `answer` takes the vote.
        n, n_classes = len(X), count_classes(y)
        for k in range(1, min(self.n_neighbors, n) + 1):
            yield KNNStep(k, X, y, n_classes)  # one more neighbour votes
        return self.ending(n)

    def ending(self, n: int) -> Ending:
        if n < self.n_neighbors:
            return Ending("converged", f"k is larger than the number of points, so all {n:,} vote.")
        return Ending("converged", f"There is no training. The model is the {count(n, 'stored point')}.")

    def neighbours(self, step: KNNStep, queries: Floats) -> Neighbours:
        return nearest(queries, step.X, step.k, self.metric, self.p)

    def vote_weights(self, distances: Floats) -> Floats:
        """The weight w of each neighbour's vote: 1, or 1/d."""
        if self.weights == "uniform":
            return np.ones(distances.shape)
        # 1/0 outweighs everything, so points that lie exactly on the query vote alone.
        on_query = distances < 1e-200
        return np.where(on_query[:, :1], on_query, 1 / np.maximum(distances, 1e-200))

    def votes(self, step: KNNStep, found: Neighbours) -> Floats:
        """V(c) = Σ wᵢ [yᵢ = c], with a row per query and a column per class."""
        n, K = len(found.rows), step.n_classes
        cells = K * np.arange(n)[:, None] + step.y[found.rows]
        return np.bincount(cells.ravel(), self.vote_weights(found.distances).ravel(), n * K).reshape(n, K)

    def running_votes(self, step: KNNStep, found: Neighbours) -> Floats:
        """The votes after 1, 2, …, k neighbours: (queries, k, classes)."""
        chosen = step.y[found.rows][..., None] == np.arange(step.n_classes)
        return np.cumsum(self.vote_weights(found.distances)[..., None] * chosen, axis=1)

    def leave_one_out(self, step: KNNStep, rows: Ints) -> Neighbours:
        """The neighbours of some of the stored points, each found without the point itself."""
        k = min(step.k, len(step.X) - 1)
        found = nearest(step.X[rows], step.X, k + 1, self.metric, self.p)
        others = np.argsort(found.rows == rows[:, None], axis=1, kind="stable")[:, :k]
        return Neighbours(*(np.take_along_axis(table, others, axis=1) for table in found))

    def scores(self, step: KNNStep, X: Floats) -> Floats:
        """Each class's share of the vote; for two classes, the second's lead over the first."""
        votes = self.votes(step, self.neighbours(step, X))
        shares = votes / votes.sum(axis=1, keepdims=True)
        return shares[:, 1] - shares[:, 0] if step.n_classes == 2 else shares

    def answer(self, step: KNNStep, X: Floats) -> Ints:
        """The class with most votes. A tie goes to the first of the tied classes."""
        return winners(self.scores(step, X))
