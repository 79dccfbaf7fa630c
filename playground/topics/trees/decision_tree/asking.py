"""What a tree says of each point, and the query point's path down it."""

from typing import Any

import numpy as np

from playground.algorithms.trees.tree import Tree
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.facts import all_points, kept_steps, predicted_class
from playground.scene.fit_result import FitResult
from playground.scene.layers import Fact
from playground.scene.prediction import Prediction
from playground.scene.units import Positions
from playground.wording import count, significant

MAX_QUESTIONS = 5  # the last ones on a path are written out


def point_facts(problem: Problem, tree: Tree, n_splits: Any) -> list[Fact]:
    node, parent = tree.leaves_of(all_points(problem)), tree.parent
    kept = kept_steps(len(n_splits), len(node))
    labels = np.empty((len(kept), len(node)), dtype=np.uint8)
    # From the last step backwards, each point climbs to the node that was its leaf then.
    for row, t in zip(labels[::-1], np.asarray(n_splits)[kept][::-1], strict=True):
        while (later := node > 2 * t).any():
            node[later] = parent[node[later]]
        row[:] = tree.labels[node]
    return [predicted_class(problem, labels, kept)]


def path_to_leaf(tree: Tree, query: Floats) -> list[int]:
    path, parent = [int(tree.leaves_of(query[None])[0])], tree.parent
    while path[-1]:
        path.append(int(parent[path[-1]]))
    return path[::-1]


def path_prediction(tree: Tree, fit: FitResult, n_splits: int, query: Floats) -> Prediction:
    # Split t makes the nodes 2t − 1 and 2t, so the nodes that exist so far are the first ones.
    *asked, leaf = (node for node in path_to_leaf(tree, query) if node <= 2 * n_splits)
    winner, positions = int(tree.labels[leaf]), Positions(fit.problem)
    answers = [
        _answer(positions, query, tree.feature[node], tree.threshold[node]) for node in asked[-MAX_QUESTIONS:]
    ]
    counts = tree.counts[leaf].astype(int)
    return Prediction(
        winner,
        f"the leaf has {counts[winner]:,} of its {count(counts.sum(), 'point')} "
        f"in class {fit.problem.classes[winner]}",
        f"{count(len(asked), 'question')} from the root to the leaf",
        ";  ".join(["…"] * (len(asked) > MAX_QUESTIONS) + answers),
    )


def _answer(positions: Positions, query: Floats, j: int, threshold: float) -> str:
    """In the data's own units, with the digits that tell the two numbers apart."""
    pair = positions.offset[j] + positions.scale[j] * np.array([query[j], threshold])
    for digits in range(positions.digits, 18):
        own, limit = (significant(value, digits) for value in pair.tolist())
        if own != limit or query[j] <= threshold:
            break
    return f"x_{{{j + 1}}} = {own} {'≤' if query[j] <= threshold else '>'} {limit}"
