"""Linear regression: the line among the points, and the same run as a path on the cost."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground.algorithms.descent.least_squares import LeastSquares, linear
from playground.algorithms.linear.linear_regression import LinearStep
from playground.arrays import Floats
from playground.data.scaling import constant_columns
from playground.data.source import Bounds
from playground.evaluation.metrics import r_squared
from playground.scene.colors import ACCENT, GOOD, INK, MUTED
from playground.scene.cost_curve import STEP_ZERO, cost_panel
from playground.scene.curves import axis_around
from playground.scene.facts import all_points, all_targets, kept_steps, measured, readable_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Key, LazyCaptions, Panel, Scene, TablePanel
from playground.scene.plane import data_keys, data_panel, data_points, marker_size
from playground.scene.prediction import Prediction, weighted_sum, with_query
from playground.scene.units import Positions
from playground.topics.regression import landscape
from playground.topics.regression.gradient_descent import squares
from playground.topics.regression.gradient_descent.captions import descent_caption
from playground.topics.regression.gradient_descent.gradient_sum import gradient_table, measured_at
from playground.topics.regression.landscape import line_across, parameter_names
from playground.wording import num, vec

MAX_ERRORS = 60  # more would hide the points
USUAL_STEPS = 200


def fit_scene(fit: FitResult) -> Scene:
    J = LeastSquares(fit.problem.X, fit.problem.y)
    return _scene(fit, J, _squares_panel(fit, J), _contour_panel(fit, J, main=False), 0.57)


def gradient_scene(fit: FitResult) -> Scene:
    J = LeastSquares(fit.problem.X, fit.problem.y)
    before = np.array([measured_at(step) for step in fit.run.steps])
    return _scene(fit, J, gradient_table(fit, J), _errors_panel(fit, J, before), 0.57)


def contours_scene(fit: FitResult) -> Scene:
    J = LeastSquares(fit.problem.X, fit.problem.y)
    return _scene(fit, J, _contour_panel(fit, J, main=True), _errors_panel(fit, J), 0.62)


def surface_scene(fit: FitResult) -> Scene:
    J = LeastSquares(fit.problem.X, fit.problem.y)
    return _scene(fit, J, _surface_panel(fit, J), _errors_panel(fit, J), 0.62)


def scores(fit: FitResult) -> dict[str, list[float]]:
    """RMSE and R² at each step. Both follow from J, which is cheap however many points there are."""
    problem, path, found = fit.problem, path_of(fit), {}
    with np.errstate(over="ignore"):
        for part, X, y in (("", problem.X, problem.y), ("test ", problem.X_test, problem.y_test)):
            if len(X):
                J = LeastSquares(X, y)
                errors = np.sqrt(2 * J.cost(path))
                found[f"{part}RMSE"] = errors.tolist()
                if constant_columns(y[:, None])[0]:  # there is no variance to explain
                    found[f"{part}R²"] = [r_squared(y, linear(theta, X)) for theta in path]
                else:
                    found[f"{part}R²"] = (1 - (errors / J.y_scale) ** 2).tolist()
    return found


def path_of(fit: FitResult) -> Floats:
    return np.array([step.theta for step in fit.run.steps])


def _scene(
    fit: FitResult, J: LeastSquares, main: Panel | TablePanel, second: Panel, main_share: float
) -> Scene:
    digits = Positions(fit.problem).digits
    captions = LazyCaptions(len(fit.run.steps), lambda t: descent_caption(fit, J, fit.run.steps[t], digits))
    # Most of the movement is in the opening steps, which the usual pace would rush.
    pace = max(5, len(captions) / 16) if len(captions) > 40 else None
    panels = [main, second, _cost_panel(fit, J)]
    return Scene(panels, captions, fit.run.indices, main_share=main_share, pace=pace, run_steps=fit.run.steps)


def _squares_panel(fit: FitResult, J: LeastSquares) -> Panel:
    problem, path = fit.problem, path_of(fit)
    x, y = _drawn_points(fit)
    ends = np.array(problem.bounds[:2])
    layers = [
        line_across(problem, path[0], color=INK, width=1.2, label="Your line"),
        Lines(
            ends,
            squares.start_while_dragged(_predicted(path, ends)),
            color=ACCENT,
            width=3,
            label="This line",
        ),
    ]
    some = f"s of {len(x)} points" if len(x) < len(problem.X) else "s"
    keys = [
        Key("your line (drag it)", INK, "line"),
        Key("this step’s line", ACCENT, "line"),
        Key(f"squared error{some}", ACCENT, "area"),
    ]
    errors = squares.error_squares(problem, x, y, _predicted(path, x))
    panel = _line_panel(fit, J, errors, layers, keys)
    yours = f"Your line has cost J = {num(fit.run.steps[0].cost)}"
    handles = [*panel.handles, *squares.line_handles(problem, path[0])]
    panel = replace(panel, handles=handles, note=Dragged(squares.LINE, [yours], panel.note))
    return squares.with_fixed_shape(panel, problem)


def _errors_panel(fit: FitResult, J: LeastSquares, before: Floats | None = None) -> Panel:
    """A small plot, with the errors as vertical lines. They end on the lines `before`, if those are given."""
    problem, path = fit.problem, path_of(fit)
    x, y = _drawn_points(fit)
    ends = np.stack(np.broadcast_arrays(y, _predicted(path if before is None else before, x)), axis=-1)
    errors = Lines(np.column_stack([x, x]), Tween(ends), color=ACCENT, width=1, opacity=0.4)
    layers = [line_across(problem, path, color=ACCENT, width=3, label="This line")]
    if before is not None:
        layers.insert(0, line_across(problem, before, color=MUTED, label="Before this step"))
    return _line_panel(fit, J, errors, layers)


def _drawn_points(fit: FitResult) -> tuple[Floats, Floats]:
    """The x and y of the points whose errors are drawn."""
    n = len(fit.problem.X)
    shown = np.linspace(0, n - 1, min(n, MAX_ERRORS)).astype(int)
    return fit.problem.X[shown, 0], fit.problem.y[shown]


def _predicted(path: Floats, x: Floats) -> Floats:
    return path[:, :1] + path[:, 1:] * x


def _line_panel(
    fit: FitResult, J: LeastSquares, errors: Layer, lines: Sequence[Layer], keys: Sequence[Key] = ()
) -> Panel:
    """Without `keys`, it is a small plot with no legend."""
    problem, path = fit.problem, path_of(fit)
    size = marker_size(len(problem.X)) * (1 if keys else 0.7)
    best = line_across(problem, J.optimum, color=GOOD, dash="dash", label="Best line")
    layers = [errors, *data_points(problem, size=size), best, *lines]
    legend = [*keys, Key("best line", GOOD, "dash"), *data_keys(problem)]
    if fit.run.algorithm.stochastic:
        layers.append(_batch_rings(fit, size + 7))
        legend.append(Key("this step’s batch", INK, "hollow"))
    found = {name: values for name, values in scores(fit).items() if name != "test R²"}
    notes = [
        " · ".join(f"{name} {num(value, 3)}" for name, value in zip(found, row, strict=True))
        for row in zip(*found.values(), strict=True)
    ]
    kept = kept_steps(len(path), len(problem.X) + len(problem.X_test))
    residuals = all_targets(problem) - _predicted(path[kept], all_points(problem)[:, 0])
    facts = [measured("Residual y − ŷ", residuals, kept)]
    title = "The line and its errors" if keys else "Fit"
    panel = data_panel(problem, title, layers, facts, legend=legend if keys else (), note=Steps(notes))
    return with_query(panel, fit, fit.run.steps, _prediction)


def _prediction(fit: FitResult, step: LinearStep, query: Floats) -> Prediction:
    value, line = weighted_sum(step.theta[1:], query, step.theta[0], Positions(fit.problem).digits)
    return Prediction(value, "", "ŷ = θ_{0} + θ_{1} x", f"ŷ = {line}")


def _batch_rings(fit: FitResult, size: float) -> Points:
    batches = [np.empty(0, int) if step.batch is None else step.batch for step in fit.run.steps]
    x, y = np.full((2, len(batches), max(1, *map(len, batches))), np.nan)
    for t, rows in enumerate(batches):
        x[t, : len(rows)], y[t, : len(rows)] = fit.problem.X[rows, 0], fit.problem.y[rows]
    return Points(Steps(x), Steps(y), color=INK, symbol=0, hollow=True, size=size)


def _contour_panel(fit: FitResult, J: LeastSquares, main: bool) -> Panel:
    path = path_of(fit)
    bounds = landscape.bounds_around_optimum(J, path[0])
    layers = [
        *readable_field("Cost J", J.cost, bounds),
        landscape.quadratic_contours(J.A, J.optimum, bounds, color=0),
        landscape.minima_marks(J.optimum[None]),
        _downhill_arrow(J, path, bounds),
        *landscape.trail(path, ACCENT, footprints=main, width=2 if main else 1.5),
    ]
    keys = [
        Key("path of descent", ACCENT, "line"),
        Key("downhill direction −∇J", INK, "line"),
        landscape.MINIMUM_KEY,
    ]
    return landscape.contour_panel(
        "Cost J of every possible line",
        bounds,
        parameter_names(fit.problem),
        layers,
        path[0],
        legend=[*keys, landscape.START_KEY] if main else (),
        note=Steps([f"θ = {vec(theta)}" for theta in path.tolist()]),
    )


def _downhill_arrow(J: LeastSquares, path: Floats, bounds: Bounds) -> Lines:
    """Its length goes with the square root of the gradient's, so that it stays visible near the minimum."""
    gradients = J.gradient(path)
    sizes = np.hypot(*gradients.T)[:, None]
    directions = np.divide(gradients, sizes, out=np.zeros_like(gradients), where=sizes > 0)
    lengths = (
        0.25 * (bounds[3] - bounds[2]) * np.sqrt(np.minimum(sizes / max(sizes[0, 0], 1e-6 * J.y_scale), 1))
    )
    ends = np.stack([path, path - lengths * directions], axis=-1)
    return Lines(Tween(ends[:, 0]), Tween(ends[:, 1]), color=INK, arrow=True)


