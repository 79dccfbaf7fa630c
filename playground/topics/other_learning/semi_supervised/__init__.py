"""The semi-supervised page: label propagation and self-training."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.algorithms.budget import PAGE_WORK
from playground.algorithms.semi_supervised.propagation import LabelPropagation
from playground.algorithms.semi_supervised.self_training import SelfTraining
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Method, Score, Setup, Topic, View
from playground.oracle.semi_supervised import PROPAGATION, SELF_TRAINING
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.topics.other_learning.semi_supervised.label_masking import Revealed, after_click, hide_labels
from playground.topics.other_learning.semi_supervised.views import (
    guesses_alone,
    guesses_at,
    hidden_accuracy,
    propagation_scene,
    self_training_scene,
)
from playground.wording import count, percent


def reveal(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    return {"clicks": after_click(fit.problem, fit.options, gesture.x, gesture.y)}


def numbers(fit: FitResult) -> dict[str, Any]:
    steps = fit.run.steps
    return {
        "round": fit.run.indices,
        "points with a label": [int((step.labels >= 0).sum()) for step in steps],
        "share of hidden labels right": [hidden_accuracy(fit, guesses_at(fit, step)) for step in steps],
    }


def accuracies(fit: FitResult) -> Score:
    guesses = {"labels alone": guesses_alone(fit), "all points": guesses_at(fit, fit.run.final)}
    return Score("Hidden labels right", {name: hidden_accuracy(fit, row) for name, row in guesses.items()})


def two_labels(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    alone, together = accuracies(fit).values.values()
    given = int((fit.problem.y >= 0).sum())
    return Finding(
        given == 2 and together > 0.98 and alone < 0.85,
        f"From {count(given, 'label')} it got {percent(together)} of the rest right; copying the nearest "
        f"label gets {percent(alone)}. The unlabelled points form a path along each moon, and the labels "
        "follow it instead of jumping the gap.",
    )


def wrong_label(fits: Sequence[FitResult]) -> Finding:
    clean, spoilt = (hidden_accuracy(fit, fit.run.final.labels) for fit in fits)
    problem = fits[1].problem
    misled = int(np.sum((fits[1].run.final.labels != problem.y_test) & (problem.y < 0)))
    return Finding(
        clean > 0.98 and misled > 20,
        f"One wrong label misled {count(misled, 'point')}: accuracy fell from {percent(clean)} to "
        f"{percent(spoilt)}. Given labels are never doubted, so a wrong one spreads just as a right one "
        "does, until it meets a rival.",
    )


MOONS = generated("moons", noise=0.15)
SHARED: dict[str, Any] = {"on_gesture": reveal, "score": accuracies, "extend": hide_labels}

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
            Revealed(),
            **SHARED,
        ),
        "self-training": Method(
            "Self-training",
            SelfTraining(work_limit=0.8 * PAGE_WORK),  # the rest is for the last round and the picture
            DataRequirements("classes", max_points=1000),
            {"steps": View("Steps", self_training_scene)},
            numbers,
            SELF_TRAINING,
            Revealed(n_labels=3, label_seed=4),
            **SHARED,
        ),
    },
    lessons={
        "two-labels": Lesson(
            "Moons from two labels",
            Setup(MOONS),
            predict="One point of each moon has a label. How many of the other 198 can be got right?",
            watch="The tip of each moon that lies nearer to the other moon’s label.",
            explain=two_labels,
            next_try="Raise k until links cross the gap. Then try self-training on the same data.",
        ),
        "wrong-label": Lesson(
            "A wrong label spreads",
            Setup(MOONS, settings={"n_wrong": 1, "label_seed": 2}),
            against=Setup(MOONS, settings={"n_wrong": 0, "label_seed": 2}),
            predict="B has one more label than A, and it is wrong. How many points will it mislead?",
            watch="The colour that spreads from the ringed point in B.",
            explain=wrong_label,
            next_try="Click points near the wrong one. How many true labels does it take to fence it in?",
        ),
    },
)
