"""Hiding all but a few of a problem's labels."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.distances import squared_distances
from playground.data.problem import Problem
from playground.data.scaling import Scaler
from playground.data.splits import rank_in_class
from playground.errors import InputError
from playground.scene.prediction import OptionalQuery
from playground.settings import MAX_PLACED_NUMBERS, choice, number, placed, random_seed

HIDDEN, TRUE, WRONG = -1, 0, 1


@dataclass(frozen=True)
class LabelOptions(OptionalQuery):
    n_labels: int = number(
        1,
        "Labels per class",
        "The number of labelled points in each class. You can click points to label more.",
        slider_values=(1, 2, 3, 4, 5, 7, 10, 20),
        low=1,
    )
    tool: str = choice(
        "true",
        "Label given by a click",
        "Click a point to label it, and again to hide the label. At least two classes always keep a label.",
        {"true": "Correct", "wrong": "Wrong"},
    )
    n_wrong: int = number(
        0,
        "Wrong labels",
        "The number of extra points that get a wrong label.",
        slider_values=range(6),
        low=0,
        advanced=True,
    )
    label_seed: int = random_seed("Another seed labels other points.", advanced=True)
    clicks: Any = placed("Clicked labels", "The labels that you showed or hid by clicking.")


def _clicks(options: LabelOptions) -> Floats:
    clicks = np.empty((0, 3)) if options.clicks is None else np.array(options.clicks)
    if clicks.shape[1:] != (3,) or not np.isin(clicks[:, 2], (HIDDEN, TRUE, WRONG)).all():
        raise InputError(
            "Each clicked label needs an x, a y and one of −1, 0 and 1. Reset the clicked labels."
        )
    return clicks


def _states(X: Floats, truth: Ints, options: LabelOptions) -> Ints:
    shuffled = np.random.default_rng(options.label_seed).permutation(len(X))
    chosen = rank_in_class(truth[shuffled]) < options.n_labels
    states = np.full(len(X), HIDDEN)
    states[shuffled[chosen]] = TRUE
    states[shuffled[~chosen][::-1][: options.n_wrong]] = WRONG
    clicks = _clicks(options)
    states[squared_distances(clicks[:, :2], X).argmin(axis=1)] = clicks[:, 2]
    return states


def hide_labels(problem: Problem, options: LabelOptions) -> Problem:
    """y becomes −1 where it is hidden. The test set is the same points, with their true labels."""
    return _with_labels(replace(problem, X_test=problem.X, y_test=problem.y), options)


def _with_labels(problem: Problem, options: LabelOptions) -> Problem:
    states = _states(problem.X, problem.y_test, options)
    return replace(
        problem, y=np.where(states == HIDDEN, HIDDEN, (problem.y_test + states) % len(problem.classes))
    )


def after_click(problem: Problem, options: LabelOptions, x: float, y: float) -> Any:
    """The clicks, once the nearest point's label is toggled; unchanged if nothing would be left to learn."""
    X, clicks = problem.X, _clicks(options)
    point = squared_distances(np.array([[x, y]]), X).argmin()
    wanted = TRUE if options.tool == "true" else WRONG
    state = HIDDEN if _states(X, problem.y_test, options)[point] == wanted else wanted
    others = clicks[squared_distances(clicks[:, :2], X).argmin(axis=1) != point]
    changed = replace(options, clicks=np.vstack([others, [*X[point], state]])[-(MAX_PLACED_NUMBERS // 3) :])
    kinds = np.unique(_with_labels(problem, changed).y)
    return changed.clicks if kinds[0] == HIDDEN and len(kinds) > 2 else options.clicks


def convert_clicks(clicks: Floats, units: Scaler, new: Problem) -> Floats:
    """Each names the point nearest to it, and that may be another one in the new units."""
    nearest = squared_distances(clicks[:, :2], units.apply(new.X[:, :2])).argmin(axis=1)
    return np.column_stack([new.X[nearest, :2], clicks[:, 2]])
