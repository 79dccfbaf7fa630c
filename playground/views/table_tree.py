"""A tree with many-way splits, beside the table that it learns from."""

import numpy as np

from playground.algorithms.run import thin
from playground.algorithms.trees.id3 import Split
from playground.data.problem import Problem
from playground.views.colors import MUTED
from playground.views.combining import NEVER
from playground.views.gain import amount, split_caption, start_caption, with_unit
from playground.views.layers import Steps
from playground.views.partition import threshold_text
from playground.views.scene import Key, Panel, Scene, TablePanel
from playground.views.tree_diagram import Nodes, class_tally, diagram_panel, shortened
from playground.views.trial import Trial
from playground.wording import count, num

MOST_ROWS, MOST_COLUMNS = 40, 8


def table_scene(trial: Trial) -> Scene:
    problem, criterion, final = trial.problem, trial.run.algorithm.criterion, trial.run.final
    shown = thin(len(trial.run.steps))
    splits = [final.splits[t - 1] for t in shown[1:]]
    nodes, paths = _nodes(trial, shown)
    captions = [
        start_caption(criterion, nodes.counts[0], f"Start: one leaf holds all {len(problem.X):,} rows.")
    ]
    for t, split in zip(shown[1:], splits, strict=True):
        where = f" where {' and '.join(paths[split.node])}" if 0 < nodes.depth[split.node] < 3 else " here"
        sentence = (
            f"Split {t}: for the {nodes.counts[split.node].sum():,} rows{where}, "
            f"{nodes.questions[split.node][0]} gains most, "
            f"{with_unit(criterion, split.gains[split.feature])}, with "
            f"{count(len(split.children), 'branch', 'branches')}."
        )
        captions.append(split_caption(criterion, nodes.counts[split.children], sentence))

    # Of a wide table, show the columns that the tree asks about first.
    used = dict.fromkeys([*(split.feature for split in final.splits), *range(problem.X.shape[1])])
    columns = sorted(list(used)[:MOST_COLUMNS])
    keys = [Key(name, int(color)) for name, color in zip(problem.classes, problem.palette, strict=False)]
    panels: list[Panel | TablePanel] = [
        diagram_panel(problem, nodes, "Tree", legend=keys),
        _rows_panel(trial, splits, columns),
    ]
    return Scene(panels, captions, shown, "Split", main_share=0.54, pace=max(len(shown) / 12, 0.6))


def _cell(problem: Problem, j: int, value: float) -> str:
    names = problem.categories[j] if problem.categories else ()
    own = problem.scaler.offset[j] + problem.scaler.scale[j] * value
    return shortened(names[round(own)], 14) if names else num(own)


def _nodes(trial: Trial, shown: list[int]) -> tuple[Nodes, list[list[str]]]:
    """The diagram's nodes, and the answers that lead to each."""
    problem, nodes = trial.problem, trial.run.final.nodes
    opened, questions = np.full(len(nodes), NEVER), [("", "")] * len(nodes)
    branches, paths = [""], [list[str]()]
    for t, split in enumerate(trial.run.final.splits, 1):
        name = shortened(problem.names[split.feature])
        opened[split.node], questions[split.node] = np.searchsorted(shown, t), (name, "")
        if split.threshold is None:
            answers, verb = [_cell(problem, split.feature, nodes[c].branch) for c in split.children], " is "
        else:
            answers, verb = (
                [f"{sign} {threshold_text(problem, split.feature, split.threshold)}" for sign in "≤>"],
                " ",
            )
        branches += answers
        paths += [[*paths[split.node], name + verb + answer] for answer in answers]
    counts = np.array([node.counts for node in nodes])
    tips = [
        "\n".join([*path[-6:], class_tally(problem, own)]) for path, own in zip(paths, counts, strict=True)
    ]
    parent, depth = np.array([(node.parent, node.depth) for node in nodes]).T
    return Nodes(parent, depth, counts, opened, questions, branches, tips), paths


def _rows_panel(trial: Trial, splits: list[Split], columns: list[int]) -> TablePanel:
    """The rows at each step's node, grouped by branch, under each column's gain."""
    problem, nodes = trial.problem, trial.run.final.nodes
    headers, tables, marks, notes = [], [], [], []
    for split in [None, *splits]:
        rows = np.concatenate([nodes[child].rows for child in split.children]) if split else nodes[0].rows
        listed = rows[:: -(-len(rows) // MOST_ROWS)]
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
            "" if not split else "–" if np.isnan(split.gains[j]) else f"gain {amount(split.gains[j])}"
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
