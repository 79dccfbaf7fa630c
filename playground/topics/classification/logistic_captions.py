"""What each step of logistic regression did, in words and in symbols."""

from typing import Any

import numpy as np

from playground.algorithms.linear.logistic_regression import LogisticStep
from playground.scene.fit_result import FitResult
from playground.scene.panels import Caption
from playground.scene.units import in_model_units
from playground.scene.worked import worked
from playground.wording import num, vec

STARTS = {
    "zero": "all weights are 0, so every class is equally likely",
    "random": "the weights are random",
    "wrong": "the weights give high probabilities to the wrong classes",
}
RULES = {
    "plain": "θ ← θ − α g",
    "momentum": "m ← 0.9 m + g;  θ ← θ − α m",
    "adagrad": "v ← v + g²;  θ ← θ − α g / √v",
    "rmsprop": "v ← 0.9 v + 0.1 g²;  θ ← θ − α g / √v",
    "adam": "θ ← θ − α m / √v, with running means of g and g²",
    "newton": "θ ← θ − t H^{−1} g",
}
MAX_LISTED = 3  # of more weights, the captions follow one


def progress(fit: FitResult, step: LogisticStep) -> str:
    """The step's sentence."""
    model, listed = fit.run.algorithm, step.theta.size <= MAX_LISTED
    if step.before is None:
        values = f": θ = {vec(step.theta)}" if listed and model.init != "zero" else ""
        return f"At the start, {STARTS[model.init]}{values}. The cost J is {num(step.cost)}."
    seen = {"all": "", 1: " uses one random point and"}.get(model.batch_size, " uses a random batch and")
    change = f"the weights to θ = {vec(step.theta)}" if listed else f"the {step.theta.size:,} weights"
    seen *= model.solver != "newton"
    return f"Step {step.iteration:,}{seen} changes {change}. The cost J is now {num(step.cost)}."


def update_caption(fit: FitResult, step: LogisticStep) -> Caption:
    """Every step works out the same weights: all of a few, or else the one that the run changes most."""
    model, binary = fit.run.algorithm, step.theta.ndim == 1
    if step.before is None:
        rule = "p = σ(z) = 1 / (1 + e^{−z}),  z = θ_{0} + w·φ(x)"
        softmax = "p_{k} = exp z_{k} / Σ_{j} exp z_{j}"
        return Caption(progress(fit, step), rule if binary else softmax, f"J = {num(step.cost)}")
    rule, shrunk = RULES[model.solver], model.penalty == "l1" and step.gradient is not None
    at: Any = slice(None)
    name = "θ"
    if shrunk or step.theta.size > MAX_LISTED:
        moved = np.abs(fit.run.final.theta - fit.run.steps[0].theta)[1:]  # the intercept is never shrunk
        row, *column = map(int, np.unravel_index(moved.argmax(), moved.shape))
        at, name = (row + 1, *column), f"θ_{{{row + 1}}}" if binary else f"θ_{{{row + 1},{column[0] + 1}}}"
    before, after = step.before[at], step.theta[at]
    if model.solver == "plain" and step.gradient is not None:
        move, operands = "{} − {} × {}", [before, step.rate, step.gradient[at]]
        if shrunk:
            rule = "θ ← shrink(θ − α g, αλ)"
            move, operands = f"shrink({move}, {{}})", [*operands, step.rate * model.lam]
        if model.loss == "log" and model.penalty == "none":
            rule += ",  g = mean of (p − y) (1, φ(x))"
    else:
        rule += "; shrink" * shrunk
        move, operands = "{} − {} × {}", [before, step.rate, (before - after) / step.rate]
    line = in_model_units(fit.problem, f"{name} ← {worked(move, *operands, equals=after)}")
    return Caption(progress(fit, step), rule, line)
