"""Linear regression: the line ŷ = θ₀ + w·x with the least squared error, by descent or in one step."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np

from playground.algorithms.descent.batches import mini_batches
from playground.algorithms.descent.least_squares import LeastSquares, linear, with_ones
from playground.algorithms.descent.start import MAX_COST, MAX_GROWTH, Descent, starting_point
from playground.algorithms.run import Ending, Learning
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
    before: Floats | None = None  # θ before this step; None at the start and in closed form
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
class LinearRegression(Descent[LinearStep]):
    """Fits ŷ = θ₀ + w·x with the least squared error, by gradient descent or the normal equations."""

    target = "number"

    solver: str = choice(
        "batch",
        "Solver",
        "Each step of gradient descent uses all points (batch), a few (mini-batch) or one (stochastic). "
        "The closed form finds the best line with a formula.",
        {"batch": "Batch", "mini_batch": "Mini-batch", "sgd": "Stochastic", "closed_form": "Closed form"},
    )
    learning_rate: Any = number(
        "auto",
        "Learning rate α",
        "Each step is α times the gradient, so a larger α gives longer steps. Auto chooses a safe rate.",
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
        "The number of points that each step uses.",
        slider_values=(2, 3, 5, 10, 20, 50, 100),
        low=1,
        when=lambda m: m.solver == "mini_batch",
    )
    start: Any = placed(
        "Start θ", "The intercept and the slope of the first line. You can also drag the line."
    )
    max_iter: int = number(
        10_000,
        "Maximum iterations",
        "Gradient descent stops after this many steps. Each step updates θ once.",
        slider_values=(10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000),
        low=1,
        when=lambda m: m.solver != "closed_form",
    )
    decay: float = number(
        0.0,
        "Learning rate decay",
        "After t steps the rate is α / (1 + decay × t). A falling rate makes the steps less noisy.",
        slider_values=(0.0, *log_steps(0.001, 1)),
        low=0,
        when=lambda m: m.stochastic,
        advanced=True,
    )
    tol: float = number(
        1e-6,
        "Tolerance",
        "Descent stops when the gradient’s length, on standardised x and y, is at most this.",
        slider_values=log_steps(1e-8, 0.1, (1,)),
        low=0,
        when=lambda m: m.solver != "closed_form",
        advanced=True,
    )
    seed: int = random_seed(
        "Another seed gives the points another order.", when=lambda m: m.stochastic, advanced=True
    )

    def learn(self, X: Floats, y: Floats) -> Learning[LinearStep]:
        J, X = LeastSquares(X, y), with_ones(X)  # J(θ) = ‖Xθ − y‖² / 2n
        theta = starting_point(self.start, np.zeros(X.shape[1]))
        yield (step := LinearStep(0, theta, float(J.cost(theta))))

        if self.solver == "closed_form":
            theta = J.optimum  # solves the normal equations XᵀXθ = Xᵀy
            yield LinearStep(1, theta, float(J.cost(theta)))
            return self.solved(J)

        alpha, ceiling = self.first_rate(J), divergence_ceiling(J, step.cost)
        for t, rows in zip(range(self.max_iter), self.batches(len(X)), strict=False):
            X_t, y_t = (X, y) if rows is None else (X[rows], y[rows])
            gradient = X_t.T @ (X_t @ theta - y_t) / len(y_t)
            rate = alpha / (1 + self.decay * t) if self.stochastic else alpha
            before, theta = theta, theta - rate * gradient
            step = LinearStep(t + 1, theta, float(J.cost(theta)), before, gradient, rate, rows)
            if step.cost < MAX_COST:
                yield step
            if not step.cost < ceiling:
                return self.diverged(J, alpha)
            if J.steepness(theta) <= self.tol:  # the length of the gradient over all points
                return Ending(
                    "converged", f"Converged: on standardised x and y, the gradient is below {num(self.tol)}."
                )
        return self.out_of_steps(J, alpha, step)

    @property
    def stochastic(self) -> bool:
        return self.solver in ("mini_batch", "sgd")

    @property
    def rows_per_step(self) -> int:
        """Of a stochastic solver."""
        return 1 if self.solver == "sgd" else self.batch_size

    def batches(self, n_rows: int) -> Iterator[Ints | None]:
        """The rows that each step looks at; None for all."""
        if not self.stochastic:
            return repeat(None)
        return mini_batches(n_rows, self.rows_per_step, np.random.default_rng(self.seed))

    def first_rate(self, J: LeastSquares) -> float:
        """Auto is 1/λmax, half the stability limit; less for small batches, which are noisy."""
        if self.learning_rate != "auto":
            return self.learning_rate
        noise = 10 * (1 + (J.X**2).sum(axis=1).max()) / self.rows_per_step if self.stochastic else 0
        return float(1 / (J.curvatures[0] + noise))

    def solved(self, J: LeastSquares) -> Ending:
        others = "" if J.unique else " Features are constant or collinear, so other θ fit just as well."
        return Ending("converged", "The normal equations give the lowest cost in one step." + others)

    def out_of_steps(self, J: LeastSquares, alpha: float, last: LinearStep) -> Ending:
        assert last.before is not None
        noisy = self.stochastic and self.rows_per_step < len(J.y)
        if not noisy and last.rate > J.stability_limit and last.cost > J.cost(last.before):
            return self.diverged(J, alpha)
        return self.capped(J, alpha if noisy else last.rate, noisy)

    def diverged(self, J: LeastSquares, alpha: float) -> Ending:
        if alpha > J.stability_limit:
            cause = f"is above the stability limit 2/λmax = {num(J.stability_limit)}"
        else:
            cause = "is too large for such small batches"
        return Ending("diverged", f"It has diverged: the learning rate α = {num(alpha)} {cause}. Lower it.")

    def capped(self, J: LeastSquares, alpha: float, noisy: bool) -> Ending:
        steepest, flattest = J.curvatures[[0, -1]]
        if J.unique and steepest > RAVINE * flattest:
            advice = "The cost is a narrow valley, so standardise the features."
        elif noisy:
            jitters = alpha * flattest * self.max_iter > 3 and not self.decay
            advice = (
                "The steps are noisy, so use a learning rate decay." if jitters else "Allow more iterations."
            )
        elif alpha > 1.01 * J.best_rate:
            advice = f"Each step goes past the minimum. Lower α towards {num(J.best_rate, 2)}."
        elif alpha < 0.99 * J.best_rate:
            advice = f"Allow more iterations, or raise α towards {num(J.best_rate, 2)}."
        else:
            advice = "Allow more iterations."
        return Ending("capped", f"It stopped after {count(self.max_iter, 'step')}. {advice}")

    def answer(self, step: LinearStep, X: Floats) -> Floats:
        return linear(step.theta, X)


def divergence_ceiling(J: LeastSquares, first_cost: float) -> float:
    return min(MAX_GROWTH * max(first_cost, J.y_scale**2), MAX_COST)
