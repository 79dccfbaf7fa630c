"""Feature selection a column at a time: how each column looks, how it scores and what the subset is worth."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.selection.embedded import L1Selection
from playground.algorithms.selection.filtering import FilterSelection
from playground.algorithms.selection.sequential import SequentialSelection
from playground.algorithms.selection.subsets import FOLDS, SelectionStep, SubsetScorer, distances_on, vote
from playground.arrays import Floats, Ints, Mask
from playground.data.problem import Problem
from playground.data.scaling import Scaler
from playground.data.splits import stratified_sample
from playground.scene.colors import ACCENT, GOOD, INK, MUTED
from playground.scene.curves import axis_around, curve_panel
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Caption, Curve, Key, Panel, Scene, TablePanel
from playground.scene.plane import class_keys, data_panel, data_points, dots, marker_size
from playground.scene.shapes import corners, rectangles
from playground.scene.worked import worked
from playground.wording import count, num, percent

MAX_SCORED_POINTS = 400  # the neighbours' cost grows with the square
MAX_ROWS, STRIP_POINTS = 14, 120
LIST_COLUMNS = 3
STRIP, BARS = (0.0, 0.5), (0.55, 0.87)  # of the columns' panel's width; the rest holds a bar's number


class SubsetScores(NamedTuple):
    """Of each step's subset, to a nearest-neighbour classifier."""

    rows: Ints  # the training points that were used
    hits: Mask  # (steps, rows)
    validated: Floats
    test: Floats  # NaN without test points


def scorer_of(fit: FitResult) -> tuple[Ints, SubsetScorer]:
    X, y, algorithm = fit.problem.X, fit.problem.y, fit.run.algorithm
    rows = stratified_sample(y, MAX_SCORED_POINTS)
    if isinstance(algorithm, SequentialSelection):
        return rows, algorithm.scorer(X[rows], y[rows])
    return rows, SubsetScorer(X[rows], y[rows], n_splits=min(FOLDS, len(rows)))


def subset_scores(fit: FitResult) -> SubsetScores:
    problem, steps, (rows, scorer) = fit.problem, fit.run.steps, scorer_of(fit)
    hits = np.array([scorer.hits(scorer.distances(step.selected)) for step in steps])
    test = np.full(len(steps), np.nan)
    if len(problem.X_test):
        some = stratified_sample(problem.y_test, MAX_SCORED_POINTS)
        for t, step in enumerate(steps):
            predicted = vote(distances_on(problem.X_test[some], scorer.X, step.selected), scorer.y, scorer.k)
            test[t] = np.mean(predicted == problem.y_test[some])
    return SubsetScores(rows, hits, np.array([scorer.accuracy(row) for row in hits]), test)


def selection_scene(fit: FitResult) -> Scene:
    found = subset_scores(fit)
    too_many = fit.problem.X.shape[1] > MAX_ROWS and own_columns(fit) > 2
    third = _selected_panel(fit) if too_many else _plane_panel(fit, found)
    panels = [columns_panel(fit), accuracy_panel(fit, found), third]
    return Scene(panels, captions(fit, found), pace=1.2, main_share=0.58, run_steps=fit.run.steps)


def shorten_middle(name: str, longest: int = 18) -> str:
    """A long name loses its middle, since a twin differs from its original at the end."""
    return name if len(name) <= longest else f"{name[: longest - 5]}…{name[-4:]}"


def feature_list(problem: Problem, selected: Mask, most: int = 4) -> str:
    names = [shorten_middle(problem.names[j]) for j in np.flatnonzero(selected)]
    return ", ".join(names) if 0 < len(names) <= most else count(len(names), "feature")


def own_columns(fit: FitResult) -> int:
    return int(fit.problem.X.shape[1] - fit.options.twins - fit.options.noise_columns)


def ranked_columns(fit: FitResult) -> Ints:
    """The columns, those that are kept first, and then by how many steps they spend selected."""
    steps = fit.run.steps
    return np.lexsort((-np.sum([step.selected for step in steps], axis=0), ~steps[-1].selected))


