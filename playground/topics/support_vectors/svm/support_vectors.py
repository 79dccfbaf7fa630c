"""The support vectors of a finished SVM: their rings, their table, and the sum that gives w."""

from typing import Any

import numpy as np

from playground.algorithms.svm.svm import SVMStep
from playground.scene.colors import GOOD
from playground.scene.layers import Labels, Layer
from playground.scene.panels import Key, TablePanel
from playground.scene.plane import dots, marker_size
from playground.scene.units import in_model_units
from playground.scene.worked import worked
from playground.topics.support_vectors.svm.frames import SVMFrames
from playground.wording import num, vec

RING_KEY = Key("support vector", mark="hollow", symbol=0)
MAX_NUMBERED = 12  # more numbers would cover the plot
MAX_ROWS = 200
MAX_TERMS = 3  # more do not fit into a caption


def rings(frames: SVMFrames, **style: Any) -> list[Layer]:
    """When there are few, each has its number in the table beside it."""
    problem, rows = frames.fit.problem, np.flatnonzero(frames.alpha[-1])
    X, size = problem.X[rows], marker_size(len(problem.X) + len(problem.X_test))
    layers: list[Layer] = [dots(X, size=1.9 * size, symbol=0, hollow=True, coordinates=False, **style)]
    if 0 < len(rows) <= MAX_NUMBERED:
        numbers = [str(number) for number in problem.row_number(rows)]
        layers.append(Labels(X[:, 0], X[:, 1], numbers, size=12, shift=(15, -13), **style))
    return layers


def support_table(frames: SVMFrames) -> TablePanel:
    problem, linear = frames.fit.problem, frames.fit.run.algorithm.kernel == "linear"
    entries = [(pair_steps, i) for pair_steps in frames.by_pair for i in pair_steps.steps[-1].support]
    rows = []
    for pair_steps, i in entries[:MAX_ROWS]:
        pair_problem, alpha = pair_steps.solutions.problem, pair_steps.solutions.alpha[-1, i]
        x, y = pair_problem.X[i], pair_problem.y[i]
        row = [str(problem.row_number(pair_steps.rows[i])), num(alpha, 3), "+1" if y > 0 else "−1", vec(x)]
        if frames.voting:
            row.insert(0, " against ".join(problem.classes[code] for code in pair_steps.pair))
        elif linear:
            row.append(vec(alpha * y * x))
        rows.append(row)
    header, marks = ["Classes"] * frames.voting + ["Point", "α", "y", in_model_units(problem, "x")], []
    if linear and not frames.voting:
        header.append("α y x")
        marks = [(len(rows), column, GOOD) for column in range(len(header))]
        rows.append(["Sum", "", "", "", f"w = {vec(frames.by_pair[0].solutions.w[-1])}"])
    note = f"first {MAX_ROWS} of {len(entries):,}" if len(entries) > MAX_ROWS else ""
    return TablePanel("Support vectors of the SVM", header, rows, marks, note)


def worked_weights(step: SVMStep) -> tuple[str, str]:
    """The rule and the numbers of w = Σ αᵢyᵢxᵢ. Many terms are first added up within each class."""
    support, w = step.support, step.solution.w[0]
    alpha, y, X = step.alpha[support], step.problem.y[support], step.problem.X[support]
    if len(support) > MAX_TERMS:
        rule = "w = Σ α_{i}y_{i}x_{i} = Σ_{y = +1} α_{i}x_{i} − Σ_{y = −1} α_{i}x_{i}"
        return rule, "w = " + worked("{} − {}", *(alpha[y == s] @ X[y == s] for s in (1, -1)), equals=w)
    order = np.argsort(-y, kind="stable")  # the sum then starts with a positive term
    formula = " ".join(f"{'+' if sign > 0 else '−'} {{}} × {{}}" for sign in y[order]).removeprefix("+ ")
    operands = [operand for i in order for operand in (alpha[i], X[i])]
    return "w = Σ α_{i}y_{i}x_{i}", "w = " + worked(formula, *operands, equals=w)
