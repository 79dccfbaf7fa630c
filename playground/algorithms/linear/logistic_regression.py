"""Logistic regression: P(class 1 | x) = σ(θ₀ + w·φ(x)), or the softmax of one such score per class."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise, repeat
from typing import Any

import numpy as np

from playground.algorithms.descent.batches import mini_batches
from playground.algorithms.descent.least_squares import linear, with_ones
from playground.algorithms.descent.losses import sigmoid, softmax
from playground.algorithms.descent.optimizers import Optimizer, State
from playground.algorithms.descent.start import MAX_GROWTH, Descent
from playground.algorithms.features import polynomial_features
from playground.algorithms.linear.logistic_cost import LogisticCost
from playground.algorithms.linear.logistic_settings import LogisticSettings
from playground.algorithms.linear.newton import line_search, newton_direction
from playground.algorithms.multiclass.votes import count_classes, winners
from playground.algorithms.run import Ending, Learning
from playground.arrays import Floats, Ints
from playground.errors import InputError
from playground.wording import count, num

MAX_NEWTON_STEPS = 100
MAX_NEWTON_PARAMETERS = 3000  # H holds the square of this
FIXED_RATES = {"adagrad": 1.0, "rmsprop": 0.02, "adam": 0.1, "newton": 1.0}  # these suit any data
START_SPREAD = {"random": 2.0, "wrong": 12.0}  # the standard deviation of the first scores


@dataclass(frozen=True)
class LogisticStep:
    iteration: int
    theta: Floats  # (θ₀, w); with more than two classes, one such column for each
    cost: float  # J(θ) over all points
    steepness: float  # the largest slope of J at θ, measured on standardised features
    before: Floats | None = None  # θ one step earlier
    gradient: Floats | None = None  # the g that an optimiser was given; None for Newton's method
    rate: float = 0.0  # its α, or the length t of Newton's step

    @property
    def intercept(self) -> Any:
        return self.theta[0]

    @property
    def weights(self) -> Floats:
        return self.theta[1:]


@dataclass(frozen=True)
class LogisticRegression(LogisticSettings, Descent[LogisticStep]):
    """Models the probability of each class, fitted by Newton's method or by gradient descent."""

    target = "classes"

    def learn(self, X: Floats, y: Ints) -> Learning[LogisticStep]:
        J, theta = self.cost_and_start(X, y)  # J is the mean loss plus the penalty
        X, optimizer, state = J.design, self.optimizer(J), State()
        cost, errors = J.evaluate(theta)  # errors = p − y, where p = σ(Xθ) or softmax(Xθ)
        yield (step := LogisticStep(0, J.original(theta), cost, J.steepness(theta)))

        costs, g = [cost], None
        for t, rows in enumerate(self.batches(len(X)), 1):
            gradient = X[rows].T @ errors[rows] / len(errors[rows]) + J.l2 * theta
            if self.solver == "newton":
                direction = newton_direction(J, theta, gradient, J.hessian(theta))  # −H⁻¹g
                theta, rate = line_search(J, theta, gradient, direction)
            else:
                theta, state = optimizer.step(theta, gradient, state, J.l1 if J.sparse else None)
                rate, g = optimizer.learning_rate, gradient
            cost, errors = J.evaluate(theta)
            costs.append(cost)
            if rate == 0 or has_diverged(costs):
                break
            steepness = J.steepness(theta)
            step = LogisticStep(t, J.original(theta), cost, steepness, step.theta, g, rate)
            yield step
            if steepness <= self.tol:
                break
        return self.ending(J, theta, step, costs)

    def cost_and_start(self, X: Floats, y: Ints) -> tuple[LogisticCost, Floats]:
        """Newton's path does not depend on units, so it gets standardised features, which round least."""
        J = self.cost_on(X, y)
        if self.solver != "newton":
            return J, J.from_standard @ self.standardized_start(J)
        if self.loss != "log":
            raise InputError("Newton's method needs a convex cost. Choose the log loss, or another solver.")
        if J.l1.size > MAX_NEWTON_PARAMETERS:
            raise InputError(f"{J.l1.size:,} weights are too many for Newton's method. Use another solver.")
        return J.standardized(), self.standardized_start(J)

    def batches(self, n_rows: int) -> Iterator[Ints | slice]:
        """The rows that each step looks at, for as many steps as are allowed."""
        if self.solver == "newton":
            return repeat(slice(None), min(self.max_iter, MAX_NEWTON_STEPS))
        if self.batch_size == "all":
            return repeat(slice(None), self.max_iter)
        return islice(mini_batches(n_rows, self.batch_size, np.random.default_rng(self.seed)), self.max_iter)

    def cost_on(self, X: Floats, y: Ints) -> LogisticCost:
        features, n_classes = polynomial_features(X, self.degree), count_classes(y)
        design = with_ones(features)
        lam = np.full(design.shape[1:] + (n_classes,) * (n_classes > 2), self.lam)
        lam[0] = 0  # the intercept is never penalised
        l1, l2 = lam * (self.penalty == "l1"), lam * (self.penalty == "l2")
        return LogisticCost(design, y, l1, l2, self.loss == "squared")

    def standardized_start(self, J: LogisticCost) -> Floats:
        u = np.zeros(J.l1.shape)
        if self.init == "zero":
            return u
        standard = J.standardized()
        if self.init == "wrong":  # straight uphill, with the boundary through the middle of the data
            u = standard.gradient(u)
            u[0] = 0
        else:
            u = np.random.default_rng(self.seed).normal(size=u.shape)
        spread = standard.scores(u).std()
        return u * (START_SPREAD[self.init] / spread if spread > 1e-9 else 0)

    def optimizer(self, J: LogisticCost) -> Optimizer:
        return Optimizer(
            self.solver, self.safe_rate(J) if self.learning_rate == "auto" else self.learning_rate
        )

    def safe_rate(self, J: LogisticCost) -> float:
        """From the most that J can curve, L: p(1 − p) is at most ¼, and softmax's counterpart ½."""
        if self.solver in FIXED_RATES:
            return FIXED_RATES[self.solver]
        curvature = np.linalg.eigvalsh(J.design.T @ J.design / len(J.y))[-1] / (4 if J.l1.ndim == 1 else 2)
        noise = 0 if self.batch_size == "all" else 10 / self.batch_size
        # Any plain step shorter than 2/L lowers J. Momentum and noise need more room.
        factor = 1.8 if self.solver == "plain" and not noise else 1
        return float(factor / (curvature * (1 + noise) + J.l2.max()))

    def ending(self, J: LogisticCost, theta: Floats, step: LogisticStep, costs: list[float]) -> Ending:
        if has_diverged(costs):
            rate = num(self.optimizer(J).learning_rate)
            cause = f"the learning rate α = {rate} is too large for these features"
            return Ending("diverged", f"It has diverged: {cause}. Lower it, or standardise them.")
        if not J.penalized and J.separates(theta):
            what = "The classes are separable" if step.theta.ndim == 1 else "At least one class is separable"
            return Ending("capped", f"{what}, so larger weights always lower J, and there is no minimum.")
        if step.steepness <= self.tol:
            where = (
                "J is at its minimum" if self.loss == "log" else "J is flat here, but may be lower elsewhere"
            )
            return Ending("converged", f"It has converged: {where}.")
        if self.solver == "newton":
            return Ending(
                "capped", f"It stopped after {count(step.iteration, 'step')}, with J still falling."
            )
        quicker = "Newton's method" if self.loss == "log" else "the log loss"
        rose = any(later > earlier for earlier, later in pairwise(costs[-10:]))
        advice = "J goes up and down, so lower α" if rose else f"Allow more, or try {quicker}"
        return Ending("capped", f"It stopped at the limit of {count(self.max_iter, 'step')}. {advice}.")

    def log_odds(self, step: LogisticStep, X: Floats) -> Floats:
        """z = θ₀ + w·φ(x); with more than two classes, a column for each."""
        return linear(step.theta, polynomial_features(X, self.degree))

    def probabilities(self, step: LogisticStep, X: Floats) -> Floats:
        """A column for each class."""
        z = self.log_odds(step, X)
        return sigmoid(np.column_stack([-z, z])) if z.ndim == 1 else softmax(z)

    def scores(self, step: LogisticStep, X: Floats) -> Floats:
        z = self.log_odds(step, X)
        return z - self.cut if z.ndim == 1 else z

    def answer(self, step: LogisticStep, X: Floats) -> Ints:
        return winners(self.scores(step, X))


@dataclass(frozen=True)
class SoftmaxRegression(LogisticRegression):
    """Logistic regression for many classes: the softmax of one linear score for each class."""

    threshold: float = 0.5
    loss: str = "log"


def has_diverged(costs: list[float]) -> bool:
    return not costs[-1] < MAX_GROWTH * max(costs[0], 1)
