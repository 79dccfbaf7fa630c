"""Self-training: a classifier labels the points that it is surest of, and learns from them too."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.run import Ending, Learning
from playground.algorithms.semi_supervised.partly_labelled import UNLABELLED, SemiSupervised, given_labels
from playground.algorithms.svm.svm import SVM
from playground.arrays import Floats, Ints
from playground.data.ties import falling_order
from playground.settings import model, number


@dataclass(frozen=True)
class SelfTrainingStep:
    """The labels after a round, and the classifier trained on them."""

    labels: Ints  # given, adopted, or −1
    adopted: Ints  # the rows that this round labelled, the most confident first
    confidence: Floats  # of each of those
    fitted: Any  # the last step of the classifier, trained on all of `labels`


def confidence(scores: Floats) -> Floats:
    """How far the best class leads the next. Two classes have one signed score, which is that lead."""
    if scores.ndim == 1:
        return np.abs(scores)
    ranked = np.sort(scores, axis=1)
    return ranked[:, -1] - ranked[:, -2]


@dataclass(frozen=True)
class SelfTraining(SemiSupervised[SelfTrainingStep]):
    """Trains a classifier again and again, each time adding its most confident predictions as labels."""

    model: Any = model(
        SVM(kernel="rbf", gamma=0.5),
        "Classifier",
        "It is trained again in each round, on the given labels and on the labels that it has added.",
        start="svm-rbf",
    )
    n_rounds: int = number(
        10,
        "Rounds",
        "Each round labels an equal share of the unlabelled points. More rounds add fewer labels at a time.",
        slider_values=(1, 2, 3, 5, 8, 10, 15, 20),
        low=1,
        advanced=True,
    )

    def learn(self, X: Floats, y: Ints) -> Learning[SelfTrainingStep]:
        labels, model = given_labels(y), self.model
        batch_size = self.batch_size(labels)
        adopted, leads = np.empty(0, int), np.empty(0)
        while True:
            known, unknown = labels != UNLABELLED, np.flatnonzero(labels == UNLABELLED)
            run = model.fit(X[known], labels[known])
            yield SelfTrainingStep(labels, adopted, leads, run.final)
            if run.status in ("diverged", "infeasible"):
                return Ending(run.status, f"The classifier failed. {run.reason}")
            if not len(unknown):
                return Ending("converged", "Every point has a label.")

            # The most confident predictions become labels.
            leads = confidence(model.scores(run.final, X[unknown]))
            best = falling_order(leads)[:batch_size]
            labels, adopted, leads = labels.copy(), unknown[best], leads[best]
            labels[adopted] = model.answer(run.final, X[adopted])

    def batch_size(self, y: Ints) -> int:
        return math.ceil((y == UNLABELLED).sum() / self.n_rounds)

    def answer(self, step: SelfTrainingStep, X: Floats) -> Ints:
        return self.model.answer(step.fitted, X)
