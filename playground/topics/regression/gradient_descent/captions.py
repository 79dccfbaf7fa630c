"""What each step of linear regression did, in words and in symbols."""

import numpy as np

from playground.algorithms.descent.least_squares import LeastSquares
from playground.algorithms.linear.linear_regression import LinearStep
from playground.arrays import Floats
from playground.scene.boundaries import in_data_units
from playground.scene.fit_result import FitResult
from playground.scene.panels import Caption
from playground.scene.units import in_model_units
from playground.scene.worked import worked
from playground.topics.regression.landscape import cost_change
from playground.wording import count, num, significant, vec


def _equation(theta: Floats, variable: str, digits: int) -> str:
    intercept, slope = significant(theta[0], digits), significant(abs(theta[1]), digits)
    return "\N{NO-BREAK SPACE}".join(["=", intercept, "−" if theta[1] < 0 else "+", slope, variable])


def descent_caption(fit: FitResult, J: LeastSquares, step: LinearStep, digits: int) -> Caption:
    """`digits` is for the line in the data's units, whose terms cancel if x is far from 0."""
    problem, theta = fit.problem, step.theta
    own = in_data_units(theta, problem.scaler) if problem.standardized else theta
    line, n = f"ŷ\N{NO-BREAK SPACE}{_equation(own, 'x', digits)}", len(J.y)
    if problem.standardized:
        line += f" {_equation(theta, 'z', 3)} (z is x standardised)"
    if step.iteration == 0:
        heights = theta[0] + theta[1] * np.array(problem.bounds[:2])
        hidden = heights.max() < problem.bounds[2] or heights.min() > problem.bounds[3]
        return Caption(
            f"The starting line {line}{' is outside the plot and' * bool(hidden)} has cost {num(step.cost)}. "
            "The cost is half the mean of the squared errors.",
            "J(θ) = Σ_{i} (ŷ_{i} − y_{i})² / 2n,  where ŷ_{i} = θ_{0} + θ_{1}x_{i}",
            f"J{vec(theta)} = " + worked("{} / {}", 2 * n * step.cost, 2 * n, equals=step.cost, digits=4),
        )
    if step.before is None or step.gradient is None:
        mean_x = 0 if abs(J.X.mean()) < 1e-12 * np.ptp(J.X) else J.X.mean()
        intercept = worked("{} − {} × {}", J.y.mean(), theta[1], mean_x, equals=theta[0])
        return Caption(
            f"The formula gives {line}. The cost {cost_change(fit.run.steps[0].cost, step.cost)}.",
            "θ_{1} = cov(x, y) / var(x),  θ_{0} = mean(y) − θ_{1} mean(x)",
            in_model_units(problem, f"θ_{{1}} = {num(theta[1], 3)},  θ_{{0}} = {intercept}"),
        )
    used = n if step.batch is None else len(step.batch)
    seen = f"{'all ' * (used == n > 1)}{count(used, 'point')}"
    update = worked("{} − {} × {}", step.before, step.rate, step.gradient, equals=theta)
    change = cost_change(float(J.cost(step.before)), step.cost)
    return Caption(
        f"Step {step.iteration:,} uses {seen}. The line is now {line}, and the cost {change}.",
        f"∇J = Σ_{{i}} (ŷ_{{i}} − y_{{i}}) (1, x_{{i}}) / n = {vec(used * step.gradient)} / {used:,}",
        in_model_units(problem, f"θ ← θ − α ∇J = {update}"),
    )
