"""Classifiers, or clustering methods, side by side on the same data."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from playground.algorithms.validation.scoring import Record
from playground.data.problem import DataRequirements, Problem, default_test_share, prepare, require_suitable
from playground.data.source import Source, generated
from playground.errors import InputError
from playground.experiments.building import Progress, SceneResult, unfitted
from playground.experiments.controls import ArenaPreset, arena_presets
from playground.experiments.plan import Plan, points_of, problem_of
from playground.experiments.scores import score
from playground.experiments.topic import Setup, Topic
from playground.scene.fit_result import FitResult
from playground.scene.panels import Caption, Panel, Scene
from playground.topics.evaluation.arena.ranking import PreparedFolds, Standing, rank
from playground.topics.evaluation.arena.views import (
    clustering_sentence,
    ranking_scene,
    refusal_panel,
    result_panel,
    spread_text,
    verdict_sentence,
)
from playground.wording import count, num, percent


class Kind(NamedTuple):
    """A view of the page."""

    label: str
    requirements: DataRequirements
    every_variant: bool = False  # otherwise one model stands for each family
    tiles: bool = True  # otherwise the scores of the folds


TOPIC = Topic(generated("moons", noise=0.2), {}, {})
MAX_POINTS = 600
# Each SVM variant fits one model per pair of classes in every fold, which would pass the time limit.
MANY_CLASSES, MAX_POINTS_IF_SLOW = 5, 150
_CLASSIFYING = DataRequirements("classes", max_points=MAX_POINTS, test_share=0.3)
_CLUSTERING = DataRequirements(max_points=MAX_POINTS)
VIEWS = {
    "classifiers": Kind("Classifiers", _CLASSIFYING),
    "ranking": Kind("Ranking", _CLASSIFYING, tiles=False),
    "clusterers": Kind("Clustering", _CLUSTERING),
}
ALL = "all-"  # before a view's name, it asks for every variant
KINDS = VIEWS | {ALL + name: kind._replace(every_variant=True) for name, kind in VIEWS.items()}
CLUSTER_COUNTS = ("n_clusters", "n_components")
# A page's first preset stands for its family, except for these. To pick by score would favour large families.
REPRESENTED_BY = {"svm": "svm-rbf", "perceptron": "logistic-regression"}
CLICK = "Click a title to open that method’s page."


class PresetResult(NamedTuple):
    slug: str
    setup: Setup  # opens the same settings on the method's page
    fit: FitResult | None = None
    remark: str = ""  # why there is no fit, or the score on an easier task than the others had
    score: float = np.nan  # stays NaN if there is a remark
    milliseconds: float = np.nan
    record: Record | None = None  # of a classifier's cross-validation


@dataclass(frozen=True, eq=False)
class ArenaSceneResult(SceneResult):
    scores: pd.DataFrame = field(kw_only=True)


def build_arena_scene(
    source: Source, kind: Kind, address: Callable[[str, Setup], str], progress: Progress
) -> SceneResult:
    """`address` gives the link from a method's plot to its own page."""
    problem, requirements = None, kind.requirements
    presets, results = _presets(kind), {}
    try:
        points = points_of(source, requirements)
        share = default_test_share(points, requirements)
        problem = problem_of(source, points, requirements, share)
        require_suitable(problem, requirements)
        slow = kind.every_variant and len(problem.classes) > MANY_CLASSES
        for_folds = replace(requirements, max_points=MAX_POINTS_IF_SLOW) if slow else requirements
        folds = PreparedFolds.of(source, prepare(points, for_folds)) if requirements.target else None
        for done, preset in enumerate(presets):
            progress(done / len(presets))
            results[preset.label] = _fit_preset(preset, source, share, problem, folds)
    except InputError as error:
        return unfitted(problem, str(error))

    standings = rank({label: result.record for label, result in results.items() if result.record})
    by_score = sorted(results, key=lambda label: -np.nan_to_num(results[label].score, nan=-np.inf))
    results = {label: results[label] for label in [*standings, *by_score]}
    name = _score_name(problem, requirements)
    scores = _scores_table(name, results, standings)
    if standings and not kind.tiles:
        notes = tuple(note for note in problem.notes if "hollow" not in note)
        return ArenaSceneResult(ranking_scene(standings), replace(problem, notes=notes), scores=scores)

    if folds:
        sentence = (
            f"The models are sorted by {len(folds.folds)}-fold cross-validation accuracy (mean ± standard "
            f"deviation). {verdict_sentence(standings)}"
        )
        note = f"Each plot shows one fit. Cross-validation uses {count(len(folds.y), 'point')}."
        problem = replace(problem, notes=(*problem.notes, note))
    else:
        sentence = clustering_sentence(name, {label: result.score for label, result in results.items()})
    panels = [
        replace(_tile(problem, label, result, standings.get(label)), href=address(result.slug, result.setup))
        for label, result in results.items()
    ]
    return ArenaSceneResult(
        Scene(panels, [Caption(f"{sentence} {CLICK}")], layout="grid"), problem, scores=scores
    )


def _presets(kind: Kind) -> list[ArenaPreset]:
    presets = arena_presets(kind.requirements.target)
    chosen = {preset.slug: key for key, preset in reversed(presets.items())} | REPRESENTED_BY
    return [preset for key, preset in presets.items() if kind.every_variant or key in chosen.values()]


def _fit_preset(
    preset: ArenaPreset, source: Source, test_share: float, shared: Problem, folds: PreparedFolds | None
) -> PresetResult:
    if folds:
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
        return PresetResult(preset.slug, setup, remark=str(error))
    value = list(score(replace(method, score=None), fit).values.values())[-1]
    if two_only:
        return PresetResult(preset.slug, setup, fit, f"{percent(value)} on two classes", np.nan, milliseconds)
    record = None
    with suppress(InputError):  # a fold may have too few points for this model
        record = folds.cross_validate(fit.run.algorithm) if folds else None
    return PresetResult(preset.slug, setup, fit, "", value, milliseconds, record)


def _tile(problem: Problem, label: str, result: PresetResult, standing: Standing | None) -> Panel:
    if not result.fit:
        return refusal_panel(problem, label, result.remark)
    if standing:
        note = f"{spread_text(standing)} · {standing.verdict}"
    elif result.fit.run.classes is None:
        note = f"score {num(round(result.score, 2))}"
    else:
        note = f"{result.remark or 'too few points'} · not ranked"
    return result_panel(result.fit, label, note)


def _scores_table(
    name: str, results: Mapping[str, PresetResult], standings: Mapping[str, Standing]
) -> pd.DataFrame:
    rows = []
    for label, result in results.items():
        row = {"Method": label, name: result.score, "Time to fit (ms)": result.milliseconds}
        if standing := standings.get(label):
            row["Cross-validation accuracy"] = standing.mean
            row |= {"Standard deviation": standing.deviation, "p-value": standing.p}
            row["Result"] = standing.verdict
        rows.append(row)
    return pd.DataFrame(rows)


def _score_name(problem: Problem, requirements: DataRequirements) -> str:
    if requirements.target:
        return "Test accuracy" if len(problem.X_test) else "Training accuracy"
    return "Adjusted Rand index" if len(problem.classes) > 1 else "Silhouette"
