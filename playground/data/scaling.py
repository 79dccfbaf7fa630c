"""Scaling as a separate, visible step."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from playground.arrays import Floats, Mask
from playground.data.validation import Names, as_features, column_names, in_order_of, require_dense_and_real


def constant_columns(X: Floats) -> Mask:
    """Columns whose spread is no more than rounding error."""
    return np.ptp(X, axis=0) <= 8 * np.finfo(float).eps * np.abs(X).max(axis=0)


@dataclass(frozen=True)
class Scaler:
    """The map x -> (x - offset) / scale, per column. A constant column keeps scale 1."""

    offset: Floats
    scale: Floats
    names: Names = None  # of a DataFrame's columns, by which later ones are matched

    @classmethod
    def z_score(cls, X: Any) -> Self:
        names, X = column_names(X), as_features(X)
        constant = constant_columns(X)
        return cls(np.where(constant, X[0], X.mean(axis=0)), np.where(constant, 1.0, X.std(axis=0)), names)

    @classmethod
    def min_max(cls, X: Any) -> Self:
        names, X = column_names(X), as_features(X)
        return cls(X.min(axis=0), np.where(constant_columns(X), 1.0, np.ptp(X, axis=0)), names)

    @classmethod
    def identity(cls, n_features: int) -> Self:
        return cls(np.zeros(n_features), np.ones(n_features))

    def apply(self, X: Any) -> Floats:
        return (self._columns(X) - self.offset) / self.scale

    def undo(self, Z: Any) -> Floats:
        return self._columns(Z) * self.scale + self.offset

    def _columns(self, X: Any) -> Floats:
        require_dense_and_real(X, "X")
        return np.asarray(in_order_of(self.names, X), dtype=float)
