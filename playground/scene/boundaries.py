"""Straight boundaries θ₀ + w·x = 0, drawn exactly. `thetas` has a row (θ₀, w₁, w₂) per step."""

from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.data.scaling import Scaler
from playground.data.source import Bounds
from playground.scene.layers import Lines, Steps


def in_data_units(theta: Floats, scaler: Scaler) -> Floats:
    """The θ (along the first axis) that gives the same scores on the data before it was standardised."""
    weights = theta[1:].T / scaler.scale
    return np.concatenate([[theta[0] - (weights @ scaler.offset).T], weights.T])


class LinearBoundaries:
    def __init__(self, thetas: Floats, bounds: Bounds) -> None:
        left, right, bottom, top = bounds
        self.centre = np.array([left + right, bottom + top]) / 2
        self.reach = 2 * (right - left + top - bottom)
        self.thetas, length = thetas, np.linalg.norm(thetas[:, 1:], axis=1, keepdims=True)
        # Where w = 0 the whole plane is on one side, as if the boundary were far away.
        self.length = np.where(length > 0, length, 1e-100)
        self.normal = np.where(length > 0, thetas[:, 1:] / self.length, [1, 0])

    def ends(self, level: float = 0) -> Floats:
        """(steps, 2 ends, 2): where the score equals `level`, out beyond the plot. NaN while θ = 0."""
        score = self.thetas[:, :1] + self.thetas[:, 1:] @ self.centre[:, None]
        foot = self.centre + self.normal * ((level - score) / self.length).clip(
            -self.reach / 2, self.reach / 2
        )
        foot[~self.thetas.any(axis=1)] = np.nan
        along = self.reach * self.normal[:, ::-1] * [1, -1]
        return np.stack([foot - along, foot + along], axis=1)

    def line(self, level: float = 0, **style: Any) -> Lines:
        ends = self.ends(level)
        return Lines(Steps(ends[..., 0]), Steps(ends[..., 1]), **style)

    def side(self, sign: int, color: int) -> Lines:
        """The half of the plane where the score has this sign, tinted."""
        ends = self.ends()
        corners = np.hstack([ends, ends[:, ::-1] + sign * self.reach * self.normal[:, None]])
        return Lines(Steps(corners[..., 0]), Steps(corners[..., 1]), color=color, fill=0.13, width=0)
