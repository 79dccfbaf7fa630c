"""Logistic regression: the probability field, the sigmoid, the weights and the losses."""

import numpy as np

from playground.algorithms.descent.losses import sigmoid
from playground.algorithms.features import polynomial_names
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.boundaries import in_own_units
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import axis_around, curve_panel
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Labels, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Curve, Handle, Key, Panel, Scene, TablePanel
from playground.scene.shapes import corners, rectangles
from playground.scene.units import Positions, in_model_units
from playground.topics.classification.logistic_panels import Descent
from playground.topics.classification.point_losses import LOG, LossCurve, loss_panel, rider_rows, riders
from playground.wording import num, significant

SQUARED = LossCurve("squared loss", lambda m: sigmoid(-m) ** 2 / 2)


def probability_scene(fit: FitResult) -> Scene:
    descent = Descent(fit)
    return descent.scene(
        descent.field_panel(), _sigmoid_panel(descent), descent.cost_panel(), main_share=0.58
    )


def weights_scene(fit: FitResult) -> Scene:
    descent = Descent(fit)
    third: Panel | TablePanel = _length_panel(descent)
    if fit.problem.standardized and descent.model.degree == 1:
        rows = Steps([coefficients(fit.problem, step.theta) for step in descent.steps])
        third = TablePanel("Coefficients", ["", "standardised", "own units"], rows)
    return descent.scene(descent.field_panel(), _weights_panel(descent), third, main_share=0.54)


def loss_scene(fit: FitResult) -> Scene:
    descent = Descent(fit)
    reach = float(np.clip(1.05 * np.abs(descent.margins).max(), 4, 20))
    x = Axis("Margin: the log-odds of the true class", -reach, reach)
    if descent.model.loss == "log":
        main = loss_panel(fit.problem, descent.margins, [LOG, SQUARED], x, reach)
    else:
        ends = np.array([-0.8 * reach, 1.5])
        chord, key = Lines(ends, SQUARED.of_margin(ends), color=ACCENT), Key("a chord", ACCENT, "line")
        main = loss_panel(fit.problem, descent.margins, [SQUARED, LOG], x, 0.7, layers=[chord], keys=[key])
    return descent.scene(main, descent.field_panel(), descent.cost_panel(), main_share=0.56)


def _sigmoid_panel(descent: Descent) -> Panel:
    problem, threshold, cut = descent.problem, descent.model.threshold, descent.model.cut
    y = problem.y[rider_rows(problem)]
    z = (descent.margins * (2 * y - 1) if descent.binary else descent.margins).clip(-8, 8)
    along = np.linspace(-8.4, 8.4, 85)
    layers: list[Layer] = [Lines(along, sigmoid(along), color=INK, width=1.5)]
    x_axis, y_axis = Axis("Log-odds z", -8.4, 8.4), Axis("p = σ(z)", -0.1, 1.1)
    if not descent.binary:
        layers.append(riders(problem, z, sigmoid(z), x_axis, y_axis, size=7))
        return Panel("Probability of the true class", x_axis, y_axis, layers)
    # One class rides just below the curve and the other just above, so that neither hides the other.
    layers.append(riders(problem, z, sigmoid(z) + 0.03 * (2 * y - 1), x_axis, y_axis, size=7))
    stops = np.arange(1, 100) / 100
    cuts = Dragged("threshold", np.log(stops / (1 - stops)), cut)
    guides = [
        Lines([-9, 9], [threshold] * 2, color=ACCENT, width=1.2, dash="dash", follows="threshold"),
        Lines(cuts, [-0.1, 1.1], color=INK, width=1.2),
    ]
    edges = stops[:-1] + 0.005
    return Panel(
        "Points on the sigmoid",
        x_axis,
        y_axis,
        [*guides, *layers],
        handles=[Handle("threshold", "Threshold", -7, threshold, color=ACCENT, moves="y", y_edges=edges)],
        note=Dragged("threshold", [f"threshold {stop:g}" for stop in stops], f"threshold {num(threshold)}"),
    )


def _weights_panel(descent: Descent) -> Panel:
    weights = descent.thetas[:, 1:].reshape(len(descent.steps), descent.thetas.shape[1] - 1, -1)
    _, n_terms, n_bars = weights.shape
    names = polynomial_names(descent.problem.names if n_terms == 2 else ("x₁", "x₂"), descent.model.degree)
    left = (np.arange(n_terms)[:, None] - 0.35 + 0.7 * np.arange(n_bars) / n_bars).ravel()
    heights = weights.reshape(len(weights), -1)
    x, y = corners(left, left + 0.7 / n_bars, 0.0, heights)
    palette = descent.problem.palette
    colors = (
        Steps(palette[(heights > 0).astype(int)]) if descent.binary else np.tile(palette[:n_bars], n_terms)
    )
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
        in_model_units(descent.problem, "Weights"),
        Axis("", -0.6, n_terms - 0.4, ticks={float(j): name for j, name in enumerate(names)}),
        axis_around(
            "", [heights.min(), heights.max(), max(heights.max(), 0) + 0.12 * np.ptp(heights)], zero=True
        ),
        layers,
        note=Steps(zeros) if descent.model.penalty == "l1" else "",
    )


def _length_panel(descent: Descent) -> Panel:
    lengths = np.linalg.norm(descent.thetas[:, 1:].reshape(len(descent.steps), -1), axis=1)
    curve, notes = Curve("‖w‖", descent.ticks, lengths, INK), Steps([num(size, 3) for size in lengths])
    return curve_panel("Size of the weights ‖w‖", "Step", [curve], zero=True, note=notes)


def coefficients(problem: Problem, theta: Floats) -> list[list[str]]:
    """A straight boundary's θ, on standardised features and in the data's own units."""
    names = ["intercept", *problem.names]
    if theta.ndim == 2:
        names = [f"{label}: {name}" for label in problem.classes for name in names]
    columns = theta.T.ravel(), in_own_units(theta, problem.scaler).T.ravel()
    digits = Positions(problem).digits + 1  # far from 0, the intercept nearly cancels the other terms
    return [[name, num(a), significant(b, digits)] for name, a, b in zip(names, *columns, strict=True)]
