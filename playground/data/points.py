"""The usable rows of a source, as arrays in the data's own units."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from playground.arrays import Array, Floats, Ints, Mask
from playground.data import pd
from playground.data.columns import feature_columns, numeric_columns
from playground.data.generators import CLASS_NAMES, GeneratorSettings, generate_columns
from playground.data.reading.notes import listed, quoted
from playground.data.source import Source
from playground.data.validation import MAX_MAGNITUDE
from playground.errors import InputError
from playground.wording import count

MAX_CLASSES = len(CLASS_NAMES)
MAX_FEATURES = 100
MAX_NAME_BYTES = 40


@dataclass(frozen=True, eq=False)
class PointSet:
    X: Floats
    names: tuple[str, ...]
    codes: Ints  # indices into `classes`; all 0 without labels
    classes: tuple[str, ...]
    notes: tuple[str, ...] = ()
    categories: tuple[tuple[str, ...], ...] = ()  # per feature, its values' names; none if it is numeric
    added: int = 0  # how many of the last rows were added by hand
    row_numbers: Any = None  # each point's row in the table, from 1; by default 1, 2, 3 and so on
    row_names: Any = None  # as UTF-8 bytes, if a column of text names the rows

    def __post_init__(self) -> None:
        if self.row_numbers is None:
            object.__setattr__(self, "row_numbers", np.arange(1, len(self.X) + 1, dtype=np.int32))

    @property
    def by_hand(self) -> Mask:
        return np.arange(len(self.X))[::-1] < self.added

    @property
    def palette(self) -> Ints:
        """Each class's colour. A letter keeps its colour whichever other letters have been drawn."""
        if all(name in tuple(CLASS_NAMES) for name in self.classes):
            return np.array([CLASS_NAMES.index(name) for name in self.classes] or [0])
        return np.arange(len(self.classes))

    def rows(self, chosen: Array, note: str = "") -> Self:
        """`chosen` is a mask, or indices in rising order."""
        notes = (*self.notes, note) if note else self.notes
        added = int(self.by_hand[chosen].sum())
        return replace(
            self,
            X=self.X[chosen],
            codes=self.codes[chosen],
            notes=notes,
            added=added,
            row_numbers=self.row_numbers[chosen],
            row_names=None if self.row_names is None else self.row_names[chosen],
        )


def feature_names(source: Source, wide: bool) -> list[str]:
    if not wide or {source.x, source.y, source.label}.issuperset(source.columns):
        return [source.x, source.y]
    more = source.more
    if more is None:  # a year says when a row was measured, and would show as stripes
        more = tuple(name for name in feature_columns(source.frame, source.label) if name.lower() != "year")
    return [source.x, source.y, *(name for name in more if name not in (source.x, source.y, source.label))]


def _text_features(source: Source) -> list[str]:
    frame, numeric = source.frame, {*numeric_columns(source.frame), source.label}
    return [name for name in frame if name not in numeric and 1 < frame[name].nunique() <= MAX_CLASSES]


def select_points(
    source: Source, *, wide: bool = False, need_labels: bool = False, categorical: bool = False
) -> PointSet:
    """Complete rows of the chosen columns. Where labels are optional, unusable ones are ignored."""
    asked = (wide, need_labels, categorical)
    return source.cached(asked, lambda: _select(source, *asked))


