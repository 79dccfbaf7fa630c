"""Boosting, a round at a time."""

from collections.abc import Callable
from typing import Any

import numpy as np

from playground.algorithms.trees.adaboost import AdaBoost, BoostingStep
from playground.algorithms.trees.ensemble import running_votes
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.colors import ACCENT, GOOD, INK
from playground.scene.curves import axis_around, curve_panel
from playground.scene.fit_result import FitResult
from playground.scene.layers import Lines, Steps, Tween
from playground.scene.panels import Axis, Caption, Curve, Key, Panel, Scene
from playground.scene.plane import data_keys, marker_size
from playground.scene.shapes import corners
from playground.scene.worked import worked
from playground.topics.trees.partition import boxes, collapsed_if_constant, cut_ends, threshold_text
from playground.topics.trees.votes import EnsemblePlots
from playground.wording import count, num, percent, shortened

MARGIN_BINS = 50


def rounds_scene(fit: FitResult) -> Scene:
    ensemble = EnsemblePlots(fit)
    return ensemble.scene(_panels(ensemble, "Weighted vote"), _captions(ensemble, _round_caption), "Round")


def three_scene(fit: FitResult) -> Scene:
    ensemble = EnsemblePlots(fit)
    return ensemble.scene(_panels(ensemble, "Majority vote"), _captions(ensemble, _three_caption), "Tree")


