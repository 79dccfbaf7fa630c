"""Numbers that depend on the data's units.

A position is printed in the units of the plot's axes. Distances, densities and weights have no such form once
each feature has its own scale, so they stay in the model's units and are marked.
"""

from collections.abc import Iterable

import numpy as np

from playground.arrays import Floats
from playground.data.problem import Problem
from playground.wording import THIN_SPACE, significant


def in_model_units(problem: Problem, text: str) -> str:
    """`text`, whose numbers are in the model's units, with a mark if those are not the data's own."""
    return f"{text} (standardised)" if problem.standardized and text else text


class Positions:
    """Prints places as the axes show them, with enough digits to tell apart values such as years."""

    def __init__(self, problem: Problem) -> None:
        d = min(problem.X.shape[1], 3)
        self.offset, self.scale = problem.scaler.offset[:d], problem.scaler.scale[:d]
        own = self.offset + self.scale * problem.X[:, :d]
        spread = np.ptp(own, axis=0)
        self.negligible = 1e-12 * spread
        remoteness = np.abs(own).max(axis=0) / np.where(spread > 0, spread, np.inf)
        self.digits = min(3 + int(np.log10(max(2.5 * remoteness.max(), 1))), 15)

    def in_data_units(self, point: Iterable[float]) -> Floats:
        """The first coordinates of a point, from the model's units to the data's."""
        point = np.asarray(point, dtype=float)[: len(self.scale)]
        d = len(point)
        own = self.offset[:d] + self.scale[:d] * point
        return np.where(np.abs(own) < self.negligible[:d], 0.0, own)

    def coordinates(self, point: Iterable[float]) -> list[str]:
        return [significant(value, self.digits) for value in self.in_data_units(point).tolist()]

    def x(self, value: float) -> str:
        """A place along the first feature."""
        return self.coordinates([value])[0]

    def point(self, point: Iterable[float]) -> str:
        return "(" + ", ".join(text.replace(",", THIN_SPACE) for text in self.coordinates(point)) + ")"
