"""The optimisers' rules, written apart from the algorithms' own, for checks that repeat a run's updates."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.arrays import Floats

EPSILON = 1e-8


@dataclass
class UpdateRule:
    name: str
    rate: float
    beta: float = 0.9
    t: int = 0
    m: Any = 0.0
    v: Any = 0.0

    def move(self, g: Floats) -> Floats:
        """What the next update, with gradient g, adds to θ."""
        self.t += 1
        if self.name in ("plain", "momentum"):
            self.m = g + (self.beta * self.m if self.name == "momentum" else 0)
            return -self.rate * self.m
        if self.name in ("adagrad", "rmsprop"):
            self.v = self.v + g**2 if self.name == "adagrad" else 0.9 * self.v + 0.1 * g**2
            return -self.rate * g / (np.sqrt(self.v) + EPSILON)
        self.m, self.v = self.beta * self.m + (1 - self.beta) * g, 0.999 * self.v + 0.001 * g**2
        size = np.sqrt(self.v / (1 - 0.999**self.t)) + EPSILON
        return -self.rate * self.m / (1 - self.beta**self.t) / size
