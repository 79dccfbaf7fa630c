"""Embedded selection: an L1 penalty sets a linear model's weights to exactly 0 as it is fitted."""

from dataclasses import dataclass
from itertools import tee

import numpy as np

from playground.algorithms.linear.lasso_path import corners, weights_at
from playground.algorithms.linear.polynomial import reduced
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.algorithms.selection.subsets import MAX_STEPS, SelectionStep, require_two_classes
from playground.arrays import Floats, Ints
from playground.data import slider_units
from playground.errors import InputError
from playground.settings import log_steps, number
from playground.wording import count, num


@dataclass(frozen=True)
class L1Selection(Algorithm[SelectionStep]):
    """The lasso, fitted to the classes as the numbers 0 and 1. A step's `scores` are the weights."""

    target = "classes"
    thinned = False

    lam: float = number(
        0.05,
        "Penalty λ",
        "Features whose weight is not 0 at this λ are kept. A larger λ keeps fewer.",
        slider_values=log_steps(0.001, 0.5, (1, 2, 3, 5, 7)),
        positive=True,
        unit=slider_units.distance,
    )

    def learn(self, X: Floats, y: Ints) -> Learning[SelectionStep]:
        require_two_classes(y)
        if y.max() > 1:
            raise InputError(f"L1 selection tells two classes apart, but y has {y.max() + 1}. Choose two.")
        A, b, _ = reduced(X, y)
        d = X.shape[1]
        selected = np.zeros(d, dtype=bool)
        yield SelectionStep("start", -1, selected, np.zeros(d), float(np.abs(b @ A).max()))

        # Lower λ from one change to the next. A step shows the weights just before the following change.
        path, again = tee(corners(A, b))
        change = next(path)
        for t, following in enumerate(path):
            if t >= MAX_STEPS and change.lam < self.lam:
                break
            selected = selected.copy()
            selected[change.column] = change.joins
            yield SelectionStep(
                "add" if change.joins else "drop", change.column, selected, following.weights, change.lam
            )
            change = following

        w = weights_at(again, [self.lam])[0]
        yield SelectionStep("keep", -1, w != 0, w, self.lam)
        kept = f"{np.count_nonzero(w)} of {count(d, 'weight')}"
        return Ending("converged", f"At λ = {num(self.lam)} the penalty spares {kept}.")
