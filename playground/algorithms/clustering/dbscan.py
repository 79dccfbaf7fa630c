"""DBSCAN: a cluster is everything that a chain of crowded points can reach."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.clustering.choosing_radius import first_that_splits
from playground.algorithms.neighbours.radius import close_blocks
from playground.algorithms.run import Algorithm, Ending, LazyLearning, LazySteps, Run
from playground.arrays import Floats, Ints, Mask
from playground.data import slider_units
from playground.data.validation import as_features
from playground.settings import even_steps, number
from playground.wording import count, num

NOISE = -1


class Search(NamedTuple):
    """An entry per point, each written once, so that all steps can share it. Visits count from 1."""

    crowd: Ints  # |N(p)|: the points within ε, itself included
    core: Mask
    cluster: Ints
    visited_at: Ints
    joined_at: Ints  # the visit during which it joined its cluster; n + 1 for never


@dataclass(frozen=True)
class DBSCANStep:
    visits: int
    search: Search

    @property
    def labels(self) -> Ints:
        """−1 for noise, and for a point that no cluster has reached yet."""
        return np.where(self.search.joined_at <= self.visits, self.search.cluster, NOISE)

    @property
    def core(self) -> Mask:
        return self.search.core & (self.search.visited_at <= self.visits)


@dataclass(frozen=True)
class DBSCAN(Algorithm[DBSCANStep]):
    eps: Any = number(
        0.4,
        "Radius ε",
        "Points this close are neighbours. Auto shrinks the radius until the data comes apart "
        "into sizeable clusters. You can also click the k-distance plot.",
        slider_values=(
            "auto",
            0.02,
            0.05,
            *even_steps(0.1, 0.7, 0.05),
            0.8,
            0.9,
            1.0,
            1.25,
            1.5,
            2.0,
            3.0,
            5.0,
            10.0,
        ),
        positive=True,
        unit=slider_units.distance,
    )
    min_samples: int = number(
        5,
        "Minimum points m",
        "A core point has at least this many points within ε, itself included. "
        "An automatic ε changes with it.",
        slider_values=(*range(1, 11), 12, 15, 20, 30, 50),
        low=1,
    )

    def fit(self, X: Any, y: Any = None, *, history: bool = True) -> Run[DBSCANStep]:
        """With `eps="auto"`, the radius that was chosen is in `run.algorithm.eps`."""
        if self.eps != "auto":
            return super().fit(X, y, history=history)
        run = first_that_splits(
            as_features(X), self.min_samples, lambda eps: replace(self, eps=eps).fit(X, history=history)
        )
        chosen = f"Auto chose ε = {num(run.algorithm.eps)} for m = {self.min_samples}."
        return replace(run, reason=f"{run.reason} {chosen}")

    def learn(self, X: Floats, y: None) -> LazyLearning[DBSCANStep]:
        n, X = len(X), np.asfortranarray(X)
        crowd = self.count_neighbours(X)
        search = Search(
            crowd, crowd >= self.min_samples, np.full(n, NOISE), np.zeros(n, int), np.full(n, n + 1)
        )
        visits = clusters = 0

        for p in range(n):
            if search.visited_at[p]:
                continue
            if search.core[p]:  # otherwise it is noise, unless a cluster reaches it later
                search.cluster[p], search.joined_at[p] = clusters, visits + 1
                clusters += 1
            queue = np.array([p])
            while len(queue):
                turns = np.arange(visits + 1, visits + 1 + len(queue))
                search.visited_at[queue], visits = turns, visits + len(queue)
                queue = self.expand(X, search, queue[search.core[queue]], clusters - 1)
        # `search` says when each thing happened, so a step is just a number of visits.
        yield LazySteps(n + 1, lambda visits: DBSCANStep(visits, search))

        for array in search:
            array.flags.writeable = False
        noise = int((search.cluster == NOISE).sum())
        return Ending(
            "converged", f"All visited: {count(clusters, 'cluster')}, {count(noise, 'noise point')}."
        )

    def count_neighbours(self, X: Floats) -> Ints:
        """Only the counts are kept: lists of neighbours could hold n² entries."""
        everyone, crowd = np.arange(len(X)), np.empty(len(X), int)
        for rows, _, close in close_blocks(X, everyone, everyone, self.eps):
            crowd[rows] = close.sum(axis=1, dtype=np.uint32)
        return crowd

    def expand(self, X: Floats, search: Search, cores: Ints, cluster: int) -> Ints:
        """Each core point in turn claims its neighbours that have no cluster. Returns the next queue."""
        if not len(cores):
            return cores
        free, never = (search.cluster == NOISE).nonzero()[0], len(X) + 1
        for rows, candidates, close in close_blocks(X, cores, free, self.eps):
            first = np.where(close, search.visited_at[rows, None], never).min(axis=0)
            search.joined_at[candidates] = np.minimum(search.joined_at[candidates], first)
        claimed = free[search.joined_at[free] < never]
        search.cluster[claimed] = cluster
        queue = claimed[search.visited_at[claimed] == 0]
        return queue[search.joined_at[queue].argsort(kind="stable")]
