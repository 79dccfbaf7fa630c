"""What the perceptron and the hinge classifier share: two classes, told apart by the sign of θ₀ + w·x."""

from dataclasses import dataclass
from typing import Any

from playground.algorithms.descent.least_squares import linear, with_ones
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

    def design_and_signs(self, X: Floats, y: Ints) -> tuple[Floats, Floats]:
        """The rows (1, x), and the classes as −1 and +1. Without an offset the 1 is 0."""
        if (n_classes := count_classes(y)) > 2:
            raise InputError(
                f"This classifier tells two classes apart, and there are {n_classes}. "
                "Choose two, or wrap it in one-vs-rest or one-vs-one."
            )
        design = with_ones(X)
        design[:, 0] = self.fit_intercept
        return design, signs(y)

    def signed_points(self, X: Floats, y: Ints) -> Floats:
        """The rows yᵢ(1, xᵢ), so that θ·row is a point's margin."""
        design, sign = self.design_and_signs(X, y)
        return design * sign[:, None]

    def scores(self, step: Any, X: Floats) -> Floats:
        return linear(step.theta, X)

    def answer(self, step: Any, X: Floats) -> Ints:
        return winners(self.scores(step, X))
