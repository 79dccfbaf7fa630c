"""A committee: each member in turn, then the rule that joins them."""

from dataclasses import replace

import numpy as np

from playground.algorithms.committees.rules import Gating, MajorityVote, Stacking, credit_of
from playground.arrays import Floats, Mask
from playground.views.colors import ACCENT, INK, MUTED
from playground.views.combining import frozen
from playground.views.fields import Grid, class_field
from playground.views.judging import (
    MODEL_COLORS,
    WRONG,
    accuracy_axis,
    boundary,
    ending_if_failed,
    model_field,
    model_name,
    point_size,
    rings,
)
from playground.views.layers import Labels, Layer, Lines, Points, Steps
from playground.views.plane import data_keys, data_panel, data_points, dots
from playground.views.scene import Axis, Caption, Key, Panel, Scene
from playground.views.shapes import corners, rectangles
from playground.views.trial import Trial
from playground.wording import num, percent, term


class Meeting:
    """A run's steps on the grid and on the judged points: the test points, or training ones if none."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.problem, self.rule, self.final = (
            trial,
            trial.problem,
            trial.run.algorithm,
            trial.run.final,
        )
        problem, self.M = self.problem, len(self.final.members)
        self.judged = "test" if len(problem.X_test) else "training"
        self.X, self.y = (problem.X_test, problem.y_test) if len(problem.X_test) else (problem.X, problem.y)
        self.names = [f"{m}: {model_name(member.model)}" for m, member in enumerate(self.final.members, 1)]
        self.colors = np.array(MODEL_COLORS[: self.M])
        self.combiners = [step.combiner for step in trial.run.steps[self.M :]]
        self.wrong: Mask = (self.scores_at(self.X) > 0) != self.y
        self.accuracies = 1 - self.wrong.mean(axis=1)

    def scores_at(self, X: Floats) -> Floats:
        """A row for each step. Members' opinions level off, so their own scores place a boundary better."""
        own = [member.fitted.scores(X) for member in self.final.members]
        H = np.column_stack([m.opinion(f) for m, f in zip(self.final.members, own, strict=True)])
        return np.array([*own, *(self.rule.combine(combiner, H, X) for combiner in self.combiners)])

    def result(self, step: int = -1) -> str:
        best = int(np.argmax(self.accuracies[: self.M]))
        return (
            f"Together they get {percent(self.accuracies[step])} of the {self.judged} points; the best "
            f"member, "
            f"number {best + 1}, gets {percent(self.accuracies[best])}."
        )


def main_panel(meeting: Meeting) -> Panel:
    problem, M, grid = meeting.problem, meeting.M, Grid(meeting.problem.bounds, 98, 70)
    scores = meeting.scores_at(grid.points)
    layers: list[Layer] = [model_field(problem, grid, scores)]
    layers += [boundary(grid, scores[m], int(color), since=m + 1) for m, color in enumerate(meeting.colors)]
    if meeting.rule.training == "strip":
        rows = np.arange(len(problem.X))
        strips = [problem.X[meeting.rule.rows_for(m, problem.X, rows), 0] for m in range(M)]
        sides = [own.min() for own in strips], [own.max() for own in strips]
        shown = {"since": np.arange(M), "until": np.arange(M) + 1}
        layers.append(
            rectangles(*sides, *problem.bounds[2:], color=meeting.colors, fill=0.14, width=2, **shown)
        )
    who = [*meeting.names, *["together"] * len(meeting.combiners)]
    return data_panel(
        problem,
        "Regions",
        [
            *layers,
            *data_points(problem, size=0.9 * point_size(problem)),
            rings(problem, meeting.X, meeting.wrong),
        ],
        legend=[
            *data_keys(problem),
            WRONG,
            *(Key(f"member {m}", int(color), "line") for m, color in enumerate(meeting.colors, 1)),
        ],
        note=Steps(
            [f"{name}, {percent(share)}" for name, share in zip(who, meeting.accuracies, strict=True)]
        ),
    )


def _member_axis(names: list[str]) -> Axis:
    return Axis("", 0.4 - len(names), 0.6, ticks={-float(m): name for m, name in enumerate(names)})


