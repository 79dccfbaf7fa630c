"""Logistic regression: the probability field, the sigmoid, the weights and the losses."""

from dataclasses import replace

import numpy as np

from playground.algorithms.descent.losses import sigmoid
from playground.algorithms.features import polynomial_names
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.boundaries import in_data_units
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import axis_around, curve_panel
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Labels, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Curve, Handle, Key, Panel, Scene, TablePanel
from playground.scene.shapes import corners, rectangles
from playground.scene.units import Positions, in_model_units
from playground.topics.classification.logistic_panels import LogisticPlots
from playground.topics.classification.logistic_regression.marked_point import MarkedPoint, ring
from playground.topics.classification.point_losses import (
    LOG,
    LossCurve,
    loss_panel,
    moving_points,
    sampled_rows,
)
from playground.wording import num, significant

SQUARED = LossCurve("squared loss", lambda m: sigmoid(-m) ** 2 / 2)


def probability_scene(fit: FitResult) -> Scene:
    plots = LogisticPlots(fit)
    point = MarkedPoint(plots)
    panels = point.shown_on(plots.field_panel()), _sigmoid_panel(plots, point), plots.cost_panel()
    return plots.scene(*panels, caption=point.caption, main_share=0.58)


def weights_scene(fit: FitResult) -> Scene:
    plots = LogisticPlots(fit)
    third: Panel | TablePanel = _length_panel(plots)
    if fit.problem.standardized and plots.model.degree == 1:
        rows = Steps([coefficients(fit.problem, step.theta) for step in plots.steps])
        third = TablePanel("Coefficients", ["", "standardised", "original units"], rows)
    return plots.scene(plots.field_panel(), _weights_panel(plots), third, main_share=0.54)


def loss_scene(fit: FitResult) -> Scene:
    plots = LogisticPlots(fit)
    reach = float(np.clip(1.05 * np.abs(plots.margins).max(), 4, 20))
    x = Axis("Margin: the log-odds of the actual class", -reach, reach)
    if plots.model.loss == "log":
        main = loss_panel(fit.problem, plots.margins, [LOG, SQUARED], x, reach)
    else:
        ends = np.array([-0.8 * reach, 1.5])
        chord, key = (
            Lines(ends, SQUARED.of_margin(ends), color=ACCENT),
            Key("a straight line, for comparison", ACCENT, "line"),
        )
        main = loss_panel(fit.problem, plots.margins, [SQUARED, LOG], x, 0.7, layers=[chord], keys=[key])
    point = MarkedPoint(plots)
    losses = np.minimum([point.loss(step) for step in plots.steps], reach)
    main = replace(main, layers=[*main.layers, ring(Tween(point.margins.clip(-reach, reach)), Tween(losses))])
    panels = main, point.shown_on(plots.field_panel()), plots.cost_panel()
    return plots.scene(*panels, caption=point.caption, main_share=0.56)


def _sigmoid_panel(plots: LogisticPlots, point: MarkedPoint) -> Panel:
    problem, threshold, cut = plots.problem, plots.model.threshold, plots.model.cut
    y = problem.y[sampled_rows(problem)]
    z = (plots.margins * (2 * y - 1) if plots.binary else plots.margins).clip(-8, 8)
    along = np.linspace(-8.4, 8.4, 85)
    layers: list[Layer] = [Lines(along, sigmoid(along), color=INK, width=1.5, label="σ(z)")]
    x_axis, y_axis = Axis("Score z (log-odds)", -8.4, 8.4), Axis("Probability p", -0.1, 1.1)
    layers.append(moving_points(problem, z, sigmoid(z), x_axis, y_axis, size=7, opacity=0.8))
    scores = point.margins * (2 * point.y - 1 if plots.binary else 1)
    layers += _reading_of(scores, x_axis, y_axis)
    if not plots.binary:
        return Panel("Probability of the actual class", replace(x_axis, title="Log-odds"), y_axis, layers)
    stops = np.arange(1, 100) / 100
    cuts = Dragged("threshold", np.log(stops / (1 - stops)), cut)
    guides = [
        Lines([-9, 9], [threshold] * 2, color=MUTED, width=1.2, dash="dash", follows="threshold"),
        Labels(
            -8, threshold, "threshold", color=MUTED, align="left", shift=(0, 9), size=12, follows="threshold"
        ),
        Lines(cuts, [-0.1, 1.1], color=INK, width=1.2),
    ]
    notes = [f"z = {num(z, 3)}, p = {num(p, 3)}" for z, p in zip(scores, sigmoid(scores), strict=True)]
    edges = stops[:-1] + 0.005
    return Panel(
        "The sigmoid σ(z)",
        x_axis,
        y_axis,
        [*guides, *layers],
        handles=[Handle("threshold", "Threshold", 7, threshold, moves="y", y_edges=edges)],
        note=Dragged("threshold", [f"threshold {stop:g}" for stop in stops], Steps(notes)),
    )


