"""Boundary, histograms, confusion matrix and curves, all moved by one threshold."""

from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.scene.colors import ACCENT, GOOD, INK, MUTED
from playground.scene.curves import axis_around
from playground.scene.evaluation_panels import (
    WRONG,
    ending_if_failed,
    model_name,
    percent_axis,
    point_size,
    rate,
    rings,
    two_by_two,
)
from playground.scene.fields import Grid, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Points, Steps
from playground.scene.panels import Axis, Curve, Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, dots
from playground.scene.shapes import corners, rectangles
from playground.topics.evaluation.evaluation.timeline import Focus, Timeline
from playground.wording import num

BINS = 24


def boundary_panel(line: Timeline) -> Panel:
    problem, model, grid = line.problem, line.fit.run.algorithm.model, Grid(line.problem.bounds, 63, 45)
    above = model.scores(line.final.run.final, grid.points) - line.thresholds[:, None]
    size, palette = point_size(problem), problem.palette
    layers: list[Layer] = [
        signed_field(grid, 2 * above / (line.scores.std() or 1), palette[:2], tint=(0.08, 0.3))
    ]
    if line.on_test:
        layers.append(dots(problem.X, color=palette[problem.y], size=0.6 * size, opacity=0.35))
    layers += [
        dots(line.X, color=palette[line.y], hollow=line.on_test, size=size),
        rings(problem, line.X, (line.scores > line.thresholds[:, None]) != line.y),
    ]
    negative, positive, *test = data_keys(problem)
    keys = [negative, positive._replace(label=f"{positive.label} (positive)"), *test[: line.on_test], WRONG]
    notes = [f"{line.name} accuracy {rate(share)}" for share in line.confusion.accuracy]
    return data_panel(problem, model_name(model), layers, legend=keys, note=Steps(notes))


def _score_axis(line: Timeline) -> Axis:
    """With room at both ends for the counts."""
    room = 0.13 * np.ptp(line.thresholds)
    return axis_around("Score", [line.thresholds.min() - room, line.thresholds.max() + room], steady=True)


def _threshold_mark(line: Timeline, y: Axis) -> Lines:
    return Lines(Steps(np.column_stack([line.thresholds] * 2)), np.array([y.low, y.high]), width=2)


def histogram_panel(line: Timeline) -> Panel:
    """Positives above and negatives below, so the threshold cuts it into the confusion matrix."""
    x, palette = _score_axis(line), line.problem.palette
    edges = np.linspace(line.curve.thresholds[-1], line.curve.thresholds[0], BINS + 1)
    bins = (np.searchsorted(edges, line.scores) - 1).clip(0, BINS - 1)
    down, up = (np.bincount(bins[line.y == code], minlength=BINS) for code in (0, 1))
    room, gap = 0.25 * (down.max() + up.max()), 0.06 * (edges[1] - edges[0])
    ticks = {-float(down.max()): str(down.max()), 0.0: "0", float(up.max()): str(up.max())}
    y = Axis("Points", -down.max() - room, up.max() + room, ticks=ticks)
    called_x, called_y = corners(line.thresholds, x.high, y.low, y.high)
    layers: list[Layer] = [
        Lines(Steps(called_x), called_y[0], color=int(palette[1]), fill=0.1, width=0),
        rectangles(edges[:-1] + gap, edges[1:] - gap, 0, up, color=int(palette[1])),
        rectangles(edges[:-1] + gap, edges[1:] - gap, -down, 0, color=int(palette[0])),
        _threshold_mark(line, y),
    ]
    for name, counts in zip(("TN", "FP", "FN", "TP"), line.confusion, strict=True):
        right, top = name.endswith("P"), name in ("TP", "FN")
        layers.append(
            Labels(
                x.high if right else x.low,
                y.high if top else y.low,
                Steps([f"{name} {n}" for n in counts]),
                color=ACCENT if name.startswith("F") else INK,
                align="right" if right else "left",
                shift=(-6 if right else 6, 11 if top else -11),
            )
        )
    note = Steps([f"threshold {tick[2:]}" for tick in line.ticks()])
    return Panel(f"Scores of the {line.name} points", x, y, layers, note=note, seek=line.thresholds)


