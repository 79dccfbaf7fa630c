"""k-fold cross-validation, a fold per step. Step 0 assigns the folds, and the last step sums up."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.algorithms.validation.fitted import Fitted
from playground.algorithms.validation.grid_search import SearchStep
from playground.algorithms.validation.scoring import Record
from playground.arrays import Floats, Mask
from playground.data.problem import Problem
from playground.evaluation.folds import Fold
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import curve_panel
from playground.scene.evaluation_panels import (
    WRONG,
    accuracy_axis,
    grid_for,
    model_field,
    model_name,
    point_size,
    rings,
)
from playground.scene.facts import category
from playground.scene.fields import Grid
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Lines, Points, Steps
from playground.scene.panels import Axis, Caption, Curve, Key, Panel, Scene
from playground.scene.plane import class_keys, data_panel, training_dots
from playground.scene.prediction import Prediction, score_prediction, with_query
from playground.scene.shapes import corners, rectangles
from playground.scene.worked import worked
from playground.topics.evaluation.cross_validation.grid_search import settings_of
from playground.wording import count, num, percent

MAX_OVERLAID = 10


def fold_name(folds: Sequence[Fold], j: int) -> str:
    fold, last = folds[j], folds[-1]
    return f"Repeat {fold.repeat + 1}, fold {fold.number + 1}" if last.repeat else f"Fold {j + 1}"


def fold_at(folds: Sequence[Fold]) -> np.ndarray:
    """The fold that each step is nearest to."""
    return (np.arange(len(folds) + 2) - 1).clip(0, len(folds) - 1)


def fold_grid(problem: Problem, fits: Sequence[Fitted]) -> Grid:
    return grid_for(problem, fits, 84 if len(fits) <= 20 else 49)


def scores_on(grid: Grid, fits: Sequence[Fitted]) -> Floats:
    return np.array([fitted.scores(grid.points) for fitted in fits], dtype=np.float32)


def held_out_rows(problem: Problem, folds: Sequence[Fold], masks: Sequence[Mask] | None = None) -> Mask:
    """For each step, its fold's held-out rows, or those of them in that fold's mask."""
    rows = np.zeros((len(folds) + 2, len(problem.X)), dtype=bool)
    for j, fold in enumerate(folds):
        rows[j + 1, fold.test] = True if masks is None else masks[j]
    return rows


def fold_points(problem: Problem, folds: Sequence[Fold]) -> list[Layer]:
    """Held-out points stand out, hollow, while the others fade."""
    color, size, last = problem.palette[problem.y], point_size(problem), len(folds) + 1
    held = held_out_rows(problem, folds)
    sizes = np.where(held, round(size + 1), round(0.75 * size)).astype(np.uint8)
    during = {"color": color, "since": 1, "until": last}
    return [
        training_dots(problem, color=color, size=size, until=1),
        training_dots(problem, size=Steps(sizes * ~held), opacity=0.5, **during),
        training_dots(problem, size=Steps(sizes * held), hollow=True, **during),
        training_dots(problem, color=color, size=size, since=last),
    ]


def fold_keys(problem: Problem) -> list[Key]:
    return [*class_keys(problem), Key("held out", MUTED, "hollow")]


def fold_axis(folds: Sequence[Fold]) -> Axis:
    return Axis("Fold", 0.4, len(folds) + 0.6, whole=True)


def _main_panel(fit: FitResult, folds: Sequence[Fold], record: Record) -> Panel:
    problem, last = fit.problem, len(folds) + 1
    grid = fold_grid(problem, record.fits)
    scores = scores_on(grid, record.fits)
    wrong = held_out_rows(problem, folds, [~right for right in record.right])
    wrong[last] = wrong.any(axis=0)
    layers = [
        model_field(problem, grid, scores, at=fold_at(folds), since=1, until=last),
        model_field(problem, grid, scores.mean(axis=0), border=0, since=last),
        *(
            model_field(problem, grid, own, tint=(0, 0), border=1, opacity=0.5, since=last)
            for own in scores[:MAX_OVERLAID]
        ),
        *fold_points(problem, folds),
        rings(problem, problem.X, wrong),
    ]
    notes = [f"{fold_name(folds, j).lower()}: {percent(a)}" for j, a in enumerate(record.accuracies)]
    facts = (
        [category("When held out", wrong[last], ["correct", "wrong"])]
        if _all_held_out(problem, folds)
        else []
    )
    panel = data_panel(
        problem,
        model_name(fit.run.algorithm.model),
        layers,
        facts,
        legend=[*fold_keys(problem), WRONG],
        note=Steps(["", *notes, f"mean {percent(record.mean)}"]),
    )
    return with_query(panel, fit, [[], *([fitted] for fitted in record.fits), record.fits], _prediction)


def _all_held_out(problem: Problem, folds: Sequence[Fold]) -> bool:
    return bool(held_out_rows(problem, folds).any(axis=0).all())


def _prediction(fit: FitResult, models: Sequence[Any], query: Floats) -> Prediction:
    if not models:
        return Prediction(None, "no model has been fitted yet")
    scores = np.mean([model.scores(query[None])[0] for model in models], axis=0)
    whose = "this fold’s model" if len(models) == 1 else f"the {len(models)} models, averaged"
    return score_prediction(scores, f"the score of {whose}")


def _assignment_panel(problem: Problem, folds: Sequence[Fold]) -> Panel:
    """A column for each point and a row for each fold, coloured where that fold holds the point out."""
    n, k, at = len(problem.X), folds[-1].number + 1, fold_at(folds)
    numbers = np.empty((folds[-1].repeat + 1, n))
    for fold in folds:
        numbers[fold.repeat, fold.test] = fold.number + 1
    order, rows = np.argsort(problem.y, kind="stable"), np.arange(1, k + 1)
    x, y = corners(
        np.arange(n), np.arange(n) + max(1, n / 300), -numbers[:, order] - 0.4, 0.4 - numbers[:, order]
    )
    outline_x, outline_y = corners(0, n, -(at % k) - 1.5, -(at % k) - 0.5)
    layers = [
        rectangles(0, n, -rows - 0.4, 0.4 - rows, color=MUTED, fill=0.15),
        Lines(x[0], Steps(y, at // k), color=problem.palette[problem.y[order]], fill=1, width=0),
        Lines(outline_x[0], Steps(outline_y), fill=0.01, width=1.5, since=1, until=len(folds) + 1),
    ]
    ticks = {-float(row): str(row) for row in rows[:: 1 + (k > 10)]}
    return Panel(
        "Held-out points in each fold",
        Axis("Points, sorted by class", -0.01 * n, 1.01 * n, ticks={}),
        Axis("Fold", -k - 0.6, -0.4, ticks=ticks),
        layers,
        note="grey: training",
    )


def _accuracy_panel(folds: Sequence[Fold], record: Record) -> Panel:
    accuracies, at = record.accuracies, fold_at(folds)
    numbers = np.arange(1, len(folds) + 1)
    means = np.where(np.arange(len(at)) > 0, (accuracies.cumsum() / numbers)[at], np.nan)
    return curve_panel(
        "Held-out accuracy",
        "Fold",
        [Curve("mean so far", at + 1, means, ACCENT)],
        x=fold_axis(folds),
        y=accuracy_axis(accuracies),
        layers=[Points(numbers, accuracies, symbol=0, size=8 if len(folds) <= 30 else 5, since=numbers)],
        legend=[Key("one fold", INK, symbol=0), Key("mean so far", ACCENT, "line")],
        seek=np.arange(len(at)),
    )


def _captions(fit: FitResult, folds: Sequence[Fold], record: Record) -> list[Caption]:
    algorithm, accuracies = fit.run.algorithm, record.accuracies
    mix = (
        "each with the same class proportions" if algorithm.stratified else "without looking at their classes"
    )
    captions = [
        Caption(
            f"The {count(len(fit.problem.X), 'point')} are split at random into {algorithm.n_splits} folds, "
            f"{mix}. Each fold will be held out once for testing."
        )
    ]
    for j, (fold, fitted, right) in enumerate(zip(folds, record.fits, record.right, strict=True)):
        inner = fitted.run and fitted.run.final
        tuned = f" (with {settings_of(inner, inner.best)})" if isinstance(inner, SearchStep) else ""
        captions.append(
            Caption(
                f"{fold_name(folds, j)}: the model is trained on {count(len(fold.train), 'point')}{tuned} "
                f"and tested on the {len(right)} held out. It classifies {right.sum()} correctly. The mean "
                f"accuracy so far is {percent(accuracies[: j + 1].mean())}.",
                "a_{j} = correct points / held-out points",
                f"a_{{{j + 1}}} = " + worked("{} / {}", right.sum(), len(right), equals=accuracies[j]),
            )
        )
    summary = (
        f"The accuracy in one fold ranged from {percent(accuracies.min())} to {percent(accuracies.max())}. "
        f"The mean, {percent(record.mean)}, is our estimate for new data. Each line is the boundary from "
        f"one fold."
    )
    spread = num(accuracies.std(ddof=1), 2)
    mean = worked("{} / {}", accuracies.sum(), len(folds), equals=record.mean)
    return [*captions, Caption(summary, "mean = Σ a_{j} / J", f"{mean},  SD = {spread}")]


def folds_scene(fit: FitResult) -> Scene:
    folds, (record,) = fit.run.final.folds, fit.run.final.records
    panels = [
        _main_panel(fit, folds, record),
        _assignment_panel(fit.problem, folds),
        _accuracy_panel(folds, record),
    ]
    return Scene(
        panels, _captions(fit, folds, record), main_share=0.6, run_steps=[None, *fit.run.steps, None]
    )
