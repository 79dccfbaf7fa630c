"""What the perceptron and the hinge classifier share: two classes, told apart by the sign of θ₀ + w·x."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.descent.least_squares import linear
from playground.algorithms.descent.losses import signs
from playground.algorithms.multiclass.votes import count_classes, winners
from playground.algorithms.run import Algorithm, S
from playground.arrays import Floats, Ints
from playground.errors import InputError
from playground.settings import flag


@dataclass(frozen=True)
class LinearClassifier(Algorithm[S]):
    target = "classes"

    fit_intercept: bool = flag(
        True, "Offset θ₀", "Without an offset, the boundary passes through the origin."
    )

    def signed_points(self, X: Floats, y: Ints) -> Floats:
        """The rows yᵢ(1, xᵢ) with y = ±1, so that θ·row is a point's margin. Without an offset the 1 is 0."""
        if (n_classes := count_classes(y)) > 2:
            raise InputError(
                f"This classifier tells two classes apart, and there are {n_classes}. "
                "Choose two, or wrap it in one-vs-rest or one-vs-one."
            )
        augmented = np.full((len(X), 1 + X.shape[1]), float(self.fit_intercept), order="F")
        augmented[:, 1:] = X
        return augmented * signs(y)[:, None]

    def scores(self, step: Any, X: Floats) -> Floats:
        return linear(step.theta, X)

    def answer(self, step: Any, X: Floats) -> Ints:
        return winners(self.scores(step, X))
