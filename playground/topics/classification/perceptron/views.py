"""The perceptron and the hinge classifier: each update as arrows, the losses, and the mistake bound."""

from functools import cached_property
from typing import Any

import numpy as np

from playground.algorithms.descent.losses import hinge_loss
from playground.algorithms.linear.hinge import HingeClassifier
from playground.algorithms.run import thin
from playground.arrays import Floats
from playground.scene.boundaries import LinearBoundaries
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import curve_panel
from playground.scene.facts import measured
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Lines, Points, Steps
from playground.scene.panels import Axis, Curve, Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points, dots, marker_size
from playground.scene.prediction import Prediction, sign_reason, weighted_sum, with_query
from playground.scene.units import in_model_units
from playground.topics.classification.perceptron.captions import hinge_caption, perceptron_caption
from playground.topics.classification.point_losses import LOG, LossCurve, loss_panel, sampled_rows
from playground.wording import num, percent, vec

ZERO_ONE = LossCurve("0-1", lambda m: (m <= 0) * 1.0)
HINGE = LossCurve("hinge", lambda m: hinge_loss(m, np.array(1)))


class PerceptronPlots:
    """The steps of a run that are shown, and the panels that can be made of them."""

    def __init__(self, fit: FitResult) -> None:
        self.fit, self.problem, model = fit, fit.problem, fit.run.algorithm
        self.hinge = isinstance(model, HingeClassifier)
        self.steps = [fit.run.steps[i] for i in thin(len(fit.run.steps))]
        self.ticks = np.array([step.iteration for step in self.steps])
        self.thetas = np.array([step.theta for step in self.steps])
        self.befores = np.array([step.theta if step.before is None else step.before for step in self.steps])
        self.signed = model.signed_points(self.problem.X, self.problem.y)
        self.unit = "Step" if self.hinge else "Mistake"

    @cached_property
    def margins(self) -> Floats:
        return self.thetas @ self.signed.T

    def scene(self, *panels: Panel, captions: Any = None, **options: Any) -> Scene:
        if captions is None:
            describe = hinge_caption if self.hinge else perceptron_caption
            wrong = (self.margins <= 0).sum(axis=1)
            captions = [
                describe(self.fit, self.signed, *pair) for pair in zip(self.steps, wrong, strict=True)
            ]
        pace = 1.2 if len(self.steps) <= 25 else None
        return Scene(
            panels, captions, self.ticks.tolist(), self.unit, pace=pace, run_steps=self.steps, **options
        )

    def plane_panel(self, small: bool = False) -> Panel:
        problem = self.problem
        now, size = LinearBoundaries(self.thetas, problem.bounds), marker_size(len(problem.X))
        layers: list[Layer] = [now.side(-1, problem.palette[0]), now.side(1, problem.palette[1])]
        keys = [Key("weights w", INK, "line"), Key("before", MUTED, "dash"), Key("update", ACCENT, "line")]
        if self.hinge:
            layers += [now.line(level, width=1.2, dash="dot") for level in (-1, 1)]
            keys = [keys[0], Key("margin ±1", INK, "dot")]
        else:
            layers.append(
                LinearBoundaries(self.befores, problem.bounds).line(color=MUTED, width=1.5, dash="dash")
            )
        layers += [now.line(), *data_points(problem)]
        ring: dict[str, Any] = {"color": ACCENT, "hollow": True, "symbol": 0}
        if self.steps[-1].point is None:
            rows = sampled_rows(problem)
            pulling = Steps((self.margins[:, rows] < 1) * round(size + 7))
            layers.insert(-1, dots(problem.X[rows], size=pulling, coordinates=False, opacity=0.7, **ring))
        else:
            at = np.array([[np.nan] * 2 if s.point is None else problem.X[s.point] for s in self.steps])
            layers.append(Points(Steps(at[:, 0]), Steps(at[:, 1]), size=size + 13, **ring))
        name = (
            "mistake"
            if not self.hinge
            else "margin below 1"
            if self.steps[-1].point is None
            else "current point"
        )
        arrows, scale = self.arrows(now.centre)
        panel = data_panel(
            problem,
            "Boundary" + (f" (arrows scaled by {num(scale)})" if scale != 1 else ""),
            layers + arrows,
            [measured("Margin y θ·x", self.margins)],
            Steps(np.array([[-1 if step.point is None else step.point] for step in self.steps])),
            legend=() if small else [*data_keys(problem), Key(name, ACCENT, "hollow"), *keys],
            # Equally many points of each class leave only rounding error in the offset.
            note=Steps(
                [in_model_units(problem, f"θ = {vec([t[0].round(12), *t[1:]])}") for t in self.thetas]
            ),
        )
        return with_query(panel, self.fit, self.steps, _prediction)

    def arrows(self, centre: Floats) -> tuple[list[Layer], float]:
        """w before, the change and w after, from the origin if it is in view, at a scale that fits."""
        left, right, bottom, top = self.problem.bounds
        low, high = np.array([left, bottom]), np.array([right, top])
        tail = np.zeros(2) if (np.abs(centre) < 0.35 * (high - low)).all() else centre
        w = np.vstack([self.thetas[:, 1:], self.befores[:, 1:]])
        filled = float((np.abs(w) / np.where(w > 0, high - tail, tail - low)).max()) / 0.95
        scale = 1.0 if not filled or 0.2 < filled <= 1 else _rounded_down(1 / filled)
        after, before = np.split(tail + scale * w, 2)

        def arrow(start: Floats, end: Floats, **style: Any) -> Lines:
            ends = np.stack(np.broadcast_arrays(start, end), axis=1)
            return Lines(Steps(ends[..., 0]), Steps(ends[..., 1]), arrow=True, since=1, **style)

        layers: list[Layer] = [arrow(tail, after, width=3)]
        if not self.hinge or self.steps[-1].point is not None:
            earlier = arrow(tail, before, color=MUTED, dash="dash")
            layers = [earlier, *layers, arrow(before, after, color=ACCENT, width=2.5)]
        return layers, scale

    def error_panel(self) -> Panel:
        errors = (self.margins <= 0).mean(axis=1)
        curves = [Curve("error", self.ticks, 100 * errors, INK)]
        notes = Steps([percent(error) for error in errors])
        return curve_panel("Training error (%)", self.unit, curves, zero=True, note=notes)

    def progress_panel(self) -> Panel:
        if not self.hinge:
            return self.error_panel()
        costs = [step.cost for step in self.steps]
        curve = Curve("cost", self.ticks, costs, INK)
        return curve_panel("Cost J", "Step", [curve], zero=True, note=Steps([num(cost) for cost in costs]))

    def loss_panel(self) -> Panel:
        curves = [HINGE, ZERO_ONE] if self.hinge else [ZERO_ONE, HINGE]
        margins = self.margins[:, sampled_rows(self.problem)]
        means = Steps(
            [f"mean loss = {num(loss, 3)}" for loss in curves[0].of_margin(self.margins).mean(axis=1)]
        )
        x = Axis("Margin y θ·x", -3, float(np.clip(margins.max(), 3, 7)))
        return loss_panel(self.problem, margins, [*curves, LOG._replace(label="log")], x, 3, note=means)


def _prediction(fit: FitResult, step: Any, query: Floats) -> Prediction:
    z, line = weighted_sum(step.theta[1:], query, step.theta[0])
    winner = int(z > 0)
    return Prediction(winner, sign_reason("z", z), "z = θ_{0} + θ_{1} x_{1} + θ_{2} x_{2}", f"z = {line}")


def _rounded_down(value: float) -> float:
    """To one significant digit."""
    unit = 10.0 ** np.floor(np.log10(value))
    return float(unit * np.floor(value / unit))


def updates_scene(fit: FitResult) -> Scene:
    plots = PerceptronPlots(fit)
    return plots.scene(plots.plane_panel(), plots.error_panel())


def losses_scene(fit: FitResult) -> Scene:
    plots = PerceptronPlots(fit)
    return plots.scene(
        plots.loss_panel(), plots.plane_panel(small=True), plots.progress_panel(), main_share=0.56
    )


def signed_points(fit: FitResult) -> Floats:
    return fit.run.algorithm.signed_points(fit.problem.X, fit.problem.y)
