"""Hover text: what the data and the model say of each point, in a form that is small to send."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from playground.arrays import Array, Floats, Ints
from playground.data.problem import Problem
from playground.data.source import Bounds
from playground.scene.fields import Grid
from playground.scene.layers import Fact, Field, Steps
from playground.scene.panels import Records

MAX_VALUES = 40_000  # of one fact, over all points and steps
MAX_COLUMNS = 6
MAX_READABLE = 60  # a byte holds larger scores too coarsely
# A packed number is 0, or ±(1 + 900 × its decade + its three digits − 100). That fits into 16 bits.
DECADES, PER_DECADE, MISSING = 36, 900, 2**15 - 1
_POWERS = 10.0 ** -np.arange(DECADES + 1)


def records(problem: Problem, facts: Sequence[Fact] = (), named: Any = ()) -> Records:
    X, columns = all_points(problem), []
    for j, name in enumerate(problem.names[: min(X.shape[1], MAX_COLUMNS)]):
        if problem.categories[j:] and problem.categories[j]:
            columns.append(Fact(name, X[:, j].astype(int), [str(value) for value in problem.categories[j]]))
        else:
            columns.append(Fact(name, X[:, j], None, problem.scaler.offset[j], problem.scaler.scale[j], 4))
    if problem.regression:
        columns.append(Fact(problem.names[-1], all_targets(problem), digits=4))
    elif problem.classes and problem.y is not None:
        columns.append(Fact("Class", all_targets(problem), problem.classes))
    if len(X) > len(problem.X):
        columns.append(Fact("Used for", np.arange(len(X)) >= len(problem.X), ("training", "testing")))
    names = None if problem.row_names is None else problem.row_names.view(np.uint8)
    return Records(problem.row_number(np.arange(len(X))), names, [*columns, *facts], named)


def all_points(problem: Problem) -> Floats:
    """The training points and then the test points, as facts are ordered. A fact may stop after the first."""
    return np.vstack([problem.X, problem.X_test]) if _holds_out(problem) else problem.X


def all_targets(problem: Problem) -> Array:
    return np.concatenate([problem.y, problem.y_test]) if _holds_out(problem) else problem.y


def _holds_out(problem: Problem) -> bool:
    """In semi-supervised learning, the test points are the training points."""
    return len(problem.X_test) > 0 and problem.X_test is not problem.X


def kept_steps(n_steps: int, n_items: int) -> Ints:
    """The steps whose values are sent: all, or with many points the last and some ever further apart."""
    room = max(MAX_VALUES // max(n_items, 1), 2)
    if n_steps <= room:
        return np.arange(n_steps)
    early = np.geomspace(1, n_steps - room + 1, room).round().astype(int) - 1
    return early + np.arange(room)


def measured(label: str, values: Any, kept: Ints | None = None) -> Fact:
    """Numbers to three digits, as (items,) or (steps, items). With `kept`, the rows are those steps' only."""
    values, kept = _thinned(values, kept)
    sizes = np.abs(values)
    known = np.isfinite(sizes)
    largest = sizes.max(where=known, initial=0) or 1.0
    top = max(int(np.floor(np.log10(largest))), -250)
    with np.errstate(all="ignore"):
        sizes = sizes / 10.0**top
        below = np.fmin(np.fmax(-np.floor(np.log10(sizes)), 0), DECADES).astype(np.intp)
        codes = np.rint(100 * sizes / _POWERS[below]) - 99 + PER_DECADE * (DECADES - 1 - below)
        codes = np.where(known, np.copysign(codes * (below < DECADES), values), MISSING).astype(np.int16)
    return Fact(label, decade=top - DECADES + 1, **_timed(codes, kept))


def category(label: str, codes: Any, names: Sequence[str], kept: Ints | None = None) -> Fact:
    """One of `names` for each item, shaped as in `measured`."""
    return Fact(label, names=list(names), **_timed(*_thinned(codes, kept)))


def cluster_fact(labels: Ints) -> Fact:
    """From the array that colours the points, which is sent once for both."""
    names = [str(j + 1) for j in range(labels.max(initial=0) + 1)]
    return Fact("Cluster", Steps(labels) if labels.ndim == 2 else labels, names)


def predicted_class(problem: Problem, codes: Any, kept: Ints | None = None) -> Fact:
    return category("Predicted", codes, problem.classes, kept)


def field_reading(label: str, of_score: Callable[[Floats], Floats] | None = None, scale: Any = 1.0) -> Fact:
    """For a `signed_field`: its score, or a function of that, at each strength from −255 to 255.

    `scale` undoes any magnification of the scores.
    """
    sizes = 765 / (255 - np.arange(256).clip(max=254.5)) - 3
    scores = np.concatenate([-sizes[:0:-1], sizes])
    values = of_score(scores) if of_score else np.where(np.abs(scores) < MAX_READABLE, scores, np.nan)
    return Fact(label, values, scale=scale, digits=2)


def readable_field(label: str, function: Callable[[Floats], Floats], bounds: Bounds) -> list[Field]:
    """An invisible field from which hover reads a function, unless that is too steep for a grid to follow."""
    grid = Grid(bounds, 57, 41)
    values = function(grid.points)
    low, spread = values.min(), np.ptp(values) or 1.0
    roots = np.sqrt((values - low) / spread).reshape(grid.rows, grid.columns)

    def at_centres(a: Floats) -> Floats:
        return (a[:-1, :-1] + a[1:, :-1] + a[:-1, 1:] + a[1:, 1:]) / 4

    exact = function(at_centres(grid.points.reshape(grid.rows, grid.columns, 2)))
    if not np.allclose(
        low + spread * at_centres(roots) ** 2, exact, rtol=0.1, atol=1e-3 * spread * (low <= 0)
    ):
        return []
    reading = Fact(label, low + spread * np.linspace(-1, 1, 511) ** 2, digits=2)
    return [Field(bounds, (255 * roots + 0.5).astype(np.uint8), tint=(0, 0), reading=reading)]


def _thinned(values: Any, kept: Ints | None) -> tuple[Array, Ints | None]:
    values = np.asarray(values)
    if kept is None and values.ndim == 2:
        kept = kept_steps(*values.shape)
        values = values[kept]
    return values, kept


def _timed(values: Array, kept: Ints | None) -> dict[str, Any]:
    if kept is None:
        return {"values": values}
    steps = np.arange(kept[-1] + 1)
    if len(steps) == len(kept):
        return {"values": Steps(values)}
    at = np.searchsorted(kept, steps, side="right") - 1
    return {"values": Steps(values, at), "lag": Steps(steps - kept[at])}
