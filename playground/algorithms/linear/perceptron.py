"""The perceptron: go through the points, and add each one that is on the wrong side to θ."""

from dataclasses import dataclass

import numpy as np

from playground.algorithms.linear.linear_classifier import LinearClassifier
from playground.algorithms.linear.mistakes import MistakeFinder
from playground.algorithms.run import Ending, Learning
from playground.arrays import Array, Floats
from playground.settings import flag, number, random_seed
from playground.wording import count


@dataclass(frozen=True)
class PerceptronStep:
    iteration: int  # k, the mistakes so far
    epoch: int
    theta: Floats  # (θ₀, w)
    point: int | None = None  # the row that was at fault
    before: Floats | None = None  # the θ that got it wrong


@dataclass(frozen=True)
class Perceptron(LinearClassifier[PerceptronStep]):
    """Separates two classes by a line, adding each misclassified point to θ until none is left."""

    shuffle: bool = flag(
        False, "Shuffle each epoch", "Visit the points in a new random order in every epoch."
    )
    max_iter: int = number(
        50,
        "Maximum epochs",
        "An epoch visits every point once.",
        slider_values=(1, 2, 3, 5, 10, 20, 50, 100),
        low=1,
    )
    seed: int = random_seed(
        "Another seed gives a different random order.", when=lambda m: m.shuffle, advanced=True
    )

    def learn(self, X: Floats, y: Array) -> Learning[PerceptronStep]:
        X, y = self.design_and_signs(X, y)  # rows (1, x), and y = ±1
        points, rng = MistakeFinder(X, y), np.random.default_rng(self.seed)
        theta, mistakes = np.zeros(X.shape[1]), 0
        yield PerceptronStep(0, 0, theta)

        for epoch in range(1, self.max_iter + 1):
            points.start_pass(rng.permutation(len(X)) if self.shuffle else None)
            i = points.next_mistake(theta)  # the next point with y (θ·x) ≤ 0
            if i is None:
                return Ending("converged", f"Training has converged: epoch {epoch} has no mistake.")
            while i is not None:
                before, theta = theta, theta + y[i] * X[i]
                mistakes += 1
                yield PerceptronStep(mistakes, epoch, theta, i, before)
                i = points.next_mistake(theta)
        return self.out_of_passes(points.all_correct(theta))

    def out_of_passes(self, all_correct: bool) -> Ending:
        passes = count(self.max_iter, "epoch")
        if all_correct:
            return Ending("converged", f"Training has converged: after {passes}, every point is correct.")
        line = "line" if self.fit_intercept else "line through the origin"
        return Ending(
            "capped",
            f"Mistakes remain after {passes}. It needs more epochs, or no {line} separates the classes.",
        )
