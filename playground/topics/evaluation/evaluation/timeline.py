"""The threshold as a timeline: down through the points' scores, the area, then the final choice."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np

from playground.errors import InputError
from playground.evaluation.roc import threshold_curve
from playground.scene.evaluation_panels import percent_or_undefined
from playground.scene.fit_result import FitResult
from playground.scene.panels import Caption
from playground.scene.prediction import OptionalQuery
from playground.scene.worked import worked
from playground.settings import choice
from playground.wording import count, num

MAX_THRESHOLDS = 90
Focus = Literal["roc", "confusion", "precision"]
FINAL_THRESHOLDS = {
    "zero": "The default threshold",
    "balanced": "The balanced threshold",
    "f1": "The threshold with the best F₁",
}


@dataclass(frozen=True)
class EvaluationOptions(OptionalQuery):
    judged: str = choice(
        "test",
        "Evaluate on",
        "Test points were not used for training, so they give a fair result. Results on the training points "
        "are optimistic.",
        {"test": "Test set", "training": "Training set"},
    )


class ThresholdTimeline:
    def __init__(self, fit: FitResult, part: str | None = None) -> None:
        self.fit, self.problem, self.final = fit, fit.problem, fit.run.final
        problem = self.problem
        self.has_test = len(np.unique(problem.y_test)) == 2
        self.on_test = (part or fit.options.judged) == "test" and self.has_test
        self.name = "test" if self.on_test else "training"
        self.X, self.y = (problem.X_test, problem.y_test) if self.on_test else (problem.X, problem.y)
        self.scores = fit.run.algorithm.model_scores(self.final.run, self.X)
        self.curve = threshold_curve(self.y, self.scores)
        if not np.ptp(self.curve.thresholds) > 1e-300:
            raise InputError("The scores are too small to tell apart. Standardise the data.")

        last = len(self.curve.thresholds) - 1
        self.swept = np.unique(np.linspace(0, last, MAX_THRESHOLDS).round().astype(int))
        self.area_step = len(self.swept)
        self.thresholds = np.append(self.curve.thresholds[[*self.swept, last]], self.final.threshold)
        self.confusion = self.curve.at(self.thresholds)
        self.upto = np.append(self.swept, [last, last]) + 1  # vertices of a curve that are drawn so far

    def ticks(self) -> list[str]:
        return [f"= {num(threshold, 3)}" for threshold in self.thresholds]

    def run_steps(self) -> list[Any]:
        """The run tries the training points' scores, so a test point's score is none of its steps."""
        tried = {} if self.on_test else {step.threshold: step for step in self.fit.run.steps[:-1]}
        return [*map(tried.get, self.thresholds[: self.area_step]), None, self.final]

    def captions(self, focus: Focus) -> list[Caption]:
        captions = [
            Caption(self._sentence(t), *self._formulas(t, focus)) for t in range(len(self.thresholds))
        ]
        captions[self.area_step] = self._area(focus)
        return captions

    def _sentence(self, t: int) -> str:
        now, (negative, positive) = self.confusion.at(t), self.problem.classes
        found = (
            f"finds {now.tp} of the {count(now.tp + now.fn, 'positive point')}, with "
            f"{count(now.fp, 'false positive')}"
        )
        if t == 0:
            lead = (
                ""
                if self.has_test
                else "The test set does not have both classes, so the training set is used. "
            )
            return (
                f"{lead}{positive} is the positive class. The threshold is above every score, so all "
                f"{count(len(self.y), self.name + ' point')} are predicted as {negative}. The accuracy is "
                f"{percent_or_undefined(now.accuracy)}."
            )
        if t > self.area_step:
            return (
                f"{FINAL_THRESHOLDS[self.fit.run.algorithm.settle]} is {num(self.thresholds[t], 3)}. With "
                f"it, the classifier {found}. The {self.name} accuracy is "
                f"{percent_or_undefined(now.accuracy)}."
            )
        before = self.confusion.at(t - 1)
        crossed = [(now.tp - before.tp, "positive point"), (now.fp - before.fp, "negative point")]
        who = " and ".join(count(n, noun) for n, noun in crossed if n)
        return f"The lower threshold passes {who}. The classifier now {found}."

    def _formulas(self, t: int, focus: Focus) -> tuple[str, str]:
        tn, fp, fn, tp = self.confusion.at(t)
        if focus == "roc":
            return (
                "TPR = TP/(TP + FN),  FPR = FP/(FP + TN)",
                f"{_rate_worked('TPR', tp, fn)},  {_rate_worked('FPR', fp, tn)}",
            )
        if focus == "confusion":
            rule = "sensitivity = TP/(TP + FN),  specificity = TN/(TN + FP)"
            return rule, f"{_rate_worked('sensitivity', tp, fn)},  {_rate_worked('specificity', tn, fp)}"
        rule = "precision = TP/(TP + FP),  recall = TP/(TP + FN)"
        return rule, f"{_rate_worked('precision', tp, fp)},  {_rate_worked('recall', tp, fn)}"

    def _area(self, focus: Focus) -> Caption:
        if focus == "precision":
            return Caption(
                f"Over all thresholds, the average precision is {num(self.curve.average_precision, 3)}. "
                f"Random guessing would give about {num(self.y.mean(), 2)}, the proportion of positive "
                f"points.",
                "AP = Σ (increase in recall) × precision",
                f"AP = {num(self.curve.average_precision, 3)}",
            )
        auc, pairs = self.curve.auc, int(self.y.sum()) * int((1 - self.y).sum())
        return Caption(
            f"The area under the ROC curve (AUC) is {num(auc, 3)}. This is the probability that a random "
            f"positive point scores higher than a random negative point.",
            "AUC = pairs in the correct order / all pairs",
            f"AUC = {num(auc * pairs, 9)} / {num(pairs, 9)} = {num(auc, 3)}",
        )


@lru_cache(maxsize=8)  # a step usually changes only one of its two rates
def _rate_worked(name: str, part: int, other: int) -> str:
    whole = part + other
    if not whole:
        return f"{name} is undefined"
    return f"{name} = " + worked("{}/{}", part, whole, equals=part / whole, digits=2)
