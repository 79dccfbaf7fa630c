"""How well two simple rules predict the classes, which shows what makes a data set easy or hard."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.algorithms.neighbours.knn import KNN
from playground.arrays import Ints, Mask
from playground.data.problem import DataRequirements, Problem, bounds_around, require_suitable
from playground.data.source import Source
from playground.errors import InputError
from playground.experiments.building import SceneResult, unfitted
from playground.experiments.plan import points_of, problem_of
from playground.scene.colors import ACCENT, INK
from playground.scene.facts import predicted_class
from playground.scene.layers import Labels, Layer
from playground.scene.panels import Axis, Caption, Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points, dots, marker_size
from playground.scene.shapes import rectangles, segments
from playground.scene.worked import worked
from playground.topics.preparation.overview import build_data_scene
from playground.wording import count, percent, shortened

VIEWS = {"overview": "Overview", "nearest": "Nearest point", "largest": "Largest class"}
MAX_SPREAD_RATIO = 5  # beyond this, axes of equal scale would draw the points as a line


class Guess(NamedTuple):
    problem: Problem
    predicted: Ints
    nearest: Ints | None = None  # the point from which each prediction was copied

    @property
    def correct(self) -> Mask:
        return self.predicted == self.problem.y


def labelled_problem(source: Source) -> Problem:
    requirements = DataRequirements("classes")
    problem = problem_of(source, points_of(source, requirements), requirements)
    require_suitable(problem, requirements)
    return problem


def by_nearest_point(problem: Problem) -> Guess:
    model = KNN(n_neighbors=1)
    nearest = model.leave_one_out(model.fit(problem.X, problem.y).final, np.arange(len(problem.X))).rows[:, 0]
    return Guess(problem, problem.y[nearest], nearest)


def by_largest_class(problem: Problem) -> Guess:
    return Guess(problem, np.full(len(problem.y), np.bincount(problem.y).argmax()))


def build_view(source: Source, view: str) -> SceneResult:
    rule = {"nearest": by_nearest_point, "largest": by_largest_class}.get(view)
    if not rule or source.frame.empty:
        return build_data_scene(source)
    try:
        problem = labelled_problem(source)
        spreads = problem.X.std(axis=0)
        equal = bool(source.canvas or spreads.max() <= MAX_SPREAD_RATIO * spreads.min())
        if not equal:
            problem = replace(problem, bounds=bounds_around(problem.X, equal_scale=False))
        return SceneResult(_scene(rule(problem), equal), problem)
    except InputError as error:
        return unfitted(None, str(error))


def _scene(guess: Guess, equal: bool) -> Scene:
    """The first step states the rule, so that the reader can predict the second."""
    problem, X = guess.problem, guess.problem.X
    size = marker_size(len(X)) + 8
    layers: list[Layer] = [
        dots(X[~guess.correct], color=ACCENT, symbol=0, hollow=True, size=size, since=1),
        *data_points(problem),
    ]
    legend = [*data_keys(problem), Key("predicted wrongly", ACCENT, "hollow", 0)]
    if guess.nearest is None:
        rule = f"predict the largest class, {problem.classes[guess.predicted[0]]}, for every point"
    else:
        rule = "predict that each point has the same class as the point nearest to it"
        layers.insert(0, segments(X, X[guess.nearest], color=INK, width=1.2, since=1))
        legend.append(Key("line to the nearest point", INK, "line"))
    note = "" if equal else "the axes have different scales"
    facts = [predicted_class(problem, guess.predicted)]
    main = data_panel(problem, "Points", layers, facts, legend=legend, equal=equal, note=note)
    hits, n = int(guess.correct.sum()), len(X)
    formula = "accuracy = correct predictions / all predictions"
    captions = [
        Caption(f"Here is a simple rule: {rule}. How often will it be correct?", formula),
        Caption(
            f"The rule is to {rule}. It is correct for {hits:,} of {count(n, 'point')}.",
            formula,
            worked("{} / {}", hits, n, equals=hits / n, as_percent=True),
        ),
    ]
    return Scene([main, _correct_by_class(guess)], captions, ending="", pace=0.6)


def _correct_by_class(guess: Guess) -> Panel:
    """Each class's size as a pale bar, filled as far as the rule is correct."""
    problem, k = guess.problem, len(guess.problem.classes)
    sizes, hits = np.bincount(problem.y, minlength=k), np.bincount(problem.y[guess.correct], minlength=k)
    places, colors = np.arange(k), problem.palette[:k]
    names = {float(j): shortened(name, 40 // k) for j, name in enumerate(problem.classes)}
    texts = [f"{hit:,} of {size:,}" if k <= 5 else f"{hit:,}" for hit, size in zip(hits, sizes, strict=True)]
    tips = [f"{percent(hit / max(size, 1))} correct" for hit, size in zip(hits, sizes, strict=True)]
    return Panel(
        "Correct predictions in each class",
        Axis("Actual class", -0.6, k - 0.4, ticks=names),
        Axis("Points", 0, 1.12 * sizes.max(), whole=True),
        [
            rectangles(places - 0.3, places + 0.3, 0.0, sizes, color=colors, fill=0.2),
            rectangles(places - 0.3, places + 0.3, 0.0, hits, color=colors, fill=0.85, since=1, tips=tips),
            Labels(places, sizes, texts, shift=(0, -9), size=12, since=1),
        ],
    )
