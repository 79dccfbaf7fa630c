"""A polynomial fit as it gets more flexible: the curve, its errors and its weights."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.algorithms.features import polynomial_names
from playground.algorithms.linear.polynomial import Lasso, PolynomialStep
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.colors import ACCENT, MUTED, PART_COLORS, ramp
from playground.scene.curves import axis_around, curve_panel
from playground.scene.facts import all_points, all_targets, measured
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Caption, Curve, Gesture, Handle, Key, Panel, Scene
from playground.scene.plane import data_panel, data_points, marker_size
from playground.scene.prediction import Prediction, rest_note, weighted_sum, with_query
from playground.scene.shapes import corners
from playground.scene.units import Positions
from playground.scene.worked import worked
from playground.topics.regression.regularization.complexity import (
    TRUE_CURVE,
    PolynomialRun,
    clipped_to_plot,
    errors,
    path_axis,
    path_positions,
    path_scene,
    penalized,
    predictions,
    stage_name,
    train_and_test,
    true_curve,
    weights_of,
    whole_path,
    x_values,
)
from playground.wording import num

MAX_ERRORS = 60  # more lines would hide the points


def fit_scene(fit: FitResult) -> Scene:
    run, whole = fit.run, whole_path(fit.run, fit.problem)
    panels = [_fit_panel(fit, whole), _error_panel(fit, whole)]
    if penalized(run):
        panels.append(_paths_panel(run, whole))
    elif len(fit.problem.X_test):
        panels.append(_best_panel(fit))
    return path_scene(run, panels, _captions(fit, whole))


def weights_scene(fit: FitResult) -> Scene:
    run, whole = fit.run, whole_path(fit.run, fit.problem)
    panels = [_paths_panel(run, run, named=True), _bars_panel(run), _fit_panel(fit, whole)]
    return path_scene(run, panels, _captions(fit, whole), main_share=0.55)


def move_lambda(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    """The slider's stop that is nearest to where the ring was dropped."""
    whole = whole_path(fit.run, fit.problem)
    stops = [stop for stop in gesture.stops if stop]
    spots = [*-np.log10(stops), path_positions(whole)[-1]]
    return {"lam": (*stops, 0.0)[np.abs(np.subtract(spots, gesture.x)).argmin()]}


def curve_layers(problem: Problem, heights: Floats) -> list[Layer]:
    """The points, and the model's curve at each step."""
    fitted = Lines(
        x_values(problem)[:, 0], Tween(clipped_to_plot(problem, heights)), color=ACCENT, width=3, label="Fit"
    )
    return [*data_points(problem), fitted]


def _fit_panel(fit: FitResult, whole: PolynomialRun) -> Panel:
    problem, run, x = fit.problem, fit.run, x_values(fit.problem)
    layers = true_curve(problem)
    legend = [
        Key("training points", 0),
        *[Key("test points", 0, "hollow"), Key("test errors", MUTED, "line")] * bool(len(problem.X_test)),
        Key("fitted curve", ACCENT, "line"),
        *[TRUE_CURVE] * len(layers),
    ]
    if run.final.lam:
        layers.append(
            Lines(x[:, 0], clipped_to_plot(problem, whole.predict(x)), color=MUTED, width=1.2, dash="dot")
        )
        legend.append(Key("no penalty", MUTED, "dot"))
    residuals = all_targets(problem) - predictions(run, all_points(problem))
    panel = data_panel(
        problem,
        f"Polynomial of degree {run.final.degree}" if penalized(run) else "Polynomial fit",
        [*layers, *_test_errors(fit), *curve_layers(problem, predictions(run, x))],
        [measured("Residual y − ŷ", residuals)],
        legend=legend,
        note=Steps([stage_name(run, step) for step in run.steps]),
    )
    return with_query(panel, fit, run.steps, _prediction)


def _test_errors(fit: FitResult) -> list[Layer]:
    """A vertical line from each test point to the curve."""
    X, y = (part[:MAX_ERRORS] for part in (fit.problem.X_test, fit.problem.y_test))
    if not len(X):
        return []
    ends = np.stack(np.broadcast_arrays(y, clipped_to_plot(fit.problem, predictions(fit.run, X))), axis=-1)
    return [Lines(np.column_stack([X[:, 0]] * 2), Tween(ends), color=MUTED, width=1.2)]


