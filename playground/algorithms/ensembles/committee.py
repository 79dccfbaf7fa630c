"""What every way of combining shares: fitted members, and their opinions of points they had not seen."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from playground.algorithms.linear.logistic_regression import LogisticRegression
from playground.algorithms.multiclass.votes import winners
from playground.algorithms.neighbours.knn import KNN
from playground.algorithms.run import Algorithm, Learning
from playground.algorithms.trees.decision_tree import DecisionTree
from playground.algorithms.validation.fitted import Fitted, fit_rows
from playground.algorithms.validation.scoring import ending_of
from playground.arrays import Floats, Ints, Mask
from playground.errors import InputError
from playground.evaluation.folds import Fold, k_fold
from playground.settings import choice, model, number, random_seed

_MEMBER = "One model of the ensemble. Its own settings are under “More settings”."


def leads(scores: Floats) -> Floats:
    """f(x). With more than two classes there is one for each: its score less that of its best rival."""
    if scores.ndim == 1:
        return scores
    second, best = np.sort(scores, axis=1)[:, -2:].T[..., None]
    return scores - np.where(scores == best, second, best)


@dataclass(frozen=True, eq=False)
class Member:
    model: Any
    fitted: Fitted
    y: Ints
    cross_validate: Callable[[], Floats]

    @cached_property
    def held_out(self) -> Floats:
        """f(x) for each training point, from a copy fitted without it. A plain vote never needs this."""
        return self.cross_validate()

    @cached_property
    def wrong(self) -> Mask:
        return winners(self.held_out) != self.y

    @cached_property
    def unit(self) -> float:
        """s, half the median lead of the class that it names."""
        f = self.held_out
        return float(np.median(np.abs(f) if f.ndim == 1 else f.max(axis=1))) / 2 or 1.0

    def leads(self, X: Floats) -> Floats:
        return leads(self.fitted.scores(X))

    def opinion(self, f: Floats) -> Floats:
        """h = tanh(f/s). Each kind of model scores on a scale of its own; opinions all lie in [−1, 1]."""
        return np.tanh(f / self.unit)


@dataclass(frozen=True)
class CommitteeStep:
    """Arrays have the members on their last axis."""

    folds: tuple[Fold, ...]
    members: tuple[Member, ...]
    combiner: Any = None  # what the rule has learnt; None while members are still joining

    def opinions(self, X: Floats) -> Floats:
        return np.stack([member.opinion(member.leads(X)) for member in self.members], axis=-1)

    @property
    def held_out_opinions(self) -> Floats:
        return np.stack([member.opinion(member.held_out) for member in self.members], axis=-1)

    @property
    def wrong(self) -> Mask:
        return np.column_stack([member.wrong for member in self.members])


@dataclass(frozen=True)
class Committee(Algorithm[CommitteeStep]):
    target = "classes"
    thinned = False

    first: Any = model(LogisticRegression(penalty="l2"), "Member 1", _MEMBER, start="logistic-regression")
    second: Any = model(DecisionTree(), "Member 2", _MEMBER, start="decision-tree")
    third: Any = model(KNN(1), "Member 3", _MEMBER, start="knn", start_settings={"n_neighbors": 1})
    fourth: Any = model(None, "Member 4", _MEMBER, start="none", optional=True, advanced=True)
    fifth: Any = model(None, "Member 5", _MEMBER, start="none", optional=True, advanced=True)
    training: str = choice(
        "all",
        "Each member learns from",
        "With a strip, each member learns from one part of the horizontal axis, and becomes a local expert.",
        {"all": "All points", "strip": "Its own strip"},
    )
    n_splits: int = number(
        5,
        "Folds",
        "The number of folds in the cross-validation that measures each member’s errors.",
        slider_values=(2, 3, 5, 10),
        low=2,
        advanced=True,
    )
    seed: int = random_seed("Another seed divides the points into different folds.", advanced=True)

    @property
    def models(self) -> list[Any]:
        return [m for m in (self.first, self.second, self.third, self.fourth, self.fifth) if m is not None]

    def learn(self, X: Floats, y: Ints) -> Learning[CommitteeStep]:
        step = CommitteeStep(tuple(k_fold(y, self.n_splits, seed=self.seed)), ())
        for m, own in enumerate(self.models):
            fitted = fit_rows(own, X, y, self.rows_for(m, X, np.arange(len(X))))
            member = Member(own, fitted, y, partial(self.cross_validate, m, X, y, step.folds))
            step = replace(step, members=(*step.members, member))
            yield step
        for combiner in self.learn_combiner(step, X, y):
            yield replace(step, combiner=combiner)
        return ending_of(member.fitted for member in step.members)

    def cross_validate(self, m: int, X: Floats, y: Ints, folds: tuple[Fold, ...]) -> Floats:
        scores = [
            fit_rows(self.models[m], X, y, self.rows_for(m, X, fold.train)).scores(X[fold.test])
            for fold in folds
        ]
        return leads(np.concatenate(scores))[np.concatenate([fold.test for fold in folds]).argsort()]

    def rows_for(self, m: int, X: Floats, rows: Ints) -> Ints:
        """Which of `rows` member m learns from. Strips hold equally many points."""
        if self.training == "all":
            return rows
        if len(rows) < len(self.models):
            raise InputError("There are too few points to give each member a strip. Add some points.")
        return np.sort(np.array_split(rows[np.argsort(X[rows, 0], kind="stable")], len(self.models))[m])

    def learn_combiner(self, step: CommitteeStep, X: Floats, y: Ints) -> Iterator[Any]:
        """Yields what the rule has learnt, from held-out predictions only."""
        raise NotImplementedError

    def combine(self, combiner: Any, H: Floats, X: Floats) -> Floats:
        """F(x) from the opinions H: positive for the second of two classes, or else one for each class."""
        raise NotImplementedError

    def heard(self, step: CommitteeStep, X: Floats) -> Floats:
        """What the rule takes from the members."""
        return step.opinions(X)

    def scores(self, step: CommitteeStep, X: Floats) -> Floats:
        H = self.heard(step, X)
        return H[..., -1] if step.combiner is None else self.combine(step.combiner, H, X)

    def answer(self, step: CommitteeStep, X: Floats) -> Ints:
        return winners(self.scores(step, X))