def accuracy_panel(meeting: Meeting) -> Panel:
    M, steps = meeting.M, len(meeting.accuracies)
    shares = np.column_stack([np.tile(meeting.accuracies[:M], (steps, 1)), meeting.accuracies])
    x, rows = accuracy_axis(meeting.accuracies), np.arange(M + 1)
    x = replace(x, high=x.high + 0.12 * (x.high - x.low))
    texts = [[percent(share) for share in row] for row in shares]
    layers = [
        Lines(
            np.full(2, shares[0, :M].max()), np.array([-M - 1, 1]), color=MUTED, width=1, dash="dash", since=M
        ),
        Points(Steps(shares), -rows, color=np.append(meeting.colors, INK), symbol=0, size=13, since=rows),
        Labels(Steps(shares), -rows, Steps(texts), align="left", shift=(11, 0), size=12, since=rows),
    ]
    return Panel(
        f"{meeting.judged.capitalize()} accuracy", x, _member_axis([*meeting.names, "Together"]), layers
    )


def weights_panel(meeting: Meeting) -> Panel:
    M, rows = meeting.M, np.arange(meeting.M)
    weights = meeting.final.combiner[-M:]
    x = Axis("Weight w", min(1.1 * weights.min(), 0), 1.25 * max(weights.max(), 0.1))
    layers = [
        rectangles(0, weights, -rows - 0.3, 0.3 - rows, color=meeting.colors, since=M),
        Labels(
            weights.clip(0), -rows, [num(w, 2) for w in weights], align="left", shift=(6, 0), size=12, since=M
        ),
    ]
    return Panel(
        "Each member’s say", x, _member_axis(meeting.names), layers, note="from held-out predictions"
    )


def gate_panel(meeting: Meeting) -> Panel:
    problem, grid = meeting.problem, Grid(meeting.problem.bounds, 56, 40)
    trust = np.array([gate.trust(grid.points) for gate in meeting.combiners])
    at = (np.arange(len(meeting.accuracies)) - meeting.M).clip(0)
    layers = [
        class_field(grid, 6 * trust, meeting.colors, at=at, tint=(0, 0.85), border=1, since=meeting.M + 1),
        dots(problem.X, color=INK, symbol=problem.palette[problem.y], size=3.5, opacity=0.5),
    ]
    keys = [Key(f"member {m}", int(color), "area") for m, color in enumerate(meeting.colors, 1)]
    return data_panel(problem, "Whom the gate trusts", layers, legend=keys, drawable=False, bare=True)


def error_correlations(wrong: Mask) -> Floats:
    """Between columns. NaN for a member that is always right or always wrong."""
    centred = wrong - wrong.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    unit = centred / np.where(lengths > 0, lengths, np.nan)
    return unit.T @ unit


def correlation_panel(meeting: Meeting) -> Panel:
    M, r = meeting.M, error_correlations(meeting.final.wrong).ravel()
    row, column = np.divmod(np.arange(M * M), M)
    since, opacity = np.maximum(row, column), 0.06 + 0.55 * np.abs(np.nan_to_num(r))
    color = np.where(row == column, MUTED, np.where(r < 0, 0, ACCENT))
    cells = corners(column - 0.48, column + 0.48, -row - 0.46, 0.46 - row)
    layers = [
        Lines(*cells, color=color, fill=1, width=0, opacity=opacity, since=since),
        Labels(column, -row, ["–" if np.isnan(v) else num(round(v, 2)) for v in r], since=since),
    ]
    x = Axis("", -0.5, M - 0.5, ticks={m: str(m + 1) for m in range(M)})
    return Panel("Correlation of mistakes", x, _member_axis(meeting.names), layers, note="1: the same points")


