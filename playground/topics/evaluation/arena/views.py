"""The small plots, the ranking and the sentences of the page that compares models."""

import textwrap
from collections.abc import Mapping

import numpy as np

from playground.data.problem import Problem
from playground.scene.colors import FAINT, GOOD, MUTED
from playground.scene.evaluation_panels import accuracy_axis, p_text
from playground.scene.fields import Grid, label_field, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Points
from playground.scene.panels import Axis, Caption, Key, Panel, Scene, TablePanel
from playground.scene.plane import data_panel, data_points, training_dots
from playground.scene.shapes import rectangles, segments
from playground.topics.evaluation.arena.ranking import WORSE, Standing
from playground.wording import percent

MEANINGS = {
    "Adjusted Rand index": "the adjusted Rand index: 1 matches the true classes, and 0 is chance",
    "Silhouette": "the mean silhouette, which is near 1 for compact, well separated clusters",
}


def result_panel(fit: FitResult, title: str, note: str) -> Panel:
    problem, run = fit.problem, fit.run
    layers: list[Layer]
    if run.classes is None:
        layers = [training_dots(problem, color=run.final.labels, size=5.5)]
    else:
        grid, palette = Grid(problem.bounds, 63, 45), problem.palette[run.classes]
        if len(palette) == 2:
            scores = run.algorithm.scores(run.final, grid.points)
            # Models score on scales of their own, so only the sign is comparable: the tint is flat.
            field = signed_field(
                grid, 3 * scores / (np.abs(scores).max() or 1), palette, tint=(0.2, 0.2), border=1.3
            )
        else:
            field = label_field(grid, run.algorithm.answer(run.final, grid.points), palette, border=0)
        layers = [field, *data_points(problem, size=4.5)]
    return _small(problem, title, layers, note)


def refusal_panel(problem: Problem, title: str, reason: str) -> Panel:
    left, right, bottom, top = problem.bounds
    text = textwrap.fill(reason, 28, max_lines=6, placeholder=" …")
    return _small(
        problem,
        title,
        [Labels((left + right) / 2, (bottom + top) / 2, text, color=MUTED, size=11)],
        "not fitted",
    )


def _small(problem: Problem, title: str, layers: list[Layer], note: str) -> Panel:
    outline = rectangles(*problem.bounds, color=FAINT, fill=0.01, width=2)
    return data_panel(problem, title, [*layers, outline], note=note, bare=True, drawable=False)


def spread_text(standing: Standing) -> str:
    return f"{percent(standing.mean)} ± {percent(standing.deviation)}"


def verdict_sentence(standings: Mapping[str, Standing]) -> str:
    leaders = [label for label, standing in standings.items() if standing.verdict != WORSE]
    if len(standings) < 2:
        return "There are too few points to compare them."
    if len(leaders) == 1:
        return f"{leaders[0]} is significantly better than each of the others."
    return (
        f"There is no winner: {len(leaders)} models are tied, because their differences could be due to "
        f"chance."
    )


def clustering_sentence(name: str, scores: Mapping[str, float]) -> str:
    """`scores` is sorted, highest first. Scores that are shown as equal are tied."""
    top = round(next(iter(scores.values())), 2)
    leaders = [label for label, value in scores.items() if round(value, 2) == top]
    result = f" {len(leaders)} methods are tied for the highest score." if leaders else ""
    if len(leaders) == 1:
        result = f" {leaders[0]} has the highest score on this data."
    return f"The score is {MEANINGS[name]}.{result}"


def ranking_scene(standings: Mapping[str, Standing]) -> Scene:
    ranked, y = list(standings.values()), -np.arange(len(standings), dtype=float)
    folds = np.array([standing.accuracies for standing in ranked])
    means, deviations = np.array([(standing.mean, standing.deviation) for standing in ranked]).T
    colors, k = (
        np.array([MUTED if standing.verdict == WORSE else GOOD for standing in ranked]),
        folds.shape[1],
    )
    low, high = (np.column_stack([(means + side * deviations).clip(0, 1), y]) for side in (-1, 1))
    axis = accuracy_axis([folds.min(), low[:, 0].min()])
    fold_tips = [
        f"{label}, fold {j + 1}: {percent(a)}"
        for label, s in standings.items()
        for j, a in enumerate(s.accuracies)
    ]
    # Each fold has its own height, since equal scores would hide each other.
    heights = np.add.outer(y, np.linspace(0.22, -0.22, k)).ravel()
    layers = [
        segments(low, high, color=colors, width=3),
        Points(folds.ravel(), heights, color=colors.repeat(k), symbol=0, size=6, hollow=True, tips=fold_tips),
        Points(
            means,
            y,
            color=colors,
            symbol=0,
            size=13,
            tips=[f"{label}: {spread_text(s)}" for label, s in standings.items()],
        ),
    ]
    plot = Panel(
        "Cross-validation accuracy",
        axis,
        Axis("", y[-1] - 0.6, 0.6, ticks=dict(zip(y.tolist(), standings, strict=True))),
        layers,
        aspect=1.0,
        legend=[
            Key("mean ± standard deviation", GOOD, "line"),
            Key("one fold", GOOD, "hollow", 0),
            Key(WORSE, MUTED, symbol=0),
        ],
    )
    rows = [
        [label, percent(s.mean), "" if np.isnan(s.p) else p_text(s.p), s.verdict]
        for label, s in standings.items()
    ]
    table = TablePanel("Each model compared with the first", ["Model", "Mean", "p-value", "Result"], rows)
    sentence = (
        f"Every model is tested on the same {k} folds. A p-value below 0.05 means that a model is "
        f"significantly worse than the first. {verdict_sentence(standings)}"
    )
    return Scene([plot, table], [Caption(sentence)], main_share=0.58)
