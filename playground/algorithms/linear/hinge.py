"""A linear classifier by descent on J = mean of max(0, 1 − y θ·x) + (λ/2)‖w‖²."""

from dataclasses import dataclass

import numpy as np

from playground.algorithms.descent.batches import mini_batches
from playground.algorithms.descent.penalties import l2_penalty
from playground.algorithms.linear.linear_classifier import LinearClassifier
from playground.algorithms.run import Ending, Learning
from playground.arrays import Array, Floats
from playground.data.ties import TIE
from playground.settings import choice, log_steps, number, random_seed
from playground.wording import count

PATIENCE, TOLERANCE = 20, 2e-4  # J has settled once, for this many steps, it stays within this share
SETTLED = Ending(
    "converged", f"Training has converged: J changed by less than {TOLERANCE:.2%} in {PATIENCE} steps."
)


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
    """Separates two classes by subgradient descent on the hinge loss with an L2 penalty: a linear SVM."""

    lam: float = number(
        0.05,
        "Regularisation strength λ",
        "A larger λ makes the weights w smaller. That widens the dotted band, which is 2/‖w‖ wide.",
        slider_values=log_steps(0.001, 2),
        positive=True,
        high=1e6,
    )
    solver: str = choice(
        "batch",
        "Gradient descent",
        "A batch step uses all the points. A stochastic step uses one.",
        {"batch": "Batch", "sgd": "Stochastic"},
    )
    learning_rate: float = number(
        0.2,
        "Learning rate α",
        "Step t uses the rate α / (1 + αλt). The rate must decrease, because the hinge loss has a corner.",
        slider_values=log_steps(0.01, 10),
        positive=True,
        high=1e6,
    )
    max_iter: int = number(
        500,
        "Maximum iterations",
        "Each iteration is one update of θ.",
        slider_values=(20, 50, 100, 200, 500, 1000, 5000),
        low=1,
        advanced=True,
    )
    seed: int = random_seed(
        "Another seed gives a different random order.", when=lambda m: m.solver == "sgd", advanced=True
    )

    def learn(self, X: Floats, y: Array) -> Learning[HingeStep]:
        X, y = self.design_and_signs(X, y)  # rows (1, x), and y = ±1
        n, d = X.shape
        lam = self.lam * (np.arange(d) > 0)  # the offset is never penalised
        points = mini_batches(n, 1, np.random.default_rng(self.seed))
        theta, margins, costs = np.zeros(d), np.zeros(n), []
        yield HingeStep(0, theta, 1.0)

        for t in range(1, self.max_iter + 1):
            inside = margins < 1 - TIE  # only these points have a loss
            i = next(points).item() if self.solver == "sgd" else None
            pull = (inside * y) @ X / n if i is None else inside[i] * y[i] * X[i]
            gradient = lam * theta - pull
            rate = self.learning_rate / (1 + self.learning_rate * self.lam * t)
            before, theta = theta, theta - rate * gradient
            margins = y * (X @ theta)
            costs.append(float(np.maximum(0, 1 - margins).sum()) / n + l2_penalty(theta, lam))
            yield HingeStep(t, theta, costs[-1], before, rate, i)
            if self.solver == "batch" and has_settled(costs):
                return SETTLED
        return Ending("capped", f"Training stopped at the limit of {count(self.max_iter, 'step')}.")


def has_settled(costs: list[float]) -> bool:
    recent = costs[-PATIENCE:]
    return len(recent) == PATIENCE and max(recent) - min(recent) <= TOLERANCE * recent[-1]
