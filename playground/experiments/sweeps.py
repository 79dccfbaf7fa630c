"""A sweep: the page's own run at each value of one setting, its scores, and the best value."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.data.problem import Problem
from playground.errors import InputError
from playground.experiments.controls import Control
from playground.experiments.plan import Plan
from playground.experiments.scores import score
from playground.experiments.topic import Score
from playground.scene.comparison import frozen, sweep_scene, with_query_marked
from playground.scene.fit_result import FitResult
from playground.scene.listing import listings_of
from playground.scene.panels import Caption, Scene
from playground.settings import Number
from playground.wording import count, num

MAX_SWEEP_FITS = 24
VALIDATION_NOTE = "The test points are used here to choose a setting, so they are called validation points."


class Sweep(NamedTuple):
    scene: Scene
    values: list[float]  # one per step
    fits: list[FitResult]  # one per step, each with its last step alone
    best: int | None  # the step with the best score, if the scores single one out
    notes: list[str]


def sweep(
    plan: Plan, control: Control, view: Callable[[FitResult], Scene], progress: Callable[[float], object]
) -> Sweep:
    assert isinstance(control.setting, Number)
    label, stops = control.setting.label, [stop for stop in control.setting.stops if np.isfinite(stop)]
    stops = [stops[i] for i in np.unique(np.linspace(0, len(stops) - 1, MAX_SWEEP_FITS).round().astype(int))]
    problem = None if plan.method.make_problem else plan.problem()
    split = plan.validation_problem() if problem and not len(problem.X_test) else None
    values: list[float] = []
    fits, panels, endings, scores = [], [], [], []
    finals = []  # each run, with the one step that the sweep shows of it
    refusal = None
    for done, value in enumerate(stops):
        progress(done / len(stops))
        swept = replace(plan, settings={**plan.settings, control.name: value})
        try:
            fit = swept.fit(problem)
            scene = view(fit)
        except InputError as error:  # such as more clusters than points
            refusal = error
            continue
        main = with_query_marked(scene.panels[scene.lead])
        panels.append(frozen(main, len(scene.captions) - 1, shown_at=len(values)))
        endings.append(scene.ending or fit.run.reason)
        scores.append(_validated(score(plan.method, fit), swept, split))
        values.append(value)
        fits.append(_without_history(fit))
        finals.append((fits[-1].run, [fit.run.final] if scene.run_steps else []))
    if refusal and not values:
        raise refusal

    names = dict.fromkeys(name for found in scores for name in found.values)
    series = {name: [found.values.get(name, np.nan) for found in scores] for name in names}
    texts, best = [num(value) for value in values], _best(scores[0], series, fits)
    captions = []
    for step, (text, found, ending) in enumerate(zip(texts, scores, endings, strict=True)):
        results = ", ".join(f"{name} {num(result, 3)}" for name, result in found.values.items())
        verdict = f" {best.sentence}" if best and step == best.step else ""
        captions.append(Caption(f"{label} = {text}. {found.name}: {results}.{verdict} {ending}"))
    mark = best and (best.series, best.step)
    scene = sweep_scene(
        label, values, texts, panels, scores[0].name, series, captions, mark, listings_of(finals)
    )
    notes = [_validation_note(split)] if "validation" in series else []
    return Sweep(scene, values, fits, best.step if best else None, notes)


def _validated(found: Score, plan: Plan, split: Problem | None) -> Score:
    """A training score alone favours the most flexible model, so a second fit holds points out."""
    if split and list(found.values) == ["training"]:
        with suppress(InputError):  # the smaller fit may be refused, and then has no score
            return found._replace(values={**score(plan.method, plan.fit(split)).values, **found.values})
    return found


def _validation_note(split: Problem | None) -> str:
    if not split:
        return VALIDATION_NOTE
    return (
        "Each model shown is trained on all the points. The validation score comes from a second model, with "
        f"{count(len(split.X_test), 'point')} held out."
    )


class _Best(NamedTuple):
    step: int
    series: str
    sentence: str


def _best(kind: Score, series: dict[str, list[float]], fits: Sequence[FitResult]) -> _Best | None:
    """Of equal scores the first is taken, but a run that converged comes before one that did not."""
    if not kind.best:
        return None
    for name in [kind.ranked_by] if kind.ranked_by else reversed(series):
        merits = np.array(series[name], dtype=float) * (1 if kind.best == "highest" else -1)
        merits[np.isnan(merits)] = -np.inf
        level = np.flatnonzero(np.isclose(merits, merits.max(), rtol=1e-9, atol=0))
        if len(level) < len(merits):
            step = min(level.tolist(), key=lambda i: fits[i].run.status != "converged")
            tied = f", tied with {count(len(level) - 1, 'other value')}" * (len(level) > 1)
            return _Best(step, name, f"This is the best value on the “{name}” curve{tied}.")
    return None


def _without_history(fit: FitResult) -> FitResult:
    run = fit.run
    return replace(
        fit, run=replace(run, steps=run.steps[-1:], indices=run.indices[-1:], yields=run.yields[-1:])
    )
