"""The query point and its neighbours' vote, in numbers."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.neighbours.search import Neighbours, nearest
from playground.arrays import Floats
from playground.scene.colors import ACCENT
from playground.scene.fields import Grid
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged
from playground.scene.panels import Handle
from playground.settings import Settings, flag, placed
from playground.topics.classification.knn.neighbourhoods import QUERY

MAX_LOOKUPS = 12_000  # neighbours sent ahead for a drag, over all cells
PLACES_TRIED = 300  # for the query, until the user moves it


@dataclass(frozen=True)
class VoteOptions(Settings):
    query: Any = placed(
        "Query point",
        "The new point to classify. Drag it, or click the plot.",
        when=lambda o: o.view == "vote",
    )
    regions: bool = flag(
        True,
        "Show decision regions",
        "Colours each position by the class that is predicted there. With k = 1 and Euclidean distance, "
        "the regions are Voronoi cells.",
        when=lambda o: o.view == "vote",
    )


def query_of(fit: FitResult) -> Floats:
    """Where the user put it, or else a place where the classes mix, whatever the settings."""
    if np.shape(fit.options.query) == (2,):
        return np.array(fit.options.query)
    X, y = fit.problem.X, fit.problem.y
    raw = fit.problem.scaler.undo(X)  # so that standardising does not move it
    pairs = np.random.default_rng(0).integers(len(X), size=(PLACES_TRIED, 2))
    blend = np.array([0.48, 0.52])  # exactly halfway, the two would tie as neighbours
    found = nearest(blend @ raw[pairs], raw, min(7, len(X)))
    votes = (y[found.rows][..., None] == np.arange(y.max() + 1)).sum(axis=1)
    second, first = np.sort(votes)[:, -2:].T
    contested = np.minimum(second, 2) * (first > second)
    # Of the places between two points, the best has a close vote, and room for the ball to show.
    return blend @ X[pairs[np.lexsort((found.distances[:, 0], contested))[-1]]]


class QueryVote:
    """The vote at the query, step by step, and the finished vote at each cell that a drag may cross."""

    def __init__(self, fit: FitResult) -> None:
        problem, model, step = fit.problem, fit.run.algorithm, fit.run.final
        self.query = query_of(fit)
        self.counts = np.array([0, *(kept.k for kept in fit.run.steps)])  # neighbours so far, at each step
        found = model.neighbours(step, self.query[None])
        self.rows = found.rows[0]
        self.distances = found.distances[0]
        self.weights = model.vote_weights(found.distances)[0]
        self.votes = np.vstack([np.zeros(step.n_classes), model.running_votes(step, found)[0]])[self.counts]
        self.since = np.searchsorted(self.counts, np.arange(step.k) + 1)  # the step at which each one joins

        rows = min(35, int(np.sqrt(MAX_LOOKUPS / step.k / 1.4)))
        self.cells = Grid(problem.bounds, round(1.4 * rows), rows)
        self.drag_neighbours: Neighbours = model.neighbours(step, self.cells.points)
        self.drag_votes = model.votes(step, self.drag_neighbours)
        # On the plane their order does not show, and in the data's order they repeat from cell to cell.
        self.drag_rows = np.sort(self.drag_neighbours.rows)

    def per_neighbour(self, values: Any, ranked: bool = False) -> Dragged:
        """From a value per training point."""
        return Dragged(
            QUERY, values[self.drag_neighbours.rows if ranked else self.drag_rows], values[self.rows]
        )

    def handle(self) -> Handle:
        return Handle(QUERY, "The query", self.query[0], self.query[1], color=ACCENT, **self.cells.edges)
