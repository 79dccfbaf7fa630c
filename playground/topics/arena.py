"""Every classifier, or every clusterer, on the same data."""

import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.data.problem import Needs, Problem
from playground.data.source import Source
from playground.errors import InputError
from playground.topics.controls import Entrant, entrants
from playground.topics.plan import Plan, points_of, problem_of
from playground.topics.scores import score
from playground.topics.staging import Progress
from playground.topics.topic import Setup
from playground.views.arena import entrant_panel, refusal_panel
from playground.views.scene import Caption, Panel, Scene
from playground.wording import count, num, percent

MAX_POINTS = 600
TEST_SHARE = 0.3
KINDS = {"classifiers": "classes", "clusterers": None}
CLUSTER_COUNTS = ("n_clusters", "n_components")


class Result(NamedTuple):
    entrant: Entrant
    setup: Setup  # opens the same run on the entrant's page
    panel: Panel
    merit: float  # NaN if it could not be fitted


def compete(source: Source, kind: str, progress: Progress) -> list[Result]:
    field = list(entrants(KINDS[kind]).values())
    groups = _groups(source)
    results = []
    for done, entrant in enumerate(field):
        progress(done / len(field))
        settings = (
            {**entrant.settings, "test_share": TEST_SHARE}
            if KINDS[kind]
            else {**dict.fromkeys(CLUSTER_COUNTS, groups), **entrant.settings}
        )
        method = replace(
            entrant.method, needs=replace(entrant.method.needs, wide=False, max_points=MAX_POINTS)
        )
        plan = Plan(source, entrant.method_name, method, settings)
        setup, problem = Setup(source, entrant.method_name, settings), plan.problem()
        try:
            start = time.thread_time()  # not the wall clock, which other visitors would stretch
            trial = plan.fit(problem)
            milliseconds = 1000 * (time.thread_time() - start)
        except InputError as error:
            results.append(Result(entrant, setup, refusal_panel(problem, entrant.label, str(error)), np.nan))
            continue
        merit = list(score(replace(method, score=None), trial).values.values())[-1]
        partial = "pair" in plan.values() and plan.values()["pair"] != "all"
        result = f"{percent(merit) if KINDS[kind] else num(merit, 2)}{' on two classes' * partial}"
        note = f"{result}, {num(milliseconds, 2)} ms"
        results.append(
            Result(entrant, setup, entrant_panel(trial, entrant.label, note), np.nan if partial else merit)
        )
    return results


def _groups(source: Source) -> int:
    """Clusterers that need a number of clusters are told how many classes there are, or else three."""
    classes = len(points_of(source, Needs()).classes)
    return classes if classes > 1 else 3


def arena_problem(source: Source, kind: str) -> Problem:
    needs = Needs(KINDS[kind], max_points=MAX_POINTS)  # type: ignore[arg-type]
    return problem_of(source, points_of(source, needs), needs, TEST_SHARE if needs.target else 0)


def arena_scene(problem: Problem, kind: str, results: list[Result]) -> Scene:
    if KINDS[kind]:
        measure = (
            f"accuracy on the {count(len(problem.X_test), 'hollow test point')}"
            if len(problem.X_test)
            else "training accuracy"
        )
    else:
        measure = (
            "the match with the true classes (adjusted Rand index: 1 is perfect, 0 is chance)"
            if len(problem.classes) > 1
            else "the mean silhouette"
        )
    ranked = [result for result in results if np.isfinite(result.merit)]
    best = [result.entrant.label for result in ranked if result.merit == max(r.merit for r in ranked)]
    leaders = "; ".join(best[:3]) + (f" and {len(best) - 3} more" if len(best) > 3 else "")
    sentence = f"Each plot gives {measure}, and the time to fit with every step recorded. "
    sentence += (
        f"Best here: {leaders}. " * bool(best)
        + "None is tuned: click a title to go on with it on its own page."
    )
    return Scene([result.panel for result in results], [Caption(sentence)], layout="grid")
