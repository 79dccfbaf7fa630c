"""The feature selection page."""

from itertools import compress
from typing import Any

import numpy as np

from playground.algorithms.run import Algorithm
from playground.algorithms.selection.embedded import L1Selection
from playground.algorithms.selection.filtering import FilterSelection
from playground.algorithms.selection.sequential import SequentialSelection
from playground.data.problem import DataRequirements
from playground.experiments.topic import Method, Score, Topic, View
from playground.oracle import selection
from playground.oracle.check import Oracle
from playground.scene.fit_result import FitResult
from playground.topics.regression.feature_selection.lessons import LESSONS, MOONS
from playground.topics.regression.feature_selection.noise_features import (
    NoiseFeatureOptions,
    default_options,
    with_noise_features,
)
from playground.topics.regression.feature_selection.pitfalls import (
    leak_scene,
    pairs_scene,
)
from playground.topics.regression.feature_selection.views import (
    MAX_SCORED_POINTS,
    selection_scene,
    subset_scores,
)


def numbers(fit: FitResult) -> dict[str, Any]:
    steps, names, found = fit.run.steps, fit.problem.names, subset_scores(fit)
    return {
        "step": fit.run.indices,
        "phase": [step.phase for step in steps],
        "feature": [names[step.feature] if step.feature >= 0 else "" for step in steps],
        "selected": [int(step.selected.sum()) for step in steps],
        "selected features": [", ".join(compress(names, step.selected)) for step in steps],
        "cross-validated accuracy": found.validated,
        "test accuracy": found.test,
        **{f"score: {name}": [step.scores[j] for step in steps] for j, name in enumerate(names)},
    }


def score(fit: FitResult) -> Score:
    found = subset_scores(fit)
    values = {"cross-validated": float(found.validated[-1]), "test": float(found.test[-1])}
    known = {name: value for name, value in values.items() if np.isfinite(value)}
    return Score("Accuracy", known, ranked_by="cross-validated")


def method(label: str, algorithm: Algorithm[Any], oracle: Oracle, **requirements: Any) -> Method:
    return Method(
        label,
        algorithm,
        DataRequirements("classes", wide=True, test_share=0.3, **requirements),
        {
            "steps": View("Steps", selection_scene),
            "pairs": View("Pairs", pairs_scene),
            "leak": View("Data leakage", leak_scene),
        },
        numbers,
        oracle,
        options=NoiseFeatureOptions(),
        options_for_data=default_options,
        score=score,
        transform_problem=with_noise_features,
    )


TOPIC = Topic(
    source=MOONS,
    methods={
        "wrapper": method("Wrapper", SequentialSelection(), selection.WRAPPER, max_points=MAX_SCORED_POINTS),
        "filter": method("Filter", FilterSelection(), selection.FILTER),
        "l1": method("Lasso", L1Selection(), selection.EMBEDDED, classes="two"),
    },
    lessons=LESSONS,
)
