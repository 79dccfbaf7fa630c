"""The main plot: the data in its own plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.colors import MUTED
from playground.scene.facts import records
from playground.scene.layers import Fact, Layer, Points
from playground.scene.panels import Axis, Key, Panel


def data_panel(
    problem: Problem,
    title: str,
    layers: Sequence[Layer],
    facts: Sequence[Fact] = (),
    named: Any = (),
    **options: Any,
) -> Panel:
    """Fixed axes with the data's names and units, at equal scale unless y is the answer.

    `facts` is what the model says of each point, and `named` the points in each step's sentence.
    """
    left, right, bottom, top = problem.bounds
    scaler = problem.plot_scaler()
    x = Axis(problem.names[0], left, right, offset=scaler.offset[0], scale=scaler.scale[0])
    y = Axis(problem.names[1], bottom, top, offset=scaler.offset[1], scale=scaler.scale[1])
    defaults = {"equal": not problem.regression, "drawable": problem.X.shape[1] <= 2}
    options = defaults | options
    movable = positions(problem) if options["drawable"] else ()
    return Panel(title, x, y, layers, records=records(problem, facts, named), movable=movable, **options)


def positions(problem: Problem) -> list[tuple[Floats, Floats]]:
    """The x and y of the training points, and of any test points."""
    parts = ((problem.X, problem.y), (problem.X_test, problem.y_test))
    return [(X[:, 0], y if problem.regression else X[:, -1]) for X, y in parts if len(X)]


def marker_size(n_points: int) -> float:
    return float(np.interp(np.log10(max(n_points, 1)), [1.3, 2.3, 3.7], [11, 8, 3.5]))


def dots(X: Floats, **style: Any) -> Points:
    """The rows of X, at a size that suits their number."""
    return Points(X[:, 0], X[:, 1], **{"size": marker_size(len(X)), "coordinates": True, **style})


def training_dots(problem: Problem, **style: Any) -> Points:
    """The training points, for a view that colours them itself."""
    return dots(problem.X, rows=np.arange(len(problem.X)), **style)


def data_points(problem: Problem, **style: Any) -> list[Points]:
    """Training points filled and test points hollow, by class if there are classes."""
    layers = []
    size = marker_size(len(problem.X) + len(problem.X_test))
    for X, y, hollow in ((problem.X_test, problem.y_test, True), (problem.X, problem.y, False)):
        if len(X):
            XY = np.column_stack([X[:, 0], y]) if problem.regression else X
            color = problem.palette[y] if problem.classes else 0
            rows = np.arange(len(X)) + hollow * len(problem.X)
            layers.append(dots(XY, **{"color": color, "hollow": hollow, "size": size, "rows": rows, **style}))
    return layers


def class_keys(problem: Problem) -> list[Key]:
    return [Key(name, int(color)) for name, color in zip(problem.classes, problem.palette, strict=False)]


def data_keys(problem: Problem) -> list[Key]:
    return class_keys(problem) + [Key("test", MUTED, "hollow")] * bool(len(problem.X_test))


def points_panel(problem: Problem, title: str = "Data") -> Panel:
    return data_panel(problem, title, data_points(problem), legend=data_keys(problem))
