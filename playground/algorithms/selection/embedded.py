"""Embedded selection: an L1 penalty sets a linear model's weights to exactly 0 as it is fitted."""

from dataclasses import dataclass

import numpy as np

from playground.algorithms.linear.lasso_path import LassoPath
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
    """Keeps the features to which the lasso, fitted to the classes as 0 and 1, gives a weight.

    A step's `scores` are the weights.
    """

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
        require_exactly_two_classes(y)
        A, b, _ = reduced(X, y)  # X and y, centred: the mean loss is ½‖Aw − b‖²
        path, selected = LassoPath(A, b), np.zeros(X.shape[1], dtype=bool)
        yield SelectionStep("start", -1, selected, np.zeros(X.shape[1]), float(np.abs(b @ A).max()))

        # Lower λ from corner to corner. At each, one weight leaves 0 or returns to it.
        while path.last.lam >= self.lam or (path.last.lam > 0 and len(path.corners) <= MAX_STEPS):
            lam, _, j, joins = path.last
            selected = selected.copy()
            selected[j] = joins
            w = path.next_corner().weights
            yield SelectionStep("add" if joins else "drop", j, selected, w, lam)

        w = path.weights_at(self.lam)
        yield SelectionStep("keep", -1, w != 0, w, self.lam)
        kept = f"{np.count_nonzero(w)} of {count(len(w), 'feature')}"
        return Ending("converged", f"At λ = {num(self.lam)}, the lasso keeps {kept}.")


def require_exactly_two_classes(y: Ints) -> None:
    require_two_classes(y)
    if y.max() > 1:
        raise InputError(f"L1 selection needs exactly two classes, but y has {y.max() + 1}. Choose two.")
