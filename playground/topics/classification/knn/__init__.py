"""The k-nearest neighbours page."""

from typing import Any

import numpy as np

from playground.algorithms.neighbours.knn import KNN
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Score, Topic, View
from playground.oracle.knn import ORACLE
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.scene.query_point import move_query
from playground.topics.classification.knn.choosing_k import (
    LARGEST_K,
    choosing_k_scene,
    left_out_accuracy,
)
from playground.topics.classification.knn.lessons import LESSONS
from playground.topics.classification.knn.query import QueryVote, VoteOptions, query_of
from playground.topics.classification.knn.views import vote_scene


def on_gesture(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    if gesture.name == "k":
        return {"n_neighbors": min(max(round(gesture.x), 1), LARGEST_K)}
    return move_query(fit, gesture)


def numbers(fit: FitResult) -> dict[str, Any]:
    problem, vote = fit.problem, QueryVote(fit)
    places = problem.scaler.undo(problem.X[vote.rows])
    return {
        "neighbour": np.arange(len(places)) + 1,
        **{f"at {name}": column for name, column in zip(problem.names, places.T, strict=True)},
        "class": [problem.classes[code] for code in problem.y[vote.rows]],
        "distance": vote.distances,
        "weight of its vote": vote.weights,
    }


def score(fit: FitResult) -> Score:
    """Leaving each point out in turn validates kNN at no extra cost, so the page needs no test set."""
    return Score("Accuracy", {**fit.accuracies, "leave-one-out": left_out_accuracy(fit)})


TOPIC = Topic(
    source=generated("blobs", classes=3, n=60, noise=0.7),
    methods={
        "knn": Method(
            "k-nearest neighbours",
            KNN(n_neighbors=7),
            DataRequirements("classes"),
            {"vote": View("Vote", vote_scene), "choose-k": View("Choose k", choosing_k_scene)},
            numbers,
            ORACLE,
            options=VoteOptions(),
            queries=lambda fit: {"query": query_of(fit)},
            on_gesture=on_gesture,
            score=score,
            arena_presets={"kNN": {"n_neighbors": 5}},
        )
    },
    lessons=LESSONS,
)