def _best_panel(fit: FitResult) -> Panel:
    problem, x = fit.problem, x_values(fit.problem)
    test = errors(fit.run, problem.X_test, problem.y_test)
    best = int(test.argmin())
    curve = Lines(x[:, 0], clipped_to_plot(problem, fit.run.predict(x, best)), color=ACCENT, width=2)
    return data_panel(
        problem,
        f"Lowest test error: degree {fit.run.steps[best].degree}",
        [*data_points(problem, size=0.7 * marker_size(len(problem.X))), curve],
        drawable=False,
    )


def _prediction(fit: FitResult, step: PolynomialStep, query: Floats) -> Prediction:
    used = np.flatnonzero(step.weights)
    terms = step.terms(query[None])[0, used]
    y, line = weighted_sum(step.weights[used], terms, step.intercept, Positions(fit.problem).digits)
    rule = "ŷ = w_{0} + Σ w_{j} × φ_{j}(x), with φ the standardised powers of x" + rest_note(len(used))
    return Prediction(y, "", rule, f"ŷ = {line}")


def _error_panel(fit: FitResult, whole: PolynomialRun) -> Panel:
    problem, run = fit.problem, fit.run
    parts = problem.parts
    x, ahead = path_positions(run, whole), np.array([errors(whole, X, y) for _, X, y in parts])
    curves = [Curve(name, x, errors(run, X, y), PART_COLORS[name]) for name, X, y in parts]
    # An overfitted test error may be thousands of times that of a flat line; it leaves by the top.
    y = axis_around("", [0, min(ahead.max(), 1.6 * ahead[:, 0].max()), 1.15 * ahead[:, 0].max()], steady=True)
    layers: list[Layer] = []
    if run.final.lam:
        colors = [curve.color for curve in curves]
        beyond = np.minimum(ahead, 10 * y.high)
        layers.append(
            Lines(
                np.tile(path_positions(whole), (len(parts), 1)), beyond, color=colors, width=1.2, dash="dot"
            )
        )
    if len(problem.X_test):
        best = int(ahead[1].argmin())
        spot = [path_positions(whole)[best]], [ahead[1, best]]
        layers += [
            Points(*spot, color=ACCENT, hollow=True, size=13),
            Labels(*spot, "best", shift=(0, -17), size=12),
        ]
    handles = []
    if penalized(run):
        layers.append(Lines([x[-1]] * 2, [y.low, y.high], color=MUTED, width=1, follows="lam"))
        handles.append(Handle("lam", "Penalty λ", x[-1], 0.92 * y.high, moves="x"))
    notes = [", ".join(f"{c.label} {num(c.y[t], 3)}" for c in curves) for t in range(len(x))]
    axis = path_axis(run, whole)
    return curve_panel(
        "Error (RMSE)", "", curves, x=axis, y=y, layers=layers, handles=handles, note=Steps(notes)
    )


