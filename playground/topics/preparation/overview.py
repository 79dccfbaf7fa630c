"""The data by itself: the points, each axis's distribution, and a summary."""

from dataclasses import replace

import numpy as np
import pandas as pd

from playground.data.columns import numeric_columns
from playground.data.points import MAX_CLASSES, PointSet
from playground.data.problem import DataRequirements, Problem
from playground.data.reading.notes import quoted
from playground.data.scaling import constant_columns
from playground.data.source import Source, Table
from playground.errors import InputError
from playground.experiments.building import SceneResult, unfitted
from playground.experiments.plan import points_of, problem_of
from playground.scene.curves import axis_around
from playground.scene.layers import Layer, Lines
from playground.scene.panels import Axis, Caption, Panel, Scene
from playground.scene.plane import points_panel
from playground.scene.worked import worked
from playground.wording import count, num

BINS = 30
NO_LABEL = "no label"


def overview_scene(problem: Problem, label: str | None = None) -> Scene:
    main = points_panel(problem, "Points")
    X = problem.scaler.undo(problem.X)
    if not len(X):
        return Scene([main], [Caption("The canvas is empty. Click or drag on it to add points.")])
    sentence = _class_counts(problem, label)
    caption = Caption(sentence)
    if not constant_columns(X).any():
        deviations, covariance = X.std(axis=0), np.cov(X.T, bias=True)[0, 1]
        r = covariance / deviations.prod()
        line = worked("{} / ({} × {})", covariance, *deviations, equals=r, digits=2)
        caption = Caption(
            f"{sentence} The correlation r of the two features is {line.split()[-1]}.",
            "r = cov(x_{1}, x_{2}) / (σ_{1} σ_{2})",
            f"r = {line}",
        )
    return Scene([main, _histogram(problem, 0, main.x), _histogram(problem, 1, main.y)], [caption])


def _class_counts(problem: Problem, label: str | None) -> str:
    points = count(len(problem.X), "point")
    if not problem.classes:
        unshown = (
            f". The label {quoted(label)} is not shown, because it is empty or has too many values."
            if label
            else ""
        )
        return points + (unshown or ", without labels.")
    sizes = np.bincount(problem.y, minlength=len(problem.classes))
    groups = (
        f"{size:,} {'with' if name == NO_LABEL else 'in class'} {name}"
        for name, size in zip(problem.classes, sizes, strict=True)
    )
    return f"{points}: {', '.join(groups)}."


def summary(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each column."""
    numeric, rows = set(numeric_columns(table)), {}
    for name, column in table.items():
        known = column.dropna()
        rows[name] = {"values": len(known), "missing": len(table) - len(known), "distinct": known.nunique()}
        if name in numeric and len(known):
            rows[name] |= {fact: getattr(known, fact)() for fact in ("min", "median", "mean", "max")}
    return pd.DataFrame.from_dict(rows, orient="index")


def _histogram(problem: Problem, column: int, axis: Axis) -> Panel:
    values, edges = problem.X[:, column], np.linspace(axis.low, axis.high, BINS + 1)
    codes = problem.y if problem.classes else np.zeros(len(values), dtype=int)
    layers: list[Layer] = []
    tallest = 1
    for code in np.unique(codes):
        counts = np.histogram(values[codes == code], edges)[0]
        tallest = max(tallest, counts.max())
        outline = np.repeat(edges, 2), np.r_[0, np.repeat(counts, 2), 0]
        layers.append(Lines(*outline, color=int(problem.palette[code]), fill=0.3, width=1.5))
    own = axis.offset + axis.scale * values
    note = f"mean {num(own.mean(), 3)}, σ {num(own.std(), 3)}"
    return Panel(
        f"Histogram of {axis.title}", axis, axis_around("Points", [0, tallest], whole=True), layers, note=note
    )


def build_data_scene(source: Source) -> SceneResult:
    try:
        problem = problem_of(source, _points(source), DataRequirements())
    except InputError as error:
        return unfitted(None, str(error))
    return SceneResult(overview_scene(problem, source.label), problem)


def _points(source: Source) -> PointSet:
    """Rows whose label is empty are shown as a group of their own, beside the classes."""
    points = points_of(source, DataRequirements())
    if points.classes or not (source.table and source.label):
        return points
    labels = source.frame[source.label]
    if not 0 < labels.nunique() < MAX_CLASSES:
        return points
    codes, names = pd.factorize(labels, sort=True)
    codes[codes < 0] = len(names)
    coded = source.frame.copy(deep=False)
    coded[source.label] = codes
    found = points_of(replace(source, origin=Table(source.name, coded)), DataRequirements())
    if source.label in found.names:  # the label is also on an axis, which cannot show missing values
        return points
    every = [*(str(name).removesuffix(".0" * (labels.dtype.kind == "f")) for name in names), NO_LABEL]
    return replace(points, codes=found.codes, classes=tuple(every[int(code)] for code in found.classes))
