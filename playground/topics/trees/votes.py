"""What the pictures of forests and of boosting share: the vote, the latest tree and the errors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.run import thin
from playground.algorithms.trees.ensemble import running_votes
from playground.algorithms.trees.tree import Tree
from playground.arrays import Floats, Ints
from playground.data.splits import stratified_sample
from playground.scene.colors import ACCENT, INK
from playground.scene.curves import curve_panel
from playground.scene.facts import category, field_reading, measured, predicted_class
from playground.scene.fields import Grid, class_field, label_field, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Fact, Field, Layer, Lines, Steps
from playground.scene.panels import Caption, Curve, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points, dots
from playground.scene.prediction import Prediction, choice, with_query
from playground.scene.shapes import corners
from playground.scene.worked import worked
from playground.topics.trees.partition import boxes, collapsed_if_constant, on_grid
from playground.wording import num, percent

MAX_RECTANGLES = 200  # in a small panel, a larger tree is drawn on the grid
MAX_SMALL_POINTS = 600  # more would only cover each other in a small panel, and slow each frame


class EnsembleErrors(NamedTuple):
    """How an ensemble does on some points, with a row per tree."""

    predictions: Ints  # by that tree alone
    voted: Ints  # by the vote so far
    error: Floats  # of that vote


def ensemble_errors(fit: FitResult, X: Floats, y: Ints) -> EnsembleErrors:
    rows = [
        (predictions.astype(np.uint8), (voted := votes.argmax(axis=1).astype(np.uint8)), np.mean(voted != y))
        for predictions, votes in running_votes(fit.run.steps, X)
    ]
    return EnsembleErrors(*map(np.array, zip(*rows, strict=True)))


class VoteExplainer:
    """The vote at the query point after each tree. Every tree is asked once."""

    said: Ints | None = None

    def __call__(self, fit: FitResult, t: int, query: Floats) -> Prediction:
        steps = fit.run.steps
        if self.said is None:
            self.said = np.array([step.tree.predict(query[None])[0] for step in steps])
        alphas = [step.alpha for step in steps[: t + 1]]
        votes, k = np.bincount(self.said[: t + 1], alphas, len(fit.problem.classes)), self.said[t]
        winner, line = choice("k", votes)
        before = np.dot(alphas[:-1], self.said[:t] == k)
        added = worked("{} + {}", before, alphas[-1], equals=votes[k])
        each = "1" if set(alphas) == {1} else "α_{t}"
        return Prediction(
            winner,
            f"tree {t + 1} votes for {fit.problem.classes[k]}, and {fit.problem.classes[winner]} has "
            f"{num(votes[winner], 3)} of {num(votes.sum(), 3)} votes",
            f"V_{{k}} = Σ {each} over the trees that predict class k;  the largest V wins",
            f"V_{{{k + 1}}} = {added};  {line}",
        )


@dataclass(frozen=True, eq=False)
class EnsemblePlots:
    fit: FitResult

    @cached_property
    def shown(self) -> Ints:
        return np.array(thin(len(self.fit.run.steps)))

    @property
    def steps(self) -> list[Any]:
        return [self.fit.run.steps[i] for i in self.shown]

    @cached_property
    def drawn_trees(self) -> list[Tree]:
        return [collapsed_if_constant(step.tree) for step in self.steps]

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.fit.problem.bounds, 98, 70)

    @cached_property
    def training(self) -> EnsembleErrors:
        return ensemble_errors(self.fit, self.fit.problem.X, self.fit.problem.y)

    @cached_property
    def test(self) -> EnsembleErrors | None:
        problem = self.fit.problem
        return ensemble_errors(self.fit, problem.X_test, problem.y_test) if len(problem.X_test) else None

    @cached_property
    def grid_answers(self) -> Ints:
        return np.array([on_grid(step.tree, self.grid) for step in self.fit.run.steps])

    def grid_votes(self) -> Iterator[tuple[Floats, float]]:
        """At each step shown, the votes as (classes, grid points), which change in place, and their total."""
        steps, shown, total = self.fit.run.steps, set(self.shown), 0.0
        codes = np.arange(len(self.fit.problem.classes), dtype=np.uint8)[:, None]
        votes = np.zeros((len(codes), len(self.grid.points)))
        for i, step in enumerate(steps):
            votes += step.alpha * (self.grid_answers[i] == codes)
            total += step.alpha
            if i in shown:
                yield votes, total or 1.0

    def field(self, contrast: float) -> Field:
        """Tinted by the winner's lead, as a share of all votes."""
        palette = self.fit.problem.palette
        if len(self.fit.problem.classes) == 2:
            lead = [(votes[1] - votes[0]) * (contrast / total) for votes, total in self.grid_votes()]
            reading = field_reading(
                f"Votes for {self.fit.problem.classes[1]}, %", lambda f: 50 + 50 * f / contrast
            )
            return signed_field(
                self.grid, np.array(lead, dtype=np.float32), palette, border=1.5, reading=reading
            )
        behind = np.empty((len(self.shown), len(self.fit.problem.classes), len(self.grid.points)), np.float32)
        for row, (votes, total) in zip(behind, self.grid_votes(), strict=True):
            row[:] = (votes - votes.max(axis=0)) * (contrast / total)
        return class_field(self.grid, np.moveaxis(behind, 1, 2), palette, border=1.5)

    def latest_tree(self) -> Layer:
        problem = self.fit.problem
        if max(len(step.tree.splits) for step in self.steps) > MAX_RECTANGLES:
            return label_field(self.grid, self.grid_answers[self.shown], problem.palette, border=0)
        leaves = [(tree, tree.feature < 0) for tree in self.drawn_trees]
        x, y = zip(*(corners(*boxes(tree, problem.bounds)[at].T) for tree, at in leaves), strict=True)
        colors = [problem.palette[tree.labels[at]] for tree, at in leaves]
        return Lines(Steps(x), Steps(y), color=Steps(colors), fill=0.2, width=0.5)

    def sized_points(self, sizes: Floats, rows: Any = slice(None), **style: Any) -> Layer:
        """The training points, or some `rows` of them, with a row of sizes for each step shown."""
        problem = self.fit.problem
        sizes = np.minimum(sizes[:, rows], 34).round().astype(np.uint8)
        return dots(
            problem.X[rows],
            **{
                "color": problem.palette[problem.y[rows]],
                "size": Steps(sizes),
                "rows": np.arange(len(problem.X))[rows],
                **style,
            },
        )

    @cached_property
    def sampled_rows(self) -> Any:
        """The training points that a small panel draws."""
        y = self.fit.problem.y
        return stratified_sample(y, MAX_SMALL_POINTS) if len(y) > MAX_SMALL_POINTS else slice(None)

    def latest_panel(self, about: str, points: Sequence[Layer], **options: Any) -> Panel:
        problem = self.fit.problem
        if len(problem.X) > MAX_SMALL_POINTS:
            about = f"{len(problem.X[self.sampled_rows])} points shown"
        layers = [self.latest_tree(), *points]
        panel = data_panel(problem, f"Latest tree, {about}", layers, equal=False, drawable=False, **options)
        return replace(panel, records=None)  # hover uses the main panel's

    def vote_panel(
        self, title: str, layers: Sequence[Layer], training: Layer | None = None, **options: Any
    ) -> Panel:
        problem = self.fit.problem
        *test, plain = data_points(problem)
        options = {"legend": data_keys(problem), **options}
        panel = data_panel(problem, title, [*layers, *test, training or plain], self.point_facts(), **options)
        return with_query(panel, self.fit, self.shown.tolist(), VoteExplainer())

    def point_facts(self) -> list[Fact]:
        problem, parts = self.fit.problem, [part for part in (self.training, self.test) if part]
        facts = [
            predicted_class(problem, np.hstack([part.voted[self.shown] for part in parts])),
            category(
                "Latest tree predicts",
                np.hstack([part.predictions[self.shown] for part in parts]),
                problem.classes,
            ),
        ]
        if hasattr(self.steps[0], "drawn"):
            return [*facts, measured("Times in this sample", [step.drawn for step in self.steps])]
        return [*facts, measured("Weight w", [step.weights for step in self.steps])]

    def error_panel(self, first_name: str, first_error: Floats, *more: Curve) -> Panel:
        named = [(first_name, first_error, INK), *([("test", self.test.error, ACCENT)] if self.test else [])]
        curves = [Curve(name, self.shown + 1, 100 * error[self.shown], color) for name, error, color in named]
        notes = [
            ", ".join(f"{name} {percent(e[i])}" for name, e, _ in named if np.isfinite(e[i]))
            for i in self.shown
        ]
        return curve_panel("Error, %", "Number of trees", [*curves, *more], zero=True, note=Steps(notes))

    def scene(self, panels: Sequence[Panel], captions: Sequence[Caption], unit: str) -> Scene:
        pace = max(len(captions) / 12, 0.7)
        return Scene(panels, captions, self.shown + 1, unit, main_share=0.6, pace=pace, run_steps=self.steps)
