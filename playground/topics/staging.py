"""From an experiment to its scene: one run, two side by side, or a sweep."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground.data.generators import Recipe
from playground.data.points import feature_names
from playground.data.problem import Problem
from playground.errors import InputError
from playground.settings import Number, declared
from playground.topics.controls import Control
from playground.topics.experiment import Experiment
from playground.topics.plan import Plan
from playground.topics.scores import score
from playground.topics.topic import Topic
from playground.views.combining import frozen, side_by_side, sweep_scene
from playground.views.plane import points_panel
from playground.views.scene import Caption, Scene
from playground.views.trial import Trial
from playground.wording import num

MAX_SWEEP_FITS = 24
VALIDATION_NOTE = "A sweep compares settings on the test points, which makes them a validation set."
Progress = Callable[[float], object]


@dataclass(frozen=True, eq=False)
class Staged:
    scene: Scene
    problem: Problem
    trials: Sequence[Trial] = ()  # one; A and B; or one per swept value, with its last step alone
    current: Trial | None = None  # the one that the controls describe
    error: str = ""  # why there is no run; the scene then shows the data alone


def stage(topic: Topic, experiment: Experiment, progress: Progress = lambda share: None) -> Staged:
    plan = Plan.of(topic, experiment.setup)
    problem = None
    try:
        problem = plan.problem()
        trial = plan.fit(problem)
        swept = next((control for control in sweepable(plan) if control.name == experiment.sweep), None)
        if swept:
            scene, trials = _sweep(plan, experiment, swept, progress)
            if len(trials[0].problem.X_test):
                problem = replace(problem, notes=(*problem.notes, VALIDATION_NOTE))
        elif experiment.pinned:
            pinned = Plan.of(topic, experiment.pinned)
            trials = [pinned.fit(), trial]
            scenes = _scene(pinned, trials[0], experiment), _scene(plan, trial, experiment)
            scene = side_by_side(*scenes, differences(pinned, plan))
            problem = replace(problem, notes=_notes_of_both(trials[0].problem.notes, problem.notes))
        else:
            scene, trials = _scene(plan, trial, experiment), [trial]
    except InputError as error:
        return unfitted(None if plan.method.own_problem else problem, str(error))
    return Staged(scene, problem, trials, trial)


def unfitted(problem: Problem | None, message: str) -> Staged:
    problem = problem or Problem(np.empty((0, 2)), bounds=(-1.4, 1.4, -1, 1))
    return Staged(Scene([points_panel(problem)], [Caption("")], ending=message), problem, error=message)


def sweepable(plan: Plan) -> list[Control]:
    return [c for c in plan.controls() if isinstance(c.setting, Number) and c.name != "test_share"]


def _notes_of_both(a: Sequence[str], b: Sequence[str]) -> tuple[str, ...]:
    whose = {(True, False): "Run A: ", (False, True): "Run B: ", (True, True): ""}
    return tuple(whose[note in a, note in b] + note for note in dict.fromkeys([*a, *b]))


def _scene(plan: Plan, trial: Trial, experiment: Experiment) -> Scene:
    scene = plan.method.views[experiment.view_in(plan)].scene(trial)
    return replace(scene, ending=trial.run.reason) if scene.ending is None else scene


def _sweep(
    plan: Plan, experiment: Experiment, control: Control, progress: Progress
) -> tuple[Scene, list[Trial]]:
    assert isinstance(control.setting, Number)
    stops = [stop for stop in control.setting.stops if np.isfinite(stop)]
    stops = [stops[i] for i in np.unique(np.linspace(0, len(stops) - 1, MAX_SWEEP_FITS).round().astype(int))]
    needs = plan.method.needs
    if needs.target and not needs.test_share and not plan.method.score:
        # The page trains on every point, but a sweep needs some to validate on.
        plan = replace(plan, method=replace(plan.method, needs=replace(needs, test_share=0.2)))
    problem = None if plan.method.own_problem else plan.problem()
    values: list[float] = []
    trials, endings, scores, captions = [], [], [], []
    refusal = None
    for done, value in enumerate(stops):
        progress(done / len(stops))
        try:
            trial = replace(plan, settings={**plan.settings, control.name: value}).fit(problem)
            scene = _scene(plan, trial, experiment)
        except InputError as error:  # such as more clusters than points
            refusal = error
            continue
        endings.append(frozen(scene.panels[scene.lead], len(scene.captions) - 1, shown_at=len(values)))
        scores.append(score(plan.method, trial))
        results = ", ".join(f"{name} {num(result, 3)}" for name, result in scores[-1].values.items())
        sentence = f"{control.setting.label} = {num(value)}. {scores[-1].name}: {results}. {trial.run.reason}"
        captions.append(Caption(sentence))
        values.append(value)
        trials.append(_without_history(trial))
    if refusal and not values:
        raise refusal
    series = {name: [found.values.get(name, np.nan) for found in scores] for name in scores[0].values}
    texts = [num(value) for value in values]
    return sweep_scene(
        control.setting.label, values, texts, endings, scores[0].name, series, captions
    ), trials


def _without_history(trial: Trial) -> Trial:
    run = trial.run
    return replace(trial, run=replace(run, steps=run.steps[-1:], indices=run.indices[-1:]))


def differences(a: Plan, b: Plan) -> tuple[str, str]:
    """For each of two plans, the settings in which it differs from the other."""
    described = _description(a), _description(b)
    shared = [name for name in described[0] if name in described[1]]
    differing = [name for name in shared if described[0][name][0] != described[1][name][0]]
    first, second = (", ".join(side[name][1] for name in differing) for side in described)
    return (first, second) if differing else ("pinned", "the same so far; change any setting")


def _description(plan: Plan) -> dict[str, tuple[object, str]]:
    """name -> (value, how to say it)"""
    source = plan.source
    said: dict[str, tuple[object, str]] = {"method": (plan.method_name, plan.method.label)}
    for name, setting, value, _ in plan.controls():
        said[name] = (value, f"{setting.label} = {setting.describe(value)}")
    if isinstance(source.origin, Recipe):
        said["data"] = (source.name, source.name)
        for name, setting in list(declared(Recipe).items())[1:]:
            value = getattr(source.origin, name)
            label = "Data seed" if name == "seed" else setting.label
            said[f"data.{name}"] = (value, f"{label} = {setting.describe(value)}")
    else:
        said["data"] = (source.origin, f"{source.name} ({len(source.frame):,} rows)")
        axes = "principal components" if source.components else f"{source.x} and {source.y}"
        said["data.axes"] = (axes, axes)
        said["data.label"] = (source.label, f"label {source.label or 'none'}")
        features = feature_names(source, plan.method.needs.wide or source.components)[2:]
        said["data.more"] = (features, f"with {', '.join(features) or 'no further features'}")
    said["data.standardize"] = (
        source.standardize,
        "standardised" if source.standardize else "not standardised",
    )
    return said
