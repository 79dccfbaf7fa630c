"""Update rules: how a gradient g becomes a step of the parameters θ.

optimizer = Optimizer("adam", learning_rate=0.1)
state = State()
theta, state = optimizer.step(theta, gradient, state)
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.descent.penalties import soft_threshold
from playground.arrays import Floats

EPSILON = 1e-8  # keeps a step finite on an axis whose gradient has always been 0

OPTIMIZER_NAMES = {
    "plain": "Gradient descent",
    "momentum": "Momentum",
    "adagrad": "AdaGrad",
    "rmsprop": "RMSprop",
    "adam": "Adam",
}


class State(NamedTuple):
    """All that an optimiser remembers. `State()` starts any of them, for θ of any shape."""

    t: int = 0  # steps taken
    m: Any = 0.0  # memory of gradients
    v: Any = 0.0  # memory of squared gradients
    rate: Any = 0.0  # the last step's size on each axis: θ moved by −rate × direction


@dataclass(frozen=True)
class Optimizer:
    name: str
    learning_rate: float  # α
    momentum: float = 0.9  # β of momentum, β₁ of Adam
    rho: float = 0.9  # ρ of RMSprop
    beta_2: float = 0.999  # β₂ of Adam

    def step(
        self, theta: Floats, g: Floats, state: State, l1: float | Floats | None = None
    ) -> tuple[Floats, State]:
        """The next θ and state. `l1` is the λ of an L1 penalty, which `g` must leave out."""
        direction, state = RULES[self.name](self, g, state)
        theta = theta - state.rate * direction
        if l1 is not None:
            # Momentum adds up 1 + β + β² + … gradients; the penalty must pull as many times.
            beta = self.momentum if self.name == "momentum" else 0.0
            theta = soft_threshold(theta, state.rate * l1 * (1 - beta**state.t) / (1 - beta))
        return theta, state


def plain(o: Optimizer, g: Floats, state: State) -> tuple[Floats, State]:
    """θ ← θ − α g"""
    return g, State(state.t + 1, rate=o.learning_rate)


def momentum(o: Optimizer, g: Floats, state: State) -> tuple[Floats, State]:
    """m ← β m + g, θ ← θ − α m"""
    m = o.momentum * state.m + g
    return m, State(state.t + 1, m, rate=o.learning_rate)


def adagrad(o: Optimizer, g: Floats, state: State) -> tuple[Floats, State]:
    """v ← v + g², θ ← θ − α g / √v"""
    v = state.v + g * g
    return g, State(state.t + 1, v=v, rate=o.learning_rate / (np.sqrt(v) + EPSILON))


def rmsprop(o: Optimizer, g: Floats, state: State) -> tuple[Floats, State]:
    """v ← ρ v + (1 − ρ) g², θ ← θ − α g / √v"""
    v = o.rho * state.v + (1 - o.rho) * g * g
    return g, State(state.t + 1, v=v, rate=o.learning_rate / (np.sqrt(v) + EPSILON))


def adam(o: Optimizer, g: Floats, state: State) -> tuple[Floats, State]:
    """Running means m of g and v of g², corrected for having started at 0; θ ← θ − α m̂ / √v̂"""
    t = state.t + 1
    m = o.momentum * state.m + (1 - o.momentum) * g
    v = o.beta_2 * state.v + (1 - o.beta_2) * g * g
    m_hat, v_hat = m / (1 - o.momentum**t), v / (1 - o.beta_2**t)
    return m_hat, State(t, m, v, o.learning_rate / (np.sqrt(v_hat) + EPSILON))


RULES: dict[str, Callable[[Optimizer, Floats, State], tuple[Floats, State]]] = {
    rule.__name__: rule for rule in (plain, momentum, adagrad, rmsprop, adam)
}
