"""Logistic regression: the probability field, the sigmoid, the weights and the losses."""

from functools import cached_property
from math import ceil
from typing import Any

import numpy as np

from playground.algorithms.descent.losses import sigmoid
from playground.algorithms.features import polynomial_features, polynomial_names
from playground.algorithms.linear.logistic_regression import LogisticStep
from playground.algorithms.run import OPENING_STEPS
from playground.arrays import Floats
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.cost_curve import cost_panel
from playground.scene.curves import axis_around, curve_panel
from playground.scene.fields import Grid, class_field, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Field, Labels, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Curve, Handle, Key, Panel, Scene, TablePanel
from playground.scene.plane import data_keys, data_panel, data_points
from playground.scene.shapes import corners, rectangles
from playground.scene.units import in_model_units
from playground.topics.classification.logistic_captions import caption, coefficients
from playground.topics.classification.point_losses import LOG, LossCurve, loss_panel, rider_rows, riders
from playground.wording import num, percent

LATER_FRAMES = 16
RANDOM_COST = 2.4  # few random starts cost more, so an axis this high holds still
FAINT_SCORES = 1.5  # below this mean |z|, a byte per node draws a jagged boundary
SQUARED = LossCurve("squared loss", lambda m: sigmoid(-m) ** 2 / 2)


