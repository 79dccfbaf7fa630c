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
    percent_or_undefined,
    point_size,
    rings,
    two_by_two,
)
from playground.scene.facts import all_points, measured, predicted_class
from playground.scene.fields import Grid, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Points, Steps
from playground.scene.panels import Axis, Curve, Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, dots, training_dots
from playground.scene.prediction import Prediction, with_query
from playground.scene.shapes import corners, rectangles
from playground.scene.worked import worked
from playground.topics.evaluation.evaluation.timeline import Focus, ThresholdTimeline
from playground.wording import num

BINS = 24


def boundary_panel(timeline: ThresholdTimeline) -> Panel:
    problem = timeline.problem
    model = timeline.fit.run.algorithm.model
    grid = Grid(timeline.problem.bounds, 63, 45)
    above = model.scores(timeline.final.run.final, grid.points) - timeline.thresholds[:, None]
    size, palette = point_size(problem), problem.palette
    layers: list[Layer] = [
        signed_field(grid, 2 * above / (timeline.scores.std() or 1), palette[:2], tint=(0.08, 0.3))
    ]
    if timeline.on_test:
        layers.append(training_dots(problem, color=palette[problem.y], size=0.6 * size, opacity=0.35))
    layers += [
        dots(
            timeline.X,
            color=palette[timeline.y],
            hollow=timeline.on_test,
            size=size,
            rows=np.arange(len(timeline.X)) + timeline.on_test * len(problem.X),
        ),
        rings(problem, timeline.X, (timeline.scores > timeline.thresholds[:, None]) != timeline.y),
    ]
    negative, positive, *test = data_keys(problem)
    keys = [
        negative,
        positive._replace(label=f"{positive.label} (positive)"),
        *test[: timeline.on_test],
        WRONG,
    ]
    notes = [
        f"{timeline.name} accuracy {percent_or_undefined(share)}" for share in timeline.confusion.accuracy
    ]
    scores = timeline.fit.run.algorithm.model_scores(timeline.final.run, all_points(problem))
    facts = [predicted_class(problem, scores > timeline.thresholds[:, None]), measured("Score", scores)]
    panel = data_panel(problem, model_name(model), layers, facts, legend=keys, note=Steps(notes))
    return with_query(panel, timeline.fit, timeline.thresholds.tolist(), _prediction)


def _prediction(fit: FitResult, threshold: float, query: Floats) -> Prediction:
    score = fit.run.algorithm.model_scores(fit.run.final.run, query[None])[0]
    reason = f"the score is {'above' if score > threshold else 'not above'} the threshold"
    line = worked("{} − {}", score, threshold, equals=score - threshold)
    return Prediction(int(score > threshold), reason, "positive if f(x) − t > 0", f"f − t = {line}")


def _score_axis(timeline: ThresholdTimeline) -> Axis:
    """With room at both ends for the counts."""
    room = 0.13 * np.ptp(timeline.thresholds)
    return axis_around(
        "Score", [timeline.thresholds.min() - room, timeline.thresholds.max() + room], steady=True
    )


def _threshold_mark(timeline: ThresholdTimeline, y: Axis) -> Lines:
    return Lines(Steps(np.column_stack([timeline.thresholds] * 2)), np.array([y.low, y.high]), width=2)


def histogram_panel(timeline: ThresholdTimeline) -> Panel:
    """Positives above and negatives below, so the threshold cuts it into the confusion matrix."""
    x, palette = _score_axis(timeline), timeline.problem.palette
    edges = np.linspace(timeline.curve.thresholds[-1], timeline.curve.thresholds[0], BINS + 1)
    bins = (np.searchsorted(edges, timeline.scores) - 1).clip(0, BINS - 1)
    down, up = (np.bincount(bins[timeline.y == code], minlength=BINS) for code in (0, 1))
    room, gap = 0.25 * (down.max() + up.max()), 0.06 * (edges[1] - edges[0])
    ticks = {-float(down.max()): str(down.max()), 0.0: "0", float(up.max()): str(up.max())}
    y = Axis("Points", -down.max() - room, up.max() + room, ticks=ticks)
    positive_x, positive_y = corners(timeline.thresholds, x.high, y.low, y.high)
    layers: list[Layer] = [
        Lines(Steps(positive_x), positive_y[0], color=int(palette[1]), fill=0.1, width=0),
        rectangles(edges[:-1] + gap, edges[1:] - gap, 0, up, color=int(palette[1])),
        rectangles(edges[:-1] + gap, edges[1:] - gap, -down, 0, color=int(palette[0])),
        _threshold_mark(timeline, y),
    ]
    for name, counts in zip(("TN", "FP", "FN", "TP"), timeline.confusion, strict=True):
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
    note = Steps([f"threshold {tick[2:]}" for tick in timeline.ticks()])
    return Panel(f"Scores of the {timeline.name} points", x, y, layers, note=note, seek=timeline.thresholds)


