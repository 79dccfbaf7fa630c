"""A linear classifier by descent on J = mean of max(0, 1 − y θ·x) + (λ/2)‖w‖²."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from playground.algorithms.descent.batches import mini_batches
from playground.algorithms.descent.penalties import l2_gradient
from playground.algorithms.linear.linear_classifier import LinearClassifier
from playground.algorithms.run import Ending, Learning
from playground.arrays import Floats, Ints
from playground.data.ties import TIE
from playground.settings import choice, log_steps, number, random_seed
from playground.wording import count

CALM_STEPS, CALM = 20, 2e-4  # J has settled once it stays within this share for this many steps


@dataclass(frozen=True)
class HingeStep:
    iteration: int
    theta: Floats  # (θ₀, w)
    cost: float  # J(θ) over all points
    before: Floats | None = None  # θ one step earlier
    rate: float = 0.0
    point: int | None = None  # the row that a stochastic step looked at


@dataclass(frozen=True)
class HingeClassifier(LinearClassifier[HingeStep]):
    lam: float = number(
        0.05,
        "Penalty λ",
        "The cost of large weights. The margin is 2/‖w‖ wide, so a larger λ widens it.",
        slider_values=log_steps(0.001, 2),
        positive=True,
        high=1e6,
    )
    solver: str = choice(
        "batch",
        "Descent",
        "Each step looks at all points, or at one.",
        {"batch": "Batch", "sgd": "Stochastic"},
    )
    learning_rate: float = number(
        0.2,
        "Learning rate α",
        "Step t has the rate α / (1 + αλt). It must shrink, because the hinge has a kink.",
        slider_values=log_steps(0.01, 10),
        positive=True,
        high=1e6,
    )
    max_iter: int = number(
        500,
        "Most steps",
        "A step is one update of θ.",
        slider_values=(20, 50, 100, 200, 500, 1000, 5000),
        low=1,
        advanced=True,
    )
    seed: int = random_seed(
        "Another seed shuffles the points anew.", when=lambda m: m.solver == "sgd", advanced=True
    )

    def learn(self, X: Floats, y: Ints) -> Learning[HingeStep]:
        signed, n = self.signed_points(X, y), len(X)
        points = mini_batches(n, 1, np.random.default_rng(self.seed))
        lam = np.array([0] + [self.lam] * X.shape[1])  # the offset is never penalised
        theta, inside = np.zeros(len(lam)), np.ones(n)  # 1 for each point whose margin is below 1
        shares = signed / n
        shrink, pull = theta, inside.dot(shares)  # the gradient of J is shrink − pull
        recent: deque[float] = deque(maxlen=CALM_STEPS)
        yield HingeStep(0, theta, 1.0)

        for t in range(1, self.max_iter + 1):
            point = int(next(points)[0]) if self.solver == "sgd" else None
            gradient = shrink - (pull if point is None else inside[point] * signed[point])
            rate = self.learning_rate / (1 + self.learning_rate * self.lam * t)
            before, theta = theta, theta - rate * gradient

            below = signed.dot(theta) < 1 - TIE
            inside = below.astype(float)
            shrink, pull = l2_gradient(theta, lam), inside.dot(shares)
            # Each of those points costs 1 − y θ·x, and the others nothing.
            cost = int(np.count_nonzero(below)) / n - float(pull.dot(theta)) + float(shrink.dot(theta)) / 2
            yield HingeStep(t, theta, cost, before, rate, point)
            recent.append(cost)
            calm = point is None and t >= CALM_STEPS and abs(recent[0] - cost) <= CALM * cost
            if calm and max(recent) - min(recent) <= CALM * cost:
                return Ending("converged", f"Converged: J moved by under {CALM:.2%} in {CALM_STEPS} steps.")
        return Ending("capped", f"Stopped at the limit of {count(self.max_iter, 'step')}.")
