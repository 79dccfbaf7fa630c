"""What each update of a linear classifier did. `signed` holds the rows y(1, x), and `wrong` counts errors."""

import numpy as np

from playground.algorithms.linear.hinge import HingeStep
from playground.algorithms.linear.perceptron import PerceptronStep
from playground.arrays import Floats
from playground.scene.fit_result import FitResult
from playground.scene.panels import Caption
from playground.scene.units import in_model_units
from playground.scene.worked import worked
from playground.wording import count, num, vec


def perceptron_caption(fit: FitResult, signed: Floats, step: PerceptronStep, wrong: int) -> Caption:
    offset = fit.run.algorithm.fit_intercept
    rule = "if y θ·x ≤ 0:  θ ← θ + y x" + ",  where x = (1, x_{1}, x_{2})" * offset
    if step.before is None or step.point is None:
        first, second = fit.problem.classes
        sentence = (
            f"The weights θ start at 0, so every point counts as a mistake. Class {first} has y = −1, and "
            f"class {second} has y = +1."
        )
        return Caption(sentence, rule, f"θ = {vec(step.theta[1 - offset :])}")
    y, margin = fit.problem.y[step.point], signed[step.point] @ step.before
    before, x, after = (v[1 - offset :] for v in (step.before, signed[step.point] * (2 * y - 1), step.theta))
    return Caption(
        f"In epoch {step.epoch}, point {fit.problem.row_number(step.point):,} is a mistake (y θ·x = "
        f"{num(margin, 3)}). Its y is "
        f"{'+1, so it is added to' if y else '−1, so it is subtracted from'} θ. "
        f"The new line misclassifies {count(wrong, 'point')}.",
        rule,
        in_model_units(fit.problem, worked("{} + {}" if y else "{} − {}", before, x, equals=after)),
    )


def hinge_caption(fit: FitResult, signed: Floats, step: HingeStep, wrong: int) -> Caption:
    if step.before is None:
        return Caption(
            "The weights θ start at 0, so every point has a margin of 0 and a hinge loss of 1.",
            "J = mean of max(0, 1 − y θ·x) + (λ/2)‖w‖²",
            "J = 1",
        )
    if step.point is None:
        did = f"uses the {count(int((signed @ step.before < 1).sum()), 'point')} with a margin below 1"
        rule = "θ ← θ − α g,  g = λw − (1/n) Σ_{margin < 1} y x"
    else:
        margin = signed[step.point] @ step.before
        effect = "below 1, so it changes θ" if margin < 1 else "at least 1, so w only shrinks"
        did = f"uses point {fit.problem.row_number(step.point):,}. Its margin {num(margin, 3)} is {effect}"
        rule = "θ ← θ − α g,  g = λw" + " − y x" * bool(margin < 1)
    length = float(np.linalg.norm(step.theta[1:]))
    width = f" The dotted band is {num(2 / length, 3)} wide." if length else ""
    shown = slice(1 - fit.run.algorithm.fit_intercept, None)
    moved = np.array([step.before, (step.before - step.theta) / step.rate, step.theta])
    moved[:, 0] = moved[:, 0].round(12)  # equally many points of each class leave only rounding error here
    before, gradient, after = moved[:, shown]
    return Caption(
        f"Step {step.iteration:,} {did}. The cost J is {num(step.cost)}, "
        f"with {count(wrong, 'error')}.{width}",
        rule,
        in_model_units(fit.problem, worked("{} − {} × {}", before, step.rate, gradient, equals=after)),
    )
