"""A wrapper tries each column with the model itself, and adds or drops the one that does best."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.run import Algorithm, Ending, Learning
from playground.algorithms.selection.subsets import (
    FOLDS,
    MAX_STEPS,
    NEIGHBORS,
    Judge,
    SelectionStep,
    require_two_classes,
)
from playground.arrays import Floats, Ints, Mask
from playground.data.distances import squared_distances
from playground.errors import InputError
from playground.settings import choice, number, random_seed
from playground.wording import count

NEGLIGIBLE = 0.01  # a gain in accuracy that is more likely luck than worth another column
MAX_WORK = 3e8  # distances between points, over all candidates: a few seconds


@dataclass(frozen=True)
class SequentialSelection(Algorithm[SelectionStep]):
    target = "classes"
    thinned = False

    direction: str = choice(
        "forward",
        "Direction",
        "Forward starts with no features and adds the most useful. Backward starts with all and drops.",
        {"forward": "Forward", "backward": "Backward"},
    )
    n_features_to_select: Any = number(
        "auto",
        "Features to keep",
        "Auto keeps the smallest subset whose accuracy is within one percentage point of the best.",
        slider_values=("auto", *range(1, 21)),
        low=1,
    )
    n_neighbors: int = number(
        NEIGHBORS,
        "Neighbours",
        "The model is a vote among this many nearest points.",
        slider_values=range(1, 16, 2),
        low=1,
        advanced=True,
    )
    n_splits: int = number(
        FOLDS, "Folds", "Of the cross-validation.", slider_values=range(2, 11), low=2, advanced=True
    )
    seed: int = random_seed("Another seed deals the points into other folds.", advanced=True)

    def learn(self, X: Floats, y: Ints) -> Learning[SelectionStep]:
        require_two_classes(y)
        self.require_affordable(*X.shape)
        judge = self.judge(X, y)
        d, forward = X.shape[1], self.direction == "forward"
        selected = np.full(d, not forward)
        start = judge.accuracy(judge.hits(judge.distances(selected)))
        steps = [SelectionStep("start", -1, selected, np.full(d, np.nan), start)]
        yield steps[0]

        for _ in range(self.n_rounds(d)):
            scores = self.try_each(judge, selected)
            j = int(np.nanargmax(scores))
            selected = selected ^ (np.arange(d) == j)
            steps.append(SelectionStep("add" if forward else "drop", j, selected, scores, float(scores[j])))
            yield steps[-1]

        by_size = sorted((step for step in steps if step.selected.any()), key=lambda s: s.selected.sum())
        if self.n_features_to_select == "auto":
            enough = max(step.value for step in by_size) - NEGLIGIBLE
            kept, which = (
                next(s for s in by_size if s.value >= enough),
                "the fewest that do about as well as any",
            )
        else:
            kept, which = by_size[min(self.n_features_to_select, d) - 1], "the size that was asked for"
        yield SelectionStep("keep", -1, kept.selected, np.full(d, np.nan), kept.value)
        size = int(kept.selected.sum())
        return Ending("converged", f"The wrapper keeps {size} of {count(d, 'feature')}, {which}.")

    def try_each(self, judge: Judge, selected: Mask) -> Floats:
        """The cross-validated accuracy after adding, or dropping, each column that allows it."""
        forward, D = self.direction == "forward", judge.distances(selected)
        # Taking a column's share back out of a distance leaves this much error behind.
        rounding = 0.0 if forward else 1e-15 * float((np.ptp(judge.X[:, selected], axis=0) ** 2).sum())
        scores = np.full(len(selected), np.nan)
        for j in np.flatnonzero(selected != forward):
            share = squared_distances(judge.X[:, [j]], judge.X[:, [j]])
            scores[j] = judge.accuracy(judge.hits(D + share if forward else D - share, rounding))
        return scores

    def judge(self, X: Floats, y: Ints) -> Judge:
        return Judge(X, y, self.n_neighbors, self.n_splits, self.seed)

    def require_affordable(self, n: int, d: int, runs: int = 1) -> None:
        candidates = runs * sum(d - done for done in range(self.n_rounds(d)))
        # The floors allow for one candidate's memory, and for the time that even a tiny one takes.
        if max(candidates, 30) * max(n, 90) ** 2 > MAX_WORK:
            raise InputError(
                f"The wrapper would try {count(candidates, 'subset')} on {count(n, 'point')}, which "
                "takes too long. Use fewer features or points, or a filter."
            )

    def n_rounds(self, d: int) -> int:
        wanted = 0 if self.n_features_to_select == "auto" else self.n_features_to_select
        return min(d, max(wanted, MAX_STEPS)) if self.direction == "forward" else d - 1
