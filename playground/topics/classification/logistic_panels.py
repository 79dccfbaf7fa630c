"""What logistic and softmax regression share: the probability field, the cost and the table of steps."""

from collections.abc import Callable
from functools import cached_property
from math import ceil
from typing import Any

import numpy as np

from playground.algorithms.descent.losses import sigmoid
from playground.algorithms.features import polynomial_features, polynomial_names
from playground.algorithms.linear.logistic_regression import LogisticStep
from playground.algorithms.run import OPENING_STEPS
from playground.arrays import Floats, Ints
from playground.scene.colors import INK
from playground.scene.cost_curve import cost_panel
from playground.scene.curves import axis_around
from playground.scene.facts import (
    all_points,
    field_reading,
    kept_steps,
)
from playground.scene.fields import Grid, class_field, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Fact, Field, Steps
from playground.scene.panels import Caption, Key, LazyCaptions, Panel, Scene, TablePanel
from playground.scene.plane import data_keys, data_panel, data_points
from playground.scene.prediction import Prediction, rest_note, weighted_sum, with_query
from playground.topics.classification.logistic_captions import update_caption
from playground.topics.classification.point_losses import sampled_rows
from playground.topics.classification.probabilities import (
    probability_facts,
    sigmoid_prediction,
    softmax_prediction,
)
from playground.wording import num, percent

LATER_FRAMES = 16
RANDOM_COST = 2.4  # few random starts cost more, so an axis this high holds still
FAINT_SCORES = 1.5  # below this mean |z|, a byte per node draws a jagged boundary


