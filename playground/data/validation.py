"""Checks at the door: what every algorithm may assume about its input."""

from typing import Any

import numpy as np

from playground.arrays import Array, Floats, Ints
from playground.errors import InputError

# Squares and fourth powers of anything larger overflow a float.
MAX_MAGNITUDE = 1e50
MIN_MAGNITUDE = 1e-150  # squares of anything much smaller are 0
# Numbers with fractions can name a few classes, such as half stars. More of them are measurements.
MAX_FRACTIONAL_CLASSES = 10
# Past MANY_CLASSES, labels that seldom repeat are measurements or ids, and fits take memory for each class.
MANY_CLASSES, MAX_CLASSES, ROWS_PER_CLASS = 50, 1000, 10

Names = tuple[Any, ...] | None  # of a table's columns


def as_features(X: Any, n_features: int | None = None) -> Floats:
    """A read-only copy of X as finite floats, one row per point. A flat list is one feature."""
    features = _as_numbers(X, "X")
    if features.ndim == 1:
        features = features[:, None]
    if features.ndim != 2:
        raise InputError(f"X has {features.ndim} dimensions. Give a table with one row per point.")
    if n_features is not None and features.shape[1] != n_features:
        raise InputError(
            f"X has {features.shape[1]} columns, but the model was fitted on {n_features}. "
            "Give one row per point, with the same columns."
        )
    return features


def column_names(X: Any) -> Names:
    """A DataFrame's, or None for an array or a list."""
    return tuple(X.columns) if hasattr(X, "dtypes") and hasattr(X, "columns") else None


def in_order_of(names: Names, X: Any) -> Any:
    """The columns of X that have these names. Where either side has no names, columns go by position."""
    given = column_names(X)
    if names is None or given is None or given == names:
        return X
    missing = [name for name in names if name not in given]
    if missing and any(side == tuple(range(len(side))) for side in (names, given)):
        return X  # pandas numbers the columns of a table without names
    if missing:
        raise InputError(
            f"X lacks {len(missing)} of the columns that were fitted: {', '.join(map(repr, missing[:5]))}. "
            "Add or rename them, or pass X.to_numpy() to match columns by position."
        )
    if repeated := [name for name in names if given.count(name) > 1 or names.count(name) > 1]:
        raise InputError(f"Several columns are named {repeated[0]!r}. Give each column its own name.")
    return X[list(names)]


def require_dense_and_real(values: Any, name: str) -> None:
    """Converting these to floats would fail obscurely, or lose the mask or the imaginary part unseen."""
    if type(values).__module__.startswith("scipy.sparse"):
        raise InputError(f"{name} is a sparse matrix. Pass {name}.toarray() instead.")
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise InputError(f"{name} has masked values. Leave those rows out or fill them in.")
    try:
        is_complex = np.iscomplexobj(values)
    except ValueError:
        raise InputError(f"The rows of {name} differ in length. Give a full table of numbers.") from None
    if is_complex:
        raise InputError(
            f"{name} has complex numbers. Use real ones, such as np.real({name}) or abs({name})."
        )


def require_measurable(X: Floats) -> None:
    if abs(X[0, 0]) < MIN_MAGNITUDE and 0 < np.abs(X).max() < MIN_MAGNITUDE:
        raise InputError(
            f"All values are within ±{MIN_MAGNITUDE:g} of 0, too close to measure. Use a smaller unit."
        )


def as_targets(y: Any, n_rows: int) -> Floats:
    return _one_per_row(_as_numbers(_given(y), "y"), n_rows)


def as_classes(y: Any, n_rows: int, rows_per_class: int = ROWS_PER_CLASS) -> tuple[Array, Ints]:
    """The distinct labels in order, and each row's index among them."""
    require_dense_and_real(_given(y), "y")
    labels = np.asarray(y)
    if labels.dtype.kind == "U" and not isinstance(y, np.ndarray):
        labels = np.asarray(y, dtype=object)  # NumPy would turn a NaN or a 1 among words into a word
    labels = _one_per_row(labels, n_rows)
    try:
        if labels.dtype.kind == "f":
            missing = not np.isfinite(labels).all()
        else:
            missing = labels.dtype == object and any(label is None or label != label for label in labels)
        if missing:
            raise InputError("y has missing labels. Leave those rows out or label them.")
        classes, codes = np.unique(labels, return_inverse=True)
    except TypeError:
        raise InputError(
            "y mixes kinds of label, or has missing ones. Use all text or all numbers."
        ) from None
    _require_repeated_labels(classes, n_rows, rows_per_class)
    codes.flags.writeable = False
    return classes, codes


def _require_repeated_labels(classes: Array, n_rows: int, rows_per_class: int) -> None:
    K = len(classes)
    if min(MAX_FRACTIONAL_CLASSES, n_rows / 2) < K and any(
        isinstance(label, float | np.floating) and label % 1 for label in classes
    ):
        raise InputError(
            f"y is continuous, with {K:,} different numbers in {n_rows:,} rows. A classifier needs classes: "
            "use a regression, or group the values. If they do name classes, pass them as text."
        )
    if K > MAX_CLASSES or max(MANY_CLASSES, n_rows / rows_per_class) < K:
        raise InputError(
            f"y has {K:,} classes in {n_rows:,} rows, too many for a classifier. "
            "If it is continuous, use a regression. Otherwise group the values into fewer classes."
        )


def _given(y: Any) -> Any:
    if y is None:
        raise InputError("This algorithm needs the target values y. Call fit(X, y).")
    return y


def _one_per_row(y: Array, n_rows: int) -> Array:
    if y.ndim == 2 and y.shape[1] == 1:
        y = y[:, 0]
    if y.shape != (n_rows,):
        raise InputError(f"X has {n_rows} rows but y has shape {y.shape}. Give one value per row.")
    return y


def _as_numbers(values: Any, name: str) -> Floats:
    require_dense_and_real(values, name)
    try:
        array = np.array(values, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"{name} must be a full table of numbers. Leave out or encode text, and fill missing values."
        ) from None
    if array.size == 0:
        raise InputError(f"{name} is empty. Add some points.")
    if not -MAX_MAGNITUDE < array.min() <= array.max() < MAX_MAGNITUDE:
        if np.isfinite(array).all():
            raise InputError(f"{name} has values beyond ±{MAX_MAGNITUDE:g}. Use a larger unit.")
        raise InputError(f"{name} has missing or infinite values. Leave those rows out or fill them in.")
    array.flags.writeable = False
    return array
