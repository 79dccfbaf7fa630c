"""The AdaBoost page, with the majority of three."""

from typing import Any

import numpy as np

from playground.algorithms.trees.adaboost import AdaBoost, MajorityOfThree
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Topic, View
from playground.oracle.adaboost import ORACLE, THREE_ORACLE
from playground.scene.fit_result import FitResult
from playground.scene.prediction import OptionalQuery
from playground.topics.trees.adaboost.lessons import LESSONS, STEP
from playground.topics.trees.adaboost.views import (
    alphas,
    margins_scene,
    rounds_scene,
    stump_rule,
    three_scene,
)
from playground.topics.trees.votes import EnsemblePlots


def numbers(fit: FitResult) -> dict[str, Any]:
    steps, boosted = fit.run.steps, EnsemblePlots(fit)
    return {
        "round": np.arange(len(steps)) + 1,
        "tree": [stump_rule(fit.problem, step) for step in steps],
        "ε": [step.error for step in steps],
        "α": alphas(fit),
        "largest weight": [step.weights.max() for step in steps],
        "training error": boosted.training.error,
        **({"test error": boosted.test.error} if boosted.test else {}),
    }


REQUIREMENTS = DataRequirements("classes", classes="all or two", test_share=0.2)


TOPIC = Topic(
    source=generated("circles", n=200, noise=0.3),
    methods={
        "adaboost": Method(
            "AdaBoost",
            AdaBoost(n_estimators=30),
            REQUIREMENTS,
            {"rounds": View("Rounds", rounds_scene), "margins": View("Margins", margins_scene)},
            numbers,
            ORACLE,
            options=OptionalQuery(),
            arena_presets={"AdaBoost": {"n_estimators": 50, "max_depth": 2}},
        ),
        "three": Method(
            "Majority of 3",
            MajorityOfThree(),
            REQUIREMENTS,
            {"rounds": View("Rounds", three_scene)},
            numbers,
            THREE_ORACLE,
            options=OptionalQuery(),
            source=STEP,
        ),
    },
    lessons=LESSONS,
)