class LogisticPlots:
    """The steps of a run that are shown, and the panels that can be made of them."""

    def __init__(self, fit: FitResult) -> None:
        self.fit, self.problem, self.model = fit, fit.problem, fit.run.algorithm
        steps = fit.run.steps
        # Descent slows down, so later frames lie ever further apart.
        later = np.geomspace(OPENING_STEPS, max(len(steps) - 1, OPENING_STEPS), LATER_FRAMES).round()
        shown = np.union1d(np.arange(OPENING_STEPS), later.astype(int))
        self.steps: list[LogisticStep] = [steps[i] for i in shown if i < len(steps)]
        self.ticks = [step.iteration for step in self.steps]
        self.thetas = np.array([step.theta for step in self.steps])
        self.binary = self.thetas.ndim == 2

    def log_odds(self, X: Floats) -> Floats:
        """(steps, points), or with more than two classes (steps, points, classes)."""
        design = np.vstack([np.ones(len(X)), polynomial_features(X, self.model.degree).T])
        if self.binary:
            return self.thetas @ design
        return np.moveaxis(np.moveaxis(self.thetas, -1, 0) @ design, 0, -1)

    def accuracy(self, X: Floats, y: Any) -> Floats:
        z = self.log_odds(X)
        return ((z > self.model.cut if self.binary else z.argmax(axis=-1)) == y).mean(axis=1)

    @cached_property
    def margins(self) -> Floats:
        return self.margins_of(sampled_rows(self.problem))

    def margins_of(self, rows: Ints) -> Floats:
        """The log-odds of each point's own class, as (steps, points)."""
        z, y = self.log_odds(self.problem.X[rows]), self.problem.y[rows]
        if self.binary:
            return z * (2 * y - 1)
        own = y[:, None] == np.arange(z.shape[-1])
        return z[:, own] - np.logaddexp.reduce(np.where(own, -np.inf, z), axis=-1)

    def scene(
        self,
        *panels: Panel | TablePanel,
        caption: Callable[[FitResult, LogisticStep], Caption] = update_caption,
        **options: Any,
    ) -> Scene:
        pace = min(max(len(self.steps) / 8, 1.5), 7)
        return Scene(
            panels,
            LazyCaptions(len(self.steps), lambda t: caption(self.fit, self.steps[t])),
            self.ticks,
            pace=pace,
            run_steps=self.steps,
            **options,
        )

    def field_panel(self, over: Any = (), keys: Any = (), **options: Any) -> Panel:
        problem = self.problem
        grid = Grid(problem.bounds, 63, 45)
        z = self.log_odds(grid.points)
        if self.binary:
            layers = self.binary_fields(grid, z)
            keys = [
                Key(f"boundary, p = {num(self.model.threshold)}", INK, "line"),
                Key("p = 0.1 and 0.9", INK, "dash"),
                *keys,
            ]
        else:
            layers = [class_field(grid, z, problem.palette)]
        tested = len(problem.parts) > 1
        scores = [
            [f"{name if tested else 'accuracy'} {percent(a)}" for a in self.accuracy(X, y)]
            for name, X, y in problem.parts
        ]
        panel = data_panel(
            problem,
            f"Probability p of {problem.classes[1]}" if self.binary else "Most probable class",
            [*layers, *over, *data_points(problem)],
            self.point_facts(),
            legend=[*data_keys(problem), *keys],
            note=Steps([", ".join(texts) for texts in zip(*scores, strict=True)]),
            **options,
        )
        return with_query(panel, self.fit, self.steps, logistic_prediction)

    def point_facts(self) -> list[Fact]:
        X = all_points(self.problem)
        kept = kept_steps(len(self.steps), len(X))
        return probability_facts(self.problem, self.log_odds(X)[kept], kept, self.model.cut)

    def binary_fields(self, grid: Grid, z: Floats) -> list[Field]:
        """The tint marks the boundary too, unless it is not at z = 0 or the tint is too faint."""
        palette, cut = self.problem.palette, self.model.cut
        apart = (np.abs(z).mean(axis=1) < FAINT_SCORES) | (cut != 0)
        reading = field_reading(f"Probability of {self.problem.classes[1]}", sigmoid)
        fields = [
            signed_field(grid, z, palette, levels=[np.log(9)], border=Steps(2.0 * ~apart), reading=reading)
        ]
        if apart.any():
            lead = z[apart] - cut
            lead *= np.maximum(1, 3 / (np.abs(lead).mean(axis=1, keepdims=True) + 1e-300))
            at = (apart.cumsum() - 1).clip(0)
            fields.append(signed_field(grid, lead, palette, at=at, tint=(0, 0), border=Steps(2.0 * apart)))
        return fields

    def cost_panel(self) -> Panel:
        costs = [step.cost for step in self.steps]
        last = self.model.max_iter if self.model.solver != "newton" else 10 * ceil(self.ticks[-1] / 10)
        notes = Steps([num(cost) for cost in costs])
        y = axis_around("", [*costs, RANDOM_COST * (self.model.init == "random")], zero=True, steady=True)
        return cost_panel(self.ticks, costs, last, y, note=notes)


def logistic_prediction(fit: FitResult, step: LogisticStep, query: Floats) -> Prediction:
    model = fit.run.algorithm
    terms = polynomial_features(query[None], model.degree)[0]
    if step.theta.ndim == 2:
        return softmax_prediction(fit, step.theta[0] + terms @ step.theta[1:], "z_{k} = θ_{k}·x")
    z, line = weighted_sum(step.theta[1:], terms, step.theta[0])
    rule = "z = θ_{0} + Σ θ_{j} × x_{j};  p = σ(z)" + rest_note(len(terms))
    return sigmoid_prediction(fit, z, line, rule, model.cut)


def descent_numbers(fit: FitResult) -> dict[str, Any]:
    run, problem = fit.run, fit.problem
    thetas = np.array([step.theta for step in run.steps])
    terms = [
        "intercept",
        *(f"weight of {name}" for name in polynomial_names(problem.names, run.algorithm.degree)),
    ]
    if thetas.ndim == 3:
        terms = [f"{name}: {term}" for term in terms for name in problem.classes]
    return {
        "step": run.indices,
        "cost J": [step.cost for step in run.steps],
        "largest entry of the gradient": [step.steepness for step in run.steps],
        **dict(zip(terms, thetas.reshape(len(thetas), -1).T, strict=True)),
    }
