"""Strokes on the plot, applied to the data. All coordinates are in the data's own units."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np

from playground.arrays import Floats
from playground.data import pd
from playground.data.distances import squared_distances
from playground.data.generators import CLASS_NAMES
from playground.data.points import PointSet
from playground.data.source import Bounds, Source, Table
from playground.errors import InputError

MAX_DRAWN = 5000
BLANK_CANVAS: Bounds = (-4.2, 4.2, -3.0, 3.0)


@dataclass(frozen=True, eq=False)
class Stroke:
    tool: Literal["add", "erase", "move", "clear"]
    path: Floats  # add: the new points; erase: the brush's positions; move: from and to
    radius: Floats  # of the brush, along each axis
    label: str = CLASS_NAMES[0]
    hidden: Collection[str] = ()  # classes that are not on the plot, and so out of the brush's reach


def blank_canvas() -> Source:
    return drawn(np.empty((0, 2)), [], ("x₁", "x₂"), "class", BLANK_CANVAS, private=False)


def drawn(
    X: Floats,
    labels: list[str],
    names: tuple[str, ...],
    label: str,
    canvas: Bounds,
    *,
    private: bool,
    standardize: bool = False,
    added: int = 0,
) -> Source:
    x, y, label = _unique_names([*names[:2], label])
    frame = pd.DataFrame({x: X[:, 0], y: X[:, 1], label: pd.array(labels, dtype="str")})
    table = Table("Drawn points", frame, private=private, canvas=canvas, added=added)
    return Source(table, x, y, label, standardize=standardize)


def pen_classes(points: PointSet) -> list[tuple[str, int]]:
    """The classes to draw with, and their colours. Letters always leave room for one more."""
    if all(name in tuple(CLASS_NAMES) for name in points.classes):
        return [(name, i) for i, name in enumerate(CLASS_NAMES[: max(points.palette.max() + 2, 3)])]
    return [(name, i) for i, name in enumerate(points.classes)]


def apply_stroke(source: Source, points: PointSet, canvas: Bounds, stroke: Stroke) -> Source:
    """`points` are those that `source` shows, and `canvas` the area in view."""
    X, labels = points.X[:, :2], np.array(points.classes or (CLASS_NAMES[0],), dtype=object)[points.codes]
    added = points.added
    if stroke.tool == "clear":
        X, labels, added = X[:0], labels[:0], 0
    elif stroke.tool == "add":
        X = np.vstack([X, _snapped(stroke.path, canvas)])
        labels = np.append(labels, [stroke.label] * len(stroke.path))
        added += len(stroke.path)
    elif len(X):
        brush = stroke.path if stroke.tool == "erase" else stroke.path[:1]
        squared = squared_distances(X / stroke.radius, brush / stroke.radius).min(axis=1)
        squared[np.isin(labels, list(stroke.hidden))] = np.inf
        if squared.min() > 1:
            return source
        if stroke.tool == "erase":
            X, labels, added = X[squared > 1], labels[squared > 1], points.rows(squared > 1).added
        else:
            X = X.copy()
            X[squared.argmin()] = _snapped(stroke.path[-1:], canvas)
    if len(X) > MAX_DRAWN:
        raise InputError(f"A drawing holds at most {MAX_DRAWN:,} points. Erase some, or clear the canvas.")
    return drawn(
        X,
        list(labels),
        points.names,
        source.label if source.label and points.classes else "class",
        source.canvas or canvas,
        private=source.private,
        standardize=source.standardize,
        added=added,
    )


def _snapped(path: Floats, canvas: Bounds) -> Floats:
    """Rounded to finer than a pixel, which keeps tables readable and links short."""
    spans = np.diff(np.reshape(canvas, (2, 2)))[:, 0]
    digits = [3 - math.floor(math.log10(span)) for span in spans]
    return np.column_stack([values.round(d) for values, d in zip(path.T, digits, strict=True)])


def _unique_names(names: list[str]) -> list[str]:
    return [name + "′" * names[:i].count(name) for i, name in enumerate(names)]
