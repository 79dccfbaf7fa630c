"""The bagging page, with the random forest."""

from typing import Any

import numpy as np

from playground.algorithms.trees.forest import RandomForest, out_of_bag_errors
from playground.data.problem import DataRequirements
from playground.experiments.topic import Method, Topic, View
from playground.oracle.forest import ORACLE
from playground.scene.fit_result import FitResult
from playground.topics.trees.bagging.lessons import LESSONS, MOONS
from playground.topics.trees.bagging.views import (
    ForestOptions,
    agreement_scene,
    bootstrap_scene,
    forest_scene,
)
from playground.topics.trees.votes import EnsemblePlots


def numbers(fit: FitResult) -> dict[str, Any]:
    problem, steps, forest = fit.problem, fit.run.steps, EnsemblePlots(fit)
    return {
        "tree": np.arange(len(steps)) + 1,
        "points in its sample": [np.count_nonzero(step.drawn) for step in steps],
        "leaves": [len(step.tree.splits) + 1 for step in steps],
        "training error": forest.training.error,
        "out-of-bag error": out_of_bag_errors(steps, problem.X, problem.y),
        **({"test error": forest.test.error} if forest.test else {}),
    }


TOPIC = Topic(
    source=MOONS,
    methods={
        "forest": Method(
            "Random forest",
            RandomForest(),
            DataRequirements("classes", test_share=0.3),
            {
                "vote": View("Vote", forest_scene),
                "bootstrap": View("Bootstrap", bootstrap_scene),
                "agreement": View("Agreement", agreement_scene),
            },
            numbers,
            ORACLE,
            options=ForestOptions(),
            arena_presets={"Random forest": {"n_estimators": 30}},
        )
    },
    lessons=LESSONS,
)
