"""The same model fitted to many training sets: how far off the fits are together, and how far apart."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.algorithms.linear.bias_variance import (
    ErrorDecomposition,
    bootstraps,
    decompose_with_curve,
    decompose_without_curve,
    fresh_noise,
    refits,
)
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.colors import INK, MUTED
from playground.scene.curves import axis_around, curve_panel
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Lines, Steps, Tween
from playground.scene.panels import Axis, Caption, Curve, Key, Panel, Scene
from playground.scene.plane import data_panel, data_points
from playground.scene.shapes import corners
from playground.scene.worked import worked
from playground.topics.regression.regularization.complexity import (
    TRUE_CURVE,
    clipped_to_plot,
    path_axis,
    path_positions,
    path_scene,
    stage_name,
    true_curve,
    truth_of,
    whole_path,
    x_values,
)
from playground.wording import num

DRAWN_FITS, DRAWN_PLACES = 20, 90
TEST_PLACES = 200
BIAS, VARIANCE = 1, 6  # colours


class BiasVarianceStudy(NamedTuple):
    curves: Floats  # (steps, training sets, places across the plot)
    split: ErrorDecomposition


def bias_variance_study(fit: FitResult) -> BiasVarianceStudy:
    problem, n = fit.problem, fit.options.n_samples
    truth, rng = truth_of(problem), np.random.default_rng(fit.options.seed)
    if truth:
        samples = fresh_noise(problem.X, truth, n, rng)
        X_test = np.linspace(problem.X.min(0), problem.X.max(0), TEST_PLACES)
    else:
        samples = bootstraps(problem.X, problem.y, n, rng)
        X_test, y = _test_points(problem)
    refitted = refits(fit.run, samples, np.vstack([x_values(problem, DRAWN_PLACES), X_test]))
    curves, predictions = np.split(np.clip(refitted, -1e100, 1e100), [DRAWN_PLACES], axis=-1)
    return BiasVarianceStudy(
        curves,
        decompose_with_curve(predictions, X_test, truth, rng)
        if truth
        else decompose_without_curve(predictions, y),
    )


def _test_points(problem: Problem) -> tuple[Floats, Floats]:
    """Test points, if there are any, but not the outermost: a resampled fit often has no points out there."""
    _, X, y = problem.scored_part
    rows = np.argsort(X[:, 0])[len(X) // 20 : len(X) - len(X) // 20]
    rows = rows[:: len(rows) // TEST_PLACES + 1]
    return X[rows], y[rows]


def bias_variance_scene(fit: FitResult) -> Scene:
    # The study goes on to λ = 0, so that the whole trade-off shows; the player stops at the chosen λ.
    run, whole = fit.run, whole_path(fit.run, fit.problem)
    n = len(run.steps)
    onward = replace(run, steps=[*run.steps, *(step for step in whole.steps if step.lam < run.final.lam)])
    curves, split = bias_variance_study(replace(fit, run=onward))
    parts = [
        ("variance", split.variance, VARIANCE),
        ("bias² + noise" if split.noise is None else "bias²", split.bias, BIAS),
    ]
    if split.noise is not None:
        parts.append(("noise", np.full(len(onward.steps), split.noise), MUTED))
    sizes, x = np.array([values for _, values, _ in parts]), path_positions(onward, whole)
    total = sizes.sum(axis=0)
    # Variance may grow without bound and bias may vanish; they leave the plot.
    top = min(total.max(), 3 * total[0]) or 1
    y = axis_around("", [top / 500, top], log=True)
    drawn = np.clip([*sizes, total], y.low / 10, y.high * 10)
    names, colors = [*(name for name, *_ in parts), "sum"], [*(color for *_, color in parts), INK]
    lines = [
        Curve(name, x[:n], row[:n], color) for name, row, color in zip(names, drawn, colors, strict=True)
    ]
    ahead = Lines(np.tile(x, (len(drawn), 1)), drawn, color=colors, width=1.2, dash="dot")
    panels = [
        _fits_panel(fit, curves[:n], split.variance[:n]),
        curve_panel("Mean squared error", "", lines, x=path_axis(run, whole), y=y, layers=[ahead]),
        _sum_panel(sizes.T[:n], split.measured[:n], colors, min(total[:n].max(), top) or 1),
    ]
    return path_scene(run, panels, [_caption(fit, split, t) for t in range(n)], ending="")


def _fits_panel(fit: FitResult, curves: Floats, variances: Floats) -> Panel:
    problem, x = fit.problem, x_values(fit.problem, DRAWN_PLACES)[:, 0]
    drawn, truth = clipped_to_plot(problem, curves[:, :DRAWN_FITS]), true_curve(problem)
    return data_panel(
        problem,
        f"Fits to {curves.shape[1]} training sets",
        [
            *data_points(problem, opacity=0.45),
            Lines(np.tile(x, (drawn.shape[1], 1)), Tween(drawn), color=VARIANCE, width=1.2, opacity=0.45),
            Lines(x, Tween(clipped_to_plot(problem, curves.mean(axis=1))), color=BIAS, width=3.5),
            *truth,
        ],
        legend=[
            Key(f"{drawn.shape[1]} of the fits", VARIANCE, "line"),
            Key("mean of the fits", BIAS, "line"),
            *[TRUE_CURVE] * len(truth),
        ],
        note=Steps([f"variance {num(variance, 3)}" for variance in variances]),
    )


def _sum_panel(sizes: Floats, measured: Floats, colors: list[int], top: float) -> Panel:
    """The parts laid end to end, above the error that was measured directly."""
    ends = np.column_stack([sizes.cumsum(axis=1), measured])
    starts, ends = np.minimum([ends - np.column_stack([sizes, measured]), ends], 2 * top)
    rows = np.array([1.0] * sizes.shape[1] + [0.0])
    x, y = corners(starts, ends, rows - 0.3, rows + 0.3)
    texts = [[num(a, 3), num(b, 3)] for a, b in zip(sizes.sum(axis=1), measured, strict=True)]
    return Panel(
        "The parts add up to the error",
        Axis("Mean squared error", 0, 1.25 * top),
        Axis("", -0.6, 1.6, ticks={1.0: "parts", 0.0: "measured"}),
        [
            Lines(Tween(x), y[0], color=colors, fill=0.7, width=0),
            Labels(
                Tween(np.minimum(ends[:, -2:], 1.05 * top)), [1, 0], Steps(texts), align="left", shift=(5, 0)
            ),
        ],
    )


def _caption(fit: FitResult, split: ErrorDecomposition, t: int) -> Caption:
    name, bias, variance = stage_name(fit.run, fit.run.steps[t]), split.bias[t], split.variance[t]
    if split.noise is None:
        where = fit.problem.scored_part.name
        return Caption(
            f"{name}: fits to resampled points have a mean squared error of {num(split.measured[t], 3)} on "
            f"{where} points. This data’s true curve is unknown, so bias and noise cannot be separated.",
            "error = (bias² + noise) + variance",
            worked("{} + {}", bias, variance, equals=bias + variance),
        )
    verdict = (
        "Bias² is larger than variance: the fits are similar, but their mean is not the true curve."
        if bias > variance
        else "Variance is larger than bias²: the fit changes with the training set."
    )
    return Caption(
        f"{name}. {verdict} Their error on new points is {num(split.measured[t], 3)}.",
        "error = bias² + variance + noise",
        worked("{} + {} + {}", bias, variance, split.noise, equals=bias + variance + split.noise),
    )
