"""Checks at the door: what every algorithm may assume about its input."""

from typing import Any

import numpy as np

from playground.arrays import Array, Floats, Ints
from playground.errors import InputError

# Squares and fourth powers of anything larger overflow a float.
LARGEST = 1e50
SMALLEST = 1e-150  # squares of anything much smaller are 0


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


def require_measurable(X: Floats) -> None:
    if abs(X[0, 0]) < SMALLEST and 0 < np.abs(X).max() < SMALLEST:
        raise InputError(
            f"All values are within ±{SMALLEST:g} of 0, too close to measure. Use a smaller unit."
        )


def as_targets(y: Any, n_rows: int) -> Floats:
    return _one_per_row(_as_numbers(_given(y), "y"), n_rows)


def as_classes(y: Any, n_rows: int) -> tuple[Array, Ints]:
    """The distinct labels in order, and each row's index among them."""
    labels = np.asarray(_given(y))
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
    codes.flags.writeable = False
    return classes, codes


def _given(y: Any) -> Any:
    if y is None:
        raise InputError("This algorithm learns from answers. Call fit(X, y).")
    return y


def _one_per_row(y: Array, n_rows: int) -> Array:
    if y.ndim == 2 and y.shape[1] == 1:
        y = y[:, 0]
    if y.shape != (n_rows,):
        raise InputError(f"X has {n_rows} rows but y has shape {y.shape}. Give one value per row.")
    return y


def _as_numbers(values: Any, name: str) -> Floats:
    try:
        array = np.array(values, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"{name} must be a full table of numbers. Leave out or encode text, and fill missing values."
        ) from None
    if array.size == 0:
        raise InputError(f"{name} is empty. Add some points.")
    if not -LARGEST < array.min() <= array.max() < LARGEST:
        if np.isfinite(array).all():
            raise InputError(f"{name} has values beyond ±{LARGEST:g}. Use a larger unit.")
        raise InputError(f"{name} has missing or infinite values. Leave those rows out or fill them in.")
    array.flags.writeable = False
    return array
