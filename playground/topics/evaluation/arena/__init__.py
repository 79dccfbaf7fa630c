"""Every classifier, or every clusterer, on the same data."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from playground.data.problem import DataRequirements, Problem, default_test_share, require_suitable
from playground.data.source import Source, generated
from playground.errors import InputError
from playground.experiments.building import Progress, SceneResult, unfitted
from playground.experiments.controls import ArenaPreset, arena_presets
from playground.experiments.plan import Plan, points_of, problem_of
from playground.experiments.scores import score
from playground.experiments.topic import Setup, Topic
from playground.scene.panels import Caption, Panel, Scene
from playground.topics.evaluation.arena.views import refusal_panel, result_panel
from playground.wording import count, num, percent

TOPIC = Topic(generated("moons", noise=0.2), {}, {})
MAX_POINTS = 600
KINDS = {
    "classifiers": DataRequirements("classes", max_points=MAX_POINTS, test_share=0.3),
    "clusterers": DataRequirements(max_points=MAX_POINTS),
}
CLUSTER_COUNTS = ("n_clusters", "n_components")


class PresetResult(NamedTuple):
    setup: Setup  # opens the same settings on the method's page
    panel: Panel
    score: float = np.nan  # stays NaN if it could not be fitted, or solved an easier task than the others
    milliseconds: float = np.nan


@dataclass(frozen=True, eq=False)
class ArenaSceneResult(SceneResult):
    scores: pd.DataFrame = field(kw_only=True)


def build_arena_scene(
    source: Source, requirements: DataRequirements, address: Callable[[str, Setup], str], progress: Progress
) -> SceneResult:
    """`address` gives the link from a method's plot to its own page."""
    problem = None
    presets, results = list(arena_presets(requirements.target).values()), []
    try:
        points = points_of(source, requirements)
        share = default_test_share(points, requirements)
        problem = problem_of(source, points, requirements, share)
        require_suitable(problem, requirements)
        for done, preset in enumerate(presets):
            progress(done / len(presets))
            results.append(_fit_preset(preset, source, requirements, share, problem))
    except InputError as error:
        return unfitted(problem, str(error))
    name, measure = _measure(problem, requirements)
    scores = pd.DataFrame(
        [(preset.label, r.score, r.milliseconds) for preset, r in zip(presets, results, strict=True)],
        columns=["Method", name, "Time to fit (ms)"],
    )
    best = scores["Method"][scores[name] == scores[name].max()].tolist()
    leaders = "; ".join(best[:3]) + (f" and {len(best) - 3} more" if len(best) > 3 else "")
    sentence = (
        f"Each plot gives {measure}, and the time to fit with every step recorded. "
        + f"Best here: {leaders}. " * bool(best)
        + "None is tuned: click a title to go on with it on its own page."
    )
    panels = [
        replace(result.panel, href=address(preset.slug, result.setup))
        for preset, result in zip(presets, results, strict=True)
    ]
    return ArenaSceneResult(Scene(panels, [Caption(sentence)], layout="grid"), problem, scores=scores)


def _fit_preset(
    preset: ArenaPreset, source: Source, requirements: DataRequirements, test_share: float, shared: Problem
) -> PresetResult:
    if requirements.target:
        settings = {**preset.settings, "test_share": test_share}
    else:  # those that need a number of clusters are told how many classes there are, or else three
        groups = len(shared.classes) if len(shared.classes) > 1 else 3
        settings = {**dict.fromkeys(CLUSTER_COUNTS, groups), **preset.settings}
    method = replace(
        preset.method, requirements=replace(preset.method.requirements, wide=False, max_points=MAX_POINTS)
    )
    plan = Plan(source, preset.method_name, method, settings)
    setup, two_only = Setup(source, preset.method_name, settings), plan.values().get("pair", "all") != "all"
    problem = plan.problem() if two_only else shared
    try:
        start = time.thread_time()  # not the wall clock, which other visitors would stretch
        fit = plan.fit(problem)
        milliseconds = 1000 * (time.thread_time() - start)
    except InputError as error:
        return PresetResult(setup, refusal_panel(problem, preset.label, str(error)))
    value = list(score(replace(method, score=None), fit).values.values())[-1]
    result = f"{percent(value) if requirements.target else num(value, 2)}{' on two classes' * two_only}"
    panel = result_panel(fit, preset.label, f"{result} · {num(milliseconds, 2)} ms")
    return PresetResult(setup, panel, np.nan if two_only else value, milliseconds)


def _measure(problem: Problem, requirements: DataRequirements) -> tuple[str, str]:
    """The score's name, and a phrase for it."""
    if requirements.target and len(problem.X_test):
        return "Test accuracy", f"the accuracy on the {count(len(problem.X_test), 'hollow test point')}"
    if requirements.target:
        return "Training accuracy", "the training accuracy"
    if len(problem.classes) > 1:
        name = "Adjusted Rand index"
        return name, "the match with the true classes (adjusted Rand index: 1 is perfect, 0 is chance)"
    return "Silhouette", "the mean silhouette"
