"""Filling, encoding and scaling against scikit-learn, each from the table that its stage began with."""

from collections.abc import Iterator
from heapq import nsmallest
from typing import Any

import numpy as np
import pandas as pd

from playground.data.cleaning.encoding import categories
from playground.data.cleaning.imputing import RegressionImputer
from playground.data.cleaning.pipeline import CleaningResult
from playground.data.columns import is_identifier, numeric_columns
from playground.errors import InputError
from playground.oracle.check import Check, Estimator, Measure, spread

CONVENTIONS = """
Filled numbers are checked against `SimpleImputer` or `LinearRegression`, encodings against `OneHotEncoder`
or `OrdinalEncoder`, and scaling against `StandardScaler` or `MinMaxScaler`. Every column is checked, and
the table lists up to five for each stage, with any that differ first.
scikit-learn does not merge tables, correct errors or remove duplicates, so those stages are not checked.
"""
_SHOWN = 5  # columns of each stage
_TOLERANCE = 1e-8


def check_cleaning(cleaning: CleaningResult) -> Check:
    measures = [
        found
        for stage in (_filled, _encoded, _scaled)
        for found in nsmallest(_SHOWN, stage(cleaning), key=lambda measure: measure.close)
    ]
    if not measures:
        raise InputError("These choices fill, encode and scale nothing, so there is nothing to check.")
    return Check("agrees" if all(measure.close for measure in measures) else "disagrees", measures)


def _built(path: str, **arguments: Any) -> Any:
    return Estimator(f"sklearn.{path}", arguments).build()


def _filled(cleaning: CleaningResult) -> Iterator[Measure]:
    after = cleaning.tables["gaps"]
    before = cleaning.tables["duplicates"].loc[after.index]
    training = ~before.index.isin(cleaning.test_rows)
    for name, strategy in cleaning.strategies.items():
        gaps = before[name].isna().to_numpy()
        if strategy not in ("mean", "predict") or before[name].dtype.kind != "f" or not gaps.any():
            continue
        known, means = before[training & ~gaps], _built("impute.SimpleImputer")
        if known.empty:
            continue
        imputer, theirs = cleaning.imputers.get(name), before[name].to_numpy(copy=True)
        if isinstance(imputer, RegressionImputer):
            Z, scaler = means.fit_transform(known[imputer.predictors]), _built("preprocessing.StandardScaler")
            model = _built("linear_model.LinearRegression").fit(scaler.fit_transform(Z), known[name])
            theirs[gaps] = model.predict(
                scaler.transform(means.transform(before.loc[gaps, imputer.predictors]))
            )
        else:
            theirs[gaps] = means.fit(known[[name]]).transform(before.loc[gaps, [name]])[:, 0]
        gaps_first = np.argsort(~gaps, kind="stable")  # the other cells must be as they were
        ours = after[name].to_numpy()[gaps_first]
        yield Measure(f"{name}, filled", ours, theirs[gaps_first], _TOLERANCE, spread(theirs))


def _encoded(cleaning: CleaningResult) -> Iterator[Measure]:
    before, after = cleaning.tables["gaps"], cleaning.tables["encoding"]
    for name, columns in cleaning.encoded.items():
        known: pd.DataFrame = before[[name]].dropna()
        if cleaning.encodings[name] == "one-hot":
            encoder = _built("preprocessing.OneHotEncoder", sparse_output=False)
        else:
            present = categories(known[name])
            order = dict.fromkeys(value for value in (*cleaning.orders[name], *present) if value in present)
            encoder = _built("preprocessing.OrdinalEncoder", categories=[list(order)])
        # The first rows suffice: each is encoded by itself, and all of them could fill the memory.
        shown = known.head(1000)
        ours, theirs = after.loc[shown.index, columns].to_numpy(), encoder.fit(known).transform(shown)
        yield Measure(f"{name}, {cleaning.encodings[name]}", ours, theirs, 0)


def _scaled(cleaning: CleaningResult) -> Iterator[Measure]:
    scaling, before, merged = cleaning.choices.scaling, cleaning.tables["encoding"], cleaning.tables["merge"]
    exempt = {cleaning.label, *(name for name in numeric_columns(merged) if is_identifier(merged, name))}
    for name in numeric_columns(before) if scaling != "none" else ():
        known = before[[name]].dropna().astype(float)
        training = known.drop(cleaning.test_rows, errors="ignore")
        if name in exempt or training[name].isin((0, 1)).all():
            continue
        scaler = _built(
            "preprocessing.StandardScaler" if scaling == "z-score" else "preprocessing.MinMaxScaler"
        )
        theirs = scaler.fit(training).transform(known)[:, 0]
        ours = cleaning.tables["scaling"].loc[known.index, name].to_numpy()
        size = max(np.abs(theirs).max(), 1)  # a constant column becomes 0, but for rounding
        yield Measure(f"{name}, {scaling}", ours, theirs, _TOLERANCE, size)
