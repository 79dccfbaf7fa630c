"""The perceptron's proof as a picture: ‖θ‖ lies between kγ and R√k, which meet at k = (R/γ)²."""

import numpy as np

from playground.algorithms.linear.mistake_bound import MistakeBound, mistake_bound
from playground.arrays import Floats
from playground.scene.colors import ACCENT, GOOD, INK, MUTED
from playground.scene.curves import axis_around
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Points, Steps
from playground.scene.panels import Caption, Key, Panel, Scene
from playground.scene.units import in_model_units
from playground.topics.classification.perceptron.views import PerceptronPlots
from playground.wording import count, num


def bound_scene(fit: FitResult) -> Scene:
    plots = PerceptronPlots(fit)
    bound = mistake_bound(plots.signed, fit.run.final.theta)
    R = float(np.linalg.norm(plots.signed, axis=1).max())
    k, lengths = plots.ticks, np.linalg.norm(plots.thetas, axis=1)
    ends = np.array([1, bound.mistakes if bound else k[-1]])
    layers = [Lines(ends, R * np.sqrt(ends), color=ACCENT, dash="dash"), *_trail(k, lengths, ACCENT)]
    keys = [Key("‖θ‖", ACCENT, "line"), Key("upper bound R√k", ACCENT, "dash")]
    if bound:
        progress = plots.thetas @ bound.direction
        layers = [*_wedge(bound), *_trail(k, progress, GOOD), *layers]
        keys += [Key("θ·θ*", GOOD, "line"), Key("lower bound kγ", GOOD, "dash")]
        said = "Each mistake adds at least γ to θ·θ*, where θ* is the best direction, and at most R² to ‖θ‖²"
        rule, chain = "kγ ≤ θ·θ* ≤ ‖θ‖ ≤ R√k", [k * bound.margin, progress, lengths, R * np.sqrt(k)]
    else:
        said = "No separating line was found, so there is no margin γ and no limit on the mistakes"
        rule, chain = "‖θ‖ ≤ R√k", [lengths, R * np.sqrt(k)]
    main = Panel(
        "Why the mistakes must stop" if bound else "No margin, so no bound",
        axis_around("Mistakes k", [1, 1.5 * ends[1]], log=True),
        axis_around("", [*chain[0], 1.5 * R * np.sqrt(ends[1])], log=True),
        layers,
        legend=keys,
        note=in_model_units(
            fit.problem, f"R = {num(R, 3)}" + (f", γ = {num(bound.margin, 3)}" if bound else "")
        ),
    )
    captions = [
        Caption(
            f"The perceptron has made {count(int(n), 'mistake')}. {said}.",
            rule,
            " ≤ ".join(num(v, 3) for v in values),
        )
        for n, *values in zip(k, *chain, strict=True)
    ]
    sides = plots.plane_panel(small=True), plots.error_panel()
    return plots.scene(main, *sides, captions=captions, main_share=0.56)


def _wedge(bound: MistakeBound) -> list[Layer]:
    most, gamma = bound.mistakes, bound.margin
    return [
        Lines([1, most, 1], [gamma, most * gamma, bound.radius], color=MUTED, fill=0.12, width=0),
        Lines([1, most], [gamma, most * gamma], color=GOOD, dash="dash"),
        Points([most], [most * gamma], color=INK, hollow=True, size=12),
        Labels([most], [most * gamma], f"(R/γ)² = {num(most, 3)}", align="right", shift=(-6, -16)),
    ]


def _trail(k: Floats, values: Floats, color: int) -> list[Layer]:
    x, y = (np.where(v > 0, v, np.nan) for v in (k, values))  # the axes are logarithmic
    return [
        Lines(x, y, color=color, width=2.5, upto=Steps(np.arange(len(x)) + 1)),
        Points(Steps(x), Steps(y), color=color, size=9, coordinates=True),
    ]
