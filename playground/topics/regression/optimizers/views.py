"""The optimisers' race: paths on the cost, cost curves, and each axis's step size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from playground.algorithms.descent.least_squares import LeastSquares
from playground.algorithms.descent.race import RACERS
from playground.arrays import Floats
from playground.scene.colors import MUTED
from playground.scene.curves import axis_around, curve_panel
from playground.scene.facts import readable_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Lines, Tween
from playground.scene.panels import Axis, Curve, Key, Panel, Scene
from playground.scene.plane import data_panel, data_points
from playground.scene.shapes import corners
from playground.settings import Settings, choice, multi_choice
from playground.topics.regression import landscape
from playground.topics.regression.landscape import line_across, parameter_names
from playground.topics.regression.optimizers.captions import race_caption, race_ending

LABELS = list(RACERS.values())
SHORT_LABELS = [{"plain": "GD", "momentum": "Mom."}.get(name, label) for name, label in RACERS.items()]
COLORS = (0, 5, 1, 3, 6, 4)  # green is left to the minima
DECADES = 7  # of cost shown below the start


@dataclass(frozen=True)
class RaceOptions(Settings):
    follow: str = choice(
        "momentum",
        "Show the update of",
        "The update of this optimiser is worked out below the plots.",
        RACERS,
    )
    racers: tuple[str, ...] = multi_choice(
        ("plain", "momentum", "adam"), "Optimisers", "The paths of these optimisers are drawn.", RACERS
    )


def racers_shown(options: RaceOptions) -> tuple[list[int], int]:
    """The racers that are drawn, and the one among them that is followed."""
    shown = [i for i, name in enumerate(RACERS) if name in (options.racers or RACERS)]
    followed = list(RACERS).index(options.follow)
    return shown, followed if followed in shown else shown[-1]


class RacePlots:
    """A race as arrays by step and racer, and the panels that show it."""

    def __init__(self, fit: FitResult) -> None:
        self.fit, self.steps = fit, fit.run.steps
        self.J, self.start, *_ = fit.run.algorithm.problem(fit.problem.X, fit.problem.y)
        self.paths = np.array([step.thetas for step in self.steps])
        self.shown, self.followed = racers_shown(fit.options)
        if isinstance(self.J, LeastSquares):
            self.bounds = landscape.bounds_around_optimum(self.J, self.start)
            self.minima = self.J.optimum[None]
            self.names = parameter_names(fit.problem)
            self.subscripts = "₀₁"
            self.title = "Cost J of every possible line"
        else:
            self.bounds = landscape.widened_to(self.J.window, self.start)
            self.minima = np.array(self.J.minima, float)
            self.names, self.subscripts, self.title = ("θ₁", "θ₂"), "₁₂", self.J.label

    @cached_property
    def rates(self) -> Floats:
        """(step, racer, axis). NaN at the start, once out, and on an axis that has had no gradient yet."""
        rates = np.empty_like(self.paths)
        for t, step in enumerate(self.steps):
            for i, state in enumerate(step.states):
                rates[t, i] = state.rate
        moved = np.logical_or.accumulate([step.gradients != 0 for step in self.steps])
        racing = ~np.array([step.diverged for step in self.steps])
        return np.where(moved & racing[..., None], rates, np.nan)

    def scene(self, panels: Sequence[Panel]) -> Scene:
        captions = [race_caption(self.fit.run, t, self.followed, self.shown) for t in range(len(self.steps))]
        ending = race_ending(self.fit.run, self.shown)
        return Scene(
            panels,
            captions,
            ending=ending,
            main_share=0.62,
            pace=max(6, len(captions) / 14),
            run_steps=self.steps,
        )

    def trails(self, paths: Sequence[Floats]) -> list[Layer]:
        order = sorted(self.shown, key=lambda i: i == self.followed)  # the followed one on top
        widths = {i: 2.8 if i == self.followed else 1.6 for i in order}
        return [
            layer for i in order for layer in landscape.trail(paths[i], COLORS[i], symbol=i, width=widths[i])
        ]

    def keys(self) -> list[Key]:
        return [*(Key(LABELS[i], COLORS[i], symbol=i) for i in self.shown), landscape.MINIMUM_KEY]

    def contours(self) -> Panel:
        ground: list[Layer]
        if isinstance(self.J, LeastSquares):
            ground, note = [landscape.quadratic_contours(self.J.A, self.J.optimum, self.bounds)], ""
        else:
            ground, note = landscape.sampled_contours(self.J.cost, self.bounds), f"J = {self.J.formula}"
        ground += readable_field("Cost J", self.J.cost, self.bounds)
        layers = [*ground, landscape.minima_marks(self.minima), *self.trails(list(self.paths.swapaxes(0, 1)))]
        return landscape.contour_panel(
            self.title, self.bounds, self.names, layers, self.start, legend=self.keys(), note=note
        )

    def surface(self) -> Panel:
        minima, *paths = (
            landscape.with_cost(path, self.J.cost, self.bounds)
            for path in (self.minima, *self.paths.swapaxes(0, 1))
        )
        layers = [landscape.minima_marks(minima), *self.trails(paths)]
        return landscape.surface_panel(
            self.title,
            self.J.cost,
            self.bounds,
            self.names,
            layers,
            legend=self.keys(),
            note="Drag to rotate",
        )

    def curves(self, title: str, values: Floats, y: Axis, **options: Any) -> Panel:
        curves = {i: Curve(LABELS[i], self.fit.run.indices, values[:, i], COLORS[i]) for i in self.shown}
        panel = curve_panel(title, "Step", list(curves.values()), y=y, legend=(), **options)
        return replace(panel, curves=[curves[self.followed]])  # a comparison has room for one racer

    def costs(self) -> Panel:
        excess = np.array([step.costs for step in self.steps]) - self.J.cost(self.minima).min()
        first = max(excess[0, 0], 0) or 1
        excess = np.maximum(excess, first / 10**DECADES)
        excess[np.array([step.diverged for step in self.steps])] = np.nan
        in_view = np.minimum(excess[:, self.shown], 100 * first)
        return self.curves(
            "Cost minus the lowest possible cost",
            excess,
            axis_around("", [np.nanmax(in_view), first / 10**DECADES], log=True, steady=True),
        )

    def rate_axis(self) -> Axis:
        algorithm = self.fit.run.algorithm
        chosen = algorithm.learning_rate, algorithm.adaptive_rate
        in_view = np.clip(self.rates[:, self.shown], min(chosen) / 1e4, 100 * max(chosen))
        ends = (
            np.fmin.reduce(in_view, None, initial=min(chosen)) / 2,
            np.fmax.reduce(in_view, None, initial=1),
        )
        low, high = np.log10(ends)
        # Whole decades, and at least the usual ones, so that a change of rate seldom moves the axis.
        return Axis("", 10 ** min(np.floor(low), -2), 1.5 * 10 ** np.ceil(high), log=True)

    def rate_curves(self, axis: int) -> Panel:
        return self.curves(
            f"Step size along θ{self.subscripts[axis]}", self.rates[..., axis], self.rate_axis()
        )

    def rate_bars(self) -> Panel:
        y, places = self.rate_axis(), np.arange(len(self.shown))
        colors, layers = np.take(COLORS, self.shown), []
        for axis, (left, fill) in enumerate([(-0.38, 0.9), (0.02, 0.35)]):
            heights = np.nan_to_num(self.rates[:, self.shown, axis]).clip(y.low, y.high)
            xs, ys = corners(places + left, places + left + 0.36, y.low, heights)
            layers.append(Lines(xs[0], Tween(ys), color=colors, fill=fill, width=1))
        ticks = {float(place): SHORT_LABELS[i] for place, i in enumerate(self.shown)}
        note = "left θ{}, right θ{}".format(*self.subscripts)
        return Panel(
            "Step size per unit of gradient",
            Axis("", -0.55, len(places) - 0.45, ticks=ticks),
            y,
            layers,
            note=note,
        )

    def fits(self) -> Panel:
        problem = self.fit.problem
        lines = [line_across(problem, self.paths[:, i], color=COLORS[i]) for i in self.shown]
        return data_panel(
            problem, "Each optimiser’s line", [*data_points(problem, color=MUTED, size=5), *lines]
        )


def race_scene(fit: FitResult) -> Scene:
    plots = RacePlots(fit)
    lines = [plots.fits()] if fit.problem.regression else []
    return plots.scene([plots.contours(), plots.costs(), *lines])


def step_sizes_scene(fit: FitResult) -> Scene:
    plots = RacePlots(fit)
    return plots.scene([plots.contours(), plots.rate_curves(0), plots.rate_curves(1)])


def surface_scene(fit: FitResult) -> Scene:
    plots = RacePlots(fit)
    return plots.scene([plots.surface(), plots.costs(), plots.rate_bars()])
