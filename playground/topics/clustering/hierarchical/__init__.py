"""The hierarchical clustering page."""

from typing import Any

import numpy as np

from playground.algorithms.clustering.agglomerative import Agglomerative
from playground.algorithms.clustering.divisive import Divisive
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Topic, View
from playground.oracle import agglomerative, divisive
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.topics.clustering.hierarchical.dendrogram import Dendrogram
from playground.topics.clustering.hierarchical.lessons import LESSONS
from playground.topics.clustering.hierarchical.views import gaps_scene, tree_scene


def on_gesture(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    tree = Dendrogram(fit)
    k = round(gesture.x) if gesture.name == "k" else 1 + int(np.count_nonzero(tree.edges >= gesture.y))
    return {"n_clusters": min(max(k, 1), tree.max_clusters)}


def numbers(fit: FitResult) -> dict[str, Any]:
    steps, tree = fit.run.steps[1:], fit.run.final.tree
    rows, n = tree[[step.row for step in steps]], len(tree) + 1
    names = [f"point {fit.problem.row_number(i)}" for i in range(n)] + [
        f"cluster {row + 1}" for row in range(n - 1)
    ]
    return {
        "step": fit.run.indices[1:],
        "cluster": [names[n + step.row] for step in steps],
        "first part": [names[int(node)] for node in rows[:, 0]],
        "second part": [names[int(node)] for node in rows[:, 1]],
        "height": rows[:, 2],
        "points": rows[:, 3].astype(int),
        "clusters afterwards": [step.clusters for step in steps],
    }


VIEWS = {"tree": View("Tree", tree_scene), "choose-k": View("Choose k", gaps_scene)}


TOPIC = Topic(
    # The size and seed carry over to other shapes. With these, single linkage separates the two moons.
    source=generated("blobs", classes=4, noise=0.2, n=60, seed=3),
    methods={
        "agglomerative": Method(
            "Agglomerative",
            Agglomerative(n_clusters=4, linkage="average"),
            DataRequirements(),
            VIEWS,
            numbers,
            agglomerative.ORACLE,
            on_gesture=on_gesture,
            arena_presets={"Ward linkage": {"linkage": "ward"}, "Single linkage": {"linkage": "single"}},
            quadratic_memory=True,
        ),
        "divisive": Method(
            "Divisive",
            Divisive(n_clusters=4),
            DataRequirements(),
            VIEWS,
            numbers,
            divisive.ORACLE,
            on_gesture=on_gesture,
            arena_presets={"Divisive (DIANA)": {}},
            quadratic_memory=True,
        ),
    },
    lessons=LESSONS,
)
