"""Decision trees against scikit-learn, by impurity and not by structure."""

from typing import Any

import numpy as np

from playground.algorithms.run import Run
from playground.algorithms.trees.decision_tree import TreeStep
from playground.algorithms.trees.id3 import ID3Step
from playground.algorithms.trees.impurity import impurity
from playground.arrays import Floats, Ints
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge
from playground.oracle.splits import STUMP, after_best_threshold, after_split, mixture, node_impurities

NODES_CHECKED = 300
SPLITS_CHECKED = 20  # of a table's tree, in every column


def counterpart(run: Run[TreeStep], X: Floats, y: Ints) -> Estimator | None:
    names = ("criterion", "max_depth", "min_samples_split", "min_samples_leaf")
    arguments = {name: getattr(run.algorithm, name) for name in names} | {"random_state": 0}
    return None if run.algorithm.criterion == "accuracy" else Estimator(STUMP, arguments)


def compare(run: Run[TreeStep], fitted: Any, X: Floats, y: Ints) -> Check:
    tree, w = run.final.tree, np.ones(len(X))
    at_nodes = node_impurities(tree, run.algorithm, X, y, w, NODES_CHECKED)
    measures = [Measure("Impurity before and after each split", *at_nodes, 1e-9)]
    if fitted:
        remaining = (
            after_split(run.algorithm.criterion, at, y, w) for at in (tree.leaves_of(X), fitted.apply(X))
        )
        measures += [
            Measure("Impurity left in the leaves", *remaining, 1e-9),  # type: ignore[call-arg]
            Measure("Training accuracy", np.mean(tree.predict(X) == y), fitted.score(X, y), 1e-9),
        ]
    tie = (
        "Each split is as good as scikit-learn's best for the same points. Its own tree took another of two "
        "equally good splits, or merged close values in single precision."
    )
    return judge(run, measures, tie if measures[0].close else "")


def compare_table(run: Run[ID3Step], fitted: None, X: Floats, y: Ints) -> Check:
    nodes, settings = run.final.nodes, run.algorithm
    criterion, ours, theirs = settings.criterion, [], []
    rows = {0: np.arange(len(X))}
    for split in run.final.splits[:SPLITS_CHECKED]:
        at = rows[split.node]
        rows |= {child: at[split.branches(X, at) == nodes[child].branch] for child in split.children}
        if not len(at):
            return Check("disagrees", [Measure("Rows at a node", len(nodes[split.node].rows), 0, 0)])
        w, before = np.ones(len(at)), impurity(criterion, nodes[split.node].counts)
        for j in np.flatnonzero(~np.isnan(split.gains)):
            ours.append([before, before - split.gains[j]])
            after = (
                after_split(criterion, X[at, j], y[at], w)
                if j in settings.categorical
                else after_best_threshold(criterion, X[at][:, [j]], y[at], w, settings.min_samples_leaf)
            )
            theirs.append([mixture(criterion, y[at], w), after])
    root = Measure(
        "Impurity of the table",
        impurity(criterion, nodes[0].counts),
        mixture(criterion, y, np.ones(len(y))),
        1e-9,
    )
    splits = Measure("Impurity before and after each column’s split", ours, theirs, 1e-9)
    return judge(run, [root, splits] if ours else [root])


def table_requirements(run: Run[ID3Step], X: Floats, y: Ints) -> list[Measure]:
    """Each question is the best one, and the tree stops where its settings say and nowhere else."""
    nodes, settings, splits = run.final.nodes, run.algorithm, run.final.splits[: run.final.n_splits]
    if len(nodes[0].rows) != len(X):
        return [exactly("Rows", len(nodes[0].rows), len(X))]
    shortfall = max((np.nanmax(split.gains) - split.gains[split.feature] for split in splits), default=0)
    asking, limit = {split.node for split in splits}, settings.max_depth or len(X)

    def can_split(rows: Ints, j: int) -> bool:
        if len(rows) < settings.min_samples_split:
            return False
        sizes, least = np.unique(X[rows, j], return_counts=True)[1], settings.min_samples_leaf
        if j in settings.categorical:
            return len(sizes) > 1 and sizes.min() >= least
        return bool((np.minimum(sizes.cumsum(), len(rows) - sizes.cumsum()) >= least).any())

    mixed = [n for at, n in enumerate(nodes) if at not in asking and np.count_nonzero(n.counts) > 1]
    unfinished = sum(n.depth < limit and any(can_split(n.rows, j) for j in range(X.shape[1])) for n in mixed)
    overgrown = sum(n.depth > limit or len(n.rows) < settings.min_samples_leaf for n in nodes[1:])
    overgrown += sum(len(nodes[at].rows) < settings.min_samples_split for at in asking)
    return [
        Measure("Gain lost by the choice of column", shortfall, 0, 1e-8, scale=1),
        exactly("Leaves that could still be split", unfinished, 0),
        exactly("Nodes that are too deep or too small", overgrown, 0),
    ]


ORACLE = Oracle(
    counterpart,
    compare,
    "Equally good splits are common, and scikit-learn chooses among them at random. So the check compares "
    f"impurities, not the shapes of the trees. At each of the first {NODES_CHECKED} nodes, scikit-learn "
    "finds the best split of that node's points. It has no accuracy criterion, so in that case the check "
    "tries every threshold.",
    result=("np.mean(run.predict(X) == y)", "model.score(X, y)"),
)

TABLE_ORACLE = Oracle(
    lambda run, X, y: None,
    compare_table,
    f"scikit-learn has no multiway splits. At the first {SPLITS_CHECKED} splits, the gain of each column "
    "of categories is computed again from its definition, and that of each column of numbers by a "
    "scikit-learn tree of depth 1.",
    result=("np.mean(run.predict(X) == y)", ""),
    requirements=table_requirements,
)
