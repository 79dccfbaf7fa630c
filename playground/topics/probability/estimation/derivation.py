"""The maximum likelihood estimate derived a line at a time, with the numbers of all the samples."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.scene.colors import ACCENT, MUTED
from playground.scene.curves import axis_around
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Caption, Key, Panel, Scene, TablePanel
from playground.scene.worked import worked
from playground.topics.probability.estimation.views import LIKELIHOOD, EstimationPlots
from playground.wording import count, num, significant

NAMES = ("Likelihood", "Logarithm", "Derivative", "Set it to 0", "Solve", "Check")
LOGARITHM, DERIVATIVE, SET_TO_ZERO, SOLVE = 1, 2, 3, 4
WHY_LOGARITHM = (
    "Take the logarithm. It turns the product into a sum, which is easier to differentiate, and its maximum "
    "is at the same θ."
)
WHY_ZERO = "At the top of the curve the tangent is horizontal, so set the derivative to 0."
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Line(NamedTuple):
    caption: Caption
    result: str  # what stays in the table


def _line(sentence: str, rule: str, result: str, numbers: str = "") -> Line:
    return Line(Caption(sentence, rule, numbers or result), result)


def _slope_sentence(theta: str, slope: float) -> str:
    better = "larger" if slope > 0 else "smaller"
    return (
        f"The derivative is the slope of the curve. At θ = {theta} it is {num(slope, 3)}, so a {better} θ "
        f"fits the samples better."
    )


def _coin_lines(plots: EstimationPlots, trial: float) -> list[Line]:
    final = plots.steps[-1]
    n, h, tails, slope = final.n, final.heads, final.n - final.heads, final.slope(trial)
    powers = [str(power).translate(_SUPERSCRIPTS) for power in (h, tails)]
    lines = [
        _line(
            f"We saw {count(h, 'head')} and {count(tails, 'tail')}. Each head has probability θ and each "
            f"tail 1 − θ. The tosses are independent, so multiply these to get the likelihood.",
            "L(θ) = θ^{h} (1 − θ)^{n − h}",
            f"L = θ{powers[0]} (1 − θ){powers[1]}",
            f"L(θ) = θ^{{{h}}} (1 − θ)^{{{tails}}}",
        ),
        _line(WHY_LOGARITHM, "ln L(θ) = h ln θ + (n − h) ln(1 − θ)", f"ln L = {h} ln θ + {tails} ln(1 − θ)"),
        _line(
            _slope_sentence(num(trial), slope),
            "d ln L / dθ = h / θ − (n − h) / (1 − θ)",
            f"{h} / θ − {tails} / (1 − θ)",
            "slope = " + worked("{} / {} − {} / (1 − {})", h, trial, tails, trial, equals=slope),
        ),
    ]
    estimate = worked("{} / {}", h, n, equals=final.mle)
    if not (h and tails):
        seen, unseen = ("heads", "tails") if h else ("tails", "heads")
        return [
            *lines,
            _line(
                f"Usually we now set the derivative to 0. But every toss was {seen}, so the slope is never "
                f"0.",
                "h / θ − (n − h) / (1 − θ) = 0",
                "no solution",
            ),
            _line(
                f"The curve is highest at the end of the range, θ = {num(final.mle)}. The usual formula "
                f"still gives this answer.",
                "θ_{MLE} = h / n",
                f"θ = {estimate}",
            ),
            _line(
                f"This estimate says that {unseen} can never happen. A prior avoids such an extreme answer: "
                f"see the MAP estimate in the Posterior view.",
                "L(θ_{MLE}) = 1",
                "no probability is above 1",
            ),
        ]
    return [
        *lines,
        _line(
            f"{WHY_ZERO} Then multiply both sides by θ (1 − θ).",
            "h (1 − θ) − (n − h) θ = 0",
            f"{h} (1 − θ) − {tails} θ = 0",
        ),
        _line(
            f"Expanding the brackets leaves {h} − {n} θ = 0. So the maximum likelihood estimate is the "
            f"proportion of heads, {num(final.mle, 3)}.",
            "θ_{MLE} = h / n",
            f"θ = {estimate}",
        ),
        _line(
            "The second derivative is negative, so this point is the maximum, not a minimum.",
            "d² ln L / dθ² = −h / θ² − (n − h) / (1 − θ)²",
            worked("−{} / {}² − {} / (1 − {})²", h, final.mle, tails, final.mle, equals=final.curvature),
        ),
    ]


def _mean_lines(plots: EstimationPlots, trial: float) -> list[Line]:
    """In the data's own units."""
    final, positions, scale = plots.steps[-1], plots.positions, plots.axis.scale
    mle, theta = (positions.in_data_units([value])[0] for value in (final.mle, trial))
    n, sigma, slope = final.n, scale * final.sigma, final.slope(trial) / scale
    total, variance = significant(n * mle, positions.digits), num(sigma**2, 3)
    return [
        _line(
            f"Each sample has a Gaussian density with the unknown mean θ. The samples are independent, so "
            f"multiply all {n:,} densities to get the likelihood.",
            "L(θ) ∝ ∏_{i} exp(−(x_{i} − θ)² / (2σ²))",
            f"L ∝ ∏ exp(−(xᵢ − θ)² / {num(2 * sigma**2, 3)})",
            f"n = {n},  σ = {num(sigma, 3)}",
        ),
        _line(
            WHY_LOGARITHM,
            "ln L(θ) = constant − ∑_{i} (x_{i} − θ)² / (2σ²)",
            f"ln L = constant − ∑ (xᵢ − θ)² / {num(2 * sigma**2, 3)}",
        ),
        _line(
            _slope_sentence(positions.x(trial), slope),
            "d ln L / dθ = (∑_{i} x_{i} − n θ) / σ²",
            f"({total} − {n} θ) / {variance}",
            "slope = " + worked("({} − {} × {}) / {}²", n * mle, n, theta, sigma, equals=slope),
        ),
        _line(
            f"{WHY_ZERO} Then multiply both sides by σ² and rearrange.",
            "n θ = ∑_{i} x_{i}",
            f"{n} θ = {total}",
        ),
        _line(
            f"Solve for θ. The maximum likelihood estimate is the mean of the samples, "
            f"{positions.x(final.mle)}.",
            "θ_{MLE} = ∑_{i} x_{i} / n",
            "θ = " + worked("{} / {}", n * mle, n, equals=mle, digits=positions.digits),
        ),
        _line(
            "The second derivative is negative, so this point is the maximum, not a minimum.",
            "d² ln L / dθ² = −n / σ²",
            worked("−{} / {}²", n, sigma, equals=final.curvature / scale**2),
        ),
    ]


