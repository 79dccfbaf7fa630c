"""Filling, encoding and scaling against scikit-learn, each from the table that its stage began with."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import pandas as pd

from playground.data.cleaning.encoding import categories
from playground.data.cleaning.imputing import MeanImputer
from playground.data.cleaning.pipeline import Cleaning
from playground.errors import InputError
from playground.oracle.check import Check, Estimator, Measure

CONVENTIONS = """
Gaps in numbers are checked against `SimpleImputer` or `LinearRegression`, categories against `OneHotEncoder`
or `OrdinalEncoder`, and scales against `StandardScaler` or `MinMaxScaler`, for up to five columns each.
Merging, spellings and duplicates have no counterpart in scikit-learn.
"""
_COLUMNS = 5
_TOLERANCE = 1e-8


def check_cleaning(cleaning: Cleaning) -> Check:
    measures = [
        found for stage in (_filled, _encoded, _scaled) for found in islice(stage(cleaning), _COLUMNS)
    ]
    if not measures:
        raise InputError("These choices fill, encode and scale nothing, so there is nothing to check.")
    return Check("agrees" if all(measure.close for measure in measures) else "disagrees", measures)


def _built(path: str, **arguments: Any) -> Any:
    return Estimator(f"sklearn.{path}", arguments).build()


def _filled(cleaning: Cleaning) -> Iterator[Measure]:
    after = cleaning.tables["gaps"]
    before = cleaning.tables["duplicates"].loc[after.index]
    training = ~before.index.isin(cleaning.test_rows)
    for name, imputer in cleaning.imputers.items():
        gaps = before[name].isna().to_numpy()
        if before[name].dtype.kind != "f" or not gaps.any():
            continue
        known, means = before[training & ~gaps], _built("impute.SimpleImputer")
        if isinstance(imputer, MeanImputer):
            theirs = means.fit(known[[name]]).transform(before.loc[gaps, [name]])[:, 0]
        else:
            Z, scaler = means.fit_transform(known[imputer.predictors]), _built("preprocessing.StandardScaler")
            model = _built("linear_model.LinearRegression").fit(scaler.fit_transform(Z), known[name])
            theirs = model.predict(scaler.transform(means.transform(before.loc[gaps, imputer.predictors])))
        yield Measure(f"{name}, filled", after[name][gaps].to_numpy(), theirs, _TOLERANCE)


def _encoded(cleaning: Cleaning) -> Iterator[Measure]:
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


def _scaled(cleaning: Cleaning) -> Iterator[Measure]:
    scaling = cleaning.choices.scaling
    for name in cleaning.scalers:
        known = cleaning.tables["encoding"][[name]].dropna()
        scaler = _built(
            "preprocessing.StandardScaler" if scaling == "z-score" else "preprocessing.MinMaxScaler"
        )
        theirs = scaler.fit(known.drop(cleaning.test_rows, errors="ignore")).transform(known)[:, 0]
        ours = cleaning.tables["scaling"].loc[known.index, name].to_numpy()
        yield Measure(f"{name}, {scaling}", ours, theirs, _TOLERANCE)