def _reading_of(scores: Floats, x_axis: Axis, y_axis: Axis) -> list[Layer]:
    """The marked point on the curve, with lines to its score and its probability on the axes."""
    z, p = scores.clip(-8, 8), sigmoid(scores)
    x, y = np.column_stack([z, z, 0 * z + x_axis.low]), np.column_stack([0 * p + y_axis.low, p, p])
    return [Lines(Tween(x), Tween(y), color=ACCENT, width=1.5), ring(Tween(z), Tween(p))]


def _weights_panel(plots: LogisticPlots) -> Panel:
    weights = plots.thetas[:, 1:].reshape(len(plots.steps), plots.thetas.shape[1] - 1, -1)
    _, n_terms, n_bars = weights.shape
    names = polynomial_names(plots.problem.names if n_terms == 2 else ("x₁", "x₂"), plots.model.degree)
    left = (np.arange(n_terms)[:, None] - 0.35 + 0.7 * np.arange(n_bars) / n_bars).ravel()
    heights = weights.reshape(len(weights), -1)
    x, y = corners(left, left + 0.7 / n_bars, 0.0, heights)
    palette = plots.problem.palette
    colors = Steps(palette[(heights > 0).astype(int)]) if plots.binary else np.tile(palette[:n_bars], n_terms)
    layers: list[Layer] = [
        rectangles([-1], n_terms, 0, 0, color=MUTED, width=1),
        Lines(x[0], Tween(y), color=colors, fill=0.85, width=0),
        Points(left + 0.35 / n_bars, 0, color=INK, hollow=True, size=Steps(7 * (heights == 0))),
    ]
    if len(left) <= 9:
        texts = Steps([[num(w, 3) for w in row] for row in heights])
        layers.append(Labels(left + 0.35 / n_bars, Tween(heights.clip(0)), texts, shift=(0, -11), size=12))
    zeros = [f"{(row == 0).sum()} of {len(row)} are exactly 0" for row in heights]
    return Panel(
        in_model_units(plots.problem, "Weights"),
        Axis("", -0.6, n_terms - 0.4, ticks={float(j): name for j, name in enumerate(names)}),
        axis_around(
            "", [heights.min(), heights.max(), max(heights.max(), 0) + 0.12 * np.ptp(heights)], zero=True
        ),
        layers,
        note=Steps(zeros) if plots.model.penalty == "l1" else "",
    )


def _length_panel(plots: LogisticPlots) -> Panel:
    lengths = np.linalg.norm(plots.thetas[:, 1:].reshape(len(plots.steps), -1), axis=1)
    curve, notes = Curve("‖w‖", plots.ticks, lengths, INK), Steps([num(size, 3) for size in lengths])
    return curve_panel("Size of the weights ‖w‖", "Step", [curve], zero=True, note=notes)


def coefficients(problem: Problem, theta: Floats) -> list[list[str]]:
    """A straight boundary's θ, on standardised features and in the data's own units."""
    names = ["intercept", *problem.names]
    if theta.ndim == 2:
        names = [f"{label}: {name}" for label in problem.classes for name in names]
    columns = theta.T.ravel(), in_data_units(theta, problem.scaler).T.ravel()
    digits = Positions(problem).digits + 1  # far from 0, the intercept nearly cancels the other terms
    return [[name, num(a), significant(b, digits)] for name, a, b in zip(names, *columns, strict=True)]