def matrix_panel(timeline: ThresholdTimeline) -> Panel:
    negative, positive = (name if len(name) < 12 else name[:10] + "…" for name in timeline.problem.classes)
    tn, fp, fn, tp = timeline.confusion
    cells = np.column_stack([tp, fn, fp, tn])
    of_class = cells / np.repeat([timeline.y.sum(), len(timeline.y) - timeline.y.sum()], 2)
    names = ["true positives", "false negatives", "false positives", "true negatives"]
    counts, opacity = Steps(cells.astype(str).tolist()), Steps(0.08 + 0.35 * of_class)
    layers = two_by_two(counts, names, [GOOD, ACCENT, ACCENT, GOOD], opacity)
    return Panel(
        "Confusion matrix",
        Axis("Predicted", -0.5, 1.5, ticks={0: positive, 1: negative}),
        Axis("Actual", -0.5, 1.5, ticks={1: positive, 0: negative}),
        layers,
        note=f"{len(timeline.y):,} {timeline.name} points",
    )


def _traced(
    timeline: ThresholdTimeline, whole: tuple[Floats, Floats], now: tuple[Floats, Floats], color: int
) -> list[Layer]:
    return [
        Lines(*whole, color=color, width=1.5, opacity=0.3),
        Lines(*whole, color=color, width=2.5, upto=Steps(timeline.upto)),
        Points(Steps(now[0]), Steps(now[1]), color=color, symbol=0, size=10),
    ]


def _per_step(timeline: ThresholdTimeline, label: str, x: Floats, y: Floats) -> Curve:
    """For a comparison. The gap keeps the final threshold from being joined to the end of the sweep."""
    return Curve(label, x, np.where(np.arange(len(y)) == timeline.area_step, np.nan, y))


def roc_panel(timeline: ThresholdTimeline) -> Panel:
    fpr, tpr = timeline.curve.roc
    now = 1 - timeline.confusion.specificity, timeline.confusion.sensitivity
    keys = [Key(timeline.name, ACCENT, "line"), Key("random", MUTED, "dash")]
    layers: list[Layer] = [
        Lines(
            np.append(fpr, 1), np.append(tpr, 0), color=ACCENT, fill=0.1, width=0, since=timeline.area_step
        ),
        Lines(np.array([0, 1]), np.array([0, 1]), color=MUTED, width=1.2, dash="dash"),
    ]
    if timeline.on_test:
        layers.append(Lines(*timeline.final.curve.roc, width=1.3, dash="dot"))
        keys.insert(1, Key(f"training (AUC {num(timeline.final.curve.auc, 3)})", INK, "dot"))
    return Panel(
        "ROC curve",
        Axis("False positive rate", -0.03, 1.03),
        Axis("True positive rate", -0.05, 1.05),
        [*layers, *_traced(timeline, (fpr, tpr), now, ACCENT)],
        legend=keys,
        note=f"AUC {num(timeline.curve.auc, 3)}",
        curves=[_per_step(timeline, timeline.name, *now)],
    )


def precision_panel(timeline: ThresholdTimeline) -> Panel:
    whole, now = (
        (rates.sensitivity, rates.precision) for rates in (timeline.curve.confusion, timeline.confusion)
    )
    guess = Lines(np.array([0, 1]), np.full(2, timeline.y.mean()), color=MUTED, width=1.2, dash="dash")
    return Panel(
        "Precision-recall curve",
        Axis("Recall", -0.03, 1.03),
        Axis("Precision", -0.05, 1.05),
        [guess, *_traced(timeline, whole, now, ACCENT)],
        legend=[Key(timeline.name, ACCENT, "line"), Key("random", MUTED, "dash")],
        note=f"AP {num(timeline.curve.average_precision, 3)}",
        curves=[_per_step(timeline, timeline.name, *now)],
    )


def rates_panel(timeline: ThresholdTimeline) -> Panel:
    y, palette = percent_axis("%"), timeline.problem.palette
    colors = {"sensitivity": int(palette[1]), "specificity": int(palette[0]), "accuracy": MUTED}
    layers: list[Any] = [_threshold_mark(timeline, y)]
    for name, color in colors.items():
        # Each rate holds until the threshold reaches the next score.
        jumps = np.repeat(timeline.curve.scores, 2)
        along = np.concatenate([[timeline.thresholds.max()], jumps, [timeline.thresholds.min()]])
        layers += [
            Lines(along, np.repeat(getattr(timeline.curve.confusion, name), 2), color=color),
            Points(
                Steps(timeline.thresholds),
                Steps(getattr(timeline.confusion, name)),
                color=color,
                symbol=0,
                size=9,
            ),
        ]
    keys = [Key(name, color, "line") for name, color in colors.items()]
    x = axis_around("Threshold", timeline.thresholds, steady=True)
    return Panel("Metrics at each threshold", x, y, layers, legend=keys, seek=timeline.thresholds)


def threshold_scene(focus: Focus, fit: FitResult) -> Scene:
    timeline = ThresholdTimeline(fit)
    beside = {
        "roc": (histogram_panel, roc_panel),
        "confusion": (matrix_panel, rates_panel),
        "precision": (histogram_panel, precision_panel),
    }[focus]
    panels = [boundary_panel(timeline), *(panel(timeline) for panel in beside)]

    return Scene(
        panels,
        timeline.captions(focus),
        timeline.ticks(),
        "Threshold",
        ending_if_failed(fit),
        main_share=0.57,
        run_steps=timeline.run_steps(),
    )