def margins_scene(fit: FitResult) -> Scene:
    ensemble = EnsemblePlots(fit)
    margin = margins(fit)[ensemble.shown]
    edges = np.linspace(-1, 1, MARGIN_BINS + 1)
    # Bins are closed on the right, so that a tied vote counts with the mistakes.
    bins = np.searchsorted(edges[1:-1], margin - 1e-9)
    heights = np.array([np.bincount(row, minlength=MARGIN_BINS) for row in bins])
    x, y = corners(edges[:-1] + 0.003, edges[1:] - 0.003, 0.0, heights)
    # The first rounds put every point in one or two bins, which would flatten all the later ones.
    tallest = heights[len(heights) // 5 :].max()
    histogram = Panel(
        "Margins",
        Axis("Margin (above 0 is correct)", -1.03, 1.03),
        axis_around("Points", [0, 1.1 * tallest]),
        [Lines(x[0], Tween(y), color=np.where(edges[1:] < 1e-9, ACCENT, GOOD), fill=0.8, width=0)],
        note=Steps([f"smallest {num(row.min(), 2)}" for row in margin]),
    )
    rounds = ensemble.shown + 1
    curves = [
        Curve("weighted error ε", rounds, [step.error for step in ensemble.steps], ACCENT),
        Curve(
            "tree weight α",
            rounds,
            [np.nan if _decides_alone(fit, step) else step.alpha for step in ensemble.steps],
            INK,
        ),
    ]
    captions = [
        Caption(
            f"Round {t}: the margin is positive for {count(int((row > 0).sum()), 'point')} of {len(row):,}. "
            f"For these, the actual class wins the vote. The median margin is {num(np.median(row), 2)}.",
            "margin = (Σ α for the actual class − Σ α for the best other) / Σ α",
            "ε = 0, so α → ∞ and every margin is 1"
            if _decides_alone(fit, fit.run.steps[t - 1])
            else f"point {fit.problem.row_number(row.argmin())}: "
            + worked("{} / {}", row.min() * total, total, equals=row.min()),
        )
        for t, row, total in zip(rounds, margin, _totals(fit)[ensemble.shown], strict=True)
    ]
    each = curve_panel("Error and weight of each tree", "Round", curves, zero=True)
    main = _main(ensemble, "Weighted vote", named=Steps(margin.argmin(axis=1)[:, None]))
    return ensemble.scene([main, histogram, each], captions, "Round")


def margins(fit: FitResult) -> Floats:
    """(rounds, points), from −1 to 1."""
    X, y = fit.problem.X, fit.problem.y
    true = y[:, None] == np.arange(y.max() + 1)
    leads = [
        votes[true] - np.where(true, 0, votes).max(axis=1) for _, votes in running_votes(fit.run.steps, X)
    ]
    shares = np.array(leads) / _totals(fit)[:, None]
    if _decides_alone(fit, fit.run.final):
        shares[-1] = 1
    return shares


def _decides_alone(fit: FitResult, step: BoostingStep) -> bool:
    """A tree without mistakes has an infinite α. The run holds a finite one that predicts the same."""
    return isinstance(fit.run.algorithm, AdaBoost) and step.error == 0


def alphas(fit: FitResult) -> Floats:
    """Each round's α by the formula."""
    return np.array([np.inf if _decides_alone(fit, step) else step.alpha for step in fit.run.steps])


def _totals(fit: FitResult) -> Floats:
    totals = np.cumsum([step.alpha for step in fit.run.steps])
    return np.where(totals > 0, totals, 1.0)


def _sizes(ensemble: EnsemblePlots) -> Floats:
    """Area in proportion to weight, but never too small to see."""
    weights = np.array([step.weights for step in ensemble.steps])
    return np.maximum(marker_size(weights.shape[1]) * np.sqrt(weights * weights.shape[1]), 3)


def _main(ensemble: EnsemblePlots, title: str, **options: Any) -> Panel:
    problem = ensemble.fit.problem
    ends = [np.stack(cut_ends(boxes(tree, problem.bounds)), axis=-1) for tree in ensemble.drawn_trees]
    cuts = Lines(Steps([e[:, 0] for e in ends]), Steps([e[:, 1] for e in ends]), color=ACCENT, dash="dash")
    return ensemble.vote_panel(
        title,
        [ensemble.field(contrast=8), cuts],
        ensemble.sized_points(_sizes(ensemble)),
        legend=[*data_keys(problem), Key("latest tree", ACCENT, "dash")],
        note="larger points have more weight",
        **options,
    )


def _panels(ensemble: EnsemblePlots, title: str) -> list[Panel]:
    problem, sizes = ensemble.fit.problem, 0.65 * _sizes(ensemble)
    wrong = ensemble.training.predictions[ensemble.shown] != problem.y
    layers = [
        ensemble.sized_points(sizes * ~wrong, ensemble.sampled_rows, opacity=0.55),
        ensemble.sized_points((sizes + 2) * wrong, ensemble.sampled_rows, outline=INK),
    ]
    weighted = isinstance(ensemble.fit.run.algorithm, AdaBoost)
    votes = [f", α = {num(a, 3)}" if a < np.inf else ", α → ∞" for a in alphas(ensemble.fit)[ensemble.shown]]
    notes = Steps(
        [f"ε = {num(s.error, 3)}" + vote * weighted for s, vote in zip(ensemble.steps, votes, strict=True)]
    )
    latest = ensemble.latest_panel("mistakes outlined", layers, note=notes)
    errors = ensemble.error_panel("training", ensemble.training.error)
    return [_main(ensemble, title), latest, errors]


def _captions(ensemble: EnsemblePlots, caption: Callable[[FitResult, int, str], Caption]) -> list[Caption]:
    fit = ensemble.fit
    wrong = (ensemble.training.predictions != fit.problem.y).sum(axis=1)
    return [
        caption(fit, int(i), f"{stump_rule(fit.problem, step)} misclassifies {count(int(wrong[i]), 'point')}")
        for i, step in zip(ensemble.shown, ensemble.steps, strict=True)
    ]


def stump_rule(problem: Problem, step: BoostingStep) -> str:
    tree = collapsed_if_constant(step.tree)
    if len(tree.counts) > 3:
        return f"a tree of {len(tree.splits) + 1} leaves"
    says = [shortened(problem.classes[label]) for label in tree.labels[-2:]]
    if len(says) == 1:
        return f"“always {says[0]}”"
    j = tree.feature[0]
    question = f"{shortened(problem.names[j])} ≤ {threshold_text(problem, j, tree.threshold[0])}"
    return f"“{says[0]} if {question}, else {says[1]}”"


def _round_caption(fit: FitResult, i: int, mistakes: str) -> Caption:
    step, rate, K = fit.run.steps[i], fit.run.algorithm.learning_rate, fit.problem.y.max() + 1
    sentence = f"Round {i + 1}: {mistakes}. Counted by weight, its error ε is {percent(step.error)}."
    rule, odds = "½ ln((1 − ε) / ε)", "½ ln({} / {})"
    if K > 2:
        rule, odds = f"{rule} + ½ ln(K − 1)", f"{odds} + ½ ln {K - 1}"
    if rate != 1:
        rule, odds = f"η [{rule}]", f"{{}} [{odds}]"
    if step.error == 0:
        return Caption(sentence, f"α = {rule}", "ε = 0, so α → ∞: this tree alone decides")
    if step.alpha == 0:
        return Caption(
            sentence, f"α = {rule}", f"ε = {num(step.error, 3)} is no better than guessing, so α = 0"
        )
    if i + 1 < len(fit.run.steps):
        factor = num(np.exp(2 * step.alpha), 3)
        sentence += f" Those points’ weights grow by a factor of {factor}, compared with the others."
    line = worked(odds, *[rate] * (rate != 1), 1 - step.error, step.error, equals=step.alpha)
    return Caption(sentence, f"α = {rule};  w ← w e^{{±α}} / Z", f"α = {line}")


def _three_caption(fit: FitResult, i: int, mistakes: str) -> Caption:
    step = fit.run.steps[i]
    faced, rule = [
        ("gives all points the same weight", "h_{1}: w_{i} = 1 / n"),
        (
            "gives half of the weight to the first tree’s mistakes",
            "h_{2}: Σ_{wrong} w_{i} = Σ_{right} w_{i} = ½",
        ),
        (
            f"is trained only on the {count(np.count_nonzero(step.weights), 'point')} on which the first two "
            "disagree",
            "H(x) = majority(h_{1}(x), h_{2}(x), h_{3}(x))",
        ),
    ][i]
    tie = " For now, a tie goes to the first class." * (i == 1)
    return Caption(
        f"Tree {i + 1} {faced}. On the whole training set, {mistakes}.{tie}",
        rule,
        f"weighted error ε_{{{i + 1}}} = {num(step.error, 3)}",
    )
