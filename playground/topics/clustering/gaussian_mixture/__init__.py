"""The Gaussian mixture page."""

from typing import Any

from playground.algorithms.probability.mixture import GaussianMixture
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Score, Topic, View
from playground.oracle.mixture import ORACLE
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.scene.query_point import move_query
from playground.topics.clustering.gaussian_mixture import applications
from playground.topics.clustering.gaussian_mixture.lessons import LESSONS
from playground.topics.clustering.gaussian_mixture.views import mixture_scene


def on_gesture(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    if gesture.name == "k":
        return {"n_components": min(max(round(gesture.x), 1), applications.MAX_COMPONENTS)}
    if gesture.name == "query":
        return move_query(fit, gesture)
    means = fit.run.steps[0].gaussians.means.copy()
    means[gesture.item % len(means)] = gesture.x, gesture.y
    return {"init": means.tolist()}


def numbers(fit: FitResult) -> dict[str, Any]:
    steps, problem = fit.run.steps, fit.problem
    means = problem.scaler.undo([step.gaussians.means for step in steps])
    columns: dict[str, Any] = {
        "step": fit.run.indices,
        "phase": [step.phase for step in steps],
        "iteration": [step.iteration for step in steps],
        "log_likelihood": [step.log_likelihood for step in steps],
    }
    for j in range(means.shape[1]):
        columns[f"weight {j + 1}"] = [step.weights[j] for step in steps]
        columns |= {f"mean {j + 1}: {name}": means[:, j, axis] for axis, name in enumerate(problem.names)}
    return columns


def score(fit: FitResult) -> Score:
    final = fit.run.final
    values = {"BIC": fit.run.algorithm.bic(final), "−2 ln L": -2 * final.log_likelihood}
    return Score("BIC and −2 ln L", values, "lowest", ranked_by="BIC")


TOPIC = Topic(
    source=generated("anisotropic", classes=3, noise=0.25, n=300),
    methods={
        "em": Method(
            "Gaussian mixture",
            GaussianMixture(init="random", seed=6),
            DataRequirements(),
            {
                "steps": View("Steps", mixture_scene),
                "choose-k": View("Choose k", applications.bic_scene),
                "generate": View("Generate", applications.generating_scene),
                "query": View("Novelty", applications.query_scene),
            },
            numbers,
            ORACLE,
            applications.MixtureOptions(),
            on_gesture,
            score,
            queries=lambda fit: {"query": applications.query_of(fit)[0]},
            arena_presets={"Gaussian mixture": {"init": "k-means"}},
        )
    },
    lessons=LESSONS,
)
