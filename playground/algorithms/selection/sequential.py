"""A wrapper tries each column with the model itself, and adds or drops the one that does best."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.run import Algorithm, Ending, Learning
from playground.algorithms.selection.subsets import (
    FOLDS,
    MAX_STEPS,
    NEIGHBORS,
    SelectionStep,
    SubsetScorer,
    require_two_classes,
)
from playground.arrays import Floats, Ints
from playground.errors import InputError
from playground.settings import choice, number, random_seed
from playground.wording import count

NEGLIGIBLE = 0.01  # a gain in accuracy that is more likely luck than worth another column
MAX_DISTANCES = 3e8  # between two points, over all the subsets that are tried


@dataclass(frozen=True)
class SequentialSelection(Algorithm[SelectionStep]):
    """Adds or drops one feature at a time, choosing by the cross-validated accuracy of kNN."""

    target = "classes"
    thinned = False

    direction: str = choice(
        "forward",
        "Direction",
        "Forward starts with no features and adds one at a time. Backward starts with all and removes them.",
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
        "The model is a k-nearest neighbours classifier, and this is its k.",
        slider_values=range(1, 16, 2),
        low=1,
        advanced=True,
    )
    n_splits: int = number(
        FOLDS,
        "Folds",
        "The number of folds in the cross-validation.",
        slider_values=range(2, 11),
        low=2,
        advanced=True,
    )
    seed: int = random_seed("Another seed splits the points into other folds.", advanced=True)

    def learn(self, X: Floats, y: Ints) -> Learning[SelectionStep]:
        scorer = self.checked_scorer(X, y)  # cross-validates k-nearest neighbours
        d, forward = X.shape[1], self.direction == "forward"
        selected, no_scores = np.full(d, not forward), np.full(d, np.nan)
        steps = [SelectionStep("start", -1, selected, no_scores, scorer.score(selected))]
        yield steps[-1]

        for _ in range(self.n_rounds(d)):
            candidates = np.flatnonzero(~selected if forward else selected)
            scores = scorer.scores_if_switched(selected, candidates)  # each added or dropped
            j = int(np.nanargmax(scores))
            selected = selected.copy()
            selected[j] = forward
            steps.append(SelectionStep("add" if forward else "drop", j, selected, scores, scores.item(j)))
            yield steps[-1]

        kept, why = self.step_to_keep(steps)
        yield SelectionStep("keep", -1, kept.selected, no_scores, kept.value)
        size = f"{kept.selected.sum()} of {count(d, 'feature')}"
        return Ending("converged", f"The wrapper keeps {size}, {why}.")

    def step_to_keep(self, steps: list[SelectionStep]) -> tuple[SelectionStep, str]:
        by_size = sorted((step for step in steps if step.selected.any()), key=lambda s: s.selected.sum())
        if self.n_features_to_select != "auto":
            return by_size[: self.n_features_to_select][-1], "as you asked"
        enough = max(step.value for step in by_size) - NEGLIGIBLE
        return next(s for s in by_size if s.value >= enough), "because more would add little or nothing"

    def checked_scorer(self, X: Floats, y: Ints) -> SubsetScorer:
        require_two_classes(y)
        self.require_affordable(*X.shape)
        return self.scorer(X, y)

    def scorer(self, X: Floats, y: Ints) -> SubsetScorer:
        return SubsetScorer(X, y, self.n_neighbors, self.n_splits, self.seed)

    def require_affordable(self, n: int, d: int, runs: int = 1) -> None:
        candidates = runs * sum(d - done for done in range(self.n_rounds(d)))
        # The floors allow for one candidate's memory, and for the time that even a tiny one takes.
        if max(candidates, 30) * max(n, 90) ** 2 > MAX_DISTANCES:
            raise InputError(
                f"The wrapper would try {count(candidates, 'subset')} on {count(n, 'point')}, which "
                "takes too long. Use fewer features or points, or a filter."
            )

    def n_rounds(self, d: int) -> int:
        wanted = 0 if self.n_features_to_select == "auto" else self.n_features_to_select
        return min(d, max(wanted, MAX_STEPS)) if self.direction == "forward" else d - 1