def shown_columns(fit: FitResult) -> Ints:
    return np.sort(ranked_columns(fit)[:MAX_ROWS])


def columns_by_step(fit: FitResult) -> Ints:
    """(steps, rows). Where not all columns fit, the last row gives way to the column that a step moves."""
    steps, ranked = fit.run.steps, ranked_columns(fit)
    if len(ranked) <= MAX_ROWS:
        return np.tile(np.sort(ranked), (len(steps), 1))
    fixed, others = np.sort(ranked[: MAX_ROWS - 1]), ranked[MAX_ROWS - 1 :]
    return np.array([[*fixed, step.feature if step.feature in others else others[0]] for step in steps])


def columns_panel(fit: FitResult) -> Panel:
    """A row per column: its values by class on the left, and its score on the right."""
    problem, steps, columns = fit.problem, fit.run.steps, columns_by_step(fit)
    rows, d = -np.arange(columns.shape[1], dtype=float), problem.X.shape[1]
    selected = np.take_along_axis(np.array([step.selected for step in steps]), columns, axis=1)
    moved = np.array([[step.feature] for step in steps]) == columns
    names = [
        Axis(
            "",
            rows[-1] - 0.6,
            1.2,
            ticks={-float(i): shorten_middle(problem.names[j]) for i, j in enumerate(shown)},
        )
        for shown in columns
    ]
    heading, scores, texts = _scores(fit, columns)
    # A filter's scores have a scale of their own: the best of a poor lot should still look poor.
    full = 0.5 if isinstance(fit.run.algorithm, FilterSelection) else 0.0
    ends = BARS[0] + (BARS[1] - BARS[0]) * np.nan_to_num(scores) / (np.nanmax(scores, initial=full) or 1)
    x, y = corners(BARS[0], ends, rows - 0.26, rows + 0.26)
    colors = np.where(moved, ACCENT, np.where(selected, GOOD, MUTED))
    layers: list[Layer] = [
        rectangles(
            -0.02, 1.02, rows - 0.46, rows + 0.46, color=GOOD, fill=0.16, opacity=Steps(1.0 * selected)
        ),
        *_strips(problem, columns),
        Lines(Tween(x), y[0], color=Steps(colors), fill=0.85, width=0),
        Labels(Tween(ends), rows, Steps(texts), align="left", shift=(5, 0), size=12),
        Labels([STRIP[0]], [0.85], "Values in each class", align="left", size=12),
        Labels([BARS[0]], [0.85], heading, align="left", size=12),
    ]
    return Panel(
        "Features" if d == len(rows) else f"The best {len(rows) - 1} of {d} features, and this step’s",
        Axis("", -0.02, 1.02, ticks={}),
        max(names, key=lambda axis: max(map(len, (axis.ticks or {}).values()))),  # sets the margin
        layers,
        relabel=Steps([{"y": axis} for axis in names]) if d > len(rows) else None,
        legend=[
            Key("selected", GOOD, "area"),
            Key("this step", ACCENT, "area"),
            *class_keys(problem),
        ],
        note=Steps([f"{step.selected.sum()} of {d} selected" for step in steps]),
    )


def _strips(problem: Problem, columns: Ints) -> list[Points]:
    """Each class has its own lane in a row, so that a shift between classes shows."""
    some = stratified_sample(problem.y, STRIP_POINTS)
    X, y = problem.X[some], problem.y[some]
    lane = (y + 0.5 + np.random.default_rng(0).uniform(-0.3, 0.3, len(y))) / len(problem.classes)
    x = STRIP[0] + (STRIP[1] - STRIP[0]) * Scaler.min_max(X).apply(X)
    fixed, colors = columns[0, :-1], problem.palette[y]
    heights = 0.4 - 0.8 * lane[:, None] - np.arange(columns.shape[1])
    last, at = np.unique(columns[:, -1], return_inverse=True)
    style: dict[str, Any] = {"size": 4.5, "opacity": 0.75}
    return [
        Points(x[:, fixed].ravel(), heights[:, :-1].ravel(), color=colors.repeat(len(fixed)), **style),
        Points(Steps(x[:, last].T, at), heights[:, -1], color=colors, **style),
    ]


