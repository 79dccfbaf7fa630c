"""Softmax regression: all classes learnt at once, with the probabilities at a query point."""

from dataclasses import replace

import numpy as np

from playground.scene.colors import INK, MUTED
from playground.scene.fields import Grid, shade_field
from playground.scene.fit_result import FitResult
from playground.scene.panels import Axis, Key, Scene
from playground.scene.query_point import bars_panel, drag_grid, query_controls, query_point
from playground.topics.classification.logistic_panels import LogisticPlots
from playground.wording import percent


def softmax_scene(fit: FitResult) -> Scene:
    plots, problem, model = LogisticPlots(fit), fit.problem, fit.run.algorithm
    over, keys = [], [Key("query (drag it)", INK, "hollow")]
    if not plots.binary:
        grid = Grid(problem.bounds, 84, 60)
        z = plots.log_odds(grid.points).astype(np.float32)
        best = 1 / np.exp(z - z.max(axis=-1, keepdims=True)).sum(axis=-1)
        over.append(shade_field(grid, 0.5 + 5 * (0.5 - best), MUTED, levels=[0.5], tint=(0, 0.4)))
        keys.insert(0, Key("no class above 50%", MUTED, "area"))
    query = query_point(fit)
    P = np.array([model.probabilities(step, query)[0] for step in plots.steps])
    dragged = model.probabilities(fit.run.final, drag_grid(problem).points)
    notes = [f"{problem.classes[p.argmax()]}: {percent(p.max())}" for p in P]
    bars = bars_panel(problem, "Probabilities at the query", Axis("", -0.03, 1.05), P, dragged, notes)
    main = replace(plots.field_panel(over, keys, **query_controls(fit)), title="Decision regions")
    return plots.scene(main, bars, plots.cost_panel(), main_share=0.58)
