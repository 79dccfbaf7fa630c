"""Points made ready for one page: classes picked, sampled, split and scaled."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from playground.arrays import Floats, Ints, Mask
from playground.data.generators import GeneratorSettings
from playground.data.points import PointSet
from playground.data.scaling import Scaler, constant_columns
from playground.data.source import Bounds
from playground.data.splits import holdout_mask, stratified_sample
from playground.errors import InputError
from playground.wording import count

ASPECT_RATIO = 1.4  # width over height of the main plot
REST = -1  # in a pair of classes: all the others together
Pair = tuple[int, int]
MIN_POINTS_TO_SPLIT = 30  # of fewer, each point matters to the fit, and a test score would be mostly luck


@dataclass(frozen=True)
class DataRequirements:
    """What a page asks of its data."""

    # "classes": x and y are features and the label is the answer. "number": x is the feature, y the answer.
    target: Literal["classes", "number"] | None = None
    wide: bool = False  # takes every feature, not only x and y
    categorical: bool = False  # with `wide`: text columns are features too, coded 0, 1, 2 and so on
    classes: Literal["all", "two", "all or two"] = "all"
    max_points: int = 5000
    # The default, which is above 0 only on pages about generalisation. With None, the page has no test set.
    test_share: float | None = None


class DataPart(NamedTuple):
    name: str
    X: Floats
    y: Any


@dataclass(frozen=True, eq=False)
class Problem:
    """Everything is in the model's units, which are standard units if `standardized`."""

    X: Floats
    # Class indices, numbers to predict, or None. Unsupervised pages get the true classes if there are any.
    y: Any = None
    X_test: Floats = field(default_factory=lambda: np.empty((0, 2)))
    y_test: Any = None
    names: tuple[str, ...] = ("x₁", "x₂")  # of X's columns, and then of a numeric answer
    classes: tuple[str, ...] = ()
    palette: Ints = field(default_factory=lambda: np.arange(10))  # class index -> colour and marker
    scaler: Scaler = field(default_factory=lambda: Scaler.identity(2))
    standardized: bool = False
    regression: bool = False  # the plot's vertical axis is y
    bounds: Bounds = (-1, 1, -1, 1)  # the plot's area
    notes: tuple[str, ...] = ()
    categories: tuple[tuple[str, ...], ...] = ()  # per feature, its values' names; none if it is numeric
    generator: GeneratorSettings | None = None  # what generated the data, if anything did
    raw: Any = None  # X before it was standardised
    # Of the training points and then the test points, as in `PointSet`. None if they come from no table.
    row_numbers: Any = None
    row_names: Any = None

    def row_number(self, i: Any) -> Any:
        """The number by which sentences and hover text refer to point i."""
        return i + 1 if self.row_numbers is None else self.row_numbers[i]

    @property
    def parts(self) -> list[DataPart]:
        """The training points and, if there are any, the test points."""
        test = [DataPart("test", self.X_test, self.y_test)] if len(self.X_test) else []
        return [DataPart("training", self.X, self.y), *test]

    @property
    def scored_part(self) -> DataPart:
        """The test points, or the training points if there are none."""
        return self.parts[-1]

    def plot_scaler(self) -> Scaler:
        """From the data's own units to the model's, for the plot's two axes."""
        if self.regression:
            return Scaler(np.array([self.scaler.offset[0], 0]), np.array([self.scaler.scale[0], 1]))
        return Scaler(self.scaler.offset[:2], self.scaler.scale[:2])


def prepare(
    points: PointSet,
    requirements: DataRequirements,
    *,
    standardize: bool = False,
    test_share: float = 0.0,
    pair: Pair | None = None,
    canvas: Bounds | None = None,
    reduce: Callable[[Floats], Callable[[Floats], Floats]] | None = None,
) -> Problem:
    """`reduce` learns, from the training rows, a map from many features to two."""
    palette = points.palette
    if pair:
        points, palette = _two_classes(points, pair)
    regression = requirements.target == "number"
    points, test = _sample_and_split(points, requirements, test_share)
    standardize = standardize and len(points.X) > 0 and not requirements.categorical
    if reduce:
        Z = Scaler.z_score(points.X[~test]).apply(points.X) if standardize else points.X
        note = f"First two principal components of {Z.shape[1]} {'standardised ' * standardize}columns."
        points = replace(points, X=reduce(Z[~test])(Z), names=("PC 1", "PC 2"), notes=(*points.notes, note))
        standardize = False
    X, y = (points.X[:, :1], points.X[:, 1]) if regression else (points.X, points.codes)
    scaler = Scaler.z_score(X[~test]) if standardize else Scaler.identity(X.shape[1])
    raw, X = X, scaler.apply(X)
    labelled = regression or bool(points.classes)
    order = np.argsort(test, kind="stable")
    problem = Problem(
        X[~test],
        y[~test] if labelled else None,
        X[test],
        y[test] if labelled else None,
        points.names,
        () if regression else points.classes,
        palette,
        scaler,
        standardize,
        regression,
        notes=points.notes + ("Features are standardised to mean 0 and standard deviation 1.",) * standardize,
        categories=points.categories,
        raw=raw[~test],
        row_numbers=points.row_numbers[order],
        row_names=None if points.row_names is None else points.row_names[order],
    )
    to_model = problem.plot_scaler().apply
    corners = None if canvas is None else to_model(np.reshape(canvas, (2, 2)).T)
    return replace(problem, bounds=bounds_around(to_model(points.X[:, :2]), not regression, corners))


