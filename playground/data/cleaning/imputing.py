"""Filling missing values. An imputer is fitted on the training rows, and then fills any rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, Self

import numpy as np

from playground.arrays import Floats, Mask
from playground.data import pd
from playground.data.scaling import Scaler

MAX_PREDICTORS = 20
_MAX_PREDICTED_VALUES = 20


@dataclass(frozen=True)
class MeanImputer:
    """The mean of a column of numbers, or the commonest value of any other."""

    column: str
    value: Any

    @classmethod
    def fit(cls, train: pd.DataFrame, column: str) -> Self:
        known = train[column].dropna()
        return cls(column, known.mean() if known.dtype.kind in "iuf" else known.mode().iloc[0])

    def fill(self, table: pd.DataFrame) -> pd.Series:
        return table[self.column].fillna(self.value)


@dataclass(frozen=True)
class RegressionImputer:
    """Least squares on other numeric columns. For text, one fit per value, and the highest wins."""

    column: str
    predictors: list[str]
    scaler: Scaler
    weights: Floats
    values: list[str]  # empty for a column of numbers

    @classmethod
    def fit(cls, train: pd.DataFrame, column: str, predictors: Sequence[str]) -> Self | MeanImputer:
        """`predictors` are columns of numbers. If none of them can help, it falls back on the mean."""
        rows, names = (
            train[column].notna().to_numpy(),
            [n for n in predictors[:MAX_PREDICTORS] if n != column],
        )
        Z = _numbers(train, names, rows)
        varying = np.fmax.reduce(Z, initial=-np.inf) > np.fmin.reduce(Z, initial=np.inf)
        Z, names = Z[:, varying], list(compress(names, varying))
        if not names or len(Z) <= len(names) + 1:
            return MeanImputer.fit(train, column)
        target = train[column][rows]
        values = (
            [] if target.dtype.kind in "iuf" else list(target.value_counts().index[:_MAX_PREDICTED_VALUES])
        )
        Y = np.column_stack([target == value for value in values] or [target]).astype(float)
        scaler = Scaler.z_score(np.where(np.isnan(Z), np.nanmean(Z, axis=0), Z))
        return cls(column, names, scaler, np.linalg.lstsq(_design_matrix(Z, scaler), Y)[0], values)

    def fill(self, table: pd.DataFrame) -> pd.Series:
        missing = table[self.column].isna().to_numpy()
        scores = _design_matrix(_numbers(table, self.predictors, missing), self.scaler) @ self.weights
        guesses = np.array(self.values)[scores.argmax(axis=1)] if self.values else scores[:, 0]
        return table[self.column].fillna(pd.Series(guesses, table.index[missing]))


def _numbers(table: pd.DataFrame, names: Sequence[str], rows: Mask) -> Floats:
    return np.array([table[name].to_numpy(float)[rows] for name in names]).reshape(len(names), rows.sum()).T


def _design_matrix(predictors: Floats, scaler: Scaler) -> Floats:
    """An intercept and standardised predictors, whose own missing values become their mean, 0."""
    return np.column_stack([np.ones(len(predictors)), np.nan_to_num(scaler.apply(predictors))])
