"""DBSCAN: a cluster is everything that a chain of core points can reach."""

from collections import deque
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.clustering.choosing_radius import first_that_splits
from playground.algorithms.neighbours.radius import RadiusSearch
from playground.algorithms.run import Algorithm, Ending, Learning, Run
from playground.arrays import Floats, Ints, Mask
from playground.data import slider_units
from playground.data.validation import as_features
from playground.settings import even_steps, number
from playground.wording import count, num

NOISE = -1


class VisitLog(NamedTuple):
    """An entry per point, each written once, so that all steps can share it. Visits count from 1."""

    n_neighbors: Ints  # |N(p)|: the points within ε, itself included
    core: Mask
    cluster: Ints
    visited_at: Ints  # n + 1 until it is visited
    joined_at: Ints  # the visit during which it joined its cluster; n + 1 for never

    @classmethod
    def empty(cls, n: int) -> "VisitLog":
        never = np.full(n, n + 1)
        return cls(np.zeros(n, int), np.zeros(n, bool), np.full(n, NOISE), never, never.copy())

    def is_visited(self, p: int) -> bool:
        return self.n_neighbors[p] > 0

    def visit(self, p: int, visit: int, n_neighbors: int, core: bool) -> None:
        self.visited_at[p], self.n_neighbors[p], self.core[p] = visit, n_neighbors, core

    def claim(self, points: Ints, cluster: int, visit: int) -> list[int]:
        """Those that have no cluster join this one. Returns the ones that are still to be visited."""
        free = points[self.cluster[points] == NOISE]
        if not len(free):
            return []
        self.cluster[free], self.joined_at[free] = cluster, visit
        return sorted(free[self.visited_at[free] > visit].tolist())


@dataclass(frozen=True)
class DBSCANStep:
    """The clusters after some points have been visited."""

    visits: int
    log: VisitLog

    @property
    def labels(self) -> Ints:
        """−1 for noise, and for a point that no cluster has reached yet."""
        return np.where(self.log.joined_at <= self.visits, self.log.cluster, NOISE)

    @property
    def core(self) -> Mask:
        return self.log.core & (self.log.visited_at <= self.visits)


@dataclass(frozen=True)
class DBSCAN(Algorithm[DBSCANStep]):
    """Density-based clustering: grows clusters from points with many neighbours, and calls the rest noise."""

    eps: Any = number(
        0.4,
        "Radius ε",
        "Two points are neighbours if their distance is at most ε. Auto decreases the radius until the "
        "data splits into large clusters. You can also click the k-distance plot.",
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
        "Minimum samples m",
        "A core point has at least this many points within ε, including itself. If ε is automatic, it "
        "changes when m changes.",
        slider_values=(*range(1, 11), 12, 15, 20, 30, 50),
        low=1,
    )

    def learn(self, X: Floats, y: None) -> Learning[DBSCANStep]:
        search, log = RadiusSearch(X, self.eps), VisitLog.empty(len(X))
        visits, cluster = 0, -1
        yield DBSCANStep(visits, log)

        for start in range(len(X)):
            if log.is_visited(start):
                continue
            queue = deque([start])
            while queue:
                p, visits = queue.popleft(), visits + 1
                neighbours = search.neighbours(p)  # N(p): the points within ε
                is_core = len(neighbours) >= self.min_samples
                log.visit(p, visits, len(neighbours), is_core)
                if not is_core:  # a border point, or noise until a cluster reaches it
                    yield DBSCANStep(visits, log)
                    continue
                if p == start:  # no cluster has reached it, so it starts one
                    cluster += 1
                queue.extend(log.claim(neighbours, cluster, visits))
                yield DBSCANStep(visits, log)
        return _finished(log)

    def fit(self, X: Any, y: Any = None, *, history: bool = True) -> Run[DBSCANStep]:
        """With `eps="auto"`, the radius that was chosen is in `run.algorithm.eps`."""
        if self.eps != "auto":
            return super().fit(X, y, history=history)
        run = first_that_splits(
            as_features(X), self.min_samples, lambda eps: replace(self, eps=eps).fit(X, history=history)
        )
        chosen = f"Auto chose ε = {num(run.algorithm.eps)} for m = {self.min_samples}."
        return replace(run, reason=f"{run.reason} {chosen}")


def _finished(log: VisitLog) -> Ending:
    for array in log:
        array.flags.writeable = False
    clusters, noise = int(log.cluster.max()) + 1, int((log.cluster == NOISE).sum())
    return Ending(
        "converged", f"DBSCAN found {count(clusters, 'cluster')} and {count(noise, 'noise point')}."
    )
