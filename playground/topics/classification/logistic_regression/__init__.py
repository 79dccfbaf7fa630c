"""The logistic regression page."""

from typing import Any

from playground.algorithms.linear.logistic_regression import LogisticRegression
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Topic, View
from playground.oracle.logistic_regression import ORACLE
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.topics.classification.logistic_panels import descent_numbers
from playground.topics.classification.logistic_regression.lessons import LESSONS, NEWTON
from playground.topics.classification.logistic_regression.marked_point import (
    POINT,
    LogisticOptions,
    marked_place,
)
from playground.topics.classification.logistic_regression.views import (
    loss_scene,
    probability_scene,
    weights_scene,
)


def move_handle(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    if gesture.name == POINT:
        return {POINT: (gesture.x, gesture.y)}
    return {"threshold": min(max(round(gesture.y, 2), 0.01), 0.99)}


TOPIC = Topic(
    source=generated("blobs", noise=0.9),
    methods={
        "logistic": Method(
            "Logistic regression",
            LogisticRegression(solver="plain", init="random", tol=1e-5, seed=17),
            DataRequirements("classes", classes="all or two", test_share=0.0),
            {
                "probability": View("Probability", probability_scene),
                "weights": View("Weights", weights_scene),
                "loss": View("Loss", loss_scene),
            },
            descent_numbers,
            ORACLE,
            options=LogisticOptions(),
            on_gesture=move_handle,
            queries=lambda fit: {POINT: marked_place(fit)},
            hidden_settings=lambda view, classes: ["threshold"] if classes > 2 else [],
            arena_presets={"Logistic regression": {**NEWTON, "penalty": "l2"}},
        )
    },
    lessons=LESSONS,
)
