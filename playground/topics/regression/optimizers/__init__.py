"""The optimisers page."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.descent.race import RACERS, OptimizerRace, RegressionRace
from playground.algorithms.descent.surfaces import SURFACES
from playground.data.problem import DataRequirements, Problem
from playground.data.source import generated
from playground.experiments.topic import Method, Score, Topic, View
from playground.oracle.race import ORACLE
from playground.scene.fit_result import FitResult
from playground.settings import placed
from playground.topics.regression.landscape import convert_line, place_start
from playground.topics.regression.optimizers import views as race
from playground.topics.regression.optimizers.lessons import LESSONS


@dataclass(frozen=True)
class SurfaceOptions(race.RaceOptions):
    start: Any = placed("Start", "The point where every optimiser starts. You can also click the contours.")


def starting_point(algorithm: OptimizerRace, options: SurfaceOptions) -> Problem:
    start = SURFACES[algorithm.surface].start if options.start is None else options.start
    return Problem(np.array(start, dtype=float).reshape(1, -1), names=("θ₁", "θ₂"))


def numbers(fit: FitResult) -> dict[str, Any]:
    plots = race.RacePlots(fit)
    columns: dict[str, Any] = {"step": fit.run.indices}
    for i, label in enumerate(RACERS.values()):
        columns[f"{label}: cost"] = [step.costs[i] for step in fit.run.steps]
        columns |= {f"{label}: θ{sub}": plots.paths[:, i, axis] for axis, sub in enumerate(plots.subscripts)}
    return columns


def final_costs(fit: FitResult) -> Score:
    """Of the first and the last racer shown, and of the followed one: a sweep has room for three curves."""
    shown, followed = race.racers_shown(fit.options)
    others, final = [i for i in shown if i != followed], fit.run.final
    costs = np.where(final.diverged, np.inf, final.costs)
    return Score(
        "Final cost", {race.LABELS[i]: costs[i] for i in [*others[:1], *others[-1:], followed]}, "lowest"
    )


VIEWS = {
    "race": View("Paths", race.race_scene),
    "step-sizes": View("Step sizes", race.step_sizes_scene),
    "3d": View("Surface", race.surface_scene),
}
SHARED: dict[str, Any] = {"on_gesture": place_start, "score": final_costs}


TOPIC = Topic(
    source=generated("line", n=60, noise=0.25),
    methods={
        "formula": Method(
            "A formula",
            OptimizerRace(),
            DataRequirements(),
            VIEWS,
            numbers,
            ORACLE,
            SurfaceOptions(),
            make_problem=starting_point,
            **SHARED,
        ),
        "regression": Method(
            "Linear regression",
            RegressionRace(),
            DataRequirements("number"),
            VIEWS,
            numbers,
            ORACLE,
            race.RaceOptions(),
            conversions={"start": convert_line},
            **SHARED,
        ),
    },
    lessons=LESSONS,
)
