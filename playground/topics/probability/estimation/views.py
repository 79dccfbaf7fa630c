"""A parameter θ as samples arrive: prior, likelihood, posterior, and the estimates against n."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.algorithms.probability.estimation import CoinStep, MeanStep
from playground.arrays import Floats
from playground.scene.colors import GOOD, INK, MUTED, PAPER
from playground.scene.curves import axis_around, curve_panel
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Caption, Curve, Key, Panel, Scene
from playground.scene.plane import data_panel
from playground.scene.snapping import snapped
from playground.scene.units import Positions
from playground.scene.worked import worked
from playground.topics.probability.estimation.gaussian_mle import sample_layers
from playground.wording import count, num, percent

POSTERIOR, LIKELIHOOD = 0, 1  # colours: the MAP takes the first and the MLE the second


def _round_above(height: float) -> float:
    """A round top for an axis, which then keeps still while the prior changes a little."""
    tops = 10 ** np.floor(np.log10(height)) * np.array([1.5, 2, 3, 4, 5, 6, 8, 10])
    return float(tops[np.searchsorted(tops[:-1], height)])


class EstimationPlots:
    def __init__(self, fit: FitResult) -> None:
        self.fit, self.steps = fit, fit.run.steps
        prior, final, problem = self.steps[0], self.steps[-1], fit.problem
        self.coin, self.positions = isinstance(final, CoinStep), Positions(problem)
        self.ns = np.array([step.n for step in self.steps])
        self.mles = np.array([step.mle for step in self.steps])
        self.maps = np.array([step.map for step in self.steps])
        self.truth = fit.options.chance if self.coin and not fit.options.tosses.strip() else np.nan
        if self.coin:
            self.axis, self.width = Axis("θ, the probability of heads", 0, 1), 0.5 / np.sqrt(final.n)
        else:
            reach = 2.5 * min(prior.deviation, 2 * final.sigma)
            shown = [
                prior.mean - reach,
                prior.mean + reach,
                *(self.mles - final.sigma),
                *(self.mles + final.sigma),
            ]
            units = {"offset": problem.scaler.offset[0], "scale": problem.scaler.scale[0]}
            self.axis = axis_around(f"θ, the mean of {problem.names[0]}", shown, **units)
            self.width = final.sigma / np.sqrt(final.n)
        # Closer nodes where the last, narrowest curves are.
        near, low, high = np.linspace(-3, 3, 25), self.axis.low, self.axis.high
        nodes = [
            np.linspace(low, high, 101),
            final.mean + final.deviation * near,
            final.mle + self.width * near,
        ]
        self.theta = np.unique(np.concatenate(nodes).clip(low, high))
        self.log_likelihoods = np.array([self.log_likelihood(step, self.theta) for step in self.steps])
        self.relative = np.exp(self.log_likelihoods - self.log_likelihoods.max(axis=1, keepdims=True))

    def log_likelihood(self, step: Any, theta: Floats) -> Floats:
        """Of the samples in their own units, as the axis shows them."""
        return step.log_likelihood(theta) - step.n * np.log(self.axis.scale)

    def curve(self, values: Floats, top: float, color: int, **style: Any) -> Lines:
        """A line per step, with the area beneath it tinted."""
        heights = Tween(snapped(np.pad(values, [(0, 0), (1, 1)]), top))
        return Lines(np.pad(self.theta, 1, "edge"), heights, color=color, width=2.5, fill=0.16, **style)

    def estimate_marker(self, at: Floats, heights: Floats, color: int, name: str, side: int) -> list[Layer]:
        """Marks an estimate on its curve. The names lean apart, since the two estimates often meet."""
        x, y = np.column_stack([at, at]), np.column_stack([0 * heights, heights])
        align: Any = "left" if side > 0 else "right"
        # A name takes up to 12% of a phone's plot, whose edge would cut it off.
        name_at = np.clip(at, *np.interp([0.12, 0.88], [0, 1], [self.axis.low, self.axis.high]))
        return [
            Lines(Tween(x), Tween(y), color=color, width=1.5, dash="dash"),
            Points(Tween(at), Tween(heights), color=color, symbol=0, size=9, coordinates=True),
            Labels(Tween(name_at), Tween(heights), name, color=color, align=align, shift=(5 * side, -12)),
        ]

    def truth_line(self, low: float, high: float) -> Lines:
        return Lines(np.full(2, self.truth), np.array([low, high]), color=GOOD, width=1.5, dash="dot")

    def truth_keys(self) -> list[Key]:
        return [Key("true θ", GOOD, "dot")] * bool(np.isfinite(self.truth))

    def posterior_panel(self) -> Panel:
        posteriors = np.exp([step.log_posterior(self.theta) for step in self.steps])
        areas = np.trapezoid(self.relative, self.theta)
        if not self.coin:  # a wide bell's tails lie outside the picture
            areas[1:] = self.steps[0].sigma * np.sqrt(2 * np.pi / self.ns[1:])
        peaks = np.array([np.exp(step.log_posterior(np.array([step.map])))[0] for step in self.steps])
        top = _round_above(1.1 * max(np.nanmax(peaks), 1 / areas[-1], np.percentile(1 / areas, 90)))
        side = 1 if self.mles[-1] >= self.maps[-1] else -1
        return Panel(
            "Prior, likelihood and posterior",
            self.axis,
            Axis("Density", 0, top, scale=1 / self.axis.scale),
            [
                self.truth_line(0, top),
                Lines(self.theta, posteriors[0], color=MUTED, width=2, dash="dash"),
                self.curve(self.relative / areas[:, None], top, LIKELIHOOD, since=1),
                self.curve(posteriors, top, POSTERIOR),
                *self.estimate_marker(self.mles, 1 / areas, LIKELIHOOD, "MLE", side),
                *self.estimate_marker(self.maps, peaks, POSTERIOR, "MAP", -side),
            ],
            legend=[
                Key("prior", MUTED, "dash"),
                Key("likelihood, scaled to area 1", LIKELIHOOD, "line"),
                Key("posterior", POSTERIOR, "line"),
                *self.truth_keys(),
            ],
        )

    def estimates_panel(self) -> Panel:
        means, deviations = np.array([(step.mean, step.deviation) for step in self.steps]).T
        band = np.concatenate([means + 2 * deviations, (means - 2 * deviations)[::-1]])
        curves = [
            Curve("MAP", self.ns, self.maps, POSTERIOR),
            Curve("MLE", self.ns, self.mles, LIKELIHOOD, "dash"),
        ]
        layers = [
            Lines(
                np.append(self.ns, self.ns[::-1]),
                band.clip(self.axis.low, self.axis.high),
                color=POSTERIOR,
                width=0,
                fill=0.12,
            ),
            Lines(self.ns[[0, -1]], np.full(2, self.truth), color=GOOD, width=1.5, dash="dot"),
        ]
        y = axis_around("", [0, 1]) if self.coin else replace(self.axis, title="")
        panel = curve_panel("Estimates of θ", "Samples n", curves, y=y, layers=layers)
        return replace(panel, legend=[*panel.legend, Key("posterior mean ± 2 SD", POSTERIOR, "area")])

    def likelihood_panel(self) -> Panel:
        layers = [
            self.truth_line(0, 1.15),
            self.curve(self.relative, 1, LIKELIHOOD),
            *self.estimate_marker(self.mles, np.ones(len(self.ns)), LIKELIHOOD, "MLE", 1),
        ]
        keys = [Key("L(θ) = p(samples | θ)", LIKELIHOOD, "line"), *self.truth_keys()]
        return Panel("Likelihood", self.axis, Axis("L(θ) / maximum", 0, 1.15), layers, legend=keys)

    def log_likelihood_panel(self) -> Panel:
        peaks = self.log_likelihoods.max(axis=1)
        depth = 3 + 0.8 * np.abs(peaks).max()
        y = axis_around("", [peaks.min() - depth, peaks.max()])
        layers = [
            Lines(
                self.theta, Tween(self.log_likelihoods.clip(y.low - 5 * depth)), color=LIKELIHOOD, width=2.5
            ),
            Points(Tween(self.mles), Tween(peaks), color=LIKELIHOOD, symbol=0, size=9, coordinates=True),
        ]
        return Panel(
            "Log-likelihood", self.axis, y, layers, note=Steps([f"maximum {num(peak)}" for peak in peaks])
        )

    def samples_panel(self) -> Panel:
        problem = self.fit.problem
        if not self.coin:
            mean = Lines(
                Tween(np.column_stack([self.mles] * 2)), np.array(problem.bounds[2:]), color=LIKELIHOOD
            )
            layers = [*sample_layers(problem.X, self.ns), mean]
            return data_panel(problem, "Samples", layers, note="only the x axis is used")
        heads, order = problem.X[:, 0] == 1, np.arange(len(problem.X))
        columns = max(int(np.ceil(np.sqrt(2.5 * len(order)))), 5)
        row, column = np.divmod(order, columns)
        since, size = np.searchsorted(self.ns, order + 1), min(230 / columns, 34)
        coins: list[Layer] = [
            Points(column, -row, color=np.where(heads, INK, MUTED), hollow=~heads, size=size, since=since)
        ]
        if size >= 14:
            for letter, side, color in (("H", heads, PAPER), ("T", ~heads, INK)):
                text = np.where(side, letter, "").tolist()
                coins.append(Labels(column, -row, text, color=color, size=0.55 * size, since=since))
        notes = [f"{count(step.heads, 'head')}, {count(step.n - step.heads, 'tail')}" for step in self.steps]
        x, y = Axis("", -0.7, columns - 0.3), Axis("", -row[-1] - 0.7, 0.7)
        return Panel("Tosses", x, y, coins, bare=True, equal=True, note=Steps(notes))

    def sample_sentence(self, step: Any) -> str:
        x = self.fit.problem.X[step.n - 1, 0]
        if self.coin:
            return f"Toss {step.n:,} is {'heads' if x else 'tails'}: {count(step.heads, 'head')} so far."
        return f"Sample {step.n:,} is {self.positions.x(x)}."


def posterior_scene(fit: FitResult) -> Scene:
    plots = EstimationPlots(fit)
    caption: Any = _coin_caption if plots.coin else _mean_caption
    panels = [plots.posterior_panel(), plots.estimates_panel(), plots.samples_panel()]
    return Scene(
        panels,
        [caption(plots, step) for step in plots.steps],
        plots.ns.tolist(),
        "Sample",
        run_steps=plots.steps,
    )


def _coin_caption(plots: EstimationPlots, step: CoinStep) -> Caption:
    prior = plots.steps[0]
    if not step.n:
        belief = (
            f"peaks at {num(step.map, 3)}" if step.a + step.b > 2 else "is flat: every θ is equally probable"
        )
        sentence = (
            f"θ is the unknown probability of heads. The prior is our belief about θ before any toss, and "
            f"it {belief}."
        )
        return Caption(sentence, "p(θ) ∝ θ^{a − 1} (1 − θ)^{b − 1}", f"a = {num(step.a)}, b = {num(step.b)}")
    counts = step.heads, prior.a - 1, step.n, prior.a + prior.b - 2
    return Caption(
        f"{plots.sample_sentence(step)} The MLE uses only the tosses and is {num(step.mle, 3)}. The MAP "
        f"estimate also uses the prior and is {num(step.map, 3)}. The posterior is "
        f"Beta({num(step.a)},\u00a0{num(step.b)}).",
        "θ_{MLE} = h / n;  θ_{MAP} = (h + a − 1) / (n + a + b − 2)",
        "θ_{MAP} = " + worked("({} + {}) / ({} + {})", *counts, equals=step.map),
    )


def _mean_caption(plots: EstimationPlots, step: MeanStep) -> Caption:
    prior, positions = plots.steps[0], plots.positions
    if not step.n:
        sentence = (
            f"The prior is our belief about the mean θ before any sample. It is centred on "
            f"{positions.x(step.mean)}."
        )
        if plots.fit.problem.standardized:
            sentence += f" In standardised units, μ₀ is {num(step.mean)} and σ₀ is {num(step.deviation)}."
        deviation = num(plots.axis.scale * step.deviation, 3)
        return Caption(sentence, "θ ∼ N(μ₀, σ₀²)", f"μ₀ = {positions.x(step.mean)}, σ₀ = {deviation}")
    rest = (step.deviation / prior.deviation) ** 2
    mle, centre, estimate = (
        positions.in_data_units([theta])[0] for theta in (step.mle, prior.mean, step.map)
    )
    line = worked("{} × {} + {} × {}", 1 - rest, mle, rest, centre, equals=estimate, digits=positions.digits)
    return Caption(
        f"{plots.sample_sentence(step)} The MLE is the sample mean, {positions.x(step.mle)}. The MAP "
        f"estimate is {positions.x(step.map)}: it gives {percent(1 - rest)} of the weight to the samples "
        f"and the rest to the prior.",
        "θ_{MAP} = w θ_{MLE} + (1 − w) μ₀;  w = nσ₀² / (nσ₀² + σ²)",
        f"θ_{{MAP}} = {line}",
    )


def likelihood_scene(fit: FitResult) -> Scene:
    plots = EstimationPlots(fit)
    rule = "ln L(θ) = h ln θ + (n − h) ln(1 − θ)" if plots.coin else "ln L(θ) = ∑_{i} ln N(x_{i} | θ, σ²)"
    captions = [
        Caption(
            "The likelihood says how well each θ explains the samples. With no samples, it is the same for "
            "every θ.",
            rule,
            "ln L(θ) = 0",
        )
    ]
    for step in plots.steps[1:]:
        peak = plots.log_likelihood(step, np.array([step.mle]))[0]
        captions.append(
            Caption(
                f"{plots.sample_sentence(step)} The likelihood is highest at θ = "
                f"{plots.positions.x(step.mle)}, which is the MLE. The log-likelihood is highest at the "
                f"same θ.",
                rule,
                f"ln L({plots.positions.x(step.mle)}) = {num(peak)}",
            )
        )
    panels = [plots.likelihood_panel(), plots.log_likelihood_panel(), plots.samples_panel()]
    return Scene(panels, captions, plots.ns.tolist(), "Sample", run_steps=plots.steps)