class Descent:
    """The steps of a run that are shown, and the panels that can be made of them."""

    def __init__(self, fit: FitResult) -> None:
        self.fit, self.problem, self.model = fit, fit.problem, fit.run.algorithm
        steps = fit.run.steps
        # Descent slows down, so later frames lie ever further apart.
        later = np.geomspace(OPENING_STEPS, max(len(steps) - 1, OPENING_STEPS), LATER_FRAMES).round()
        shown = np.union1d(np.arange(OPENING_STEPS), later.astype(int))
        self.steps: list[LogisticStep] = [steps[i] for i in shown if i < len(steps)]
        self.ticks = [step.iteration for step in self.steps]
        self.thetas = np.array([step.theta for step in self.steps])
        self.binary = self.thetas.ndim == 2

    def log_odds(self, X: Floats) -> Floats:
        """(steps, points), or with more than two classes (steps, points, classes)."""
        design = np.vstack([np.ones(len(X)), polynomial_features(X, self.model.degree).T])
        if self.binary:
            return self.thetas @ design
        return np.moveaxis(np.moveaxis(self.thetas, -1, 0) @ design, 0, -1)

    def accuracy(self, X: Floats, y: Any) -> Floats:
        z = self.log_odds(X)
        return ((z > self.model.cut if self.binary else z.argmax(axis=-1)) == y).mean(axis=1)

    @cached_property
    def margins(self) -> Floats:
        """The log-odds of each rider's own class."""
        rows = rider_rows(self.problem)
        z, y = self.log_odds(self.problem.X[rows]), self.problem.y[rows]
        if self.binary:
            return z * (2 * y - 1)
        own = y[:, None] == np.arange(z.shape[-1])
        return z[:, own] - np.logaddexp.reduce(np.where(own, -np.inf, z), axis=-1)

    def scene(self, *panels: Panel | TablePanel, **options: Any) -> Scene:
        pace = min(max(len(self.steps) / 8, 1.5), 7)
        return Scene(
            panels, [caption(self.fit, step) for step in self.steps], self.ticks, pace=pace, **options
        )

    def field_panel(self, over: Any = (), keys: Any = (), **options: Any) -> Panel:
        problem = self.problem
        grid = Grid(problem.bounds, 63, 45)
        z = self.log_odds(grid.points)
        if self.binary:
            layers = self.binary_fields(grid, z)
            keys = [
                Key(f"p = {num(self.model.threshold)}", INK, "line"),
                Key("0.1 and 0.9", INK, "dash"),
                *keys,
            ]
        else:
            layers = [class_field(grid, z, problem.palette)]
        parts = [("training", problem.X, problem.y), ("test", problem.X_test, problem.y_test)]
        scores = [[f"{name} {percent(a)}" for a in self.accuracy(X, y)] for name, X, y in parts if len(X)]
        return data_panel(
            problem,
            f"Probability of {problem.classes[1]}" if self.binary else "Most probable class",
            [*layers, *over, *data_points(problem)],
            legend=[*data_keys(problem), *keys],
            note=Steps([", ".join(texts) for texts in zip(*scores, strict=True)]),
            **options,
        )

    def binary_fields(self, grid: Grid, z: Floats) -> list[Field]:
        """The tint marks the boundary too, unless it is not at z = 0 or the tint is too faint."""
        palette, cut = self.problem.palette, self.model.cut
        apart = (np.abs(z).mean(axis=1) < FAINT_SCORES) | (cut != 0)
        fields = [signed_field(grid, z, palette, levels=[np.log(9)], border=Steps(2.0 * ~apart))]
        if apart.any():
            lead = z[apart] - cut
            lead *= np.maximum(1, 3 / (np.abs(lead).mean(axis=1, keepdims=True) + 1e-300))
            at = (apart.cumsum() - 1).clip(0)
            fields.append(signed_field(grid, lead, palette, at=at, tint=(0, 0), border=Steps(2.0 * apart)))
        return fields

    def cost_panel(self) -> Panel:
        costs = [step.cost for step in self.steps]
        last = self.model.max_iter if self.model.solver != "newton" else 10 * ceil(self.ticks[-1] / 10)
        notes = Steps([num(cost) for cost in costs])
        y = axis_around("", [*costs, RANDOM_COST * (self.model.init == "random")], zero=True, steady=True)
        return cost_panel(self.ticks, costs, last, y, note=notes)

    def sigmoid_panel(self) -> Panel:
        problem, threshold, cut = self.problem, self.model.threshold, self.model.cut
        y = problem.y[rider_rows(problem)]
        z = (self.margins * (2 * y - 1) if self.binary else self.margins).clip(-8, 8)
        along = np.linspace(-8.4, 8.4, 85)
        layers: list[Layer] = [Lines(along, sigmoid(along), color=INK, width=1.5)]
        x_axis, y_axis = Axis("Log-odds z", -8.4, 8.4), Axis("p = σ(z)", -0.1, 1.1)
        if not self.binary:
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
            note=Dragged(
                "threshold", [f"threshold {stop:g}" for stop in stops], f"threshold {num(threshold)}"
            ),
        )

    def weights_panel(self) -> Panel:
        weights = self.thetas[:, 1:].reshape(len(self.steps), self.thetas.shape[1] - 1, -1)
        _, n_terms, n_bars = weights.shape
        names = polynomial_names(self.problem.names if n_terms == 2 else ("x₁", "x₂"), self.model.degree)
        left = (np.arange(n_terms)[:, None] - 0.35 + 0.7 * np.arange(n_bars) / n_bars).ravel()
        heights = weights.reshape(len(weights), -1)
        x, y = corners(left, left + 0.7 / n_bars, 0.0, heights)
        palette = self.problem.palette
        colors = (
            Steps(palette[(heights > 0).astype(int)]) if self.binary else np.tile(palette[:n_bars], n_terms)
        )
        layers: list[Layer] = [
            rectangles([-1], n_terms, 0, 0, color=MUTED, width=1),
            Lines(x[0], Tween(y), color=colors, fill=0.85, width=0),
            Points(left + 0.35 / n_bars, 0, color=INK, hollow=True, size=Steps(7 * (heights == 0))),
        ]
        if len(left) <= 9:
            texts = Steps([[num(w, 3) for w in row] for row in heights])
            layers.append(
                Labels(left + 0.35 / n_bars, Tween(heights.clip(0)), texts, shift=(0, -11), size=12)
            )
        zeros = [f"{(row == 0).sum()} of {len(row)} are exactly 0" for row in heights]
        return Panel(
            in_model_units(self.problem, "Weights"),
            Axis("", -0.6, n_terms - 0.4, ticks={float(j): name for j, name in enumerate(names)}),
            axis_around(
                "", [heights.min(), heights.max(), max(heights.max(), 0) + 0.12 * np.ptp(heights)], zero=True
            ),
            layers,
            note=Steps(zeros) if self.model.penalty == "l1" else "",
        )

    def length_panel(self) -> Panel:
        lengths = np.linalg.norm(self.thetas[:, 1:].reshape(len(self.steps), -1), axis=1)
        curve, notes = Curve("‖w‖", self.ticks, lengths, INK), Steps([num(size, 3) for size in lengths])
        return curve_panel("Size of the weights ‖w‖", "Step", [curve], zero=True, note=notes)


def probability_scene(fit: FitResult) -> Scene:
    descent = Descent(fit)
    return descent.scene(
        descent.field_panel(), descent.sigmoid_panel(), descent.cost_panel(), main_share=0.58
    )


def weights_scene(fit: FitResult) -> Scene:
    descent = Descent(fit)
    third: Panel | TablePanel = descent.length_panel()
    if fit.problem.standardized and descent.model.degree == 1:
        rows = Steps([coefficients(fit.problem, step.theta) for step in descent.steps])
        third = TablePanel("Coefficients", ["", "standardised", "own units"], rows)
    return descent.scene(descent.field_panel(), descent.weights_panel(), third, main_share=0.54)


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
