"""An ensemble: each member in turn, then the rule that joins them."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.algorithms.ensembles.rules import Gating
from playground.algorithms.multiclass.votes import winners
from playground.arrays import Floats, Mask
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.comparison import frozen
from playground.scene.evaluation_panels import (
    accuracy_axis,
    ending_if_failed,
    model_field,
    point_size,
)
from playground.scene.facts import all_points, category, predicted_class
from playground.scene.fields import Grid, class_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Points, Steps
from playground.scene.panels import Axis, Caption, Handle, Key, Panel, Scene, TablePanel
from playground.scene.plane import class_keys, data_keys, data_panel, data_points, training_dots
from playground.scene.prediction import QUERY
from playground.scene.shapes import corners, rectangles
from playground.topics.ensembles.combining.ensemble_predictions import EnsemblePredictions, captions_of
from playground.topics.ensembles.combining.votes import QueryVotes, members_panel, votes_panel
from playground.wording import num, percent


def main_panel(ensemble: EnsemblePredictions, grid: Grid, scores: Floats, **options: Any) -> Panel:
    """The model of each step: each member alone, and then the ensemble."""
    problem, M = ensemble.problem, ensemble.M
    layers: list[Layer] = [model_field(problem, grid, scores)]
    if ensemble.rule.training == "strip":
        rows = np.arange(len(problem.X))
        strips = [problem.X[ensemble.rule.rows_for(m, problem.X, rows), 0] for m in range(M)]
        sides = [own.min() for own in strips], [own.max() for own in strips]
        shown = {"since": np.arange(M), "until": np.arange(M) + 1}
        layers.append(rectangles(*sides, *problem.bounds[2:], color=ACCENT, fill=0.06, width=2, **shown))
    who = [*(f"member {m + 1} alone" for m in range(M)), *["ensemble"] * len(ensemble.combiners)]
    said = np.array([winners(row) for row in ensemble.scores_at(all_points(problem))])
    members = [category(f"Member {m + 1} predicts", said[m], problem.classes) for m in range(M)]
    notes = [
        f"{name}: {percent(share)} correct" for name, share in zip(who, ensemble.accuracies, strict=True)
    ]
    return data_panel(
        problem,
        "Prediction",
        [*layers, *data_points(problem, size=0.9 * point_size(problem))],
        [predicted_class(problem, said), *members],
        legend=data_keys(problem),
        note=Steps(notes),
        **options,
    )


def _member_axis(names: list[str]) -> Axis:
    return Axis("", 0.4 - len(names), 0.6, ticks={-float(m): name for m, name in enumerate(names)})


def accuracy_panel(ensemble: EnsemblePredictions) -> Panel:
    M, steps = ensemble.M, len(ensemble.accuracies)
    shares = np.column_stack([np.tile(ensemble.accuracies[:M], (steps, 1)), ensemble.accuracies])
    x, rows = accuracy_axis(ensemble.accuracies), np.arange(M + 1)
    x = replace(x, high=x.high + 0.12 * (x.high - x.low))
    texts = [[percent(share) for share in row] for row in shares]
    layers = [
        Lines(
            np.full(2, shares[0, :M].max()), np.array([-M - 1, 1]), color=MUTED, width=1, dash="dash", since=M
        ),
        Points(Steps(shares), -rows, color=np.append(ensemble.colors, INK), symbol=0, size=13, since=rows),
        Labels(Steps(shares), -rows, Steps(texts), align="left", shift=(11, 0), size=12, since=rows),
    ]
    return Panel(
        f"{ensemble.part.capitalize()} accuracy", x, _member_axis([*ensemble.names, "Ensemble"]), layers
    )


def gate_panel(ensemble: EnsemblePredictions) -> Panel:
    problem, grid = ensemble.problem, Grid(ensemble.problem.bounds, 56, 40)
    trust = np.array([gate.trust(grid.points) for gate in ensemble.combiners])
    at = (np.arange(len(ensemble.accuracies)) - ensemble.M).clip(0)
    layers = [
        class_field(grid, 6 * trust, ensemble.colors, at=at, tint=(0, 0.85), border=1, since=ensemble.M + 1),
        training_dots(problem, color=INK, symbol=problem.palette[problem.y], size=3.5, opacity=0.5),
    ]
    keys = [Key(f"member {m}", int(color), "area") for m, color in enumerate(ensemble.colors, 1)]
    return data_panel(
        problem, "Member with the largest weight", layers, legend=keys, drawable=False, bare=True
    )


def error_correlations(wrong: Mask) -> Floats:
    """Between columns. NaN for a member that is always right or always wrong."""
    centred = wrong - wrong.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    unit = centred / np.where(lengths > 0, lengths, np.nan)
    return unit.T @ unit


def correlation_panel(ensemble: EnsemblePredictions) -> Panel:
    M, r = ensemble.M, error_correlations(ensemble.final.wrong).ravel()
    row, column = np.divmod(np.arange(M * M), M)
    since, opacity = np.maximum(row, column), 0.06 + 0.55 * np.abs(np.nan_to_num(r))
    color = np.where(row == column, MUTED, np.where(r < 0, 0, ACCENT))
    cells = corners(column - 0.48, column + 0.48, -row - 0.46, 0.46 - row)
    layers = [
        Lines(*cells, color=color, fill=1, width=0, opacity=opacity, since=since),
        Labels(column, -row, ["–" if np.isnan(v) else num(round(v, 2)) for v in r], since=since),
    ]
    x = Axis("", -0.5, M - 0.5, ticks={m: str(m + 1) for m in range(M)})
    return Panel(
        "Correlation of errors", x, _member_axis(ensemble.names), layers, note="1 means the same errors"
    )


def _scene(
    ensemble: EnsemblePredictions,
    panels: list[Panel | TablePanel],
    captions: list[Caption],
    main_share: float = 0.6,
) -> Scene:
    return Scene(
        panels,
        captions,
        list(range(1, len(captions) + 1)),
        ending=ending_if_failed(ensemble.fit),
        main_share=main_share,
        pace=max(0.6, len(captions) / 10),
        run_steps=ensemble.fit.run.steps,
    )


def steps_scene(fit: FitResult) -> Scene:
    ensemble = EnsemblePredictions(fit)
    grid, votes, captions = ensemble.grid(98), QueryVotes(ensemble), captions_of(ensemble)
    scores = ensemble.scores_at(grid.points)
    for step in range(ensemble.M, len(captions)):
        remark, line = votes.worked(step)
        captions[step] = Caption(captions[step].sentence, captions[step].rule + remark, line)
    handle = Handle(QUERY, "Query point", *votes.X[0].tolist())
    main = main_panel(ensemble, grid, scores, handles=[handle], click=QUERY)
    main = replace(main, legend=[*main.legend, Key("query point (drag it)", INK, "hollow", 0)])
    return _scene(ensemble, [main, members_panel(votes, grid, scores), votes_panel(votes)], captions, 0.47)


def gate_scene(fit: FitResult) -> Scene:
    ensemble = EnsemblePredictions(fit)
    grid = ensemble.grid(98)
    main = main_panel(ensemble, grid, ensemble.scores_at(grid.points))
    return _scene(ensemble, [main, gate_panel(ensemble), accuracy_panel(ensemble)], captions_of(ensemble))


def mistakes_scene(fit: FitResult) -> Scene:
    """A ring for each member that got a training point wrong while it was held out."""
    ensemble, problem = EnsemblePredictions(fit), fit.problem
    size, wrong = 0.8 * point_size(problem), ensemble.final.wrong
    layers: list[Layer] = [training_dots(problem, color=problem.palette[problem.y], size=size)]
    for m, color in enumerate(ensemble.colors):
        across = wrong[:, m] * (size + 1 + 6 * wrong[:, : m + 1].sum(axis=1))
        layers.append(training_dots(problem, color=int(color), symbol=0, hollow=True, size=across, since=m))
    keys = [
        Key(f"member {m} is wrong", int(color), "hollow", 0) for m, color in enumerate(ensemble.colors, 1)
    ]
    note = f"points missed by any member: {wrong.any(axis=1).sum()}; by all: {wrong.all(axis=1).sum()}"
    main = data_panel(
        problem,
        "Cross-validation errors",
        layers,
        legend=[*class_keys(problem), *keys],
        note=note,
    )
    return _scene(
        ensemble, [main, accuracy_panel(ensemble), correlation_panel(ensemble)], captions_of(ensemble)
    )


def members_scene(fit: FitResult) -> Scene:
    ensemble, problem = EnsemblePredictions(fit), fit.problem
    grid, last = ensemble.grid(70), len(ensemble.accuracies) - 1
    scores = ensemble.scores_at(grid.points)
    panels = [
        data_panel(
            problem,
            name,
            [model_field(problem, grid, scores[t]), *data_points(problem, size=5)],
            note=f"{ensemble.part} accuracy {percent(ensemble.accuracies[t])}",
            bare=True,
            drawable=False,
        )
        for t, name in [(last, "Ensemble"), *enumerate(ensemble.names)]
    ]
    if isinstance(ensemble.rule, Gating):
        panels.append(frozen(gate_panel(ensemble), last))
    return Scene(panels, [Caption(ensemble.result())], ending=ending_if_failed(fit), layout="grid")