def _scores(fit: FitResult, columns: Ints) -> tuple[Any, Floats, list[list[str]]]:
    algorithm, steps = fit.run.algorithm, fit.run.steps
    scores = np.take_along_axis(np.array([step.scores for step in steps]), columns, axis=1)
    if isinstance(algorithm, SequentialSelection):
        # The first step looks ahead to the first round. The last asks what each column is worth in the end.
        scores[0], gains = steps[1].scores[columns[0]], _gains(fit, columns[-1])
        texts = [["" if np.isnan(s) else percent(s) for s in row] for row in scores[:-1]]
        texts.append([f"{100 * gain:+.1f}".replace("-", "−") for gain in gains])
        scores[-1] = np.maximum(gains, 0)
        heading = "Accuracy if added" if algorithm.direction == "forward" else "Accuracy if removed"
        return Steps([heading] * (len(scores) - 1) + ["Gain in accuracy (% points)"]), scores, texts
    texts = [[num(s, 2) for s in row] for row in scores]
    if isinstance(algorithm, L1Selection):
        return "Weight", np.abs(scores), texts
    return (
        "Mutual information (bits)" if algorithm.criterion == "information" else "Correlation",
        scores,
        texts,
    )


def _gains(fit: FitResult, columns: Ints) -> Floats:
    """The accuracy of the kept subset with each column, less that without it."""
    (_, scorer), kept = scorer_of(fit), fit.run.final
    toggled = kept.selected ^ (np.arange(len(kept.selected)) == columns[:, None])
    others = np.array([scorer.score(subset) for subset in toggled])
    return np.where(kept.selected[columns], kept.value - others, others - kept.value)


def accuracy_panel(
    fit: FitResult, found: SubsetScores, curves: Sequence[Curve] = (), **options: Any
) -> Panel:
    """Accuracy along the run. The last step goes back to the subset that is kept."""
    steps = fit.run.steps
    x = np.array([step.selected.sum() for step in steps])
    curves = list(curves) or [Curve("cross-validated", x, found.validated, INK)]
    if len(fit.problem.X_test):
        curves.append(Curve("test", x, found.test, ACCENT))
    # A curve that ran back to the kept subset would cross itself, so the last step has a mark of its own.
    lines = [Curve(c.label, x, np.append(100 * c.y[:-1], np.nan), c.color) for c in curves]
    guess = 100 * np.bincount(fit.problem.y).max() / len(fit.problem.y)
    y = axis_around("", [guess, *np.ravel([100 * c.y for c in curves])])
    axis = axis_around("Features selected", x, whole=True)
    last = len(steps) - 1
    marks = [
        Lines([axis.low, axis.high], [guess] * 2, color=MUTED, width=1, dash="dash"),
        Labels([axis.high], [guess], "guessing", color=MUTED, align="right", shift=(-4, -8), size=12),
        Lines([x[-1]] * 2, [y.low, y.high], color=MUTED, width=1.5, dash="dot", since=last),
        Points(
            [x[-1]] * len(curves),
            [100 * c.y[-1] for c in curves],
            color=[c.color for c in curves],
            symbol=0,
            size=11,
            since=last,
        ),
    ]
    sampled = f" on {len(found.rows):,} points" if len(found.rows) < len(fit.problem.X) else ""
    options = {"note": Steps([percent(share) for share in curves[0].y]), **options}
    return curve_panel(f"Accuracy (%){sampled}", "", lines, x=axis, y=y, layers=marks, **options)


def plane_panel(fit: FitResult, title: str, layers: Sequence[Layer] = (), **options: Any) -> Panel:
    """The first two of the data's own columns, which the user may draw on if there are no others."""
    layers = [*data_points(fit.problem), *layers]
    return data_panel(fit.problem, title, layers, drawable=own_columns(fit) == 2, **options)


