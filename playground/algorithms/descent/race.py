"""Six optimisers descend the same cost from the same start, a step each at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.descent.batches import mini_batches
from playground.algorithms.descent.least_squares import LeastSquares
from playground.algorithms.descent.optimizers import OPTIMIZER_NAMES, Optimizer, State
from playground.algorithms.descent.start import MAX_GROWTH, Descent, starting_point
from playground.algorithms.descent.surfaces import RARE_SHARE, SURFACES, Surface
from playground.algorithms.run import Ending, Learning
from playground.arrays import Floats, Mask
from playground.data import slider_units
from playground.errors import InputError
from playground.settings import choice, even_steps, flag, log_steps, number, placed, random_seed
from playground.wording import count, num

RACERS = {"plain": OPTIMIZER_NAMES["plain"], "sgd": "SGD"} | OPTIMIZER_NAMES
ADAPTIVE = ("adagrad", "rmsprop", "adam")
FLAT = 1e-4  # a gradient this share of the first one counts as level ground
RATES = log_steps(0.001, 2, (1, 1.5, 2, 3, 5, 7))


@dataclass(frozen=True)
class RaceStep:
    """Each array has one row per racer, in the order of RACERS."""

    iteration: int
    thetas: Floats
    costs: Floats
    gradients: Floats  # the g that each racer was given for this step
    states: tuple[State, ...]
    diverged: Mask  # such a racer stays at its last position


class RaceProblem(NamedTuple):
    J: Surface | LeastSquares
    start: Floats
    # (each racer's θ, its true gradient) -> what one random example says. All get the same example.
    sample: Callable[[Floats, Floats], Floats]
    typical_cost: float  # against which divergence is judged, should the race start at a minimum


@dataclass(frozen=True)
class Race(Descent[RaceStep]):
    """Subclasses supply the cost to descend."""

    thinned = False  # a path with steps missing would hide the zigzags

    learning_rate: float = number(
        0.05,
        "Learning rate α",
        "The learning rate of gradient descent, SGD and momentum.",
        slider_values=RATES,
        positive=True,
        unit=slider_units.per_curvature,
    )
    adaptive_rate: float = number(
        0.2,
        "Adaptive rate η",
        "The learning rate of AdaGrad, RMSprop and Adam. It is roughly the length of their first steps.",
        slider_values=RATES,
        positive=True,
        unit=slider_units.size_of_y,
    )
    momentum: float = number(
        0.8,
        "Momentum β",
        "Momentum adds this share of its previous step to the next one. It is also β₁ in Adam.",
        slider_values=(*even_steps(0, 0.95, 0.05), 0.99),
        low=0,
        high=0.999,
    )
    all_noisy: bool = flag(
        False,
        "Noisy gradients for all",
        "Give SGD's noisy gradients to momentum, AdaGrad, RMSprop and Adam too, as in real training.",
        advanced=True,
    )
    max_iter: int = number(
        120,
        "Maximum iterations",
        "The optimisers stop after this many steps.",
        slider_values=(30, 60, 120, 250, 500),
        low=1,
        advanced=True,
    )
    seed: int = random_seed("Another seed gives other noise.", advanced=True)

    def learn(self, X: Floats, y: Any) -> Learning[RaceStep]:
        J, start, sample, typical_cost = self.problem(X, y)
        optimizers, noisy = [self.optimizer(racer) for racer in RACERS], self.noisy_racers()
        thetas, states = np.tile(start, (len(RACERS), 1)), [State()] * len(RACERS)
        costs, exact = starting_costs(J, thetas), J.gradient(thetas)
        ceiling, flat = MAX_GROWTH * max(costs[0], typical_cost), FLAT * np.abs(exact).max()
        diverged = np.zeros(len(RACERS), dtype=bool)
        yield RaceStep(0, thetas, costs, np.zeros_like(thetas), tuple(states), diverged)

        for t in range(1, self.max_iter + 1):
            gradients = np.where(noisy[:, None], sample(thetas, exact), exact)
            moved = np.empty_like(thetas)
            for r, optimizer in enumerate(optimizers):
                moved[r], states[r] = optimizer.step(thetas[r], gradients[r], states[r])
            diverged = diverged | ~(J.cost(moved) <= ceiling)
            thetas = np.where(diverged[:, None], thetas, moved)
            yield RaceStep(t, thetas, J.cost(thetas), gradients, tuple(states), diverged)
            exact = J.gradient(thetas)
            if converged := np.abs(exact[~diverged]).max(initial=0) <= flat:
                break
        return self.ending(diverged, converged)

    def problem(self, X: Floats, y: Any) -> RaceProblem:
        raise NotImplementedError

    def optimizer(self, racer: str) -> Optimizer:
        rate = self.adaptive_rate if racer in ADAPTIVE else self.learning_rate
        return Optimizer("plain" if racer == "sgd" else racer, rate, self.momentum)

    def noisy_racers(self) -> Mask:
        return np.array([racer == "sgd" or (self.all_noisy and racer != "plain") for racer in RACERS])

    def ending(self, diverged: Mask, converged: bool) -> Ending:
        if diverged.any():
            return Ending("diverged", self.divergence_message(diverged))
        if converged:
            return Ending("converged", "The gradient is now almost 0 for every optimiser.")
        return Ending("capped", f"The run stops after {count(self.max_iter, 'step')}.")

    def divergence_message(self, diverged: Mask) -> str:
        lost = [racer for racer, gone in zip(RACERS, diverged, strict=True) if gone]
        rates = {
            f"the adaptive rate η = {num(self.adaptive_rate)}"
            if racer in ADAPTIVE
            else f"the learning rate α = {num(self.learning_rate)}"
            for racer in lost
        }
        names = ", ".join(RACERS[racer] for racer in lost)
        return f"{names} diverged. Lower {' and '.join(sorted(rates))}."


def starting_costs(J: Surface | LeastSquares, thetas: Floats) -> Floats:
    costs = J.cost(thetas)
    if not costs[0] < 1e100:
        raise InputError("The cost at the start is too large to compute with. Start nearer to 0.")
    return costs


@dataclass(frozen=True)
class SurfaceSettings:
    """A base class of its own, so that this setting comes first."""

    surface: str = choice(
        "ravine",
        "Surface",
        "The cost function to minimise.",
        {name: surface.label for name, surface in SURFACES.items()},
    )


@dataclass(frozen=True)
class OptimizerRace(Race, SurfaceSettings):
    """Six optimisers descend the same formula. There is no data: `fit([[θ₁, θ₂]])` takes the start."""

    noise: float = number(
        1.0,
        "Gradient noise",
        "A formula has no points to sample, so SGD gets the true gradient plus Gaussian noise of this size.",
        slider_values=even_steps(0, 3, 0.25),
        low=0,
        when=lambda m: m.surface != "rare",
        advanced=True,
    )

    def problem(self, X: Floats, y: None) -> RaceProblem:
        if X.size != 2:
            raise InputError("The input must be one point, the start. Call fit([[θ₁, θ₂]]).")
        rng = np.random.default_rng(self.seed)

        def sample(thetas: Floats, exact: Floats) -> Floats:
            if self.surface == "rare":  # most examples lack the second feature, and say nothing of its weight
                return exact * (1, (rng.random() < RARE_SHARE) / RARE_SHARE)
            return exact + self.noise * rng.standard_normal(2)

        return RaceProblem(SURFACES[self.surface], X.ravel(), sample, 1.0)


@dataclass(frozen=True)
class RegressionRace(Race):
    """Six optimisers descend the squared error of a linear fit to X and y."""

    target = "number"

    start: Any = placed("Start", "The point where every optimiser starts. You can also click the contours.")

    def problem(self, X: Floats, y: Floats) -> RaceProblem:
        J, points = LeastSquares(X, y), mini_batches(len(X), 1, np.random.default_rng(self.seed))

        def sample(thetas: Floats, exact: Floats) -> Floats:
            row = next(points)
            return np.array([J.batch_gradient(theta, row) for theta in thetas])

        return RaceProblem(J, starting_point(self.start, np.zeros(X.shape[1] + 1)), sample, J.y_scale**2)
