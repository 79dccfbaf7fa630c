"""Linear regression: the line h(x) = θ₀ + w·x with the least squared error, by descent or in one step."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.descent.batches import mini_batches
from playground.algorithms.descent.least_squares import LeastSquares, linear
from playground.algorithms.descent.start import BLOWN_UP, starting_point
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats, Ints
from playground.data import slider_units
from playground.settings import choice, log_steps, number, placed, random_seed
from playground.wording import count, num

RAVINE = 30  # λmax/λmin above which the features' scales, not the rate, are what slows descent


@dataclass(frozen=True)
class LinearStep:
    iteration: int
    theta: Floats  # (θ₀, w)
    cost: float  # J(θ) over all points
    previous: Floats | None = None  # θ before this step; None at the start and in closed form
    gradient: Floats | None = None  # the gradient there
    rate: float = 0.0  # the α that multiplied it
    batch: Ints | None = None  # the rows that it was computed on; None for all

    @property
    def intercept(self) -> float:
        return float(self.theta[0])

    @property
    def weights(self) -> Floats:
        return self.theta[1:]


@dataclass(frozen=True)
class LinearRegression(Algorithm[LinearStep]):
    target = "number"

    solver: str = choice(
        "batch",
        "Solver",
        "Each step of descent looks at all points, a few, or one. The closed form needs no descent.",
        {"batch": "Batch", "mini_batch": "Mini-batch", "sgd": "Stochastic", "closed_form": "Closed form"},
    )
    learning_rate: Any = number(
        "auto",
        "Learning rate α",
        "Each step is α times the gradient. Auto takes a rate that is safe for this data.",
        slider_values=(
            "auto",
            *log_steps(1e-4, 5e-3),
            *log_steps(0.01, 1, (1, 2, 3, 5, 7)),
            1.5,
            1.8,
            1.9,
            2.1,
            3.0,
        ),
        positive=True,
        when=lambda m: m.solver != "closed_form",
        unit=slider_units.per_curvature,
    )
    batch_size: int = number(
        10,
        "Batch size",
        "How many points each step looks at.",
        slider_values=(2, 3, 5, 10, 20, 50, 100),
        low=1,
        when=lambda m: m.solver == "mini_batch",
    )
    start: Any = placed("Start θ", "The intercept, then the slope. You can also click the cost’s contours.")
    max_iter: int = number(
        10_000,
        "Most steps",
        "A step is one update of θ.",
        slider_values=(10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000),
        low=1,
        when=lambda m: m.solver != "closed_form",
    )
    decay: float = number(
        0.0,
        "Rate decay",
        "After t steps the rate is α / (1 + decay × t). A shrinking rate calms the noise.",
        slider_values=(0.0, *log_steps(0.001, 1)),
        low=0,
        when=lambda m: m.stochastic,
        advanced=True,
    )
    tol: float = number(
        1e-6,
        "Tolerance",
        "Stop once the predictions are this close to the best line's, as a share of y's spread.",
        slider_values=log_steps(1e-8, 0.1, (1,)),
        low=0,
        when=lambda m: m.solver != "closed_form",
        advanced=True,
    )
    seed: int = random_seed(
        "Another seed shuffles the points anew.", when=lambda m: m.stochastic, advanced=True
    )

    @property
    def stochastic(self) -> bool:
        return self.solver in ("mini_batch", "sgd")

    def learn(self, X: Floats, y: Floats) -> Learning[LinearStep]:
        J = LeastSquares(X, y)
        theta = starting_point(self.start, np.zeros(X.shape[1] + 1))
        cost, full_gradient, _ = J.measure(theta)
        yield LinearStep(0, theta, cost)

        if self.solver == "closed_form":
            yield LinearStep(1, J.optimum, float(J.cost(J.optimum)))
            others = "" if J.unique else " Features are constant or collinear, so other θ fit just as well."
            return Ending("converged", "The normal equations give the lowest cost in one step." + others)

        size = 1 if self.solver == "sgd" else self.batch_size
        batches = mini_batches(len(X), size, np.random.default_rng(self.seed))
        alpha = self.safe_rate(J, size) if self.learning_rate == "auto" else self.learning_rate
        ceiling, stochastic = min(BLOWN_UP * max(cost, J.y_scale**2), 1e300), self.stochastic
        for t in range(self.max_iter):
            before, batch = cost, next(batches) if stochastic else None
            with np.errstate(over="ignore", invalid="ignore"):
                gradient = full_gradient if batch is None else J.batch_gradient(theta, batch)
                rate = alpha if batch is None else alpha / (1 + self.decay * t)
                previous, theta = theta, theta - rate * gradient
                cost, full_gradient, distance = J.measure(theta)
            if cost < 1e300:
                yield LinearStep(t + 1, theta, cost, previous, gradient, rate, batch)
            if not cost < ceiling:
                return self.diverged(J, alpha)
            if distance <= self.tol:
                return Ending("converged", f"Converged to within {num(self.tol)} of the best fit.")

        noisy = stochastic and size < len(X)
        if not noisy and rate > J.stability_limit and cost > before:
            return self.diverged(J, alpha)
        return self.capped(J, alpha if noisy else rate, noisy)

    def safe_rate(self, J: LeastSquares, size: int) -> float:
        """1/λmax, half the stability limit; less for small batches, which one far point can dominate."""
        noise = 10 * (1 + (J.X**2).sum(axis=1).max()) / size if self.stochastic else 0
        return float(1 / (J.curvatures[0] + noise))

    def diverged(self, J: LeastSquares, alpha: float) -> Ending:
        if alpha > J.stability_limit:
            cause = f"is above the stability limit 2/λmax = {num(J.stability_limit)}"
        else:
            cause = "is too large for steps that see so few points"
        return Ending("diverged", f"Diverged: the learning rate α = {num(alpha)} {cause}. Lower it.")

    def capped(self, J: LeastSquares, alpha: float, noisy: bool) -> Ending:
        steepest, flattest = J.curvatures[[0, -1]]
        if J.unique and steepest > RAVINE * flattest:
            advice = "The cost is a ravine: standardise the features."
        elif noisy:
            jitters = alpha * flattest * self.max_iter > 3 and not self.decay
            advice = "Noise keeps θ moving: let the rate decay." if jitters else "Allow more steps."
        elif alpha > 1.01 * J.best_rate:
            advice = f"Each step overshoots: lower α towards {num(J.best_rate, 2)}."
        elif alpha < 0.99 * J.best_rate:
            advice = f"Allow more steps, or raise α towards {num(J.best_rate, 2)}."
        else:
            advice = "Allow more steps."
        return Ending("capped", f"Stopped after {count(self.max_iter, 'step')}. {advice}")

    def answer(self, step: LinearStep, X: Floats) -> Floats:
        return linear(step.theta, X)
