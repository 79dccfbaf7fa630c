"""A tree with many-way splits, beside the table that it learns from."""

import numpy as np

from playground.algorithms.run import thin
from playground.algorithms.trees.id3 import ID3Split
from playground.data.problem import Problem
from playground.scene.colors import MUTED
from playground.scene.comparison import NEVER
from playground.scene.fit_result import FitResult
from playground.scene.layers import Steps
from playground.scene.panels import Panel, Scene, TablePanel
from playground.scene.plane import class_keys
from playground.topics.trees.decision_tree.diagram import DiagramNodes, class_tally, diagram_panel
from playground.topics.trees.decision_tree.gain import gain_text, split_caption, start_caption, with_unit
from playground.topics.trees.partition import threshold_text
from playground.wording import count, num, shortened

MAX_ROWS, MAX_COLUMNS = 40, 8


def table_scene(fit: FitResult) -> Scene:
    problem, criterion, final = fit.problem, fit.run.algorithm.criterion, fit.run.final
    shown = thin(len(fit.run.steps))
    splits = [final.splits[t - 1] for t in shown[1:]]
    nodes, paths = _nodes(fit, shown)
    captions = [
        start_caption(criterion, nodes.counts[0], f"Start: one leaf holds all {len(problem.X):,} rows.")
    ]
    for t, split in zip(shown[1:], splits, strict=True):
        where = (
            f" where {' and '.join(paths[split.node])}"
            if 0 < nodes.depth[split.node] < 3
            else " at this node"
        )
        sentence = (
            f"Split {t}: for the {nodes.counts[split.node].sum():,} rows{where}, "
            f"the column “{nodes.questions[split.node][0]}” has the largest gain, "
            f"{with_unit(criterion, split.gains[split.feature])}. It makes "
            f"{count(len(split.children), 'branch', 'branches')}."
        )
        captions.append(split_caption(criterion, nodes.counts[split.children], sentence))

    # Of a wide table, show the columns that the tree asks about first.
    used = dict.fromkeys([*(split.feature for split in final.splits), *range(problem.X.shape[1])])
    columns = sorted(list(used)[:MAX_COLUMNS])
    keys = class_keys(problem)
    panels: list[Panel | TablePanel] = [
        diagram_panel(problem, nodes, "Tree", legend=keys),
        _rows_panel(fit, splits, columns),
    ]
    return Scene(
        panels,
        captions,
        shown,
        "Split",
        main_share=0.54,
        pace=max(len(shown) / 12, 0.6),
        run_steps=[fit.run.steps[t] for t in shown],
    )


def _cell(problem: Problem, j: int, value: float) -> str:
    names = problem.categories[j] if problem.categories else ()
    own = problem.scaler.offset[j] + problem.scaler.scale[j] * value
    return shortened(names[round(own)], 14) if names else num(own)


def _nodes(fit: FitResult, shown: list[int]) -> tuple[DiagramNodes, list[list[str]]]:
    """The diagram's nodes, and the answers that lead to each."""
    problem, nodes = fit.problem, fit.run.final.nodes
    split_step, questions = np.full(len(nodes), NEVER), [("", "")] * len(nodes)
    branches, paths = [""], [list[str]()]
    for t, split in enumerate(fit.run.final.splits, 1):
        name = shortened(problem.names[split.feature])
        split_step[split.node], questions[split.node] = np.searchsorted(shown, t), (name, "")
        if split.threshold is None:
            answers, verb = [_cell(problem, split.feature, nodes[c].branch) for c in split.children], " is "
        else:
            answers = [f"{sign} {threshold_text(problem, split.feature, split.threshold)}" for sign in "≤>"]
            verb = " "
        branches += answers
        paths += [[*paths[split.node], name + verb + answer] for answer in answers]
    counts = np.array([node.counts for node in nodes])
    tips = [
        "\n".join([*path[-6:], class_tally(problem, own)]) for path, own in zip(paths, counts, strict=True)
    ]
    parent, depth = np.array([(node.parent, node.depth) for node in nodes]).T
    return DiagramNodes(parent, depth, counts, split_step, questions, branches, tips), paths


def _rows_panel(fit: FitResult, splits: list[ID3Split], columns: list[int]) -> TablePanel:
    """The rows at each step's node, grouped by branch, under each column's gain."""
    problem, nodes = fit.problem, fit.run.final.nodes
    headers, tables, marks, notes = [], [], [], []
    for split in [None, *splits]:
        rows = np.concatenate([nodes[child].rows for child in split.children]) if split else nodes[0].rows
        listed = rows[:: -(-len(rows) // MAX_ROWS)]
        tables.append(
            [
                [
                    *(_cell(problem, j, problem.X[i, j]) for j in columns),
                    shortened(problem.classes[problem.y[i]]),
                ]
                for i in listed
            ]
        )
        marks.append(
            [(r, len(columns), int(color)) for r, color in enumerate(problem.palette[problem.y[listed]])]
        )
        if split and split.feature in columns:
            marks[-1] += [(r, columns.index(split.feature), MUTED) for r in range(len(listed))]
        notes.append(f"{len(listed)} of " * (len(listed) < len(rows)) + count(len(rows), "row"))
        gains = [
            "" if not split else "–" if np.isnan(split.gains[j]) else f"gain {gain_text(split.gains[j])}"
            for j in columns
        ]
        headers.append(
            [
                *(
                    f"{shortened(problem.names[j])}\n{gain or ' '}"
                    for j, gain in zip(columns, gains, strict=True)
                ),
                "class\n ",
            ]
        )
    return TablePanel("Rows at this node", Steps(headers), Steps(tables), Steps(marks), Steps(notes))
