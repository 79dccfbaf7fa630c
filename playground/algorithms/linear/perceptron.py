"""The perceptron: go through the points, and add each one that is on the wrong side to θ."""

from dataclasses import dataclass

import numpy as np

from playground.algorithms.linear.linear_classifier import LinearClassifier
from playground.algorithms.run import Ending, Learning
from playground.arrays import Floats, Ints
from playground.settings import flag, number, random_seed
from playground.wording import count

GLANCE = 64  # points whose margins are computed in one go, when looking for the next mistake


@dataclass(frozen=True)
class PerceptronStep:
    iteration: int  # k, the mistakes so far
    epoch: int
    theta: Floats  # (θ₀, w)
    point: int | None = None  # the row that was at fault
    before: Floats | None = None  # the θ that got it wrong


@dataclass(frozen=True)
class Perceptron(LinearClassifier[PerceptronStep]):
    max_iter: int = number(
        50,
        "Most passes",
        "A pass, or epoch, visits every point once.",
        offer=(1, 2, 3, 5, 10, 20, 50, 100),
        low=1,
    )
    shuffle: bool = flag(False, "Shuffle each pass", "Visit the points in a new random order in every pass.")
    seed: int = random_seed("Another seed gives other orders.", when=lambda m: m.shuffle)

    def learn(self, X: Floats, y: Ints) -> Learning[PerceptronStep]:
        signed = self.signed_points(X, y)  # yᵢ(1, xᵢ): a point is right if θ·signedᵢ > 0
        rng = np.random.default_rng(self.seed)
        theta, k = np.zeros(signed.shape[1]), 0
        yield PerceptronStep(0, 0, theta)

        for epoch in range(1, self.max_iter + 1):
            order = rng.permutation(len(X)) if self.shuffle else np.arange(len(X))
            queue, at, earlier = signed[order], -1, k
            while (at := next_mistake(queue, theta, at + 1)) < len(queue):
                before, theta, k = theta, theta + queue[at], k + 1
                yield PerceptronStep(k, epoch, theta, int(order[at]), before)
            if k == earlier:
                return Ending("converged", f"Converged: pass {epoch} makes no mistake.")

        passes = count(self.max_iter, "pass", "passes")
        if (signed @ theta > 0).all():
            return Ending("converged", f"Converged: after {passes} every point is right.")
        line = "line" if self.fit_intercept else "line through the origin"
        return Ending(
            "capped", f"Still erring after {passes}: it needs more, or no {line} splits the classes."
        )


def next_mistake(signed: Floats, theta: Floats, start: int) -> int:
    """The first row from `start` on with y θ·x ≤ 0, or the number of rows if there is none."""
    size = GLANCE
    while start < len(signed):
        wrong = signed[start : start + size].dot(theta) <= 0
        first = int(wrong.argmax())
        if wrong[first]:
            return start + first
        start, size = start + size, 4 * size
    return len(signed)