def captions_of(meeting: Meeting) -> list[Caption]:
    rule, final, captions = meeting.rule, meeting.final, []
    where = "its own strip" if rule.training == "strip" else "all the training points"
    for m, member in enumerate(final.members):
        captions.append(
            Caption(
                f"Member {meeting.names[m]}, fitted on {where}, gets {percent(meeting.accuracies[m])} of the "
                f"{meeting.judged} points. In cross-validation it was wrong on {member.wrong.sum()} of "
                f"{len(member.wrong)}.",
                "h_{m}(x) = tanh(f_{m}(x) / s_{m})",
                f"h_{{{m + 1}}}(x) = tanh(f_{{{m + 1}}}(x) / {num(member.unit, 2)})",
            )
        )
    if isinstance(rule, Gating):
        for t, gate in enumerate(meeting.combiners):
            J = gate.cost(meeting.problem.X, credit_of(final))[0]
            lead = (
                f"Round {t}: trust moves to whoever was right nearby."
                if t
                else "The gate starts by trusting all alike."
            )
            told = meeting.result(meeting.M + t)
            captions.append(
                Caption(f"{lead} {told}", "F(x) = Σ g_{m}(x) h_{m}(x)", f"the gate’s cost J = {num(J, 3)}")
            )
        return captions
    if isinstance(rule, MajorityVote):
        split = int((np.ptp(meeting.wrong[: meeting.M].astype(int), axis=0) > 0).sum())
        lost = int((meeting.wrong[-1] & ~meeting.wrong[: meeting.M].all(axis=0)).sum())
        worked = f"split votes: {split - lost} won, {lost} lost"
        return [
            *captions,
            Caption(
                f"Each member casts one vote. {meeting.result()}", "y = the class with most votes", worked
            ),
        ]
    terms = " + ".join(f"{term(w, 2)} h_{{{m}}}" for m, w in enumerate(final.combiner[-meeting.M :], 1))
    if isinstance(rule, Stacking):
        lead, symbols = (
            "A logistic regression learns from the held-out opinions.",
            "F(x) = w_{0} + Σ w_{m} h_{m}(x)",
        )
        terms = f"{num(final.combiner[0], 2)} + {terms}"
    else:
        lead, symbols = (
            "Fewer held-out mistakes earn more weight.",
            "F = Σ w_{m} h_{m},  w_{m} ∝ ln((1 − ε_{m})/ε_{m})",
        )
    return [*captions, Caption(f"{lead} {meeting.result()}", symbols, f"F = {terms}")]


def _scene(meeting: Meeting, panels: list[Panel]) -> Scene:
    captions = captions_of(meeting)
    ticks, pace = list(range(1, len(captions) + 1)), max(0.6, len(captions) / 10)
    return Scene(panels, captions, ticks, ending=ending_if_failed(meeting.trial), main_share=0.6, pace=pace)


def steps_scene(trial: Trial) -> Scene:
    meeting = Meeting(trial)
    third = {MajorityVote: correlation_panel, Gating: gate_panel}.get(type(meeting.rule), weights_panel)
    return _scene(meeting, [main_panel(meeting), accuracy_panel(meeting), third(meeting)])


def mistakes_scene(trial: Trial) -> Scene:
    """A ring for each member that got a training point wrong while it was held out."""
    meeting, problem = Meeting(trial), trial.problem
    size, wrong = 0.8 * point_size(problem), meeting.final.wrong
    layers: list[Layer] = [dots(problem.X, color=problem.palette[problem.y], size=size)]
    for m, color in enumerate(meeting.colors):
        across = wrong[:, m] * (size + 1 + 6 * wrong[:, : m + 1].sum(axis=1))
        layers.append(dots(problem.X, color=int(color), symbol=0, hollow=True, size=across, since=m))
    keys = [Key(f"member {m}", int(color), "hollow", 0) for m, color in enumerate(meeting.colors, 1)]
    note = f"{wrong.any(axis=1).sum()} fool some, {wrong.all(axis=1).sum()} fool all"
    main = data_panel(
        problem, "Mistakes when held out", layers, legend=[*data_keys(problem)[:2], *keys], note=note
    )
    return _scene(meeting, [main, accuracy_panel(meeting), correlation_panel(meeting)])


def members_scene(trial: Trial) -> Scene:
    meeting, problem = Meeting(trial), trial.problem
    grid, last = Grid(problem.bounds), len(meeting.accuracies) - 1
    scores = meeting.scores_at(grid.points)
    panels = [
        data_panel(
            problem,
            name,
            [model_field(problem, grid, scores[t]), *data_points(problem, size=5)],
            note=f"{meeting.judged} {percent(meeting.accuracies[t])}",
            bare=True,
            drawable=False,
        )
        for t, name in [(last, "Together"), *enumerate(meeting.names)]
    ]
    if isinstance(meeting.rule, Gating):
        panels.append(frozen(gate_panel(meeting), last))
    return Scene(panels, [Caption(meeting.result())], ending=ending_if_failed(trial), layout="grid")
