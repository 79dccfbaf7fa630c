"""From scores to probabilities, and so to a class: for hover text and for worked predictions."""

import numpy as np

from playground.algorithms.descent.losses import log_loss, sigmoid, softmax
from playground.arrays import Floats, Ints
from playground.data.problem import Problem
from playground.scene.facts import all_targets, measured, predicted_class
from playground.scene.fit_result import FitResult
from playground.scene.layers import Fact
from playground.scene.prediction import Prediction
from playground.scene.worked import worked
from playground.wording import num, percent, vec

MAX_EXPONENT = 700  # beyond it, exp overflows


def probability_facts(problem: Problem, z: Floats, kept: Ints, cut: float = 0.0) -> list[Fact]:
    """From log-odds as (kept steps, points), or with more than two classes (kept steps, points, classes)."""
    if z.ndim == 2:
        p, label, codes = sigmoid(z), f"Probability of {problem.classes[1]}", z > cut
    else:
        own = z[:, np.arange(z.shape[1]), all_targets(problem)]
        p, label, codes = (
            np.exp(own - np.logaddexp.reduce(z, axis=-1)),
            "Probability of its actual class",
            z.argmax(-1),
        )
    return [predicted_class(problem, codes, kept), measured(label, p, kept)]


def sigmoid_prediction(fit: FitResult, z: float, z_worked: str, rule: str, cut: float = 0.0) -> Prediction:
    # From the loss, which unlike `sigmoid` keeps the digits of a tiny p.
    names, p, winner = fit.problem.classes, float(np.exp(-log_loss(np.array(z), np.array(1)))), int(z > cut)
    line = worked("1 / (1 + exp({}))", -z, equals=p) if abs(z) < MAX_EXPONENT else num(p)
    reason = f"class {names[1]} has probability {percent(p)}"
    return Prediction(winner, reason, rule, f"z = {z_worked};  p = {line}")


def softmax_prediction(fit: FitResult, z: Floats, rule: str) -> Prediction:
    p, winner = softmax(z[None])[0], int(np.argmax(z))
    reason = f"class {fit.problem.classes[winner]} is the most probable, at {percent(p[winner])}"
    rule += ";  p_{k} = exp(z_{k}) / Σ_{j} exp(z_{j})"
    return Prediction(winner, reason, rule, f"z = {vec(z)};  p = {vec(p, 2)}")
