"""The page on t-SNE and ICA, each beside PCA."""

from typing import Any

import numpy as np

from playground.algorithms.dimensions.ica import FastICA
from playground.algorithms.dimensions.tsne import TSNE
from playground.data.problem import DataRequirements
from playground.evaluation.trustworthiness import trustworthiness
from playground.experiments.topic import Method, Score, Topic, View
from playground.oracle import ica as ica_oracle
from playground.oracle import tsne as tsne_oracle
from playground.scene.fit_result import FitResult
from playground.topics.dimensions.embeddings.datasets import (
    groups_in_ten_dimensions,
)
from playground.topics.dimensions.embeddings.ica import non_gaussianity, search_scene, signals_scene
from playground.topics.dimensions.embeddings.lessons import LESSONS, WAVES
from playground.topics.dimensions.embeddings.tsne import principal_plane, tsne_scene


def tsne_numbers(fit: FitResult) -> dict[str, Any]:
    columns = ("iteration", "exaggeration", "kl_divergence")
    return {name.replace("kl_", "KL "): [getattr(step, name) for step in fit.run.steps] for name in columns}


def ica_numbers(fit: FitResult) -> dict[str, Any]:
    steps = fit.run.steps
    mixing = np.array([step.mixing for step in steps]) * fit.problem.scaler.scale[:, None]
    return {
        "phase": [step.phase for step in steps],
        "rotation in degrees": [step.turn for step in steps],
        "non-Gaussianity": non_gaussianity(fit).sum(axis=1),
        **{
            f"source {j + 1} in {name}": mixing[:, i, j]
            for j in range(2)
            for i, name in enumerate(fit.problem.names)
        },
    }


def tsne_score(fit: FitResult) -> Score:
    X = fit.problem.X
    maps = {"t-SNE": fit.run.final.embedding} | ({"PCA": principal_plane(X).points} if X.shape[1] > 2 else {})
    return Score("Trustworthiness", {name: trustworthiness(X, Y) for name, Y in maps.items()})


def ica_score(fit: FitResult) -> Score:
    return Score("Non-Gaussianity", {"both sources": float(non_gaussianity(fit)[-1].sum())})


TOPIC = Topic(
    source=groups_in_ten_dimensions(),
    methods={
        "tsne": Method(
            "t-SNE",
            TSNE(),
            DataRequirements(wide=True, max_points=400),
            {"map": View("Map", tsne_scene)},
            tsne_numbers,
            tsne_oracle.ORACLE,
            score=tsne_score,
        ),
        "ica": Method(
            "FastICA",
            FastICA(seed=3),
            DataRequirements(),
            {"signals": View("Signals", signals_scene), "search": View("Rotation", search_scene)},
            ica_numbers,
            ica_oracle.ORACLE,
            score=ica_score,
            source=WAVES,
        ),
    },
    lessons=LESSONS,
)
