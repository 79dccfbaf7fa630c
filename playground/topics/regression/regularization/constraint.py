"""A penalty as a budget: two weights, the cost's contours, and the disc or diamond that they must touch."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.algorithms.descent.least_squares import LeastSquares
from playground.algorithms.features import polynomial_names
from playground.algorithms.linear.polynomial import Lasso, Terms, reduced
from playground.arrays import Floats
from playground.data.problem import bounds_around
from playground.scene.colors import ACCENT, MUTED
from playground.scene.curves import curve_panel
from playground.scene.fit_result import FitResult
from playground.scene.layers import Lines, Steps, Tween
from playground.scene.panels import Axis, Caption, Curve, Key, Panel, Scene
from playground.scene.plane import data_panel
from playground.scene.worked import worked
from playground.settings import log_steps
from playground.topics.regression.landscape import MINIMUM_KEY, minima_marks, quadratic_contours, trail
from playground.topics.regression.regularization.complexity import x_values
from playground.topics.regression.regularization.polynomial import curve_layers
from playground.wording import num, vec

BUDGET = 1  # its colour


class TwoTermPath(NamedTuple):
    lams: list[float]
    weights: Floats  # a row per λ
    J: LeastSquares
    curves: Floats  # each row's predictions across the plot


def two_term_path(fit: FitResult) -> TwoTermPath:
    """The page's penalty on a model small enough to draw: x and one higher power."""
    problem, algorithm, power = fit.problem, fit.run.algorithm, fit.options.second_power
    (terms, powers), pair = Terms.fit(problem.X, power), [0, power - 1]
    columns = powers[:, pair]
    A, b, mean = reduced(columns, problem.y)
    top = 1.5 * (np.abs(b @ A).max() or 1) if isinstance(algorithm, Lasso) else 5
    ladder = log_steps(top / 200, top, (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8))[::-1]
    lams = [*(lam for lam in ladder if lam > algorithm.lam), algorithm.lam]
    W = np.array([step.weights for step in replace(algorithm, degree=1).learn(columns, problem.y, lams)])
    return TwoTermPath(
        lams, W, LeastSquares(columns, problem.y), mean + W @ terms(x_values(problem))[:, pair].T
    )


def constraint_scene(fit: FitResult) -> Scene:
    path, lasso = two_term_path(fit), isinstance(fit.run.algorithm, Lasso)
    names = ["x", polynomial_names(["x"], fit.options.second_power)[-1]]
    budgets = np.linalg.norm(path.weights, 1 if lasso else 2, axis=1)
    fitted = data_panel(
        fit.problem, f"Fit with x and {names[1]} only", curve_layers(fit.problem, path.curves)
    )
    curves = [
        Curve(name, budgets, w, color) for name, w, color in zip(names, path.weights.T, (0, 6), strict=True)
    ]
    panels = [
        _constraint_panel(path, budgets, names, lasso),
        fitted,
        curve_panel("Weights", "Limit t on the weights", curves, zero=True),
    ]
    captions = [_caption(*step, names, lasso) for step in zip(path.lams, path.weights, budgets, strict=True)]
    return Scene(panels, captions, ending="", pace=4)


def _constraint_panel(path: TwoTermPath, budgets: Floats, names: list[str], lasso: bool) -> Panel:
    W, best = path.weights, path.J.optimum[1:]
    angles = np.linspace(0, 2 * np.pi, 5 if lasso else 73)
    shape = budgets[:, None, None] * np.array([np.cos(angles), np.sin(angles)])
    left, right, bottom, top = bounds_around(
        np.array([[-0.65 * budgets[-1]] * 2, [0.65 * budgets[-1]] * 2, 1.2 * best, -0.2 * best])
    )
    touching = _contours_through(path.J, W)
    layers = [
        quadratic_contours(path.J.A[1:, 1:], best, (left, right, bottom, top)),
        Lines([[left, right], [0, 0]], [[0, 0], [bottom, top]], color=MUTED, width=1),
        Lines(Tween(shape[:, 0]), Tween(shape[:, 1]), color=BUDGET, fill=0.25),
        Lines(Tween(touching[:, 0]), Tween(touching[:, 1]), color=ACCENT),
        minima_marks(best[None]),
        *trail(W, ACCENT, dash="dot"),
    ]
    return Panel(
        "Contours of the training error",
        Axis(f"Weight of {names[0]}", left, right),
        Axis(f"Weight of {names[1]}", bottom, top),
        layers,
        equal=True,
        legend=[
            Key("allowed weights", BUDGET, "area"),
            Key("best allowed weights", ACCENT),
            MINIMUM_KEY,
        ],
        note=Steps([f"w = {vec(w, 2)}" for w in W]),
    )


def _contours_through(J: LeastSquares, W: Floats) -> Floats:
    """The ellipse of equal error through each row of W: (rows, 2, vertices)."""
    A, best = J.A[1:, 1:], J.optimum[1:]
    curvatures, directions = np.linalg.eigh(A.T @ A)
    angles = np.linspace(0, 2 * np.pi, 145)
    # Collinear terms make it a pair of straight lines, which a very long ellipse stands in for.
    unit = directions / np.sqrt(np.maximum(curvatures, 1e-6)) @ [np.cos(angles), np.sin(angles)]
    return best[:, None] + np.linalg.norm((W - best) @ A.T, axis=1)[:, None, None] * unit


def _caption(lam: float, w: Floats, budget: float, names: list[str], lasso: bool) -> Caption:
    if budget == 0:
        what = "the limit t is 0, so both weights are 0"
    elif lam == 0:
        what = "the limit t is large enough to allow the lowest error"
    elif lasso and not w.all():
        what = f"the contour touches a corner, so the weight of {names[np.abs(w).argmin()]} is exactly 0"
    elif lasso:
        what = "the contour touches the diamond on an edge, so neither weight is 0"
    else:
        what = "the contour touches the disc. It has no corners, so a weight is rarely exactly 0"
    size, formula = ("|w_{1}| + |w_{2}|", "|{}| + |{}|") if lasso else ("√(w_{1}² + w_{2}²)", "√({}² + {}²)")
    return Caption(
        f"λ = {num(lam)}: {what}.",
        f"lowest error with {size} ≤ t",
        f"t = {worked(formula, *w, equals=budget)}",
    )
