"""Logistic regression: P(class 1 | x) = σ(θ₀ + w·φ(x)), or the softmax of one such score per class."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from playground.algorithms.descent.batches import mini_batches
from playground.algorithms.descent.least_squares import linear
from playground.algorithms.descent.losses import sigmoid, softmax
from playground.algorithms.descent.optimizers import Optimizer, State
from playground.algorithms.descent.start import BLOWN_UP
from playground.algorithms.features import polynomial_features
from playground.algorithms.linear.logistic_cost import LogisticCost
from playground.algorithms.linear.logistic_settings import LogisticSettings
from playground.algorithms.linear.newton import newton
from playground.algorithms.multiclass.votes import count_classes, winners
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats, Ints
from playground.errors import InputError
from playground.wording import count, num

NEWTON_STEPS = 100
NEWTON_PARAMETERS = 3000  # H holds the square of this
ADAPTIVE_RATES = {"adagrad": 1.0, "rmsprop": 0.02, "adam": 0.1}
START_SPREAD = {"random": 2.0, "wrong": 12.0}  # the standard deviation of the first scores


@dataclass(frozen=True)
class LogisticStep:
    iteration: int
    theta: Floats  # (θ₀, w); with more than two classes, one such column for each
    cost: float  # J(θ) over all points
    steepness: float  # the largest slope of J at θ, measured on standardised features
    before: Floats | None = None  # θ one step earlier
    gradient: Floats | None = None  # the g that an optimiser was given
    rate: float = 0.0  # its α, or the length t of Newton's step

    @property
    def intercept(self) -> Any:
        return self.theta[0]

    @property
    def weights(self) -> Floats:
        return self.theta[1:]


@dataclass(frozen=True)
class LogisticRegression(LogisticSettings, Algorithm[LogisticStep]):
    target = "classes"

    def learn(self, X: Floats, y: Ints) -> Learning[LogisticStep]:
        J = self.cost_on(X, y)
        theta = self.starting_point(J)
        cost, gradient = J(theta)
        step = LogisticStep(0, theta, cost, _steepness(J, theta, gradient))
        yield step

        steps = self.newton_steps(J, theta) if self.solver == "newton" else self.descend(J, theta, gradient)
        rose = False
        for following in islice(steps, self.max_iter):
            if not following.cost < BLOWN_UP * max(cost, 1):
                cause = f"the learning rate α = {num(following.rate)} is too large for these features"
                return Ending("diverged", f"Diverged: {cause}. Lower it, or standardise them.")
            rose = rose or (following.cost > step.cost and step.iteration > self.max_iter - 10)
            step = following
            yield step
            if step.steepness <= self.tol:
                break
        return self.ending(J, step, rose)

    def descend(self, J: LogisticCost, theta: Floats, gradient: Floats) -> Iterator[LogisticStep]:
        rate = self.safe_rate(J) if self.learning_rate == "auto" else self.learning_rate
        optimizer, state = Optimizer(self.solver, rate), State()
        rng, l1 = np.random.default_rng(self.seed), J.l1 if J.sparse else None
        batches = None if self.batch_size == "all" else mini_batches(len(J.y), self.batch_size, rng)
        while True:
            before = theta
            with np.errstate(over="ignore", invalid="ignore"):
                g = gradient if batches is None else J(theta, next(batches))[1]
                theta, state = optimizer.step(theta, g, state, l1)
                cost, gradient = J(theta)
                steepness = _steepness(J, theta, gradient)
            yield LogisticStep(state.t, theta, cost, steepness, before, g, rate)

    def newton_steps(self, J: LogisticCost, theta: Floats) -> Iterator[LogisticStep]:
        """Newton's path does not depend on units, so it is computed in those that round least."""
        if self.loss != "log":
            raise InputError("Newton's method needs a convex cost. Choose the log loss, or another solver.")
        if theta.size > NEWTON_PARAMETERS:
            raise InputError(f"{theta.size:,} weights are too many for Newton's method. Use another solver.")
        T = J.from_standard
        path = islice(newton(J.standardized(), np.linalg.solve(T, theta)), NEWTON_STEPS)
        for t, (u, cost, slope, length) in enumerate(path, 1):
            before, theta = theta, T @ u
            yield LogisticStep(t, theta, cost, float(np.abs(slope).max()), before, None, length)

    def cost_on(self, X: Floats, y: Ints) -> LogisticCost:
        features, n_classes = polynomial_features(X, self.degree), count_classes(y)
        design = np.ones((len(X), 1 + features.shape[1]), order="F")
        design[:, 1:] = features
        lam = np.full(design.shape[1:] + (n_classes,) * (n_classes > 2), self.lam)
        lam[0] = 0  # the intercept is never penalised
        l1, l2 = lam * (self.penalty == "l1"), lam * (self.penalty == "l2")
        return LogisticCost(design, y, l1, l2, self.loss == "squared")

    def starting_point(self, J: LogisticCost) -> Floats:
        u = np.zeros(J.l1.shape)
        if self.init == "zero":
            return u
        standard = J.standardized()
        u = standard(u)[1] if self.init == "wrong" else np.random.default_rng(self.seed).normal(size=u.shape)
        if self.init == "wrong":  # straight uphill, with the boundary through the middle of the data
            u[0] = 0
        spread = standard.scores(u).std()
        return J.from_standard @ u * (START_SPREAD[self.init] / spread if spread > 1e-9 else 0)

    def safe_rate(self, J: LogisticCost) -> float:
        """From the most that J can curve, L: p(1 − p) is at most ¼, and softmax's counterpart ½."""
        if self.solver in ADAPTIVE_RATES:
            return ADAPTIVE_RATES[self.solver]
        curvature = np.linalg.eigvalsh(J.design.T @ J.design / len(J.y))[-1] / (4 if J.l1.ndim == 1 else 2)
        noise = 0 if self.batch_size == "all" else 10 / self.batch_size
        # Any plain step shorter than 2/L lowers J. Momentum and noise need more room.
        boldness = 1.8 if self.solver == "plain" and not noise else 1
        return float(boldness / (curvature * (1 + noise) + J.l2.max()))

    def ending(self, J: LogisticCost, step: LogisticStep, rose: bool) -> Ending:
        if not J.penalized and J.separates(step.theta):
            what = "Separable data" if step.theta.ndim == 1 else "At least one class is separable"
            return Ending("capped", f"{what}: no finite optimum exists, as larger weights always cost less.")
        if step.steepness <= self.tol:
            where = "J is at its minimum" if self.loss == "log" else "J is level here, perhaps only locally"
            return Ending("converged", f"Converged: {where}.")
        if self.solver == "newton":
            return Ending("capped", f"Stopped after {count(step.iteration, 'step')}, with J still falling.")
        quicker = "Newton's method" if self.loss == "log" else "the log loss"
        advice = "J is jumping: lower the learning rate" if rose else f"Allow more, or try {quicker}"
        return Ending("capped", f"Stopped at the limit of {count(self.max_iter, 'step')}. {advice}.")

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
    """The same model, without the settings that are about two classes."""

    threshold: float = 0.5
    loss: str = "log"


def _steepness(J: LogisticCost, theta: Floats, gradient: Floats) -> float:
    return max(map(abs, J.slope(theta, gradient).T.dot(J.from_standard).ravel().tolist()))