def _select(source: Source, wide: bool, need_labels: bool, categorical: bool) -> PointSet:
    chosen = [name for name in (source.x, source.y, source.label) if name]
    if (
        isinstance(source.origin, GeneratorSettings)
        and chosen == source.columns
        and source.label in (None, "class")
    ):
        return _as_generated(source.origin)
    frame, notes = source.frame, []
    names = feature_names(source, wide)
    texts = _text_features(source) if categorical else []
    if categorical:
        usable = {*numeric_columns(frame), *texts}
        names = [name for name in dict.fromkeys([*names, *texts]) if name in usable] or names
    if wide:
        notes += _left_out(source, names, need_labels)
    if len(names) > MAX_FEATURES:
        notes.append(f"Using the first {MAX_FEATURES} of {len(names)} columns.")
        names = names[:MAX_FEATURES]
    _require_columns(frame, [name for name in names if name not in texts], source.label)
    # A column at a time, so that a large table is copied only once.
    complete = np.ones(len(frame), dtype=bool)
    for name in names:
        complete &= np.isfinite(_feature(frame[name], name in texts)[0])

    codes, classes = np.zeros(len(frame), dtype=int), ()
    if source.label is not None:
        found, values = pd.factorize(frame[source.label].where(complete), sort=True)
        if need_labels and len(values) > MAX_CLASSES:
            raise InputError(
                f"The label “{source.label}” has {len(values):,} different values, and this page shows at "
                f"most {MAX_CLASSES} classes. Choose another label column."
            )
        if need_labels:
            complete &= found >= 0
        if len(values) <= MAX_CLASSES and (found[complete] >= 0).all():
            codes, classes = found, tuple(_class_name(value) for value in values)  # type: ignore[assignment]
        elif wide and len(values) <= MAX_CLASSES:
            notes.append(f"The classes are not shown, since “{source.label}” has empty cells.")

    if len(frame) and not complete.any() and not source.canvas:
        emptiest = frame[[*names, *filter(None, [source.label])]].isna().sum().idxmax()
        raise InputError(
            f"No row is complete: “{emptiest}” has the most missing values. Choose other columns."
        )
    X, categories = np.empty((complete.sum(), len(names))), []
    for j, name in enumerate(names):
        column, values = _feature(frame[name], name in texts)
        X[:, j] = column[complete]
        categories.append(values)
    if max(X.max(initial=0), -X.min(initial=0)) >= MAX_MAGNITUDE:
        raise InputError(f"The chosen columns have values beyond ±{MAX_MAGNITUDE:g}. Use a larger unit.")
    if not complete.all():
        notes.append(f"{count(int((~complete).sum()), 'incomplete row')} left out.")
    added = int(source.by_hand[complete].sum())
    rows = np.flatnonzero(complete).astype(np.int32) + 1, _row_names(source, complete)
    return PointSet(X, tuple(names), codes[complete], classes, tuple(notes), tuple(categories), added, *rows)


def _row_names(source: Source, chosen: Mask) -> Array | None:
    """The first column of text with too many values to be a category, such as a country's name."""
    frame = source.frame
    others = {*numeric_columns(frame), source.label}
    for name in (name for name in frame if name not in others):
        if frame[name].head(1000).nunique() > min(MAX_CLASSES, 0.9 * len(frame)):
            texts = frame[name][chosen].astype("string").fillna("")
            return np.array([text.encode(errors="replace") for text in texts], dtype=f"S{MAX_NAME_BYTES}")
    return None


def _left_out(source: Source, features: list[str], need_labels: bool) -> list[str]:
    """For a page that takes every feature, a note of the columns that are not among them."""
    label, used = source.label, {*features, source.label}
    unused = [quoted(name) for name in source.columns if name not in used]
    # A label of text is plainly not a feature, but one of numbers could be taken for one.
    worth_naming = unused or label in numeric_columns(source.frame)
    if label and not need_labels and label not in features and worth_naming:
        unused.insert(0, f"the label {quoted(label)}")
    return [f"Not used as features: {listed(unused)}."] if unused else []


def _as_generated(settings: GeneratorSettings) -> PointSet:
    """There is nothing to choose or to leave out, so no table is needed."""
    columns = generate_columns(settings)
    labels = columns.pop("class", None)
    X = np.column_stack(list(columns.values()))
    classes, codes = np.unique(np.zeros(len(X)) if labels is None else labels, return_inverse=True)
    return PointSet(X, tuple(columns), codes, () if labels is None else tuple(classes.tolist()), (), ((), ()))


def _feature(column: pd.Series, is_text: bool) -> tuple[Floats, tuple[str, ...]]:
    if not is_text:
        return column.to_numpy(dtype=float, na_value=np.nan), ()
    codes, values = pd.factorize(column, sort=True)
    return np.where(codes < 0, np.nan, codes), tuple(values)


def _class_name(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _require_columns(frame: pd.DataFrame, names: list[str], label: str | None) -> None:
    numeric = numeric_columns(frame) if len(frame) else list(frame)
    for name in names:
        if name not in numeric:
            raise InputError(
                f"This page needs numbers, and “{name}” is not a numeric column. Choose another, "
                "or encode it on the preprocessing page."
            )
    if label is not None and label not in frame:
        raise InputError(f"The data has no column “{label}”. Choose another label.")