def _curve_panels(plots: EstimationPlots, x: Axis, trial: float) -> tuple[Panel, Panel]:
    final, steps = plots.steps[-1], np.arange(len(NAMES))
    theta = np.unique(
        np.append(np.linspace(x.low, x.high, 201), [final.mle, *plots.theta]).clip(x.low, x.high)
    )
    logs = plots.log_likelihood(final, theta)
    # The tangent moves from the trial value to the top.
    at = np.where(steps < SET_TO_ZERO, trial, final.mle)
    heights, slopes = plots.log_likelihood(final, at), np.array([final.slope(value) for value in at])
    peak, depth = heights[-1], 3 * (heights[-1] - heights[0])
    y = axis_around("ln L(θ)", [peak - depth, peak + 0.15 * depth])
    reach = 0.16 * (x.high - x.low) * np.array([-1, 1])
    texts = [f"slope {num(slope / x.scale, 3)}" for slope in slopes.round(9)]
    inside = np.clip(at, *np.interp([0.12, 0.88], [0, 1], [x.low, x.high]))

    def marker(low: float, top: float) -> list[Lines | Points]:
        return [
            Lines(np.full(2, final.mle), np.array([low, top]), color=LIKELIHOOD, dash="dash", since=SOLVE),
            Points(final.mle, top, color=LIKELIHOOD, symbol=0, size=10, coordinates=True, since=SOLVE),
        ]

    shown = logs.clip(y.low - 5 * depth)
    log_likelihood = Panel(
        "Log-likelihood",
        x,
        y,
        [
            Lines(theta, shown, color=MUTED, width=1.5, dash="dot", until=LOGARITHM),
            Lines(theta, shown, color=LIKELIHOOD, width=3, label="ln L", since=LOGARITHM),
            *marker(y.low, peak),
            Lines(
                Tween(at[:, None] + reach),
                Tween(heights[:, None] + np.outer(slopes, reach)),
                color=ACCENT,
                since=DERIVATIVE,
            ),
            Points(
                Tween(at), Tween(heights), color=ACCENT, symbol=0, size=10, coordinates=True, since=DERIVATIVE
            ),
            Labels(
                Tween(inside),
                Tween(heights),
                Steps(texts),
                color=ACCENT,
                align="right",
                shift=(-6, -14),
                since=DERIVATIVE,
            ),
        ],
        legend=[Key("ln L(θ)", LIKELIHOOD, "line"), Key("tangent", ACCENT, "line")],
        note=Steps([f"MLE = {plots.positions.x(final.mle)}" * bool(step >= SOLVE) for step in steps]),
    )
    likelihood = Panel(
        "Likelihood",
        x,
        Axis("L(θ) / maximum", 0, 1.1),
        [Lines(theta, np.exp(logs - peak), color=LIKELIHOOD, width=2.5, label="L / maximum"), *marker(0, 1)],
    )
    return log_likelihood, likelihood


def derivation_scene(fit: FitResult) -> Scene:
    plots = EstimationPlots(fit)
    mle = plots.steps[-1].mle
    if plots.coin:
        x, trial = plots.axis, round(mle - 0.3 if mle >= 0.5 else mle + 0.3, 1)
    else:
        x, trial = (
            replace(plots.axis, low=mle - 4 * plots.width, high=mle + 4 * plots.width),
            mle - 2 * plots.width,
        )
    lines = (_coin_lines if plots.coin else _mean_lines)(plots, trial)
    rows = [
        [
            [f"{i + 1}. {name}", line.result * (i <= step)]
            for i, (name, line) in enumerate(zip(NAMES, lines, strict=True))
        ]
        for step in range(len(lines))
    ]
    marks = [[(step, 1, LIKELIHOOD)] for step in range(len(lines))]
    table = TablePanel("Derivation", ["Step", "With these samples"], Steps(rows), Steps(marks))
    log_likelihood, likelihood = _curve_panels(plots, x, trial)
    return Scene(
        [log_likelihood, table, likelihood],
        [line.caption for line in lines],
        list(range(1, len(lines) + 1)),
        ending="",
        main_share=0.55,
        pace=0.3,
    )
