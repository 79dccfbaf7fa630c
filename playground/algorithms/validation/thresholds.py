"""A classifier gives scores. Which decisions follow depends on the threshold that they are held against."""

from dataclasses import dataclass
from typing import Any

from playground.algorithms.linear.logistic_regression import LogisticRegression
from playground.algorithms.multiclass.votes import count_classes
from playground.algorithms.run import Algorithm, Ending, Learning, Run
from playground.arrays import Floats, Ints
from playground.data.ties import rounded
from playground.errors import InputError
from playground.evaluation.confusion import Confusion
from playground.evaluation.roc import ThresholdCurve, threshold_curve
from playground.settings import choice, model


@dataclass(frozen=True)
class ThresholdStep:
    run: Run[Any]  # of the classifier, which is fitted once
    curve: ThresholdCurve  # on the training points
    threshold: float

    @property
    def confusion(self) -> Confusion:
        return self.curve.at(self.threshold)


@dataclass(frozen=True)
class ThresholdSweep(Algorithm[ThresholdStep]):
    """Lowers the threshold past every score, then settles on one. The second class is the positive one."""

    target = "classes"

    model: Any = model(
        LogisticRegression(penalty="l2"),
        "Classifier",
        "It is fitted once. Only the threshold moves.",
        start="logistic-regression",
    )
    settle: str = choice(
        "zero",
        "Final threshold",
        "The threshold at the last step. Default is 0. Balanced maximises sensitivity plus specificity. "
        "Best F₁ maximises the F₁ score. These are chosen on the training points.",
        {"zero": "Default", "balanced": "Balanced", "f1": "Best F₁"},
    )

    def learn(self, X: Floats, y: Ints) -> Learning[ThresholdStep]:
        if (K := count_classes(y)) > 2:
            raise InputError(
                f"y has {K} classes, but a threshold needs exactly two. Choose two, or one against the rest."
            )
        run = self.model.fit(X, y)
        curve = threshold_curve(y, self.model_scores(run, X))
        for threshold in curve.thresholds.tolist():  # from the highest score to the lowest
            yield ThresholdStep(run, curve, threshold)
        yield ThresholdStep(run, curve, self.final_threshold(curve))
        return Ending(run.status, run.reason)

    def model_scores(self, run: Run[Any], X: Floats) -> Floats:
        """Scores that differ only by rounding are made equal, so that they cross the threshold together."""
        return rounded(self.model.scores(run.final, X))

    def final_threshold(self, curve: ThresholdCurve) -> float:
        if self.settle == "zero":
            return 0.0
        rates = curve.confusion
        merit = rates.f1 if self.settle == "f1" else rates.sensitivity + rates.specificity
        return float(curve.thresholds[merit.argmax()])

    def scores(self, step: ThresholdStep, X: Floats) -> Floats:
        return self.model_scores(step.run, X) - step.threshold

    def answer(self, step: ThresholdStep, X: Floats) -> Ints:
        return (self.scores(step, X) > 0).astype(int)
