"""The stages of cleaning in order, each with the table after it and an account of what it did."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from playground.data import pd
from playground.data.cleaning.choices import CleaningChoices
from playground.data.cleaning.duplicates import conflicting, duplicate_groups, outvoted
from playground.data.cleaning.encoding import category_columns, natural_order, one_hot, ordinal
from playground.data.cleaning.imputing import MeanImputer, RegressionImputer
from playground.data.cleaning.limits import check_width, max_columns
from playground.data.cleaning.merging import merge
from playground.data.cleaning.spellings import Fix, apply_fixes, suggest_fixes, suggest_outliers
from playground.data.columns import feature_columns, is_identifier, numeric_columns, unused_name
from playground.data.scaling import Scaler
from playground.data.splits import holdout_mask
from playground.data.validation import MAX_MAGNITUDE
from playground.errors import InputError

MAX_PREDICTED = 50  # columns, each a regression of its own; any further ones get the mean
STAGES = ("raw", "merge", "spellings", "duplicates", "gaps", "encoding", "scaling")


@dataclass(eq=False)
class CleaningResult:
    """`tables` has the table after each of `STAGES`; the other fields record what was found and done."""

    given: pd.DataFrame
    choices: CleaningChoices
    label: str | None
    tables: dict[str, pd.DataFrame]
    added: int = 0  # how many of the last given rows were added by hand; they are never test rows
    matched: int = 0
    suggestions: list[Fix] = field(default_factory=list)
    copies: int = 0
    conflicts: int = 0
    strategies: dict[str, str] = field(default_factory=dict)  # for each column with missing values
    imputers: dict[str, MeanImputer | RegressionImputer] = field(default_factory=dict)
    test_rows: pd.Index = field(default_factory=lambda: pd.Index([]))
    encodings: dict[str, str] = field(default_factory=dict)
    orders: dict[str, tuple[str, ...]] = field(default_factory=dict)
    encoded: dict[str, list[str]] = field(default_factory=dict)  # the columns that each has become
    scalers: dict[str, Scaler] = field(default_factory=dict)

    @property
    def confirmed(self) -> list[Fix]:
        return [fix for fix in self.suggestions if fix.change in self.choices.fixes]

    @property
    def result(self) -> pd.DataFrame:
        return self.tables["scaling"].reset_index(drop=True)


def clean(
    table: pd.DataFrame,
    label: str | None,
    choices: CleaningChoices,
    earlier: CleaningResult | None = None,
    added: int = 0,
) -> CleaningResult:
    """The stages before the missing values are taken from `earlier`, if they would come out the same."""
    if table.empty:
        raise InputError("There are no rows to clean. Choose or upload a table.")
    check_width(len(table), table.shape[1], "This table has", "Upload a part of it.")
    cleaning = CleaningResult(table, choices, label, {"raw": table.reset_index(drop=True)}, added)
    if earlier and earlier.given is table and _early_choices(earlier) == _early_choices(cleaning):
        cleaning.tables = {stage: earlier.tables[stage] for stage in STAGES[: STAGES.index("gaps")]}
        cleaning.matched, cleaning.suggestions = earlier.matched, earlier.suggestions
        cleaning.copies, cleaning.conflicts = earlier.copies, earlier.conflicts
    stage_functions = (_merge, _fix_values, _deduplicate, _impute, _encode, _scale)
    for (previous, stage), apply_stage in zip(pairwise(STAGES), stage_functions, strict=True):
        if stage not in cleaning.tables:
            cleaning.tables[stage] = apply_stage(cleaning.tables[previous], cleaning)
        if cleaning.tables[stage].empty:
            raise InputError(
                "These choices remove the whole table. Fill the missing values, or keep more rows."
            )
    return cleaning


def _early_choices(cleaning: CleaningResult) -> tuple[object, ...]:
    choices = cleaning.choices
    return (
        cleaning.label,
        choices.second,
        choices.key,
        choices.fixes,
        choices.drop_duplicates,
        choices.conflicts,
    )


def _merge(table: pd.DataFrame, cleaning: CleaningResult) -> pd.DataFrame:
    if second := cleaning.choices.second:
        table, cleaning.matched = merge(table, second.frame, cleaning.choices.key)
    return table


def _fix_values(table: pd.DataFrame, cleaning: CleaningResult) -> pd.DataFrame:
    cleaning.suggestions = suggest_fixes(table, cleaning.choices.fixes)
    table = apply_fixes(table, cleaning.confirmed)
    if any((np.abs(table[name].to_numpy(float)) >= MAX_MAGNITUDE).any() for name in numeric_columns(table)):
        raise InputError(f"The table has values beyond ±{MAX_MAGNITUDE:g}. Use a larger unit.")
    # Only now, since a column may just have become numeric.
    outliers = suggest_outliers(table, cleaning.label, cleaning.suggestions)
    cleaning.suggestions += outliers
    return apply_fixes(table, [fix for fix in outliers if fix.change in cleaning.choices.fixes])


def _deduplicate(table: pd.DataFrame, cleaning: CleaningResult) -> pd.DataFrame:
    choices, label = cleaning.choices, cleaning.label
    groups = duplicate_groups(table, label)
    copies = (pd.concat([groups, table[label]], axis=1, ignore_index=True) if label else groups).duplicated()
    cleaning.copies = int(copies.sum())
    unwanted = copies & choices.drop_duplicates
    if label and table.shape[1] > 1:
        conflicts = conflicting(groups, table[label])
        cleaning.conflicts = int(conflicts.sum())
        if cleaning.conflicts and choices.conflicts != "keep":
            unwanted |= outvoted(groups, table[label]) if choices.conflicts == "vote" else conflicts
    return table[~unwanted] if unwanted.any() else table


def _impute(table: pd.DataFrame, cleaning: CleaningResult) -> pd.DataFrame:
    choices, label = cleaning.choices, cleaning.label
    # A guessed label would be a made-up answer, so the label is neither filled nor used to fill.
    incomplete = [name for name in table.columns[table.isna().any()] if name != label]
    strategies = cleaning.strategies = {
        name: choices.gaps_by_column.get(name, choices.gaps) for name in incomplete
    }
    strategies |= {
        name: "column" for name in incomplete if strategies[name] != "keep" and not table[name].count()
    }
    if dropping := [name for name in incomplete if strategies[name] == "rows"]:
        table = table.dropna(subset=dropping)
    if choices.flag_gaps:
        check_width(
            len(table), table.shape[1] + len(incomplete), "Indicator columns would make", "Turn them off."
        )
    classes = pd.factorize(table[label])[0] if label else [0] * len(table)
    test = holdout_mask(pd.Series(classes, dtype=int).to_numpy(), choices.test_share)
    test &= table.index < len(cleaning.given) - cleaning.added
    train, cleaning.test_rows = table[~test], table.index[test]

    predicted = [name for name in incomplete if strategies[name] == "predict"][:MAX_PREDICTED]
    predictors = feature_columns(train, label) if predicted else []
    columns = dict(table.items())
    for name, strategy in strategies.items():
        if choices.flag_gaps and table[name].isna().any():
            columns[unused_name(f"{name} missing", table)] = table[name].isna().astype(int)
        if strategy == "column":
            del columns[name]
        elif strategy in ("mean", "predict") and train[name].count():
            imputer = (
                RegressionImputer.fit(train, name, predictors)
                if name in predicted
                else MeanImputer.fit(train, name)
            )
            cleaning.imputers[name], columns[name] = imputer, imputer.fill(table)
    return pd.DataFrame(columns, table.index, copy=False)


def _encode(table: pd.DataFrame, cleaning: CleaningResult) -> pd.DataFrame:
    choices = cleaning.choices
    width = table.shape[1]
    for name, values in category_columns(table, cleaning.label).items():
        natural = natural_order(values)
        fitting = width + len(values) - 1 <= max_columns(len(table))
        usual = "ordinal" if natural else "one-hot" if fitting else "keep"
        cleaning.encodings[name] = choices.encodings.get(name, usual)
        cleaning.orders[name] = choices.orders.get(name, natural or tuple(values))
        width += (len(values) - 1) * (cleaning.encodings[name] == "one-hot")
    check_width(len(table), width, "One-hot encoding would make", "Encode fewer columns that way.")
    columns: dict[str, pd.Series] = {}
    for name, column in table.items():
        if cleaning.encodings.get(name) == "one-hot":
            flags = {unused_name(new, table): values for new, values in one_hot(column).items()}
            columns |= flags
            cleaning.encoded[name] = list(flags)
        elif cleaning.encodings.get(name) == "ordinal":
            columns[name], cleaning.encoded[name] = ordinal(column, cleaning.orders[name]), [name]
        else:
            columns[name] = column
    return pd.DataFrame(columns, copy=False)


def _scale(table: pd.DataFrame, cleaning: CleaningResult) -> pd.DataFrame:
    """Identifiers, the label and columns of 0 and 1 stay as they are."""
    if cleaning.choices.scaling == "none":
        return table
    fit = Scaler.z_score if cleaning.choices.scaling == "z-score" else Scaler.min_max
    training, columns = ~table.index.isin(cleaning.test_rows), dict(table.items())
    merged = cleaning.tables["merge"]  # a row number is recognised only while no row has been dropped
    identifiers = {name for name in numeric_columns(merged) if is_identifier(merged, name)}
    for name in numeric_columns(table):
        values = table[name].to_numpy(float)
        known = values[training & ~np.isnan(values)]
        if name != cleaning.label and name not in identifiers and ((known != 0) & (known != 1)).any():
            scaler = cleaning.scalers[name] = fit(known)
            columns[name] = scaler.apply(values)
    return pd.DataFrame(columns, table.index, copy=False)
