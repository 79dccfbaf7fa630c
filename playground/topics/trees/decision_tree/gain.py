"""The arithmetic of a split, in words, formulas and curves."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from playground.algorithms.trees.impurity import impurity
from playground.algorithms.trees.search import cuts_of_one_node
from playground.algorithms.trees.tree import Tree
from playground.arrays import Floats, Ints
from playground.data.problem import Problem
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import axis_around
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Lines, Points, Steps
from playground.scene.panels import Axis, Caption, Panel
from playground.scene.worked import worked
from playground.topics.trees.partition import threshold_text
from playground.wording import num, shortened

CURVE_POINTS = 150
GAP = 1.12  # the second feature's curve starts here; each is 1 wide


class CriterionNames(NamedTuple):
    name: str
    symbol: str
    rule: str


CRITERION_NAMES = {
    "entropy": CriterionNames("entropy", "H", "H = −Σ_{k} p_{k} log₂ p_{k}"),
    "gini": CriterionNames("Gini impurity", "G", "G = 1 − Σ_{k} p_{k}²"),
    "accuracy": CriterionNames("error", "E", "E = 1 − max_{k} p_{k}"),
}


def gain_text(value: float) -> str:
    """Rounding noise shows as 0."""
    return num(round(float(value), 12), 3)


def with_unit(criterion: str, value: float) -> str:
    text = gain_text(value)
    return text if criterion != "entropy" else f"{text} {'bit' if text == '1' else 'bits'}"


def impurity_worked(criterion: str, counts: Ints) -> str:
    shares = (counts[counts > 0] / counts.sum()).tolist()
    value = round(float(impurity(criterion, counts)), 12)
    if criterion == "accuracy":
        return worked("1 − {}/{}", counts.max(), counts.sum(), equals=value)
    lead, each, times = ("−", "{} log₂ {}", 2) if criterion == "entropy" else ("1 − ", "{}²", 1)
    formula, operands = lead + " − ".join([each] * len(shares[:3])), np.repeat(shares[:3], times)
    if len(shares) > 3:
        return f"{formula.format(*map(gain_text, operands))} − … = {gain_text(value)}"
    return worked(formula, *operands, equals=value)


def gain_of(criterion: str, children: Ints) -> float:
    after = np.average(impurity(criterion, children), weights=children.sum(axis=1))
    return max(float(impurity(criterion, children.sum(axis=0)) - after), 0.0)


def start_caption(criterion: str, counts: Ints, sentence: str) -> Caption:
    words = CRITERION_NAMES[criterion]
    return Caption(
        f"{sentence} Its {words.name} is {with_unit(criterion, float(impurity(criterion, counts)))}.",
        words.rule,
        f"{words.symbol} = {impurity_worked(criterion, counts)}",
    )


def split_caption(criterion: str, children: Ints, sentence: str) -> Caption:
    symbol = CRITERION_NAMES[criterion].symbol
    sizes = children.sum(axis=1)
    each = impurity(criterion, children)
    before, gain = float(impurity(criterion, children.sum(axis=0))), gain_of(criterion, children)
    terms, operands = " + ".join(["{}×{}"] * len(sizes[:4])), np.column_stack([sizes, each])[:4].ravel()
    if len(sizes) > 4:
        shown = terms.format(*map(gain_text, operands))
        line = f"{gain_text(before)} − ({shown} + …) / {sizes.sum():,} = {gain_text(gain)}"
    else:
        line = worked(f"{{}} − ({terms}) / {{}}", before, *operands, sizes.sum(), equals=gain)
    return Caption(sentence, f"gain = {symbol} − (Σ_{{b}} n_{{b}} {symbol}_{{b}}) / n", line)


def _round_values(problem: Problem, j: int) -> Floats:
    """Up to four places along feature j that are round numbers in the data's own units."""
    offset, scale = problem.scaler.offset[j], problem.scaler.scale[j]
    own = offset + scale * problem.X[:, j]
    if not np.ptp(own):
        return problem.X[:1, j]
    decade = 10 ** np.floor(np.log10(np.ptp(own) / 4))
    step = next(m * decade for m in (1, 2, 5, 10) if m * decade >= np.ptp(own) / 4)
    return (step * np.arange(np.ceil(own.min() / step), own.max() / step) - offset) / scale


def gain_panel(fit: FitResult, tree: Tree, nodes: Sequence[int], rows: Sequence[Ints]) -> Panel:
    """For each step's node and its rows, the gain of every threshold, with the two features side by side."""
    problem, settings = fit.problem, fit.run.algorithm
    low, span = problem.X.min(axis=0), np.ptp(problem.X, axis=0)

    def place(feature: int, value: Floats) -> Floats:
        return GAP * feature + (value - low[feature]) / (span[feature] or 1)

    curves = np.full((2, len(nodes), 2, CURVE_POINTS), np.nan)
    best = np.full((2, len(nodes), 2), np.nan)
    for step, at in enumerate(rows):
        cuts, gains = cuts_of_one_node(
            problem.X[at], problem.y[at], settings.criterion, settings.min_samples_leaf
        )
        for j in np.unique(cuts.feature):
            own = np.flatnonzero(cuts.feature == j)
            top = own[gains[own].argmax()]
            if j == tree.feature[nodes[step]]:
                top = own[np.abs(cuts.threshold[own] - tree.threshold[nodes[step]]).argmin()]
            kept = np.union1d(own[:: -(-len(own) // (CURVE_POINTS - 1))], top)
            curves[:, step, j, : len(kept)] = place(j, cuts.threshold[kept]), gains[kept]
            best[:, step, j] = place(j, cuts.threshold[top]), gains[top]

    color = Steps(np.where(tree.feature[nodes][:, None] == [0, 1], ACCENT, INK))
    y = axis_around(
        f"Gain{', bits' * (settings.criterion == 'entropy')}", [0, 1.3 * np.nanmax(best[1], initial=0.01)]
    )
    ticks = {
        float(place(j, value)): threshold_text(problem, j, value)
        for j in (0, 1)
        for value in _round_values(problem, j)
    }
    tops = Steps([["" if np.isnan(gain) else gain_text(gain) for gain in pair] for pair in best[1]])
    layers = [
        Lines(np.full(2, (1 + GAP) / 2), np.array([y.low, y.high]), color=MUTED, width=1),
        Labels([0.5, GAP + 0.5], y.high, [shortened(name) for name in problem.names[:2]], shift=(0, 9)),
        Lines(Steps(curves[0]), Steps(curves[1]), color=color),
        Points(Steps(best[0]), Steps(best[1]), color=color, symbol=0, size=9),
        Labels(Steps(best[0]), Steps(best[1]), tops, color=color, size=12, shift=(0, -12)),
    ]
    return Panel("Gain at each threshold", Axis("Threshold", -0.08, GAP + 1.08, ticks=ticks), y, layers)
