"""A query point that the visitor asks for, and the model's prediction there, worked out at each step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.data.ties import first_max, first_min
from playground.errors import InputError
from playground.scene.colors import INK
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Lines, Points, Steps
from playground.scene.panels import Caption, Gesture, Handle, Panel
from playground.scene.units import Positions
from playground.scene.worked import worked
from playground.settings import Settings, placed
from playground.wording import significant, vec

QUERY, HIDE_QUERY = "query", "hide query"  # the gestures' names
MAX_TERMS = 4  # of a sum; the smaller ones are added up


@dataclass(frozen=True)
class OptionalQuery(Settings):
    """A method whose options are these, or extend them, gets the query point's gestures and sharing."""

    query: Any = placed(
        "Query point",
        "A new point, for which the prediction is shown with its calculation. Reset removes it.",
    )


class Prediction(NamedTuple):
    value: Any  # what the arithmetic gives: a class's index, a cluster's, a number, or None
    reason: str  # plain text for "At (1, 2) …, so the model predicts"; may be empty
    rule: str = ""
    worked: str = ""


Explain = Callable[[FitResult, Any, Floats], Prediction]  # (fit, step, query)


def placed_query(fit: FitResult) -> Floats | None:
    """In the model's units, with one coordinate in regression. None until the visitor asks for it."""
    problem, place = fit.problem, fit.options.query if isinstance(fit.options, OptionalQuery) else None
    if place is None or problem.X.shape[1] > 2:
        return None
    if np.shape(place) not in ((), (1,), (2,)):
        raise InputError("The query point must be two numbers. Reset it in the settings.")
    return np.resize(place, 2).clip(problem.bounds[::2], problem.bounds[1::2])[: problem.X.shape[1]]


def query_changes(gesture: Gesture) -> dict[str, Any]:
    return {QUERY: (gesture.x, gesture.y) if gesture.name == QUERY else None}


def with_query(
    panel: Panel,
    fit: FitResult,
    steps: Sequence[Any],
    explain: Explain,
    marks: Callable[[Floats], Sequence[Layer]] = lambda query: (),
) -> Panel:
    """The data's panel with a query point. `steps` has the model at each of the scene's steps."""
    problem, query = fit.problem, placed_query(fit)
    if query is None:
        return replace(panel, askable=isinstance(fit.options, OptionalQuery) and problem.X.shape[1] <= 2)
    distinct = {id(step): step for step in steps}
    with np.errstate(all="ignore"):  # a run may have diverged
        explained = {key: explain(fit, step, query) for key, step in distinct.items()}
    predictions = [explained[id(step)] for step in steps]
    positions = Positions(problem)
    place = f"{problem.names[0]} = {positions.x(query[0])}" if problem.regression else positions.point(query)
    place += f", standardised {vec(query)}," * problem.standardized
    captions = [
        Caption(
            f"At {place} {p.reason and p.reason + ', so '}{_verdict(fit, p.value, positions.digits)}",
            p.rule,
            p.worked,
        )
        for p in predictions
    ]
    ring: dict[str, Any] = {"color": INK, "symbol": 0, "hollow": True, "size": 16, "follows": QUERY}
    if problem.regression:
        x, (bottom, top) = float(query[0]), problem.bounds[2:]
        handle = Handle(QUERY, "Query point", x, bottom + 0.05 * (top - bottom), moves="x")
        layers: list[Layer] = [
            Lines([x, x], [bottom, top], width=1.2, dash="dash", follows=QUERY),
            Points(x, Steps(np.array([p.value for p in predictions], dtype=float)), **ring),
        ]
    else:
        handle = Handle(QUERY, "Query point", *query.tolist())
        layers = [Points(*query.tolist(), **ring)]  # for pictures without handles
    return replace(
        panel,
        layers=[*panel.layers, *marks(query), *layers],
        handles=[*panel.handles, handle],
        click=panel.click or QUERY,
        askable=True,
        prediction=Steps(captions),
    )


def _verdict(fit: FitResult, value: Any, digits: int) -> str:
    if value is None:
        return "there is no prediction."
    if fit.run.algorithm.target is None:
        return f"a new point joins cluster {value + 1}."
    if fit.problem.regression:
        return f"the model predicts {fit.problem.names[-1]} = {significant(value, digits)}."
    return f"the model predicts class {fit.problem.classes[value]}."


def sign_reason(name: str, score: float) -> str:
    return f"{name} is {'above' if score > 0 else 'not above'} 0"


def score_prediction(scores: Any, rule: str = "", reason: str = "") -> Prediction:
    """From a classifier's `scores` at the query: one number for two classes, or else one for each."""
    if np.ndim(scores) == 0:
        line = f"f = {significant(scores, 3)}"
        return Prediction(int(scores > 0), reason + sign_reason("the score f", scores), rule, line)
    winner, line = choice("k", scores)
    return Prediction(winner, f"{reason}score {winner + 1} is the highest", rule, line)


def weighted_sum(
    weights: Floats, inputs: Floats, bias: float | None = None, digits: int = 3
) -> tuple[float, str]:
    """bias + Σ weight × input, and its worked line. Of many terms, the largest are written out."""
    terms = weights * inputs
    shown = np.arange(len(terms))
    if len(terms) > MAX_TERMS:
        shown = np.argsort(-np.abs(terms), kind="stable")[: MAX_TERMS - 1]
    first = [] if bias is None else [bias]
    rest = [np.delete(terms, shown).sum()] if len(shown) < len(terms) else []
    total = float(terms.sum() + (bias or 0))
    if not np.isfinite(total) or not (first or len(terms)):
        return total, significant(total, digits)
    formula = " + ".join(["{}"] * len(first) + ["{} × {}"] * len(shown) + ["{}"] * len(rest))
    pairs = np.column_stack([weights[shown], inputs[shown]]).ravel()
    return total, worked(formula, *first, *pairs, *rest, equals=total, digits=digits)


def rest_note(n_terms: int) -> str:
    """For the rule above a `weighted_sum`."""
    return f"; the last number is the sum of {n_terms - MAX_TERMS + 1:,} smaller terms" * (
        n_terms > MAX_TERMS
    )


def choice(name: str, values: Floats, function: str = "argmax") -> tuple[int, str]:
    """The place of the largest or the smallest value, and its worked line, which counts from 1."""
    best = int(first_max(values) if function == "argmax" else first_min(values))
    listed = vec(values) if len(values) > 1 else f"({significant(values[0], 3)})"
    return best, f"{name} = {function}{listed} = {best + 1}"