def _surface_panel(fit: FitResult, J: LeastSquares) -> Panel:
    path = path_of(fit)
    bounds = landscape.bounds_around_optimum(J, path[0])
    on_surface = landscape.with_cost(path, J.cost, bounds)
    layers = [
        landscape.minima_marks(landscape.with_cost(J.optimum[None], J.cost, bounds)),
        *landscape.trail(on_surface, ACCENT, footprints=True, width=2.5),
    ]
    return landscape.surface_panel(
        "Cost J of every possible line",
        J.cost,
        bounds,
        parameter_names(fit.problem),
        layers,
        legend=[Key("path of descent", ACCENT, "line"), landscape.MINIMUM_KEY],
        note="Drag to rotate",
    )


def _cost_panel(fit: FitResult, J: LeastSquares) -> Panel:
    run, lowest = fit.run, float(J.cost(J.optimum))
    costs = np.array([step.cost for step in run.steps])
    # A run that diverges leaves through the top, rather than flattening its own beginning.
    in_view = np.minimum(costs, 4 * costs[0]) if run.status == "diverged" else costs
    log = bool(in_view.max() > 30 * lowest > 1e-6 * J.y_scale**2)
    # A descent keeps its axis while the rate changes, so that a quicker one visibly ends sooner.
    last, most = run.indices[-1], run.algorithm.max_iter
    if run.algorithm.solver != "closed_form" and run.status != "diverged":
        last = most if last > USUAL_STEPS else min(most, USUAL_STEPS)
    y = axis_around("", [*in_view, lowest], log=log, zero=True, steady=True)
    notes = Steps([f"{num(cost)} (minimum {num(lowest)})" for cost in costs])
    floor = Lines(np.array([STEP_ZERO, last]), np.full(2, lowest), color=GOOD, width=1.5, dash="dash")
    return cost_panel(run.indices, costs, last, y, layers=[floor], note=notes)
