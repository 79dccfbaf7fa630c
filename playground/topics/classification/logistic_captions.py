"""What each step of logistic regression did, in words and in symbols."""

import numpy as np

from playground.algorithms.linear.logistic_regression import LogisticStep
from playground.scene.fit_result import FitResult
from playground.scene.panels import Caption
from playground.scene.units import in_model_units
from playground.scene.worked import worked
from playground.wording import num

STARTS = {
    "zero": "all weights are 0, so every class is equally likely everywhere",
    "random": "the weights are random",
    "wrong": "the weights point the wrong way, and are sure of it",
}
RULES = {
    "plain": "θ ← θ − α g",
    "momentum": "m ← 0.9 m + g;  θ ← θ − α m",
    "adagrad": "v ← v + g²;  θ ← θ − α g / √v",
    "rmsprop": "v ← 0.9 v + 0.1 g²;  θ ← θ − α g / √v",
    "adam": "θ ← θ − α m / √v, with running means of g and g²",
    "newton": "θ ← θ − t H^{−1} g",
}


def caption(fit: FitResult, step: LogisticStep) -> Caption:
    model, binary = fit.run.algorithm, step.theta.ndim == 1
    if step.before is None:
        return Caption(
            f"Start: {STARTS[model.init]}. The cost J is {num(step.cost)}.",
            "p = σ(z) = 1 / (1 + e^{−z}),  z = θ_{0} + w·φ(x)"
            if binary
            else "p_{k} = exp z_{k} / Σ_{j} exp z_{j}",
            f"J = {num(step.cost)}",
        )
    at = tuple(map(int, np.unravel_index(np.abs(step.theta - step.before).argmax(), step.theta.shape)))
    name = f"θ_{{{at[0]}}}" if binary else f"θ_{{{at[0]},{at[1] + 1}}}"
    before, after, rule = step.before.item(at), step.theta.item(at), RULES[model.solver]
    shrunk = model.penalty == "l1" and step.gradient is not None
    if model.solver == "plain" and step.gradient is not None:
        move, operands = "{} − {} × {}", [before, step.rate, step.gradient.item(at)]
        rule = "θ ← shrink(θ − α g, αλ)" if shrunk else rule
        if model.loss == "log" and model.penalty == "none":
            rule += ",  g = mean of (p − y) φ(x)"
        if shrunk and at[0]:
            move, operands = f"shrink({move}, {{}})", [*operands, step.rate * model.lam]
    else:
        rule += "; shrink" * shrunk
        move, operands = "{} − {} × {}", [before, step.rate, (before - after) / step.rate]
    line = in_model_units(fit.problem, f"{name} ← {worked(move, *operands, equals=after, digits=4)}")
    if model.solver == "newton":
        how = "slope and curvature set the step"
    else:
        seen = {"all": "", 1: " of one random point"}.get(model.batch_size, " of a random batch")
        how = f"θ moves against {'its memory of ' * (model.solver in ('momentum', 'adam'))}the gradient{seen}"
    size = float(np.linalg.norm(step.weights))
    state = f"J = {num(step.cost)}, ‖w‖ = {num(size, 3)}, largest slope {num(step.steepness, 2)}"
    return Caption(f"Step {step.iteration:,}: {how}. Now {state}.", rule, line)
