"""From an experiment to its scene: one run, two side by side, or a sweep."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.data.generators import GeneratorSettings
from playground.data.points import feature_names
from playground.data.problem import Problem
from playground.errors import InputError
from playground.experiments.controls import Control
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.sweeps import sweep
from playground.experiments.topic import Topic
from playground.scene.comparison import side_by_side
from playground.scene.fit_result import FitResult
from playground.scene.listing import listings_of
from playground.scene.panels import Caption, Scene
from playground.scene.plane import points_panel
from playground.scene.prediction import OptionalQuery
from playground.settings import Number, Placed, declared

Progress = Callable[[float], object]


@dataclass(frozen=True, eq=False)
class SceneResult:
    scene: Scene
    problem: Problem
    fits: Sequence[FitResult] = ()  # one; runs 1 and 2; or one per swept value, with its last step alone
    current: FitResult | None = None  # the one that the controls describe
    error: str = ""  # why there is no run; the scene then shows the data alone
    swept: Sequence[float] = ()  # in a sweep, the setting's value at each step
    best_step: int | None = None  # in a sweep, the step with the best score, if there is one


def build_scene(topic: Topic, experiment: Experiment, progress: Progress = lambda share: None) -> SceneResult:
    plan = Plan.of(topic, experiment.setup)
    problem = None
    try:
        problem = plan.problem()
        fit = plan.fit(problem)
        swept = next((control for control in sweepable(plan) if control.name == experiment.sweep), None)
        problem = replace(problem, notes=fit.problem.notes)
        if swept:
            found = sweep(plan, swept, lambda each: _scene(plan, each, experiment), progress)
            always = [note for note in problem.notes if all(note in t.problem.notes for t in found.fits)]
            problem = replace(problem, notes=(*always, *found.notes))
            return SceneResult(
                found.scene, problem, found.fits, fit, swept=found.values, best_step=found.best
            )
        if experiment.pinned:
            pinned = Plan.of(topic, experiment.pinned)
            run_1 = pinned.fit()
            shared = _queries(plan, fit, experiment) if run_1.problem.names == problem.names else {}
            if shared:
                run_1 = _asked_about(run_1, _queries(pinned, run_1, experiment), problem, shared)
            fits = [run_1, fit]
            scenes = _scene(pinned, fits[0], experiment), _scene(plan, fit, experiment)
            scene = side_by_side(*scenes, differences(pinned, plan, shared))
            problem = replace(problem, notes=_notes_of_both(fits[0].problem.notes, problem.notes))
        else:
            scene, fits = _scene(plan, fit, experiment), [fit]
    except InputError as error:
        return unfitted(None if plan.method.make_problem else problem, str(error))
    return SceneResult(scene, problem, fits, fit)


def redraw(topic: Topic, experiment: Experiment, fits: Sequence[FitResult]) -> Scene:
    """The panels of one run or of a comparison, from the `fits` that `build_scene` gave."""
    setups = [experiment.pinned, experiment.setup] if experiment.pinned else [experiment.setup]
    scenes = [_scene(Plan.of(topic, setup), fit, experiment) for setup, fit in zip(setups, fits, strict=True)]
    return side_by_side(scenes[0], scenes[1], ("", "")) if experiment.pinned else scenes[0]


def unfitted(problem: Problem | None, message: str) -> SceneResult:
    problem = problem or Problem(np.empty((0, 2)), bounds=(-1.4, 1.4, -1, 1))
    return SceneResult(Scene([points_panel(problem)], [Caption("")], ending=message), problem, error=message)


def sweepable(plan: Plan) -> list[Control]:
    return [c for c in plan.controls() if isinstance(c.setting, Number) and c.name != "test_share"]


def at_swept_value(experiment: Experiment, swept: Sequence[float], step: int) -> Experiment:
    """The single run that a sweep shows at `step`. `swept` is `SceneResult.swept`, which may be empty."""
    if not swept:
        return experiment
    value = swept[min(max(step, 0), len(swept) - 1)]
    return replace(experiment.with_settings(**{experiment.sweep: value}), sweep="", pinned=None, panels="")


def _queries(plan: Plan, fit: FitResult, experiment: Experiment) -> dict[str, Any]:
    """The query points that the present view shows."""
    shown = {control.name for control in plan.controls(experiment.view_in(plan))}
    queries = plan.method.queries(fit) if plan.method.queries else {}
    return {name: place for name, place in queries.items() if name in shown}


def _asked_about(a: FitResult, own: Mapping[str, Any], b: Problem, theirs: Mapping[str, Any]) -> FitResult:
    """Run 1 with its `own` query points moved to where run 2 has `theirs`."""
    moved: dict[str, Any] = {}
    for name in own.keys() & theirs.keys():
        if theirs[name] is None:  # the visitor has not asked for one
            if isinstance(a.options, OptionalQuery):
                moved[name] = None
            continue
        place = np.resize(theirs[name], len(b.scaler.scale))  # a lone x stands in for y as well
        place = a.problem.scaler.apply(b.scaler.undo(place))
        place = place if np.ndim(theirs[name]) else place[0]
        if own[name] is None or not np.allclose(place, own[name], rtol=1e-9, atol=0):
            moved[name] = place.tolist()
    return replace(a, options=replace(a.options, **moved))


def _notes_of_both(a: Sequence[str], b: Sequence[str]) -> tuple[str, ...]:
    whose = {(True, False): "Run 1: ", (False, True): "Run 2: ", (True, True): ""}
    return tuple(whose[note in a, note in b] + note for note in dict.fromkeys([*a, *b]))


def _scene(plan: Plan, fit: FitResult, experiment: Experiment) -> Scene:
    scene = plan.method.views[experiment.view_in(plan)].scene(fit)
    scene = replace(scene, listings=listings_of([(fit.run, scene.run_steps)]))
    return replace(scene, ending=fit.run.reason) if scene.ending is None else scene


def differences(a: Plan, b: Plan, ignored: Collection[str] = ()) -> tuple[str, str]:
    """For each of two plans, the settings in which it differs from the other."""
    described = _description(a), _description(b)
    shared = [name for name in described[0] if name in described[1] and name not in ignored]
    differing = [name for name in shared if described[0][name][0] != described[1][name][0]]
    first, second = (", ".join(side[name][1] for name in differing) for side in described)
    return (first, second) if differing else ("pinned", "change a setting to see a difference")


def _description(plan: Plan) -> dict[str, tuple[object, str]]:
    """name -> (value, how to say it)"""
    source = plan.source
    said: dict[str, tuple[object, str]] = {"method": (plan.method_name, plan.method.label)}
    for name, setting, value, _ in plan.controls():
        text = f"{setting.label} = {setting.describe(value)}"
        in_model_units = isinstance(setting, Placed) and value is not None and np.size(value) <= 3
        said[name] = (value, f"{text} (standardised)" if in_model_units and source.standardize else text)
    if isinstance(source.origin, GeneratorSettings):
        said["data"] = (source.name, source.name)
        for name, setting in list(declared(GeneratorSettings).items())[1:]:
            value = getattr(source.origin, name)
            label = "Data seed" if name == "seed" else setting.label
            said[f"data.{name}"] = (value, f"{label} = {setting.describe(value)}")
    else:
        said["data"] = (source.origin, f"{source.name} ({len(source.frame):,} rows)")
        axes = "principal components" if source.components else f"{source.x} and {source.y}"
        said["data.axes"] = (axes, axes)
        said["data.label"] = (source.label, f"label {source.label or 'none'}")
        features = feature_names(source, plan.method.requirements.wide or source.components)[2:]
        said["data.more"] = (features, f"with {', '.join(features) or 'no other features'}")
    said["data.standardize"] = (
        source.standardize,
        "standardised" if source.standardize else "not standardised",
    )
    return said
