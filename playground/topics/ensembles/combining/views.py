"""A committee: each member in turn, then the rule that joins them."""

from dataclasses import replace

import numpy as np

from playground.algorithms.ensembles.rules import Gating, MajorityVote
from playground.arrays import Floats, Mask
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.comparison import frozen
from playground.scene.evaluation_panels import (
    WRONG,
    accuracy_axis,
    boundary,
    ending_if_failed,
    model_field,
    point_size,
    rings,
)
from playground.scene.fields import Grid, class_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Points, Steps
from playground.scene.panels import Axis, Caption, Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points, dots
from playground.scene.shapes import corners, rectangles
from playground.topics.ensembles.combining.ensemble_predictions import EnsemblePredictions, captions_of
from playground.wording import num, percent


def main_panel(ensemble: EnsemblePredictions) -> Panel:
    problem, M, grid = ensemble.problem, ensemble.M, ensemble.grid(98)
    scores = ensemble.scores_at(grid.points)
    layers: list[Layer] = [model_field(problem, grid, scores)]
    for m, color in enumerate(ensemble.colors):
        # The last class's border is made of parts of the others'.
        outlined = [scores[m]] if scores.ndim == 2 else scores[m].T[:-1]
        layers += [boundary(grid, lead, int(color), since=m + 1) for lead in outlined]
    if ensemble.rule.training == "strip":
        rows = np.arange(len(problem.X))
        strips = [problem.X[ensemble.rule.rows_for(m, problem.X, rows), 0] for m in range(M)]
        sides = [own.min() for own in strips], [own.max() for own in strips]
        shown = {"since": np.arange(M), "until": np.arange(M) + 1}
        layers.append(
            rectangles(*sides, *problem.bounds[2:], color=ensemble.colors, fill=0.14, width=2, **shown)
        )
    who = [*ensemble.names, *["together"] * len(ensemble.combiners)]
    return data_panel(
        problem,
        "Regions",
        [
            *layers,
            *data_points(problem, size=0.9 * point_size(problem)),
            rings(problem, ensemble.X, ensemble.wrong),
        ],
        legend=[
            *data_keys(problem),
            WRONG,
            *(Key(f"member {m}", int(color), "line") for m, color in enumerate(ensemble.colors, 1)),
        ],
        note=Steps(
            [f"{name}, {percent(share)}" for name, share in zip(who, ensemble.accuracies, strict=True)]
        ),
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
        f"{ensemble.part.capitalize()} accuracy", x, _member_axis([*ensemble.names, "Together"]), layers
    )


def weights_panel(ensemble: EnsemblePredictions) -> Panel:
    M, rows = ensemble.M, np.arange(ensemble.M)
    weights = ensemble.final.combiner[-M:]
    x = Axis("Weight w", min(1.1 * weights.min(), 0), 1.25 * max(weights.max(), 0.1))
    layers = [
        rectangles(0, weights, -rows - 0.3, 0.3 - rows, color=ensemble.colors, since=M),
        Labels(
            weights.clip(0), -rows, [num(w, 2) for w in weights], align="left", shift=(6, 0), size=12, since=M
        ),
    ]
    return Panel(
        "Each member’s say", x, _member_axis(ensemble.names), layers, note="from held-out predictions"
    )


def gate_panel(ensemble: EnsemblePredictions) -> Panel:
    problem, grid = ensemble.problem, Grid(ensemble.problem.bounds, 56, 40)
    trust = np.array([gate.trust(grid.points) for gate in ensemble.combiners])
    at = (np.arange(len(ensemble.accuracies)) - ensemble.M).clip(0)
    layers = [
        class_field(grid, 6 * trust, ensemble.colors, at=at, tint=(0, 0.85), border=1, since=ensemble.M + 1),
        dots(problem.X, color=INK, symbol=problem.palette[problem.y], size=3.5, opacity=0.5),
    ]
    keys = [Key(f"member {m}", int(color), "area") for m, color in enumerate(ensemble.colors, 1)]
    return data_panel(problem, "Whom the gate trusts", layers, legend=keys, drawable=False, bare=True)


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
        "Correlation of mistakes", x, _member_axis(ensemble.names), layers, note="1: the same points"
    )


def _scene(ensemble: EnsemblePredictions, panels: list[Panel]) -> Scene:
    captions = captions_of(ensemble)
    ticks, pace = list(range(1, len(captions) + 1)), max(0.6, len(captions) / 10)
    return Scene(
        panels,
        captions,
        ticks,
        ending=ending_if_failed(ensemble.fit),
        main_share=0.6,
        pace=pace,
        run_steps=ensemble.fit.run.steps,
    )


def steps_scene(fit: FitResult) -> Scene:
    ensemble = EnsemblePredictions(fit)
    third = {MajorityVote: correlation_panel, Gating: gate_panel}.get(type(ensemble.rule), weights_panel)
    return _scene(ensemble, [main_panel(ensemble), accuracy_panel(ensemble), third(ensemble)])


def mistakes_scene(fit: FitResult) -> Scene:
    """A ring for each member that got a training point wrong while it was held out."""
    ensemble, problem = EnsemblePredictions(fit), fit.problem
    size, wrong = 0.8 * point_size(problem), ensemble.final.wrong
    layers: list[Layer] = [dots(problem.X, color=problem.palette[problem.y], size=size)]
    for m, color in enumerate(ensemble.colors):
        across = wrong[:, m] * (size + 1 + 6 * wrong[:, : m + 1].sum(axis=1))
        layers.append(dots(problem.X, color=int(color), symbol=0, hollow=True, size=across, since=m))
    keys = [Key(f"member {m}", int(color), "hollow", 0) for m, color in enumerate(ensemble.colors, 1)]
    note = f"{wrong.any(axis=1).sum()} fool some, {wrong.all(axis=1).sum()} fool all"
    main = data_panel(
        problem,
        "Mistakes when held out",
        layers,
        legend=[*data_keys(problem)[: len(problem.classes)], *keys],
        note=note,
    )
    return _scene(ensemble, [main, accuracy_panel(ensemble), correlation_panel(ensemble)])


def members_scene(fit: FitResult) -> Scene:
    ensemble, problem = EnsemblePredictions(fit), fit.problem
    grid, last = ensemble.grid(70), len(ensemble.accuracies) - 1
    scores = ensemble.scores_at(grid.points)
    panels = [
        data_panel(
            problem,
            name,
            [model_field(problem, grid, scores[t]), *data_points(problem, size=5)],
            note=f"{ensemble.part} {percent(ensemble.accuracies[t])}",
            bare=True,
            drawable=False,
        )
        for t, name in [(last, "Together"), *enumerate(ensemble.names)]
    ]
    if isinstance(ensemble.rule, Gating):
        panels.append(frozen(gate_panel(ensemble), last))
    return Scene(panels, [Caption(ensemble.result())], ending=ending_if_failed(fit), layout="grid")
