"""The perceptron page, with the hinge classifier."""

from typing import Any

import numpy as np

from playground.algorithms.linear.hinge import HingeClassifier
from playground.algorithms.linear.perceptron import Perceptron
from playground.data.problem import DataRequirements
from playground.experiments.topic import Method, Topic, View
from playground.oracle.perceptron import HINGE, PERCEPTRON
from playground.scene.boundaries import in_data_units
from playground.scene.fit_result import FitResult
from playground.scene.prediction import OptionalQuery
from playground.topics.classification.perceptron.lessons import LESSONS, NARROW
from playground.topics.classification.perceptron.mistake_bound import bound_scene
from playground.topics.classification.perceptron.views import losses_scene, signed_points, updates_scene


def numbers(fit: FitResult) -> dict[str, Any]:
    steps, scaler, names = fit.run.steps, fit.problem.scaler, fit.problem.names
    thetas = np.array([step.theta for step in steps])
    table = {
        "update": fit.run.indices,
        **{
            name: [getattr(step, name) for step in steps]
            for name in ("epoch", "cost")
            if hasattr(steps[0], name)
        },
        "misclassified points": (thetas @ signed_points(fit).T <= 0).sum(axis=1),
        "offset θ₀": thetas[:, 0],
        **{f"weight of {name}": w for name, w in zip(names, thetas[:, 1:].T, strict=True)},
    }
    if fit.problem.standardized:
        own = in_data_units(thetas.T, scaler)
        table |= {
            f"{name}, in the data’s units": row for name, row in zip(list(table)[-3:], own, strict=True)
        }
    return table


REQUIREMENTS = DataRequirements("classes", classes="two")
VIEWS = {"updates": View("Updates", updates_scene), "losses": View("Losses", losses_scene)}


TOPIC = Topic(
    source=NARROW,
    methods={
        "perceptron": Method(
            "Perceptron",
            Perceptron(max_iter=20),
            REQUIREMENTS,
            {**VIEWS, "bound": View("Mistake bound", bound_scene)},
            numbers,
            PERCEPTRON,
            options=OptionalQuery(),
            arena_presets={"Perceptron": {"shuffle": True}},
        ),
        "hinge": Method(
            "Hinge loss",
            HingeClassifier(),
            REQUIREMENTS,
            VIEWS,
            numbers,
            HINGE,
            options=OptionalQuery(),
        ),
    },
    lessons=LESSONS,
)
