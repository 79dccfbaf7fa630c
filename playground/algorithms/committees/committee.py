"""What every way of combining shares: fitted members, and their opinions of points they had not seen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.algorithms.linear.logistic_regression import LogisticRegression
from playground.algorithms.neighbours.knn import KNN
from playground.algorithms.run import Algorithm, Learning
from playground.algorithms.trees.decision_tree import DecisionTree
from playground.algorithms.validation.fitted import Fitted, fit_rows, require_two_classes
from playground.algorithms.validation.scoring import ending_of
from playground.arrays import Floats, Ints, Mask
from playground.errors import InputError
from playground.evaluation.folds import Fold, k_fold
from playground.settings import choice, model, number, random_seed

_MEMBER = "Members that make different mistakes combine best. Its own settings are under More settings."


@dataclass(frozen=True, eq=False)
class Member:
    model: Any
    fitted: Fitted
    held_out: Floats  # f(x) for each training point, from a copy that was fitted without it
    wrong: Mask  # where that score has the wrong sign
    unit: float  # s, half the median size of those scores

    def opinion(self, scores: Floats) -> Floats:
        """h = tanh(f/s). Each kind of model scores on a scale of its own; opinions all lie in [−1, 1]."""
        return np.tanh(scores / self.unit)


@dataclass(frozen=True)
class CommitteeStep:
    folds: tuple[Fold, ...]
    members: tuple[Member, ...]
    combiner: Any = None  # what the rule has learnt; None while members are still joining

    def opinions(self, X: Floats) -> Floats:
        """A column for each member."""
        return np.column_stack([member.opinion(member.fitted.scores(X)) for member in self.members])

    @property
    def held_out_opinions(self) -> Floats:
        return np.column_stack([member.opinion(member.held_out) for member in self.members])

    @property
    def wrong(self) -> Mask:
        return np.column_stack([member.wrong for member in self.members])


@dataclass(frozen=True)
class Committee(Algorithm[CommitteeStep]):
    target = "classes"
    thinned = False

    first: Any = model(LogisticRegression(penalty="l2"), "Member 1", _MEMBER, start="logistic-regression")
    second: Any = model(DecisionTree(), "Member 2", _MEMBER, start="decision-tree")
    third: Any = model(KNN(), "Member 3", _MEMBER, start="knn")
    fourth: Any = model(None, "Member 4", _MEMBER, start="none", optional=True, rare=True)
    fifth: Any = model(None, "Member 5", _MEMBER, start="none", optional=True, rare=True)
    training: str = choice(
        "all",
        "Each member learns from",
        "All the points, or only its own strip of the horizontal axis, which makes it a local expert.",
        {"all": "All points", "strip": "Its own strip"},
    )
    n_splits: int = number(
        5,
        "Folds",
        "Cross-validation gives every training point a prediction from members that had not seen it.",
        offer=(2, 3, 5, 10),
        low=2,
        rare=True,
    )
    seed: int = random_seed("Another seed deals the points into other folds.", rare=True)

    @property
    def models(self) -> list[Any]:
        return [m for m in (self.first, self.second, self.third, self.fourth, self.fifth) if m is not None]

    def learn(self, X: Floats, y: Ints) -> Learning[CommitteeStep]:
        require_two_classes(y)
        step = CommitteeStep(tuple(k_fold(y, self.n_splits, seed=self.seed)), ())
        for m in range(len(self.models)):
            step = replace(step, members=(*step.members, self.member(m, X, y, step.folds)))
            yield step
        for combiner in self.learn_combiner(step, X, y):
            yield replace(step, combiner=combiner)
        return ending_of(member.fitted for member in step.members)

    def member(self, m: int, X: Floats, y: Ints, folds: tuple[Fold, ...]) -> Member:
        model, held_out = self.models[m], np.empty(len(X))
        for fold in folds:
            held_out[fold.test] = fit_rows(model, X, y, self.rows_for(m, X, fold.train)).scores(X[fold.test])
        fitted = fit_rows(model, X, y, self.rows_for(m, X, np.arange(len(X))))
        unit = float(np.median(np.abs(held_out))) / 2 or 1.0
        return Member(model, fitted, held_out, (held_out > 0) != y, unit)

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
        """F(x) from the opinions H: positive for the second class."""
        raise NotImplementedError

    def scores(self, step: CommitteeStep, X: Floats) -> Floats:
        H = step.opinions(X)
        return H[:, -1] if step.combiner is None else self.combine(step.combiner, H, X)

    def answer(self, step: CommitteeStep, X: Floats) -> Ints:
        return (self.scores(step, X) > 0).astype(int)
