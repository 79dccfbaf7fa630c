"""The perceptron's search for its next mistake, a block of points at a time."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.ties import TIE

FIRST_BLOCK = 32  # points; each block without a mistake is followed by a larger one


class MistakeFinder:
    """Goes through the points in passes, and remembers how far the present pass has come."""

    def __init__(self, X: Floats, y: Floats) -> None:
        self.signed = np.ascontiguousarray(X * y[:, None])
        self.zero = TIE * (X[:, 1:] ** 2).sum(axis=1)  # the largest margin that is 0 but for rounding
        self.order, self.position = np.arange(len(X)), 0
        self.ordered = self.signed, self.zero

    def start_pass(self, order: Ints | None = None) -> None:
        self.position = 0
        if order is not None:
            self.order, self.ordered = order, (self.signed[order], self.zero[order])

    def next_mistake(self, theta: Floats) -> int | None:
        """The next row of this pass with y (θ·x) ≤ 0, or None at the end of the pass."""
        (signed, zero), start, size = self.ordered, self.position, FIRST_BLOCK
        while start < len(zero):
            wrong = (signed[start : start + size].dot(theta) <= zero[start : start + size]).tobytes()
            if (first := wrong.find(True)) >= 0:
                self.position = start + first + 1
                return self.order.item(start + first)
            start, size = start + size, 4 * size
        return None

    def all_correct(self, theta: Floats) -> bool:
        return bool((self.signed @ theta > self.zero).all())
