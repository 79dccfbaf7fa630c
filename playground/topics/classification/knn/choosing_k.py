"""Choosing k: the regions and the leave-one-out accuracy, as k grows from 1."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.algorithms.neighbours.search import Neighbours
from playground.arrays import Floats, Ints
from playground.data.splits import stratified_sample
from playground.evaluation.metrics import accuracy
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import axis_around, curve_panel
from playground.scene.facts import category
from playground.scene.fields import Grid
from playground.scene.fit_result import FitResult
from playground.scene.layers import Lines, Points, Steps
from playground.scene.panels import Caption, Curve, Handle, Key, Scene
from playground.scene.plane import data_keys, data_panel, data_points, marker_size
from playground.scene.worked import worked
from playground.topics.classification.knn.views import region_field
from playground.wording import percent

LARGEST_K = 201
MAX_LEFT_OUT = 1000  # points that are left out in turn; each is still classified by all the others


class ScoresByK(NamedTuple):
    ks: Ints
    rows: Ints  # of the training points that were tried
    right: Floats  # (ks, rows): is the point classified correctly when it is left out?
    training: Floats  # the accuracy at each k when points may vote for themselves

    @property
    def left_out(self) -> Floats:
        return self.right.mean(axis=1)


def _votes_at(fit: FitResult, found: Neighbours, ks: Ints) -> Floats:
    """(ks, queries, classes). One search serves every k."""
    model, step = fit.run.algorithm, fit.run.final
    ks = np.minimum(ks, found.rows.shape[1])  # a point that is left out has only n − 1 others
    blocks = (Neighbours(*(table[at : at + 500] for table in found)) for at in range(0, len(found.rows), 500))
    return np.concatenate([model.running_votes(step, block)[:, ks - 1] for block in blocks]).swapaxes(0, 1)


def try_every_k(fit: FitResult) -> ScoresByK:
    problem, model = fit.problem, fit.run.algorithm
    step = replace(fit.run.final, k=min(len(problem.X), LARGEST_K))
    ks = np.union1d(np.geomspace(1, step.k, 60).round().astype(int), min(fit.run.final.k, step.k))
    rows = np.arange(len(problem.X))[stratified_sample(problem.y, MAX_LEFT_OUT)]
    left_out, included = (
        _votes_at(fit, found, ks).argmax(axis=2) == problem.y[rows]
        for found in (model.leave_one_out(step, rows), model.neighbours(step, problem.X[rows]))
    )
    return ScoresByK(ks, rows, left_out, included.mean(axis=1))


def choosing_k_scene(fit: FitResult) -> Scene:
    problem, model, chosen = fit.problem, fit.run.algorithm, fit.run.final.k
    by_k = ks, rows, right, training = try_every_k(fit)
    grid = Grid(problem.bounds)
    votes = _votes_at(fit, model.neighbours(replace(fit.run.final, k=int(ks[-1])), grid.points), ks)
    rings = Steps(~right * (round(marker_size(len(problem.X))) + 7))
    verdicts = np.full((len(ks), len(problem.X)), -1, dtype=np.int8)
    verdicts[:, rows] = right
    main = data_panel(
        problem,
        "Decision regions",
        [
            region_field(problem, grid, votes),
            Points(*problem.X[rows].T, color=ACCENT, symbol=0, hollow=True, size=rings),
            *data_points(problem),
        ],
        [category("When left out", verdicts, ["misclassified", "correct"])],
        legend=[*data_keys(problem), Key("misclassified when left out", ACCENT, "hollow", 0)],
        note=Steps([f"k = {k}" for k in ks]),
    )

    best = int(by_k.left_out.argmax())
    curves = [
        Curve("leave-one-out", ks, 100 * by_k.left_out, ACCENT),
        Curve("training", ks, 100 * training, INK),
    ]
    # Near k = n the accuracy may plunge, which would flatten the part that matters.
    y = axis_around("", np.maximum([curve.y for curve in curves], curves[0].y[best] - 35))
    curve = curve_panel(
        "Accuracy (%)",
        "Neighbours k",
        curves,
        x=axis_around(
            "Neighbours k", ks, log=True, ticks={float(k): str(k) for k in (1, 2, 5, 10, 20, 50, 100, 200)}
        ),
        y=y,
        layers=[Lines([chosen, chosen], [y.low, y.high], color=MUTED, dash="dot", follows="k")],
        handles=[Handle("k", "Chosen k", chosen, y.low + 0.05 * (y.high - y.low), moves="x")],
        note=f"best at k = {ks[best]}",
    )
    tried = f"{len(rows):,}" + " sampled" * (len(rows) < len(problem.X))
    captions = [
        Caption(
            f"With k = {k}, training accuracy is {percent(own)}. When each point is left out of its own "
            f"vote, {hits:,} of {tried} points are classified correctly."
            + " Leaving a point out makes its class smaller."
            * bool(k >= len(rows) - 1 and not hits),
            "accuracy = (1/n) Σ_{i} [ŷ_{−i}(x_{i}) = y_{i}]",
            worked("{} / {}", hits, len(rows), equals=hits / len(rows), as_percent=True),
        )
        for k, hits, own in zip(ks, right.sum(axis=1), training, strict=True)
    ]
    ending = f"The best is k = {ks[best]}, with {percent(by_k.left_out[best])}."
    return Scene([main, curve], captions, ks.tolist(), "k", ending, main_share=0.58)


def left_out_accuracy(fit: FitResult) -> float:
    model, step = fit.run.algorithm, fit.run.final
    rows = np.arange(len(step.y))[stratified_sample(step.y, MAX_LEFT_OUT)]
    return accuracy(step.y[rows], model.votes(step, model.leave_one_out(step, rows)).argmax(axis=1))
