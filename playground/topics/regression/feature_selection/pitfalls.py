"""How a selection misleads: columns that say the same, and a score that has seen the answers."""

from typing import NamedTuple

import numpy as np

from playground.algorithms.selection.sequential import SequentialSelection
from playground.algorithms.selection.subsets import distances_on, vote
from playground.arrays import Floats
from playground.data.scaling import Scaler
from playground.errors import InputError
from playground.scene.colors import ACCENT, GOOD, INK
from playground.scene.curves import axis_around
from playground.scene.facts import records
from playground.scene.fit_result import FitResult
from playground.scene.layers import Points, Steps
from playground.scene.panels import Axis, Caption, Curve, Panel, Scene
from playground.scene.plane import class_keys, dots
from playground.scene.shapes import rectangles
from playground.topics.regression.feature_selection.views import (
    accuracy_panel,
    captions,
    feature_list,
    plane_panel,
    ranked_columns,
    scorer_of,
    shorten_middle,
    shown_columns,
    subset_scores,
)
from playground.wording import percent


def pairs_scene(fit: FitResult) -> Scene:
    found = subset_scores(fit)
    panels = [_best_pair_panel(fit), _correlation_panel(fit), accuracy_panel(fit, found)]
    return Scene(panels, captions(fit, found), pace=1.2, main_share=0.5, run_steps=fit.run.steps)


def abs_correlations(X: Floats) -> Floats:
    """|r| between every two columns; 0 for a constant one."""
    Z = Scaler.z_score(X).apply(X)
    return np.minimum(np.abs(Z.T @ Z) / len(Z), 1)


def _best_pair_panel(fit: FitResult) -> Panel:
    problem, pair = fit.problem, np.sort(ranked_columns(fit)[:2])
    X = problem.X[:, pair]
    x, y = (
        axis_around(
            problem.names[j], problem.X[:, j], offset=problem.scaler.offset[j], scale=problem.scaler.scale[j]
        )
        for j in pair
    )
    return Panel(
        "The two best features",
        x,
        y,
        [dots(X, color=problem.palette[problem.y], rows=np.arange(len(X)))],
        records=records(problem),
        legend=class_keys(problem),
        note=f"|r| = {abs_correlations(X)[0, 1]:.2f}",
    )


def _correlation_panel(fit: FitResult) -> Panel:
    problem, columns = fit.problem, shown_columns(fit)
    r = abs_correlations(problem.X[:, columns]).ravel()
    names = [problem.names[j] for j in columns]
    m = len(columns)
    row, column = np.divmod(np.arange(m * m), m)
    selected = np.array([step.selected[columns] for step in fit.run.steps])
    tips = [f"{names[i]} and {names[j]}: |r| = {size:.2f}" for i, j, size in zip(row, column, r, strict=True)]
    colors = Steps(np.where(selected[:, row] & selected[:, column], GOOD, INK))
    return Panel(
        "Correlation between features"
        if m == problem.X.shape[1]
        else f"Correlation of the best {m} features",
        Axis("", -0.5, m - 0.5, ticks={float(j): str(j + 1) for j in range(m)}),
        Axis(
            "",
            0.5 - m,
            0.5,
            ticks={-float(j): f"{shorten_middle(name, 12)} ({j + 1})" for j, name in enumerate(names)},
        ),
        [
            rectangles(
                column - 0.47,
                column + 0.47,
                -row - 0.47,
                0.47 - row,
                color=colors,
                opacity=0.04 + 0.96 * r,
                tips=tips,
            )
        ],
        note="green: selected",
    )


class FoldSelections(NamedTuple):
    accuracy: Floats  # per step
    subsets: Floats  # (steps, folds, features)


def selected_within_folds(fit: FitResult) -> FoldSelections:
    """Select anew from each fold's training rows."""
    run, (_, scorer) = fit.run, scorer_of(fit)
    X, y, last = scorer.X, scorer.y, len(run.steps) - 1
    if isinstance(run.algorithm, SequentialSelection):
        run.algorithm.require_affordable(len(X), X.shape[1], runs=len(scorer.sizes) + 1)
    hits = np.zeros((last + 1, len(y)), dtype=bool)
    subsets = []
    for fold in range(len(scorer.sizes)):
        held = scorer.folds == fold
        try:
            steps = run.algorithm.fit(X[~held], y[~held]).steps
        except InputError as error:
            raise InputError(f"With one fold held out, too little is left. {error}") from error
        subsets.append([steps[-1 if t == last else min(t, len(steps) - 2)].selected for t in range(last + 1)])
        for row, selected in zip(hits, subsets[-1], strict=True):
            row[held] = vote(distances_on(X[held], X[~held], selected), y[~held], scorer.k) == y[held]
    return FoldSelections(np.array([scorer.accuracy(row) for row in hits]), np.swapaxes(subsets, 0, 1))


def leak_scene(fit: FitResult) -> Scene:
    steps, found, (honest, subsets) = fit.run.steps, subset_scores(fit), selected_within_folds(fit)
    curves = [
        Curve("selected before splitting", (), found.validated, INK),
        Curve("selected within each fold", (), honest, GOOD),
    ]
    notes = [f"{percent(a)} against {percent(b)}" for a, b in zip(found.validated, honest, strict=True)]
    said = [
        Caption(
            f"{'Keeping' if step.phase == 'keep' else 'With'} {feature_list(fit.problem, step.selected, 3)}: "
            f"the cross-validated accuracy is {percent(a)} if all points are used to select. It is "
            f"{percent(b)} if each fold selects from its own training points.",
            "overestimate = CV(select first) − CV(split first)",
            _difference(a, b),
        )
        for step, a, b in zip(steps, found.validated, honest, strict=True)
    ]
    panels = [
        accuracy_panel(fit, found, curves, note=Steps(notes)),
        _choices_panel(fit, subsets),
        plane_panel(fit, "Data"),
    ]
    return Scene(panels, said, pace=1.5, main_share=0.58, run_steps=fit.run.steps)


def _difference(a: float, b: float) -> str:
    """Of the two percentages as the sentence gives them, so that the line adds up."""
    gap = (round(100 * a, 1) - round(100 * b, 1)) / 100
    return f"{percent(a)} − {percent(b)} = {percent(gap)}"


def _choices_panel(fit: FitResult, subsets: Floats) -> Panel:
    """Real signal is chosen by every fold; luck is not."""
    everything = np.array([step.selected for step in fit.run.steps])[:, None]
    chosen = np.concatenate([everything, subsets], axis=1)
    _, m, d = chosen.shape
    row, column = np.divmod(np.arange(m * d), d)
    size = int(np.interp(d, [12, 60], [12, 6]))
    sizes = Steps(np.where(chosen, size, 2).reshape(len(chosen), -1))
    tips = [fit.problem.names[j] for j in column]
    return Panel(
        "What each fold selects",
        Axis("Feature", 0.4, d + 0.6, whole=True),
        Axis("", 0.4 - m, 0.6, ticks={-float(i): f"fold {i}" if i else "all points" for i in range(m)}),
        [Points(column + 1, -row, color=np.where(row, INK, ACCENT), symbol=0, size=sizes, tips=tips)],
    )