def _plane_panel(fit: FitResult, found: SubsetScores) -> Panel:
    size = marker_size(len(fit.problem.X)) + 4
    rings = dots(fit.problem.X[found.rows], color=ACCENT, hollow=True, size=Steps(round(size) * ~found.hits))
    return plane_panel(
        fit, "Data", [rings], legend=[Key("misclassified with these features", ACCENT, "hollow")]
    )


def _selected_panel(fit: FitResult) -> TablePanel:
    """Every selected feature, where the main panel cannot show them all."""
    tables = []
    for step in fit.run.steps:
        names = [shorten_middle(fit.problem.names[j]) for j in np.flatnonzero(step.selected)]
        names += [""] * (-len(names) % LIST_COLUMNS)
        tables.append([names[i : i + LIST_COLUMNS] for i in range(0, len(names), LIST_COLUMNS)])
    return TablePanel("Selected features", [], Steps(tables))


def captions(fit: FitResult, found: SubsetScores) -> list[Caption]:
    steps = fit.run.steps
    return [
        _caption(fit, step, found.validated[max(t - 1, 0)], found.validated[t])
        for t, step in enumerate(steps)
    ]


def _caption(fit: FitResult, step: SelectionStep, before: float, now: float) -> Caption:
    problem, algorithm = fit.problem, fit.run.algorithm
    name, d = shorten_middle(problem.names[step.feature], 30), problem.X.shape[1]
    if isinstance(algorithm, FilterSelection):
        information = algorithm.criterion == "information"
        start = f"each of the {count(d, 'feature')} gets its own score"
        why = f"it has the highest {'mutual information' if information else 'correlation'} of those left"
        rule = (
            "I = Σ p(b, c) log_{2} (p(b, c) / p(b) p(c))"
            if information
            else "r = √(variance between classes / variance)"
        )
        line = (
            f"{'I' if information else 'r'} {'≥' if step.phase == 'keep' else '='} {num(step.value, 3)}"
            * (step.phase != "start")
        )
        if step.phase == "add" and not information:
            total = problem.X[:, step.feature].var()
            between = step.value**2 * total
            line = "r = " + (worked("√({} / {})", between, total, equals=step.value) if total else "0")
    elif isinstance(algorithm, L1Selection):
        start = f"λ is above {num(step.value, 3)}, so all {count(d, 'weight')} are 0"
        why = f"its weight {'leaves' if step.phase == 'add' else 'returns to'} 0 at λ = {num(step.value, 3)}"
        rule = "w_{j} ≠ 0 only if |cov(x_{j}, y − ŷ)| = λ"
        line = f"λ = {num(step.value, 3)}"
    else:
        forward = algorithm.direction == "forward"
        tried = np.sort(step.scores[np.isfinite(step.scores)])[::-1]
        start = (
            "the model has no features and can only guess"
            if forward
            else f"the model uses all {count(d, 'feature')}"
        )
        why = f"that gives the highest accuracy of {count(len(tried), 'choice')}"
        rule = f"j ← argmax_{{j}} CV(S {'∪' if forward else '∖'} j)"
        best = ", ".join(map(percent, tried[:3])) + ", …" * (len(tried) > 3)
        line = f"max({best}) = {percent(step.value)}" if len(tried) else f"CV(S) = {percent(step.value)}"
    accuracy = f"The cross-validated accuracy is {percent(now)}."
    if step.phase == "start":
        return Caption(f"At the start, {start}. {accuracy}", rule, line)
    if step.phase == "keep":
        return Caption(f"The result is {feature_list(problem, step.selected, 5)}. {accuracy}", rule, line)
    done = "added" if step.phase == "add" else "removed"
    change = f"The accuracy goes from {percent(before)} to {percent(now)}."
    return Caption(f"Feature {name} is {done}, because {why}. {change}", rule, line)
