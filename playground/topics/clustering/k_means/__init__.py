"""The k-means page, with k-medoids."""

from typing import Any

from playground.algorithms.clustering.k_means import KMeans
from playground.algorithms.clustering.k_medoids import KMedoids
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Topic, View
from playground.oracle import k_means, k_medoids
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.scene.prediction import OptionalQuery
from playground.topics.clustering.k_means.centres import centre_table, move_start
from playground.topics.clustering.k_means.choosing_k import choosing_k_scene, quality_scene
from playground.topics.clustering.k_means.lessons import LESSONS
from playground.topics.clustering.k_means.views import k_means_scene, k_medoids_scene


def on_gesture(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    return (
        {"n_clusters": min(max(round(gesture.x), 1), 10)} if gesture.name == "k" else move_start(fit, gesture)
    )


def numbers(fit: FitResult) -> dict[str, Any]:
    steps, table = fit.run.steps, fit.problem.scaler.undo(centre_table(fit))
    noun, fields = "medoid", {"cost": "cost"}
    if isinstance(fit.run.algorithm, KMeans):
        noun, fields = (
            "centroid",
            {"iteration": "iteration", "points that changed cluster": "changed", "inertia": "inertia"},
        )
    return {
        "step": fit.run.indices,
        "phase": [step.phase for step in steps],
        **{column: [getattr(step, name) for step in steps] for column, name in fields.items()},
        **{
            f"{noun} {j + 1}: {name}": table[:, j, axis]
            for j in range(table.shape[1])
            for axis, name in enumerate(fit.problem.names)
        },
    }


QUALITY_VIEWS = {"choose-k": View("Choose k", choosing_k_scene), "quality": View("Quality", quality_scene)}


TOPIC = Topic(
    source=generated("blobs", classes=4, noise=0.25, n=300),
    methods={
        "k-means": Method(
            "k-means",
            KMeans(n_clusters=4, init="random", seed=0),
            DataRequirements(),
            {"steps": View("Steps", k_means_scene), **QUALITY_VIEWS},
            numbers,
            k_means.ORACLE,
            options=OptionalQuery(),
            on_gesture=on_gesture,
            arena_presets={"k-means": {"init": "k-means++"}},
        ),
        "k-medoids": Method(
            "k-medoids",
            KMedoids(n_clusters=4),
            DataRequirements(max_points=1000),
            {"steps": View("Steps", k_medoids_scene), **QUALITY_VIEWS},
            numbers,
            k_medoids.ORACLE,
            options=OptionalQuery(),
            on_gesture=on_gesture,
            arena_presets={"k-medoids": {"init": "build"}},
        ),
    },
    lessons=LESSONS,
)
