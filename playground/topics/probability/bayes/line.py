"""A Bayes classifier on one feature: curves for a continuous x, bars for a discrete one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.algorithms.probability.bayes import BayesStep
from playground.algorithms.probability.class_densities import MassFunctions
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.data.scaling import Scaler
from playground.errors import InputError
from playground.scene.colors import INK
from playground.scene.curves import axis_around
from playground.scene.ellipses import tween_or_constant
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Lines, Points, Steps
from playground.scene.panels import Axis, Gesture, Handle, Key, Panel, Scene
from playground.scene.plane import marker_size
from playground.scene.shapes import corners
from playground.scene.units import in_model_units
from playground.settings import Settings, placed
from playground.topics.probability.bayes import common

POSITIONS = 301


@dataclass(frozen=True)
class LineOptions(Settings):
    query_x: Any = placed("Query point", "The x to classify. You can also drag it, or click the plot.")


class LinePlots:
    """The x axis of one fit, and the panels along it for the given decision rules."""

    def __init__(self, fit: FitResult, rules: Sequence[BayesStep]) -> None:
        self.fit, self.rules, self.colors = fit, rules, common.class_colors(fit)
        problem, densities = fit.problem, fit.run.final.densities
        self.discrete = isinstance(densities, MassFunctions)
        if self.discrete:
            self.xs = np.arange(densities.tables[0].shape[1], dtype=float)
            ticks = {x: f"{x:g}" for x in self.xs.tolist()}
            self.axis = Axis(problem.names[0], -0.5, len(self.xs) - 0.5, ticks=ticks)
        else:
            x = np.concatenate([problem.X[:, 0], problem.X_test[:, 0]])
            units = {"offset": problem.scaler.offset[0], "scale": problem.scaler.scale[0]}
            self.axis = axis_around(problem.names[0], [x - 0.4 * x.std(), x + 0.4 * x.std()], **units)
            # The means are added so that even the narrowest bell shows its peak.
            peaks = densities.gaussians.means.clip(self.axis.low, self.axis.high)
            self.xs = np.sort(np.append(np.linspace(self.axis.low, self.axis.high, POSITIONS), peaks))
        self.query = self._query()

    def _query(self) -> Floats:
        """As a table of one row. Until it is placed, it lies between the first two classes."""
        x, problem = self.fit.options.query_x, self.fit.problem
        if x is None:
            first, second = (problem.X[problem.y == code, 0].mean() for code in np.unique(problem.y)[:2])
            x = 0.4 * first + 0.6 * second
        if np.ndim(x):
            raise InputError("The query point must be one number. Click the plot to place it again.")
        return np.clip([[round(x) if self.discrete else x]], self.xs[0], self.xs[-1])

    def regions(self, y: Axis) -> Lines:
        """A band for each run of positions that get the same decision."""
        edges = np.concatenate([[self.axis.low], (self.xs[1:] + self.xs[:-1]) / 2, [self.axis.high]])
        xs, ys, colors = [], [], []
        for rule in self.rules:
            decided = rule.decide(self.xs[:, None])
            cuts = np.flatnonzero(np.diff(decided, prepend=-1, append=-1))
            across, up = corners(edges[cuts[:-1]], edges[cuts[1:]], y.low, y.high)
            xs.append(across)
            ys.append(up)
            colors.append(self.colors[decided[cuts[:-1]]])
        return Lines(*map(common.per_step, (xs, ys)), color=common.per_step(colors), fill=0.12, width=0)

    def panel(self, title: str, y: Axis, layers: Sequence[Layer], **options: Any) -> Panel:
        upright = Lines(
            self.query[0].repeat(2), np.array([y.low, y.high]), width=1.2, dash="dash", follows="query"
        )
        return Panel(title, self.axis, y, [self.regions(y), *layers, upright], click="query", **options)

    def curves(self, title: str, quantity: Any, y: Axis | None = None) -> Panel:
        values = np.array([quantity(rule, self.xs[:, None]) for rule in self.rules])
        x = np.tile(self.xs, (len(self.colors), 1))
        layers: list[Layer] = [
            Lines(x, tween_or_constant(values), color=self.colors, width=1 if self.discrete else 2.5)
        ]
        if self.discrete:
            heights = tween_or_constant(values.reshape(len(values), -1))
            layers.append(
                Points(x.ravel(), heights, color=self.colors.repeat(len(self.xs)), coordinates=True)
            )
        return self.panel(title, y or axis_around("", values, zero=True), layers)

    def heights(self) -> Floats:
        """(rules, classes, positions): nothing, then the densities, then the densities times the priors."""
        densities = np.exp(self.fit.run.final.densities.log_density(self.xs[:, None]))
        weights = {"priors": 0, "densities": 1}
        return np.array([densities * weights.get(rule.phase, rule.priors[:, None]) for rule in self.rules])

    def main(self, top: float | None = None, handles: Sequence[Handle] = ()) -> Panel:
        heights, K = self.heights(), len(self.colors)
        top = top or 1.1 * heights.max() or 1.0
        if self.discrete:
            left = self.xs - 0.4 + 0.8 * np.arange(K)[:, None] / K
            x, y = corners(left.ravel(), left.ravel() + 0.8 / K, 0.0, heights.reshape(len(heights), -1))
            layers = [
                Lines(x[0], tween_or_constant(y), color=self.colors.repeat(len(self.xs)), fill=0.85, width=0)
            ]
        else:
            x = np.tile(np.pad(self.xs, 1, "edge"), (K, 1))
            bells = tween_or_constant(np.pad(heights, [(0, 0), (0, 0), (1, 1)]))
            layers = [Lines(x, bells, color=self.colors, fill=0.25, width=2.2)]
        p = "P" if self.discrete else "p"
        y_axis = Axis(
            in_model_units(self.fit.problem, f"{p}(x | ω) P(ω)"), 0 if self.discrete else -0.16 * top, top
        )
        titles = {"priors": "", "densities": in_model_units(self.fit.problem, f"{p}(x | ω)")}
        relabel = [{"y": replace(y_axis, title=titles.get(rule.phase, y_axis.title))} for rule in self.rules]
        keys = [Key(*pair) for pair in zip(common.class_names(self.fit), self.colors.tolist(), strict=True)]
        return self.panel(
            "Mass functions and regions" if self.discrete else "Densities and regions",
            y_axis,
            [*layers, *([] if self.discrete else self._rug(top))],
            handles=[
                Handle("query", "Query point", float(self.query[0, 0]), 0.95 * top, moves="x"),
                *handles,
            ],
            legend=[*keys, Key("query point (drag it)", INK, "dash")],
            note=common.risk_note(self.fit, self.rules),
            relabel=Steps(relabel),
        )

    def _rug(self, top: float) -> list[Points]:
        """The points, in a row per class below the axis."""
        problem = self.fit.problem
        size = 0.8 * marker_size(len(problem.X))
        return [
            Points(
                X[:, 0],
                -0.16 * top * (y + 1) / (len(problem.classes) + 1),
                color=problem.palette[y],
                size=size,
                hollow=part == "test",
                opacity=0.7,
            )
            for part, X, y in reversed(problem.parts)
        ]


def rule_scene(fit: FitResult) -> Scene:
    plots = LinePlots(fit, fit.run.steps)
    belief = plots.curves("Probability of each class", BayesStep.posteriors, Axis("", -0.05, 1.05))
    return common.stepped_scene(
        fit, [plots.main(), belief, common.working_table(fit, plots.query)], plots.query
    )


def risk_scene(fit: FitResult) -> Scene:
    plots = LinePlots(fit, fit.run.steps)
    risks = plots.curves("Risk of each prediction", BayesStep.risks)
    return common.stepped_scene(fit, [plots.main(), risks, common.loss_table(fit)], plots.query)


def by_hand_scene(fit: FitResult) -> Scene:
    plots, final, gaussians = LinePlots(fit, [fit.run.final]), fit.run.final, common.gaussians_of(fit)
    means, deviations = gaussians.means[:, 0], gaussians.roots[:, 0, 0]
    peaks = final.priors / deviations / np.sqrt(2 * np.pi)
    handles = [
        Handle(kind, f"{kind.capitalize()} of {name}", float(x), float(y), j, int(plots.colors[j]), "x")
        for j, name in enumerate(common.class_names(fit))
        for kind, x, y in (
            ("mean", means[j], peaks[j]),
            ("deviation", means[j] + deviations[j], peaks[j] / np.e**0.5),
        )
    ]
    highest = float(np.log(peaks.max()))
    discriminants = plots.curves(
        in_model_units(fit.problem, "Discriminants g(x)"),
        BayesStep.discriminants,
        Axis("", highest - 10, highest + 1),
    )
    panels = (plots.main(1.25 * peaks.max(), handles), discriminants, common.parameter_table(fit))
    how = "Drag the ring on a peak to move that Gaussian. Drag the ring on its side to change its width."
    return common.by_hand_scene(fit, panels, plots.query, how)


def on_gesture(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    if gesture.name == "query":
        return {"query_x": gesture.x}
    gaussians = common.gaussians_of(fit)
    bells = np.hstack([gaussians.means, gaussians.covariances[:, 0]])
    j = gesture.item % len(bells)
    if gesture.name == "mean":
        bells[j, 0] = gesture.x
    else:
        bells[slice(None) if fit.run.algorithm.variance == "shared" else j, 1] = (
            gesture.x - bells[j, 0]
        ) ** 2
    return {"bells": bells.tolist()}


def convert_x(x: Floats, units: Scaler, new: Problem) -> Floats:
    return units.offset[0] + units.scale[0] * x


def convert_bells(rows: Floats, units: Scaler, new: Problem) -> Floats:
    return np.column_stack([convert_x(rows[:, 0], units, new), rows[:, 1] * units.scale[0] ** 2])
