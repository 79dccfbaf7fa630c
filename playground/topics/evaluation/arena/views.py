"""The small plots of the arena."""

import textwrap

import numpy as np

from playground.data.problem import Problem
from playground.scene.colors import FAINT, MUTED
from playground.scene.fields import Grid, label_field, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer
from playground.scene.panels import Panel
from playground.scene.plane import data_panel, data_points, dots
from playground.scene.shapes import rectangles


def result_panel(fit: FitResult, title: str, note: str) -> Panel:
    problem, run = fit.problem, fit.run
    layers: list[Layer]
    if run.classes is None:
        layers = [dots(problem.X, color=run.final.labels, size=5.5)]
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
