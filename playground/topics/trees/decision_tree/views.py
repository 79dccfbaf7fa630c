"""A decision tree, a split at a time or a depth at a time."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from playground.algorithms.run import thin
from playground.algorithms.trees.decision_tree import MAX_OFFERED_DEPTH
from playground.algorithms.trees.depth import DEPTHS, accuracy_by_depth, best_depth, fold_accuracies
from playground.algorithms.trees.tree import Tree
from playground.arrays import Ints
from playground.data.problem import Problem
from playground.scene.colors import ACCENT, GOOD, INK, MUTED
from playground.scene.comparison import NEVER
from playground.scene.curves import curve_panel
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Lines, Steps
from playground.scene.panels import Caption, Curve, Panel, Scene, TablePanel
from playground.scene.plane import data_keys, data_panel, data_points
from playground.scene.prediction import placed_query, with_query
from playground.scene.shapes import rectangles, segments
from playground.scene.worked import worked
from playground.topics.trees.decision_tree.asking import path_prediction, path_to_leaf, point_facts
from playground.topics.trees.decision_tree.diagram import DiagramNodes, class_tally, diagram_panel
from playground.topics.trees.decision_tree.gain import (
    CRITERION_NAMES,
    gain_of,
    gain_panel,
    impurity_worked,
    split_caption,
    start_caption,
    with_unit,
)
from playground.topics.trees.partition import boxes, cut_ends, threshold_text
from playground.wording import count, percent, shortened


def tree_scene(fit: FitResult) -> Scene:
    tree, shown, nodes = _by_split(fit)
    depth = np.concatenate([[0], tree.depth[1::2]])
    sizes = Steps([f"depth {depth[t]}, {count(t + 1, 'leaf', 'leaves')}" for t in shown])
    query = placed_query(fit)
    path = () if query is None else path_to_leaf(tree, query)
    diagram = diagram_panel(fit.problem, nodes, "Tree", path, note=sizes)
    main = _partition(fit, tree, nodes, shown, equal=False)
    return Scene(
        [main, diagram],
        _captions(fit, nodes, shown),
        shown,
        "Split",
        main_share=0.46,
        pace=_pace(shown),
        run_steps=[fit.run.steps[t] for t in shown],
    )


def gain_scene(fit: FitResult) -> Scene:
    problem, (tree, shown, nodes) = fit.problem, _by_split(fit)
    # Before any split, the root's curves are what the first one will be chosen from.
    at = [int(tree.splits[t - 1]) if t else 0 for t in shown]
    leaf = nodes.links[tree.leaves_of(problem.X), 0]
    rows = [np.flatnonzero((first <= leaf) & (leaf <= last)) for first, last in nodes.links[at]]
    criterion = fit.run.algorithm.criterion
    table = [
        [
            [name, " + ".join(map(str, counts[counts > 0])), impurity_worked(criterion, counts)]
            for name, counts in zip(
                ("Before", "Yes", "No"), nodes.counts[[node, 2 * t - 1, 2 * t] if t else [0]], strict=False
            )
        ]
        for t, node in zip(shown, at, strict=True)
    ]
    words = CRITERION_NAMES[criterion]
    asked = Steps(
        [" ".join(nodes.questions[node]) + "?" if t else "" for t, node in zip(shown, at, strict=True)]
    )
    panels: list[Panel | TablePanel] = [
        _partition(fit, tree, nodes, shown, equal=False),
        gain_panel(fit, tree, at, rows),
        TablePanel(
            "Impurity before and after",
            ["", "Per class", f"{words.name.capitalize()} {words.symbol}"],
            Steps(table),
            note=asked,
        ),
    ]
    return Scene(
        panels,
        _captions(fit, nodes, shown),
        shown,
        "Split",
        main_share=0.52,
        pace=_pace(shown),
        run_steps=[fit.run.steps[t] for t in shown],
    )


def depth_scene(fit: FitResult) -> Scene:
    problem, algorithm = fit.problem, fit.run.algorithm
    tree = replace(algorithm, max_depth=MAX_OFFERED_DEPTH).fit(problem.X, problem.y).final.tree
    folds = fold_accuracies(algorithm, problem.X, problem.y)
    best = best_depth(folds)
    mean = folds.mean(axis=0)
    training = accuracy_by_depth(tree, problem.X, problem.y)
    n_splits = np.searchsorted(tree.depth[tree.splits], DEPTHS)
    nodes = _nodes(problem, tree, tree.depth[tree.splits])
    captions = [
        Caption(
            f"With maximum depth {depth}, the tree has {count(t + 1, 'leaf', 'leaves')}. Its training "
            f"accuracy is {percent(seen)}, and its accuracy in {len(folds)}-fold cross-validation is "
            f"{percent(unseen)}.",
            "cross-validation accuracy = mean over the folds",
            worked(f"({' + '.join(['{}'] * len(each))}) / {{}}", *each, len(each), equals=unseen),
        )
        for depth, t, seen, unseen, each in zip(DEPTHS, n_splits, training, mean, folds.T, strict=True)
    ]
    curve = curve_panel(
        "Accuracy, %",
        "Maximum depth",
        [
            Curve("training", DEPTHS, 100 * training, INK),
            Curve("cross-validation", DEPTHS, 100 * mean, ACCENT),
        ],
        layers=[
            Lines(np.full(2, best), np.array([-10.0, 110.0]), color=GOOD, dash="dash", width=1.5),
            Labels(best, 100 * mean.min(), "best", color=GOOD, align="left", shift=(5, 0)),
        ],
    )
    main = _partition(fit, tree, nodes, n_splits, highlight=False)
    ending = f"Cross-validation chooses depth {best}."
    return Scene([main, curve], captions, DEPTHS, "Depth", ending, pace=1.5)


def _pace(shown: list[int]) -> float:
    return max(len(shown) / 12, 1.0)


def _by_split(fit: FitResult) -> tuple[Tree, list[int], DiagramNodes]:
    tree, shown = fit.run.final.tree, thin(len(fit.run.steps))
    return (
        tree,
        shown,
        _nodes(fit.problem, tree, np.searchsorted(shown, np.arange(1, len(fit.run.steps)))),
    )


def _nodes(problem: Problem, tree: Tree, split_steps: Ints) -> DiagramNodes:
    counts, split_step = tree.counts.astype(int), np.full(len(tree.counts), NEVER)
    split_step[tree.splits] = split_steps
    questions, limits = [("", "")] * len(counts), [dict[tuple[int, str], str]()]
    for node in tree.splits.tolist():
        j = int(tree.feature[node])
        name, value = shortened(problem.names[j]), threshold_text(problem, j, tree.threshold[node])
        questions[node] = (name, f"≤ {value}")
        limits += [limits[node] | {(j, sign): f"{name} {sign} {value}"} for sign in "≤>"]
    tips = [
        "\n".join([*(text for _, text in sorted(limit.items())), class_tally(problem, own)])
        for limit, own in zip(limits, counts, strict=True)
    ]
    branches = ["", "yes", "no", *[""] * len(counts)][: len(counts)]
    return DiagramNodes(tree.parent, tree.depth, counts, split_step, questions, branches, tips)


def _accuracies(problem: Problem, tree: Tree, n_splits: Any) -> Steps:
    texts = [
        [f"{name} {percent(right / len(X))}" for right in tree.correct_after_each_split(X, y)[n_splits]]
        for name, X, y in problem.parts
    ]
    return Steps(["accuracy: " + ", ".join(step) for step in zip(*texts, strict=True)])


def _partition(
    fit: FitResult, tree: Tree, nodes: DiagramNodes, n_splits: Any, highlight: bool = True, **options: Any
) -> Panel:
    problem, note = fit.problem, _accuracies(fit.problem, tree, n_splits)
    box, split_at = boxes(tree, problem.bounds), nodes.split_step[tree.splits]
    purity = nodes.counts.max(axis=1) / nodes.counts.sum(axis=1)
    regions = rectangles(
        *box.T,
        color=problem.palette[tree.labels],
        fill=np.interp(purity, [1 / max(nodes.counts.shape[1], 2), 1], [0.06, 0.24]),
        since=nodes.created_at,
        until=nodes.split_step,
        link=nodes.links,
        tips=nodes.tips,
    )
    cuts = segments(*cut_ends(box), color=MUTED, width=1.2, since=split_at)
    points = [
        replace(layer, link=nodes.links[tree.leaves_of(np.column_stack([layer.x, layer.y])), 0])
        for layer in data_points(problem)
    ]
    now: dict[str, Any] = {"color": ACCENT, "since": split_at, "until": split_at + 1}
    latest = [
        rectangles(*box[tree.splits].T, fill=0.001, width=1.2, dash="dash", **now),
        segments(*cut_ends(box), width=3, **now),
    ]
    layers = [regions, cuts, *points, *latest * highlight]
    facts = point_facts(problem, tree, n_splits)
    panel = data_panel(
        problem, "Decision regions", layers, facts, legend=data_keys(problem), note=note, **options
    )
    return with_query(panel, fit, list(n_splits), partial(path_prediction, tree))


def _captions(fit: FitResult, nodes: DiagramNodes, shown: list[int]) -> list[Caption]:
    criterion, splits = fit.run.algorithm.criterion, fit.run.final.tree.splits
    majority = shortened(fit.problem.classes[nodes.counts[0].argmax()])
    start = f"Start: one leaf holds all {nodes.counts[0].sum():,} points and predicts {majority}."
    captions = [start_caption(criterion, nodes.counts[0], start)]
    for t in shown[1:]:
        node, children = splits[t - 1], nodes.counts[2 * t - 1 : 2 * t + 1]
        gain, (yes, no) = gain_of(criterion, children), children.sum(axis=1)
        worth = (
            f"The {'information ' * (criterion == 'entropy')}gain is {with_unit(criterion, gain)}"
            if gain > 1e-12
            else "The gain is 0, but no question is better"
        )
        sentence = (
            f"Split {t}: the question “{' '.join(nodes.questions[node])}?” divides "
            f"{yes + no:,} points into {yes:,} (yes, left) and {no:,} (no, right). {worth}."
        )
        captions.append(split_caption(criterion, children, sentence))
    return captions
