"""What the semi-supervised algorithms share: labels of which some are missing."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.algorithms.multiclass.votes import count_classes
from playground.algorithms.run import Algorithm, Run, S
from playground.arrays import Ints
from playground.data.validation import as_classes, as_features
from playground.errors import InputError

UNLABELLED = -1


def given_labels(y: Ints) -> Ints:
    """Classes from 0, and −1 for an unlabelled point. Its mark sorts first, so `learn` gets it as class 0."""
    count_classes(y[y > 0] - 1)  # refuses too many
    return y - 1


@dataclass(frozen=True)
class SemiSupervised(Algorithm[S]):
    """In `fit(X, y)`, an unlabelled point has the label −1, or "" if the labels are text."""

    target = "classes"

    def fit(self, X: Any, y: Any = None, *, history: bool = True) -> Run[S]:
        classes, _ = as_classes(y, len(as_features(X)))
        if classes.tolist()[0] not in (UNLABELLED, ""):
            raise InputError(
                "No point is unlabelled, so there is nothing to predict. Use fewer labels or more points. "
                'In code, mark unlabelled points with -1 among classes from 0 up, or with "" among words.'
            )
        if len(classes) < 3:
            raise InputError("Fewer than two classes have a labelled point. Label one in another class.")
        # With the mark last, an answer of −1 picks it.
        return replace(super().fit(X, y, history=history), classes=np.roll(classes, -1))
