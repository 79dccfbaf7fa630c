"""The ROC and precision-recall curves: the confusion matrix at every threshold that makes a difference."""

from typing import Any, NamedTuple

import numpy as np

from playground.arrays import Floats, Ints
from playground.errors import InputError
from playground.evaluation.confusion import Confusion


class ThresholdCurve(NamedTuple):
    thresholds: Floats  # falling: at the first no point is called positive, at the last all are
    confusion: Confusion  # an entry per threshold
    scores: Floats  # the distinct ones, falling; each lies between two thresholds

    def at(self, threshold: Any) -> Confusion:
        """The outcomes when a score above `threshold` (one, or an array of them) counts as positive."""
        return self.confusion.at(np.searchsorted(-self.scores, -np.asarray(threshold)))

    @property
    def roc(self) -> tuple[Floats, Floats]:
        """The false and the true positive rates."""
        return 1 - self.confusion.specificity, self.confusion.sensitivity

    @property
    def auc(self) -> float:
        """Tied scores cross together and make a slope, so a tied pair counts as half right."""
        fpr, tpr = self.roc
        return float(np.trapezoid(tpr, fpr))

    @property
    def average_precision(self) -> float:
        """Each precision, weighted by the recall that it adds."""
        return float(np.diff(self.confusion.sensitivity) @ self.confusion.precision[1:])


def threshold_curve(y: Ints, scores: Floats) -> ThresholdCurve:
    """A threshold above all scores, one in each gap between them, and one below all."""
    if y.all() or not y.any():
        raise InputError("An ROC curve needs points of both classes. Add points of the other class.")
    if not np.isfinite(scores).all():
        raise InputError(
            "The classifier's scores are too large to compute. Standardise the data, or change its settings."
        )
    order = scores.argsort()[::-1]
    falling = scores[order]
    called = np.flatnonzero(np.concatenate([[True], falling[1:] < falling[:-1], [True]]))  # positive
    tp = np.append(0, y[order].cumsum())[called]
    fp, distinct = called - tp, falling[called[:-1]]

    margin = 0.1 * (distinct[0] - distinct[-1]) or 1.0
    edges = np.concatenate([[distinct[0] + margin], distinct, [distinct[-1] - margin]])
    thresholds = (edges[:-1] + edges[1:]) / 2
    # Between neighbouring floats, the middle may round up to the higher score.
    thresholds[1:] = np.minimum(thresholds[1:], np.nextafter(distinct, -np.inf))
    return ThresholdCurve(thresholds, Confusion(fp[-1] - fp, fp, tp[-1] - tp, tp), distinct)
