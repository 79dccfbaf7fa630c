"""The principal component analysis page."""

from typing import Any

import numpy as np

from playground.algorithms.dimensions.pca import PCA
from playground.data.problem import DataRequirements
from playground.experiments.topic import Method, Score, Topic, View
from playground.oracle import pca
from playground.scene.fit_result import FitResult
from playground.topics.dimensions.pca.lessons import CLOUD, LESSONS
from playground.topics.dimensions.pca.panels import components_scene
from playground.topics.dimensions.pca.turning import TurningOptions, convert_angle, turn_axis, turning_scene
from playground.topics.dimensions.pca.views import steps_scene


def numbers(fit: FitResult) -> dict[str, Any]:
    final = fit.run.final
    shares = final.eigenvalues / final.eigenvalues.sum()
    return {
        "component": np.arange(len(shares)) + 1,
        "kept": np.arange(len(shares)) < final.kept,
        "variance": final.eigenvalues,
        "explained variance ratio": shares,
        "cumulative ratio": np.cumsum(shares),
        **{f"loading: {name}": column for name, column in zip(fit.problem.names, final.axes.T, strict=False)},
    }


def score(fit: FitResult) -> Score:
    kept = float(fit.run.final.explained_variance_ratio.sum())
    return Score("Explained variance ratio", {"kept": kept}, best=None)  # more components always keep more


TOPIC = Topic(
    source=CLOUD,
    methods={
        "pca": Method(
            "PCA",
            PCA(n_components="auto"),
            DataRequirements(wide=True),
            {
                "steps": View("Steps", steps_scene),
                "turn": View("Rotate an axis", turning_scene),
                "components": View("Components", components_scene),
            },
            numbers,
            pca.ORACLE,
            options=TurningOptions(),
            on_gesture=turn_axis,
            conversions={"angle": convert_angle},
            score=score,
            hidden_settings=lambda view, n_classes: ["n_components"] * (view == "turn"),
            at_most_n_features="n_components",
        )
    },
    lessons=LESSONS,
)
