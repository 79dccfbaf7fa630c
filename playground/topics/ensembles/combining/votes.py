"""The members side by side, and what each of them says at the query point."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.algorithms.ensembles.rules import Gating, MajorityVote, Stacking
from playground.algorithms.multiclass.votes import winners
from playground.arrays import Floats
from playground.data.ties import first_min
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.evaluation_panels import model_field
from playground.scene.fields import Grid
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Points, Steps
from playground.scene.panels import Axis, Panel, TablePanel
from playground.scene.prediction import rest_note, weighted_sum
from playground.scene.query_point import QueryOptions, query_point
from playground.scene.shapes import rectangles
from playground.settings import placed
from playground.topics.ensembles.combining.ensemble_predictions import EnsemblePredictions
from playground.wording import num, percent, shortened

PITCH = 1.05  # of the members' maps, each of which is 1 wide
MAX_MAP_POINTS = 250


@dataclass(frozen=True)
class VoteOptions(QueryOptions):
    query: Any = placed(
        "Query point",
        "The point on which the members vote. Drag it, or click the plot.",
        when=lambda settings: settings.view == "steps",
    )


class QueryVotes:
    """Until the query point is placed, it is a point where the ensemble corrects some of its members."""

    def __init__(self, ensemble: EnsemblePredictions) -> None:
        self.ensemble, fit = ensemble, ensemble.fit
        self.X = self._example() if fit.options.query is None else query_point(fit)
        self.scores = ensemble.scores_at(self.X)[:, 0]
        self.predicted = winners(self.scores)  # at each step: by each member alone, and then together

    def _example(self) -> Floats:
        X, wrong = self.ensemble.X, self.ensemble.wrong
        corrected = X[wrong[: self.ensemble.M].any(axis=0) & ~wrong[-1]]
        candidates = corrected if len(corrected) else X
        return candidates[[first_min(np.linalg.norm(candidates - X.mean(axis=0), axis=1))]]

    def terms(self, step: int) -> tuple[Floats, Floats, float | None]:
        """The weights, the members' h and any bias. With several classes, h is for the predicted one."""
        rule, M, at = self.ensemble.rule, self.ensemble.M, self.ensemble.fit.run.steps[step]
        h = at.opinions(self.X)[0]
        weights = at.combiner.trust(self.X)[0] if isinstance(rule, Gating) else at.combiner[-M:]
        bias = at.combiner[0] if isinstance(rule, Stacking) else None
        return weights, h if h.ndim == 1 else h[self.predicted[step]], bias

    def tally(self) -> str:
        classes, votes = self.ensemble.problem.classes, np.bincount(self.predicted[: self.ensemble.M])
        return ", ".join(f"{n} for {shortened(classes[k])}" for k, n in enumerate(votes) if n)

    def worked(self, step: int) -> tuple[str, str]:
        """What to add to the step's rule, and the rule with the query point's numbers."""
        if isinstance(self.ensemble.rule, MajorityVote):
            votes = np.bincount(self.predicted[: self.ensemble.M])
            return "", "votes at the query point: " + " against ".join(map(str, -np.sort(-votes[votes > 0])))
        return rest_note(self.ensemble.M), f"F = {weighted_sum(*self.terms(step), digits=2)[1]}"


def queries(fit: FitResult) -> dict[str, Floats]:
    return {"query": QueryVotes(EnsemblePredictions(fit)).X[0]}


def members_panel(votes: QueryVotes, grid: Grid, scores: Floats) -> Panel:
    """A small map for each member, with the points that it was trained on."""
    ensemble, problem = votes.ensemble, votes.ensemble.problem
    left, right, bottom, top = problem.bounds
    height, members = (top - bottom) / (right - left), np.arange(ensemble.M)

    def on_map(m: int, X: Floats) -> Floats:
        return ((X - [left, bottom]) / (right - left) + [PITCH * m, 0]).T

    layers: list[Layer] = []
    for m in range(ensemble.M):
        rows = ensemble.rule.rows_for(m, problem.X, np.arange(len(problem.X)))
        rows = rows[:: -(-len(rows) // MAX_MAP_POINTS)]
        extent = tuple(on_map(m, np.reshape(grid.bounds, (2, 2)).T).ravel().tolist())
        x, y = on_map(m, problem.X[rows])
        vote = int(problem.palette[votes.predicted[m]])
        layers += [
            replace(model_field(problem, grid, scores[m], border=1.2, since=m), extent=extent),
            Points(x, y, color=problem.palette[problem.y[rows]], size=4, opacity=0.6, rows=rows, since=m),
            Points(*on_map(m, votes.X), color=vote, size=12, outline=INK, since=m),
        ]
    starts = PITCH * members
    accuracies = [f"accuracy {percent(share)}" for share in ensemble.accuracies[: ensemble.M]]
    layers += [
        rectangles(starts, starts + 1, 0, height, color=MUTED, fill=0, width=1),
        rectangles(
            starts, starts + 1, 0, height, color=ACCENT, fill=0, width=2, since=members, until=members + 1
        ),
        Labels(starts + 0.5, height, ensemble.names, shift=(0, -11), room=1.0),
        Labels(starts + 0.5, 0, accuracies, shift=(0, 11), room=1.0, since=members),
    ]
    width = starts[-1] + 1
    y_axis = Axis("", -0.06 * width, height + 0.06 * width)
    note = "the large marker is each one’s vote"
    return Panel("Members", Axis("", -0.02, width + 0.02), y_axis, layers, equal=True, bare=True, note=note)


def votes_panel(votes: QueryVotes) -> TablePanel:
    ensemble, problem, M = votes.ensemble, votes.ensemble.problem, votes.ensemble.M
    names = [shortened(problem.classes[k]) for k in votes.predicted]
    colors = problem.palette[votes.predicted].tolist()
    weight, counted = (
        "g" if isinstance(ensemble.rule, Gating) else "w",
        isinstance(ensemble.rule, MajorityVote),
    )
    header = ["Member", "Predicts", *(() if counted else ("Score h", f"Weight {weight}", f"{weight} × h"))]
    tables, marks, notes = [], [], []
    for step in range(len(names)):
        rows = [[ensemble.names[m], names[m] if m <= step else ""] for m in range(M)]
        marks.append([(m, 1, colors[m]) for m in range(min(step + 1, M))])
        total, note = ["Ensemble", ""], ""
        if step >= M and counted:
            total, note = ["Ensemble", names[step]], votes.tally()
        elif step >= M:
            weights, h, bias = votes.terms(step)
            for row, *numbers in zip(rows, h, weights, weights * h, strict=True):
                row += [num(round(value, 3), 2) for value in numbers]
            rows += [] if bias is None else [["Bias w₀", "", "", "", num(round(bias, 3), 2)]]
            total = ["Ensemble", names[step], "", "", f"F = {num(np.max(votes.scores[step]), 2)}"]
            note = (
                f"F > 0 means {shortened(problem.classes[1])}"
                if votes.scores.ndim == 1
                else f"scores for {names[step]}"
            )
        marks[-1] += [(len(rows), 1, colors[step])] * (step >= M)
        tables.append([row + [""] * (len(header) - len(row)) for row in [*rows, total]])
        notes.append(note)
    return TablePanel("Votes at the query point", header, Steps(tables), Steps(marks), Steps(notes))
