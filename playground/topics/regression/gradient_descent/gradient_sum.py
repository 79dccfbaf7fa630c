"""The sum that gives the gradient, as a table with a row for each point."""

import numpy as np

from playground.algorithms.descent.least_squares import LeastSquares, linear
from playground.algorithms.linear.linear_regression import LinearStep
from playground.arrays import Floats
from playground.scene.colors import ACCENT
from playground.scene.fit_result import FitResult
from playground.scene.layers import Steps
from playground.scene.panels import TablePanel
from playground.scene.units import in_model_units
from playground.wording import num

MAX_ROWS = 14  # further points are added up in one row


def measured_at(step: LinearStep) -> Floats:
    """The θ whose errors gave this step's gradient. Without a step of descent, it is the step's own."""
    return step.theta if step.before is None else step.before


def gradient_table(fit: FitResult, J: LeastSquares) -> TablePanel:
    steps = fit.run.steps
    tables = [_rows(fit, J, step) for step in steps]
    return TablePanel(
        in_model_units(fit.problem, "The sum that gives the gradient"),
        ["Row", "x", "y", "ŷ", "ŷ − y", "(ŷ − y) × x"],
        Steps(tables),
        Steps([[(len(rows) - 1, column, ACCENT) for column in (4, 5)] for rows in tables]),
        note=Steps(["for this line" if step.before is None else "before this step" for step in steps]),
    )


def _rows(fit: FitResult, J: LeastSquares, step: LinearStep) -> list[list[str]]:
    theta = measured_at(step)
    used = np.arange(len(J.y)) if step.batch is None else step.batch
    gradient = J.gradient(theta) if step.gradient is None else step.gradient
    shown = used[:MAX_ROWS]
    x, y, predicted = J.X[shown, 0], J.y[shown], linear(theta, J.X[shown])
    terms = (predicted - y)[:, None] * np.column_stack([np.ones(len(x)), x])
    # At the minimum, the terms cancel up to rounding.
    gradient = np.where(np.abs(gradient) < 1e-10 * np.abs(terms).max(axis=0), 0, gradient)
    numbers = np.column_stack([x, y, predicted, terms]).tolist()
    rows = [
        [f"{number:,}", *map(num, values)]
        for number, values in zip(fit.problem.row_number(shown).tolist(), numbers, strict=True)
    ]
    totals = {"Sum": len(used) * gradient, f"∇J: sum / {len(used):,}": gradient}
    if others := len(used) - len(shown):
        totals = {f"{others:,} more": totals["Sum"] - terms.sum(axis=0), **totals}
    return rows + [[name, "", "", "", *map(num, values)] for name, values in totals.items()]
