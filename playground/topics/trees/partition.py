"""A tree's regions in the plane: exact rectangles."""

from typing import Any

import numpy as np

from playground.algorithms.trees.tree import Tree
from playground.arrays import Floats, Ints
from playground.data.problem import Problem
from playground.data.source import Bounds
from playground.scene.fields import Grid
from playground.wording import num

MAX_PAINTED = 500  # splits


def boxes(tree: Tree, bounds: Bounds) -> Floats:
    """Each node's left, right, bottom and top."""
    found: list[Any] = [list(bounds)]
    splits = tree.splits
    for node, j, threshold in zip(
        *(a.tolist() for a in (splits, tree.feature[splits], tree.threshold[splits])), strict=True
    ):
        low, high = found[node].copy(), found[node].copy()
        low[2 * j + 1] = high[2 * j] = threshold
        found += [low, high]
    return np.array(found)


def collapsed_if_constant(tree: Tree) -> Tree:
    """One leaf in place of a tree that says the same everywhere, since its cuts divide nothing."""
    if np.ptp(tree.labels[tree.feature < 0]):
        return tree
    return Tree(tree.counts[-1:], tree.feature[-1:], tree.threshold[-1:])


def cut_ends(box: Floats) -> tuple[Floats, Floats]:
    """Each split's line, from the lower left of its second child to the upper right of its first."""
    return box[2::2, ::2], box[1::2, 1::2]


def on_grid(tree: Tree, grid: Grid) -> Ints:
    """The tree's answer at each of the grid's points. Painting a few leaves is quicker than asking each."""
    if len(tree.splits) > MAX_PAINTED:
        return tree.predict(grid.points).astype(np.uint8)
    leaves = tree.feature < 0
    box = boxes(tree, (-np.inf, np.inf, -np.inf, np.inf))[leaves]
    columns = np.searchsorted(grid.points[: grid.columns, 0], box[:, :2], side="right")
    rows = np.searchsorted(grid.points[:: grid.columns, 1], box[:, 2:], side="right")
    answers = np.zeros((grid.rows, grid.columns), dtype=np.uint8)
    for left, right, bottom, top, label in np.column_stack([columns, rows, tree.labels[leaves]]).tolist():
        answers[bottom:top, left:right] = label
    return answers.ravel()


def threshold_text(problem: Problem, feature: int, threshold: float) -> str:
    """In the data's own units, with more digits where the values lie close together far from 0."""
    scale = problem.scaler.scale[feature]
    value = problem.scaler.offset[feature] + scale * threshold
    spread = scale * np.ptp(problem.X[:, feature]) or 1.0
    decimals = 2 - int(np.floor(np.log10(spread)))
    return num(round(value, decimals), 12)
