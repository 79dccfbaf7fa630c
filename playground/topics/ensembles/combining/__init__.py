"""The page on combining classifiers of different kinds."""

from typing import Any

import numpy as np

from playground.algorithms.ensembles.rules import Gating, MajorityVote, Stacking, WeightedAverage
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.controls import oracle_of
from playground.experiments.topic import Method, Topic, View
from playground.oracle.ensembles import committee_oracle
from playground.scene.fit_result import FitResult
from playground.scene.query_point import move_query
from playground.topics.ensembles.combining.ensemble_predictions import EnsemblePredictions
from playground.topics.ensembles.combining.lessons import LESSONS
from playground.topics.ensembles.combining.views import (
    gate_scene,
    members_scene,
    mistakes_scene,
    steps_scene,
)
from playground.topics.ensembles.combining.votes import VoteOptions, queries

MAX_POINTS = 2000  # each member is fitted once for each fold, and once more


def numbers(fit: FitResult) -> dict[str, Any]:
    ensemble = EnsemblePredictions(fit)
    return {
        "model": [*ensemble.names, "Ensemble"],
        "cross-validated accuracy": [*(1 - ensemble.final.wrong.mean(axis=0)), np.nan],
        f"{ensemble.part} accuracy": ensemble.accuracies[[*range(ensemble.M), -1]],
    }


REQUIREMENTS = DataRequirements("classes", classes="all or two", max_points=MAX_POINTS, test_share=0.3)
VIEWS = {
    "steps": View("Votes", steps_scene),
    "members": View("Members", members_scene),
    "mistakes": View("Errors", mistakes_scene),
}
GATE_VIEWS = VIEWS | {"gate": View("Gate", gate_scene)}
ORACLE = committee_oracle(oracle_of)
RULES = {
    "majority": ("Majority vote", MajorityVote()),
    "weighted": ("Weighted average", WeightedAverage()),
    "gating": ("Gating", Gating()),
    "stacking": ("Stacking", Stacking()),
}


TOPIC = Topic(
    source=generated("moons", n=300, noise=0.7),
    methods={
        name: Method(
            label,
            rule,
            REQUIREMENTS,
            GATE_VIEWS if name == "gating" else VIEWS,
            numbers,
            ORACLE,
            VoteOptions(),
            move_query,
            queries=queries,
        )
        for name, (label, rule) in RULES.items()
    },
    lessons=LESSONS,
)