def _sample_and_split(
    points: PointSet, requirements: DataRequirements, test_share: float
) -> tuple[PointSet, Mask]:
    """The points that a page uses, and which of them are test points.

    Points added by hand always train, and have first claim on half of a sample. The others are split as if
    those were absent, so that adding a point moves none of them to the other side.
    """
    n, limit = len(points.X), requirements.max_points
    given, added = np.flatnonzero(~points.by_hand), np.flatnonzero(points.by_hand)

    def sample(rows: Ints, size: int) -> Ints:
        return rows if len(rows) <= size else rows[stratified_sample(points.codes[rows], size)]

    test, split = np.zeros(n, dtype=bool), sample(given, limit)
    test[split] = holdout_mask(points.codes[split] * (requirements.target != "number"), test_share)
    if n > limit:
        added = sample(added, max(limit - len(given), limit // 2))
        used = np.concatenate([sample(given, limit - len(added)), added])
        points, test = points.rows(used, f"Using {limit:,} of {n:,} rows."), test[used]
    if test_share or (requirements.test_share and len(given) < MIN_POINTS_TO_SPLIT):
        points = replace(points, notes=(*points.notes, *_split_note(points, int(test.sum()))))
    return points, test


def _split_note(points: PointSet, n_test: int) -> list[str]:
    n = len(points.X)
    if n_test:
        by_hand = " Points added by hand are always training points." * bool(points.added)
        return [f"{count(n - n_test, 'training point')} and {count(n_test, 'test point')} (hollow).{by_hand}"]
    if points.added:
        return [
            "Points added by hand are always training points, so there are no test points. "
            "For a test score, start from generated or uploaded data."
        ]
    return [f"With only {count(n, 'point')}, none is held out for testing."] if n else []


def default_test_share(points: PointSet, requirements: DataRequirements) -> float:
    enough = len(points.X) - points.added >= MIN_POINTS_TO_SPLIT
    return requirements.test_share if requirements.test_share and enough else 0.0


def require_suitable(problem: Problem, requirements: DataRequirements) -> None:
    if not len(problem.X):
        raise InputError("There are no points yet. Draw some on the plot, or choose other data.")
    if requirements.target == "classes" and not problem.classes:
        raise InputError(
            "This page learns from labelled points, and this data has no labels. "
            "Choose a label column, draw a second class, or choose other data."
        )
    if requirements.target == "classes" and len(problem.classes) < 2:
        raise InputError(
            f"Every point is in class “{problem.classes[0]}”, but a classifier needs two classes. "
            "Draw a second class, or choose other data."
        )


def bounds_around(XY: Floats, equal_scale: bool = True, at_least: Floats | None = None) -> Bounds:
    """An area that shows the points with a margin; at equal scale, one that fills the main plot."""
    if at_least is not None:
        XY, margin = np.vstack([XY, at_least]), 1.0
    else:
        XY, margin = (XY if len(XY) else np.zeros((1, 2))), 1.14
    centre, half = (XY.min(axis=0) + XY.max(axis=0)) / 2, margin * np.ptp(XY, axis=0) / 2
    flat = constant_columns(XY)
    if flat.all() or not equal_scale:
        half = np.where(flat, np.maximum(np.abs(centre) / 10, 1), half)
    if equal_scale:  # a constant needs some room, however little the other column varies
        half = np.array([ASPECT_RATIO, 1]) * max(
            half[0] / ASPECT_RATIO, half[1], *(1e-12 * np.abs(centre[flat]))
        )
    (left, bottom), (right, top) = (centre - half).tolist(), (centre + half).tolist()
    return left, right, bottom, top


def _two_classes(points: PointSet, pair: Pair) -> tuple[PointSet, Ints]:
    first, second = pair
    if second == REST:
        other = next(code for code in range(len(points.classes)) if code != first)
        names, codes = ("All others", points.classes[first]), (points.codes == first).astype(int)
        return replace(points, codes=codes, classes=names), points.palette[[other, first]]
    kept = points.rows(np.isin(points.codes, pair))
    names, codes = (points.classes[first], points.classes[second]), (kept.codes == second).astype(int)
    return replace(kept, codes=codes, classes=names), points.palette[[first, second]]
