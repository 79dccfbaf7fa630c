"""What the pictures of polynomial regression share: a path from simple models to flexible ones."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from playground.algorithms.linear.bias_variance import TrueCurve
from playground.algorithms.linear.polynomial import LAMBDAS, Lasso, Penalized, PolynomialStep
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.data.generators import CURVE_NOISE, CURVES
from playground.data.problem import Problem
from playground.data.slider_units import power_of_ten
from playground.scene.colors import GOOD
from playground.scene.fit_result import FitResult
from playground.scene.layers import Lines
from playground.scene.panels import Axis, Caption, Key, Panel, Scene
from playground.wording import num

PolynomialRun = Run[PolynomialStep]
TRUE_CURVE = Key("true curve", GOOD, "dash")


def truth_of(problem: Problem) -> TrueCurve | None:
    """The curve and the noise that made the data, in the model's units, if they are known."""
    recipe = problem.generator
    if not recipe or recipe.shape not in CURVES or recipe.outliers or problem.names != ("x", "y"):
        return None
    curve, offset, scale = CURVES[recipe.shape], problem.scaler.offset[0], problem.scaler.scale[0]
    return TrueCurve(lambda x: curve((offset + scale * x) / recipe.stretch), CURVE_NOISE * recipe.noise)


def x_values(problem: Problem, n: int = 160) -> Floats:
    """Evenly spaced values of x across the plot, as a column."""
    return np.linspace(*problem.bounds[:2], n)[:, None]


def clipped_to_plot(problem: Problem, heights: Floats) -> Floats:
    """A wild polynomial leaves the plot by many orders of magnitude, further than a canvas can draw."""
    bottom, top = problem.bounds[2:]
    return np.clip(heights, bottom - 3 * (top - bottom), top + 3 * (top - bottom))


def true_curve(problem: Problem) -> list[Lines]:
    truth, x = truth_of(problem), x_values(problem)[:, 0]
    return [Lines(x, truth.f(x), color=GOOD, dash="dash")] if truth else []


def predictions(run: PolynomialRun, X: Floats) -> Floats:
    """Each step's predictions, a row per step."""
    return run.final.intercept + weights_of(run) @ run.final.terms(X).T


def weights_of(run: PolynomialRun) -> Floats:
    return np.array([step.weights for step in run.steps])


def errors(run: PolynomialRun, X: Floats, y: Floats) -> Floats:
    """Each step's RMSE, or NaN without points."""
    if not len(X):
        return np.full(len(run.steps), np.nan)
    return np.hypot.reduce(np.abs(predictions(run, X) - y), axis=1) / np.sqrt(len(X))


def penalized(run: PolynomialRun) -> bool:
    return isinstance(run.algorithm, Penalized)


def whole_path(run: PolynomialRun, problem: Problem) -> PolynomialRun:
    """The same run, carried on to λ = 0."""
    return replace(run.algorithm, lam=0).fit(problem.X, problem.y) if run.final.lam else run


def path_positions(run: PolynomialRun, whole: PolynomialRun | None = None) -> Floats:
    """Each step's place on an axis along which models get more flexible: its degree, or −log₁₀ λ."""
    if not penalized(run):
        return np.array([step.degree for step in run.steps], dtype=float)
    # λ = 0 lies beyond the slider's lowest stop. The lasso's stops, and its first loss, follow y's spread.
    path = whole or run
    unit = power_of_ten(np.sqrt(2 * path.steps[0].mean_loss)) if isinstance(run.algorithm, Lasso) else 1
    lowest = min(LAMBDAS[0] * unit, *(step.lam or unit for step in path.steps))
    return -np.log10([step.lam or lowest / 5 for step in run.steps])


def path_axis(run: PolynomialRun, whole: PolynomialRun | None = None) -> Axis:
    whole = whole or run
    x = np.concatenate([path_positions(run, whole), path_positions(whole)])
    low, high = x.min(), x.max()
    margin = 0.04 * (high - low) or 1
    if not penalized(run):
        return Axis("Degree (from simple to flexible)", low - margin, high + margin, whole=True)
    stride, to_zero = int((high - low) // 5) + 1, whole.final.lam == 0
    decades = range(int(np.ceil(low)), int(np.floor(high - to_zero)) + 1)
    ticks = {float(k): num(10.0**-k) for k in decades if k % stride == 0}
    ticks |= {float(high): "0"} if to_zero else {}
    return Axis("Penalty λ (from large to small)", low - margin, high + margin, ticks=ticks)


def stage_name(run: PolynomialRun, step: PolynomialStep) -> str:
    return f"λ = {num(step.lam)}" if penalized(run) else f"Degree {step.degree}"


def path_scene(
    run: PolynomialRun, panels: Sequence[Panel], captions: Sequence[Caption], **options: Any
) -> Scene:
    if penalized(run):
        return Scene(panels, captions, pace=2.5, run_steps=run.steps, **options)
    return Scene(panels, captions, run.indices, "Degree", pace=1.5, run_steps=run.steps, **options)


def train_and_test(fit: FitResult) -> tuple[Floats, Floats]:
    problem = fit.problem
    return errors(fit.run, problem.X, problem.y), errors(fit.run, problem.X_test, problem.y_test)
