"""Mercer's test: the Gram matrix grows a point at a time, and no eigenvalue may be negative."""

from typing import NamedTuple

import numpy as np

from playground.algorithms.svm.svm import SVMStep
from playground.arrays import Floats, Ints
from playground.data.splits import stratified_sample
from playground.scene.colors import ACCENT, GOOD, INK, PAPER, ramp
from playground.scene.curves import axis_around
from playground.scene.fit_result import FitResult
from playground.scene.layers import Lines, Points, Steps
from playground.scene.panels import Axis, Caption, Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points, dots
from playground.scene.prediction import Prediction, with_query
from playground.scene.shapes import corners, rectangles
from playground.topics.support_vectors.solutions import kernel_sum, result_field
from playground.wording import count, num

MAX_POINTS = 24


class MercerTest(NamedTuple):
    rows: Ints  # the points tested, a class at a time
    gram: Floats
    eigenvalues: Floats  # row m − 1 has those of the first m points, largest first, padded with 0


def mercer_test(fit: FitResult) -> MercerTest:
    X, y = fit.problem.X, fit.problem.y
    rows = np.arange(len(X))[stratified_sample(y, MAX_POINTS)]
    rows = rows[np.lexsort((X[rows, 0], y[rows]))]
    gram = fit.run.final.problem.kernel(X[rows], X[rows])
    eigenvalues = np.zeros(gram.shape)
    for m in range(1, len(rows) + 1):
        found = np.linalg.eigvalsh(gram[:m, :m])[::-1]
        # Rounding scatters the zero eigenvalues to both sides of 0.
        eigenvalues[m - 1, :m] = np.where(np.abs(found) > 1e-12 * np.abs(found).max(), found, 0)
    return MercerTest(rows, gram, eigenvalues)


def mercer_scene(fit: FitResult) -> Scene:
    problem, (rows, gram, eigenvalues) = fit.problem, mercer_test(fit)
    n, places = len(rows), np.arange(1, len(rows) + 1)
    color = problem.palette[problem.y[rows]]
    smallest = [row[:m].min() for m, row in enumerate(eigenvalues, 1)]

    i, j = (index.ravel() for index in np.meshgrid(places, places, indexing="ij"))
    values = gram.ravel()
    cells = rectangles(
        j - 0.5,
        j + 0.5,
        n + 0.5 - i,
        n + 1.5 - i,
        color=ramp((values - values.min()) / (np.ptp(values) or 1)),
        fill=1.0,
        since=np.maximum(i, j) - 1,
        tips=[f"K({a}, {b}) = {num(k, 3)}" for a, b, k in zip(i, j, values, strict=True)],
    )
    sides = [
        Points(x, y, color=color, size=9, since=places - 1, link=places)
        for x, y in ((places, n + 1.2), (-0.2, n + 1 - places))
    ]
    scale = [
        Key(f"K = {num(k, 3)}", int(c), "area")
        for k, c in zip((values.min(), values.max()), ramp(np.array([0, 1])), strict=True)
    ]
    matrix = Panel(
        "Gram matrix: K for every pair of points",
        Axis("", -1, n + 1),
        Axis("", 0, n + 2),
        [cells, *sides],
        equal=True,
        bare=True,
        legend=scale,
        note=Steps([f"{m} × {m}" for m in places]),
    )

    X = problem.X[rows]
    solved = fit.run.status != "infeasible"
    layers = [
        *([result_field(fit)] if solved else []),
        *data_points(problem, opacity=0.3, size=5),
        dots(X, color=color, size=9, outline=PAPER, since=places - 1, link=places, rows=rows),
        Points(Steps(X[:, 0]), Steps(X[:, 1]), color=INK, symbol=0, size=20, hollow=True),
    ]
    plane = data_panel(problem, "Points and the SVM’s boundary", layers, legend=data_keys(problem))
    plane = with_query(plane, fit, [fit.run.final] * n, _prediction)

    x, y = corners(places - 0.4, places + 0.4, 0.0, eigenvalues)
    signs = Steps(np.where(eigenvalues < 0, ACCENT, GOOD))
    bars = Panel(
        "Eigenvalues λ",
        Axis("Rank (largest first)", 0.3, n + 0.7, whole=True),
        axis_around("", eigenvalues, zero=True),
        [Lines(x[0], Steps(y), color=signs, fill=0.85, width=1.5, since=places - 1)],
        note=Steps([f"smallest {num(value, 3)}" for value in smallest]),
    )
    captions = [_caption(int(m), row, low) for m, row, low in zip(places, eigenvalues, smallest, strict=True)]
    if smallest[-1] < 0:
        ending = "This function fails Mercer’s condition."
    elif fit.run.final.problem.kernel.is_mercer:
        ending = "This kernel meets Mercer’s condition on any points."
    else:
        ending = "Mercer’s condition holds here, but it can fail on other points."
    if fit.run.status != "converged":
        ending += f" {fit.run.reason}"
    return Scene([matrix, plane, bars], captions, places.tolist(), "Point", ending, main_share=0.55)


def _caption(m: int, eigenvalues: Floats, smallest: float) -> Caption:
    negative, positive = int((eigenvalues < 0).sum()), int((eigenvalues > 0).sum())
    finding = (
        f"has {count(negative, 'negative eigenvalue')}, so no feature map gives these values"
        if negative
        else f"has no negative eigenvalue, so its values are dot products in {count(positive, 'dimension')}"
    )
    return Caption(
        f"With {count(m, 'point')}, the Gram matrix {finding}.",
        "G_{ij} = K(x_{i}, x_{j});  every λ(G) ≥ 0",
        f"λ_{{min}} = {num(smallest, 3)} {'< 0' if negative else '≥ 0'}",
    )


def _prediction(fit: FitResult, step: SVMStep, query: Floats) -> Prediction:
    if fit.run.status == "infeasible":
        return Prediction(None, "no hard margin separates the classes")
    return kernel_sum(fit, step.solution, 0, (0, 1), query)
