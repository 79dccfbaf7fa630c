"""The semi-supervised page: label propagation and self-training."""

from typing import Any

from playground.algorithms.semi_supervised.propagation import LabelPropagation
from playground.algorithms.semi_supervised.self_training import SelfTraining
from playground.data.problem import DataRequirements
from playground.experiments.topic import Method, Topic, View
from playground.oracle.semi_supervised import PROPAGATION, SELF_TRAINING
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.topics.other_learning.semi_supervised.label_masking import (
    LabelOptions,
    after_click,
    convert_clicks,
    hide_labels,
)
from playground.topics.other_learning.semi_supervised.lessons import LESSONS, MOONS
from playground.topics.other_learning.semi_supervised.views import (
    accuracies,
    hidden_accuracy,
    predictions_at,
    propagation_scene,
    self_training_scene,
)


def reveal(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    return {"clicks": after_click(fit.problem, fit.options, gesture.x, gesture.y)}


def numbers(fit: FitResult) -> dict[str, Any]:
    steps = fit.run.steps
    return {
        "round": fit.run.indices,
        "points with a label": [int((step.labels >= 0).sum()) for step in steps],
        "accuracy on hidden labels": [hidden_accuracy(fit, predictions_at(fit, step)) for step in steps],
    }


SHARED: dict[str, Any] = {
    "on_gesture": reveal,
    "score": accuracies,
    "transform_problem": hide_labels,
    "conversions": {"clicks": convert_clicks},
}


TOPIC = Topic(
    source=MOONS,
    methods={
        "propagation": Method(
            "Propagation",
            LabelPropagation(max_iter=500),
            DataRequirements("classes"),
            {"steps": View("Steps", propagation_scene)},
            numbers,
            PROPAGATION,
            LabelOptions(),
            **SHARED,
        ),
        "self-training": Method(
            "Self-training",
            SelfTraining(),
            DataRequirements("classes", max_points=1000),
            {"steps": View("Steps", self_training_scene)},
            numbers,
            SELF_TRAINING,
            LabelOptions(n_labels=3, label_seed=4),
            **SHARED,
        ),
    },
    lessons=LESSONS,
)
