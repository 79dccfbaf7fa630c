"""Filling gaps. An imputer is fitted on the training rows, and then fills any rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from playground.arrays import Floats
from playground.data.columns import numeric_columns
from playground.data.scaling import Scaler

MOST_PREDICTORS = 20
_MOST_PREDICTED_VALUES = 20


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
        """Falls back on the mean if no other column can help."""
        known = train.loc[train[column].notna(), list(dict.fromkeys([column, *predictors[:MOST_PREDICTORS]]))]
        names = [name for name in numeric_columns(known) if name != column and known[name].nunique() > 1]
        if not names or len(known) <= len(names) + 1:
            return MeanImputer.fit(train, column)
        target = known[column]
        values = (
            [] if target.dtype.kind in "iuf" else list(target.value_counts().index[:_MOST_PREDICTED_VALUES])
        )
        Y = np.column_stack([target == value for value in values] or [target]).astype(float)
        scaler = Scaler.z_score(known[names].fillna(known[names].mean()))
        return cls(column, names, scaler, np.linalg.lstsq(_design(known[names], scaler), Y)[0], values)

    def fill(self, table: pd.DataFrame) -> pd.Series:
        gaps = table.loc[table[self.column].isna(), self.predictors]
        scores = _design(gaps, self.scaler) @ self.weights
        guesses = np.array(self.values)[scores.argmax(axis=1)] if self.values else scores[:, 0]
        return table[self.column].fillna(pd.Series(guesses, gaps.index))


def _design(predictors: pd.DataFrame, scaler: Scaler) -> Floats:
    """An intercept and standardised predictors, whose own gaps stand at their mean, 0."""
    return np.column_stack([np.ones(len(predictors)), np.nan_to_num(scaler.apply(predictors))])
