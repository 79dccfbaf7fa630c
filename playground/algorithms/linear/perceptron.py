"""The perceptron: go through the points, and add each one that is on the wrong side to θ."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.algorithms.linear.linear_classifier import LinearClassifier
from playground.algorithms.run import Ending, LazyLearning, LazySteps
from playground.arrays import Floats, Ints
from playground.data.ties import TIE
from playground.settings import flag, number, random_seed
from playground.wording import count

GLANCE = 64  # points whose margins are computed in one go, when looking for the next mistake
CROWDED = 0.04  # with a larger share of mistakes, it is quicker to look at the points one by one


@dataclass(frozen=True)
class PerceptronStep:
    iteration: int  # k, the mistakes so far
    epoch: int
    theta: Floats  # (θ₀, w)
    point: int | None = None  # the row that was at fault
    before: Floats | None = None  # the θ that got it wrong


@dataclass(frozen=True)
class Perceptron(LinearClassifier[PerceptronStep]):
    shuffle: bool = flag(False, "Shuffle each pass", "Visit the points in a new random order in every pass.")
    max_iter: int = number(
        50,
        "Most passes",
        "A pass, or epoch, visits every point once.",
        slider_values=(1, 2, 3, 5, 10, 20, 50, 100),
        low=1,
    )
    seed: int = random_seed("Another seed gives other orders.", when=lambda m: m.shuffle, advanced=True)

    def learn(self, X: Floats, y: Ints) -> LazyLearning[PerceptronStep]:
        signed = self.signed_points(X, y)  # yᵢ(1, xᵢ): a point is right if θ·signedᵢ > 0
        rng = np.random.default_rng(self.seed)
        theta, k = np.zeros(signed.shape[1]), 0
        order, queue, crowded = np.arange(len(X)), Queue(signed), False
        yield PerceptronStep(0, 0, theta)

        for epoch in range(1, self.max_iter + 1):
            if self.shuffle:
                order = rng.permutation(len(X))
                queue = Queue(signed[order])
            mistakes = queue.one_by_one(theta) if crowded else queue.by_glances(theta)
            if not mistakes:
                return Ending("converged", f"Converged: pass {epoch} makes no mistake.")
            points = order[mistakes]
            path = np.concatenate(([theta], signed.take(points, axis=0))).cumsum(axis=0)
            yield _steps(k, epoch, path, points)
            theta, k = path[-1], k + len(points)
            crowded = len(points) > CROWDED * len(X) and X.shape[1] == 2

        passes = count(self.max_iter, "pass", "passes")
        if (queue.signed @ theta > queue.zero).all():
            return Ending("converged", f"Converged: after {passes} every point is right.")
        line = "line" if self.fit_intercept else "line through the origin"
        return Ending(
            "capped", f"Still erring after {passes}: it needs more, or no {line} splits the classes."
        )


@dataclass
class Queue:
    """The points in the order of a pass. Either way through gives the rows at which θ was updated."""

    signed: Floats

    @cached_property
    def zero(self) -> Floats:
        """For each point, the largest margin that is 0 but for rounding."""
        return TIE * (self.signed[:, 1:] ** 2).sum(axis=1)

    @cached_property
    def rows(self) -> list[tuple[int, float, float, float, float]]:
        return list(zip(range(len(self.signed)), self.zero.tolist(), *self.signed.T.tolist(), strict=True))

    def one_by_one(self, theta: Floats) -> list[int]:
        """For two features, in plain numbers: a NumPy call for each mistake would take far longer."""
        offset, w1, w2 = theta.tolist()
        mistakes = []
        for row, zero, y, yx1, yx2 in self.rows:
            if offset * y + w1 * yx1 + w2 * yx2 <= zero:
                offset, w1, w2 = offset + y, w1 + yx1, w2 + yx2
                mistakes.append(row)
        return mistakes

    def by_glances(self, theta: Floats) -> list[int]:
        """For any number of features, skipping ever longer runs of points that are right."""
        signed, mistakes, start, size = self.signed, [], 0, GLANCE
        while start < len(signed):
            wrong = signed[start : start + size].dot(theta) <= self.zero[start : start + size]
            first = int(wrong.argmax())
            if wrong[first]:
                theta = theta + signed[start + first]
                mistakes.append(start + first)
                start, size = start + first + 1, GLANCE
            else:
                start, size = start + size, 4 * size
        return mistakes


def _steps(k: int, epoch: int, path: Floats, points: Ints) -> LazySteps[PerceptronStep]:
    """A step for each mistake of a pass. θ is copied, since a view would keep the whole path alive."""
    return LazySteps(
        len(points),
        lambda i: PerceptronStep(k + i + 1, epoch, path[i + 1].copy(), int(points[i]), path[i].copy()),
    )