def matrix_panel(line: Timeline) -> Panel:
    negative, positive = (name if len(name) < 12 else name[:10] + "…" for name in line.problem.classes)
    tn, fp, fn, tp = line.confusion
    cells = np.column_stack([tp, fn, fp, tn])
    of_class = cells / np.repeat([line.y.sum(), len(line.y) - line.y.sum()], 2)
    names = ["true positives", "false negatives", "false positives", "true negatives"]
    counts, opacity = Steps(cells.astype(str).tolist()), Steps(0.08 + 0.35 * of_class)
    layers = two_by_two(counts, names, [GOOD, ACCENT, ACCENT, GOOD], opacity)
    return Panel(
        "Confusion matrix",
        Axis("Called", -0.5, 1.5, ticks={0: positive, 1: negative}),
        Axis("Truly", -0.5, 1.5, ticks={1: positive, 0: negative}),
        layers,
        note=f"{len(line.y):,} {line.name} points",
    )


def _traced(
    line: Timeline, whole: tuple[Floats, Floats], now: tuple[Floats, Floats], color: int
) -> list[Layer]:
    return [
        Lines(*whole, color=color, width=1.5, opacity=0.3),
        Lines(*whole, color=color, width=2.5, upto=Steps(line.upto)),
        Points(Steps(now[0]), Steps(now[1]), color=color, symbol=0, size=10),
    ]


def _per_step(line: Timeline, label: str, x: Floats, y: Floats) -> Curve:
    """For a comparison. The gap keeps the final threshold from being joined to the end of the sweep."""
    return Curve(label, x, np.where(np.arange(len(y)) == line.area_step, np.nan, y))


def roc_panel(line: Timeline) -> Panel:
    fpr, tpr = line.curve.roc
    now = 1 - line.confusion.specificity, line.confusion.sensitivity
    keys = [Key(line.name, ACCENT, "line"), Key("chance", MUTED, "dash")]
    layers: list[Layer] = [
        Lines(np.append(fpr, 1), np.append(tpr, 0), color=ACCENT, fill=0.1, width=0, since=line.area_step),
        Lines(np.array([0, 1]), np.array([0, 1]), color=MUTED, width=1.2, dash="dash"),
    ]
    if line.on_test:
        layers.append(Lines(*line.final.curve.roc, width=1.3, dash="dot"))
        keys.insert(1, Key(f"training (AUC {num(line.final.curve.auc, 3)})", INK, "dot"))
    return Panel(
        "ROC curve",
        Axis("False positive rate", -0.03, 1.03),
        Axis("True positive rate", -0.05, 1.05),
        [*layers, *_traced(line, (fpr, tpr), now, ACCENT)],
        legend=keys,
        note=f"AUC {num(line.curve.auc, 3)}",
        curves=[_per_step(line, line.name, *now)],
    )


def precision_panel(line: Timeline) -> Panel:
    whole, now = ((rates.sensitivity, rates.precision) for rates in (line.curve.confusion, line.confusion))
    guess = Lines(np.array([0, 1]), np.full(2, line.y.mean()), color=MUTED, width=1.2, dash="dash")
    return Panel(
        "Precision against recall",
        Axis("Recall", -0.03, 1.03),
        Axis("Precision", -0.05, 1.05),
        [guess, *_traced(line, whole, now, ACCENT)],
        legend=[Key(line.name, ACCENT, "line"), Key("chance", MUTED, "dash")],
        note=f"AP {num(line.curve.average_precision, 3)}",
        curves=[_per_step(line, line.name, *now)],
    )


def rates_panel(line: Timeline) -> Panel:
    y, palette = percent_axis("%"), line.problem.palette
    colors = {"sensitivity": int(palette[1]), "specificity": int(palette[0]), "accuracy": MUTED}
    layers: list[Any] = [_threshold_mark(line, y)]
    for name, color in colors.items():
        # Each rate holds until the threshold reaches the next score.
        jumps = np.repeat(line.curve.scores, 2)
        along = np.concatenate([[line.thresholds.max()], jumps, [line.thresholds.min()]])
        layers += [
            Lines(along, np.repeat(getattr(line.curve.confusion, name), 2), color=color),
            Points(
                Steps(line.thresholds), Steps(getattr(line.confusion, name)), color=color, symbol=0, size=9
            ),
        ]
    keys = [Key(name, color, "line") for name, color in colors.items()]
    x = axis_around("Threshold", line.thresholds, steady=True)
    return Panel("Rates against the threshold", x, y, layers, legend=keys, seek=line.thresholds)


def threshold_scene(focus: Focus, fit: FitResult) -> Scene:
    line = Timeline(fit)
    beside = {
        "roc": (histogram_panel, roc_panel),
        "confusion": (matrix_panel, rates_panel),
        "precision": (histogram_panel, precision_panel),
    }[focus]
    panels = [boundary_panel(line), *(panel(line) for panel in beside)]

    return Scene(
        panels, line.captions(focus), line.ticks(), "Threshold", ending_if_failed(fit), main_share=0.57
    )
