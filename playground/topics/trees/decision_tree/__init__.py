"""The decision tree page: thresholds in the plane, and many-way splits on a table."""

from typing import Any

import numpy as np

from playground.algorithms.trees import impurity
from playground.algorithms.trees.decision_tree import DecisionTree
from playground.algorithms.trees.depth import best_depth, fold_accuracies
from playground.algorithms.trees.id3 import ID3
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Topic, View
from playground.oracle.decision_tree import ORACLE, TABLE_ORACLE
from playground.scene.fit_result import FitResult
from playground.scene.prediction import OptionalQuery
from playground.topics.trees.decision_tree.gain import gain_of
from playground.topics.trees.decision_tree.lessons import LESSONS, PLANTS
from playground.topics.trees.decision_tree.table_tree import table_scene
from playground.topics.trees.decision_tree.views import depth_scene, gain_scene, tree_scene


def numbers(fit: FitResult) -> dict[str, Any]:
    problem, tree, criterion = fit.problem, fit.run.final.tree, fit.run.algorithm.criterion
    asks, j = tree.feature >= 0, tree.feature
    gains = np.full(len(asks), np.nan)
    gains[asks] = [gain_of(criterion, pair) for pair in tree.counts[1:].reshape(-1, 2, tree.counts.shape[1])]
    return {
        "node": np.arange(len(asks)),
        "depth": tree.depth,
        "split feature": np.where(asks, np.array(problem.names)[j], ""),
        "threshold": np.where(
            asks, problem.scaler.offset[j] + problem.scaler.scale[j] * tree.threshold, np.nan
        ),
        "impurity": impurity.impurity(criterion, tree.counts),
        "gain": gains,
        **{
            f"points of {name}": n.astype(int)
            for name, n in zip(problem.classes, tree.counts.T, strict=False)
        },
    }


def table_numbers(fit: FitResult) -> dict[str, Any]:
    names, nodes, splits = fit.problem.names, fit.run.final.nodes, fit.run.final.splits
    return {
        "split": range(1, len(splits) + 1),
        "rows": [len(nodes[split.node].rows) for split in splits],
        "split feature": [names[split.feature] for split in splits],
        **{f"gain of {name}": [split.gains[j] for split in splits] for j, name in enumerate(names)},
    }


def cross_validated_depth(fit: FitResult) -> dict[str, Any]:
    return {"max_depth": best_depth(fold_accuracies(fit.run.algorithm, fit.problem.X, fit.problem.y))}


TOPIC = Topic(
    source=generated("moons", n=200, noise=0.4),
    methods={
        "thresholds": Method(
            "Points",
            DecisionTree(max_depth=5),
            DataRequirements("classes", test_share=0.0),
            {
                "tree": View("Tree", tree_scene),
                "gain": View("Gain", gain_scene),
                "depth": View("Choose depth", depth_scene),
            },
            numbers,
            ORACLE,
            options=OptionalQuery(),
            arena_presets={"Decision tree": {"max_depth": 6}},
            actions={"Set depth by cross-validation": cross_validated_depth},
        ),
        "table": Method(
            "Table (ID3)",
            ID3(max_depth=5),
            DataRequirements("classes", wide=True, categorical=True),
            {"table": View("Table", table_scene)},
            table_numbers,
            TABLE_ORACLE,
            source=PLANTS,
        ),
    },
    lessons=LESSONS,
)
