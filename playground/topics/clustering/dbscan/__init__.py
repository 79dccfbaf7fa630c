"""The DBSCAN page."""

from typing import Any

from playground.algorithms.clustering.dbscan import DBSCAN
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Topic, View
from playground.oracle.dbscan import ORACLE
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.topics.clustering.dbscan.lessons import LESSONS
from playground.topics.clustering.dbscan.views import dbscan_scene, point_counts


def set_radius(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    return {"eps": min(max(float(f"{gesture.y:.3g}"), gesture.stops[0]), gesture.stops[-1])}


def numbers(fit: FitResult) -> dict[str, Any]:
    return {"visit": fit.run.indices, **point_counts(fit)}


TOPIC = Topic(
    source=generated("moons", noise=0.25, seed=3),
    methods={
        "dbscan": Method(
            "DBSCAN",
            DBSCAN(eps="auto", min_samples=7),
            DataRequirements(),
            {"steps": View("Steps", dbscan_scene)},
            numbers,
            ORACLE,
            on_gesture=set_radius,
            arena_presets={"DBSCAN": {}},
        )
    },
    lessons=LESSONS,
)