def _weight_axis(run: PolynomialRun) -> tuple[Floats, Axis]:
    """Weights span many orders of magnitude, so the axis is linear near 0 and logarithmic beyond."""
    W = weights_of(run)
    unit = 10 ** np.round(np.log10(np.sqrt(2 * run.steps[0].mean_loss) or 1) - 0.7)
    heights = np.arcsinh(W / unit)
    # Out to the next half decade, so that the axis holds still under most changes.
    largest = 10 ** (np.ceil(2 * np.log10(max(np.abs(W).max() / unit, 2))) / 2)
    reach = 1.04 * np.arcsinh(largest)
    decades = np.arange(np.log10(np.sinh(reach)))
    marks = unit * 10 ** decades[len(decades) > 3 :: len(decades) // 4 + 1]
    ticks = {float(np.arcsinh(w / unit)): num(w) for w in (*-marks, 0, *marks)}
    return heights, Axis("", -reach, reach, ticks=ticks)


def _term_style(run: PolynomialRun) -> tuple[list[str], dict[str, Any]]:
    d = run.final.degree
    names = polynomial_names(["x"], d)
    return names, {"color": ramp(np.linspace(0.1, 0.95, d)), "link": np.arange(d), "tips": names}


def _zeros(run: PolynomialRun) -> Steps:
    return Steps([f"{np.sum(step.weights == 0)} of {len(step.weights)} are exactly 0" for step in run.steps])


def _paths_panel(run: PolynomialRun, whole: PolynomialRun, named: bool = False) -> Panel:
    (heights, y), (names, style) = _weight_axis(run), _term_style(run)
    x = path_positions(run, whole)
    xs = np.tile(x, (len(names), 1))
    layers: list[Layer] = [
        Lines(xs, heights.T, width=1, opacity=0.3, **style),
        Lines(xs, heights.T, upto=Steps(np.arange(len(x)) + 1), **style),
        Points(Tween(xs.T), Tween(heights), symbol=0, size=7, **style),
    ]
    axis = path_axis(run, whole)
    if named:
        texts = Steps(
            [[name * bool(height) for name, height in zip(names, row, strict=True)] for row in heights]
        )
        apart = np.array([_spaced(row, y.high / 14) for row in heights])
        layers.append(Labels(Tween(xs.T), Tween(apart), texts, align="left", shift=(8, 0), size=14))
        axis = replace(axis, high=axis.high + 0.04 * (axis.high - axis.low))
        y = replace(y, low=min(y.low, 1.05 * apart.min()), high=max(y.high, 1.05 * apart.max()))
    return Panel("How the weights change", axis, y, layers, note=_zeros(run), seek=x)


def _spaced(heights: Floats, gap: float) -> Floats:
    """Heights for labels, pushed outwards from 0 until they are `gap` apart."""
    spaced = heights.copy()
    for side in (1, -1):
        order = [j for j in np.argsort(side * heights) if side * heights[j] > 0]
        room = gap * (np.arange(len(order)) + 0.5)
        spaced[order] = side * (room + np.maximum.accumulate(np.maximum(side * heights[order] - room, 0)))
    return spaced


def _bars_panel(run: PolynomialRun) -> Panel:
    (heights, y), (names, style) = _weight_axis(run), _term_style(run)
    spots = np.arange(len(names))
    x, tops = corners(spots - 0.38, spots + 0.38, 0.0, heights)
    zeros = Points(spots, 0.0 * spots, color=ACCENT, hollow=True, size=Steps(9 * (heights == 0)))
    return Panel(
        "Weight of each power",
        Axis("Power of x", -0.6, len(names) - 0.4, ticks={float(j): str(j + 1) for j in spots}),
        y,
        [Lines(x[0], Tween(tops), fill=0.9, width=0, **style), zeros],
        legend=[Key("exactly 0", ACCENT, "hollow")],
    )


def _captions(fit: FitResult, whole: PolynomialRun) -> list[Caption]:
    problem, run = fit.problem, fit.run
    train, test = train_and_test(fit)
    # The best model may lie beyond the chosen λ, where the error plot marks it too.
    ahead = errors(whole, problem.X_test, problem.y_test)
    best = int(ahead.argmin())
    stiffer = path_positions(run, whole) < path_positions(whole)[best]
    captions = []
    for t, step in enumerate(run.steps):
        sentence = f"{stage_name(run, step)}: the training error is {num(train[t], 3)}"
        if len(problem.X_test):
            sentence += f" and the test error is {num(test[t], 3)}"
        sentence += "."
        if test[t] > 1.25 * ahead[best]:
            sentence += (
                " The curve is too simple for the data. This is underfitting."
                if stiffer[t]
                else " The curve follows the noise in the training points. This is overfitting."
            )
        elif test[t] == ahead[best]:
            sentence += " This is the lowest test error."
        if isinstance(run.algorithm, Lasso) and t:
            sentence += _changes(run.steps[t - 1], step)
        formulas = (
            _cost_formulas(run, step) if penalized(run) else _error_formulas(problem, train[t], test[t])
        )
        captions.append(Caption(sentence, *formulas))
    return captions


def _changes(before: PolynomialStep, step: PolynomialStep) -> str:
    names = np.array(polynomial_names(["x"], step.degree))
    was, now = before.weights != 0, step.weights != 0
    groups = {"No longer 0": names[now & ~was], "Now 0": names[was & ~now]}
    return "".join(f" {change}: {', '.join(terms)}." for change, terms in groups.items() if len(terms))


def _error_formulas(problem: Problem, *rmses: float) -> tuple[str, str]:
    lines = [
        f"{name}: {worked('√({} / {})', len(X) * rmse**2, len(X), equals=rmse)}"
        for (name, X, _), rmse in zip(problem.parts, rmses, strict=False)
    ]
    return "RMSE = √(Σ_{i} (ŷ_{i} − y_{i})² / n)", ";  ".join(lines)


def _cost_formulas(run: PolynomialRun, step: PolynomialStep) -> tuple[str, str]:
    rule, w = "J = Σ_{i} (ŷ_{i} − y_{i})² / 2n", step.weights
    term, size = ("λ‖w‖_{1}", np.abs(w).sum()) if isinstance(run.algorithm, Lasso) else ("λ‖w‖²/2", w @ w / 2)
    line = worked("{} + {} × {}", step.mean_loss, step.lam, size, equals=step.mean_loss + step.penalty)
    return f"{rule} + {term}", f"J = {line}"
