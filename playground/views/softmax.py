"""Softmax regression: all classes learnt at once, with the probabilities at a query point."""

from dataclasses import replace

import numpy as np

from playground.views.colors import INK, MUTED
from playground.views.fields import Grid, shade_field
from playground.views.logistic import Descent
from playground.views.multiclass_query import bars_panel, drag_grid, query_controls, query_point
from playground.views.scene import Axis, Key, Scene
from playground.views.trial import Trial
from playground.wording import percent


def softmax_scene(trial: Trial) -> Scene:
    descent, problem, model = Descent(trial), trial.problem, trial.run.algorithm
    over, keys = [], [Key("query", INK, "hollow")]
    if not descent.binary:
        grid = Grid(problem.bounds, 84, 60)
        z = descent.log_odds(grid.points).astype(np.float32)
        best = 1 / np.exp(z - z.max(axis=-1, keepdims=True)).sum(axis=-1)
        over.append(shade_field(grid, 0.5 + 5 * (0.5 - best), MUTED, levels=[0.5], tint=(0, 0.4)))
        keys.insert(0, Key("no class above 50%", MUTED, "area"))
    query = query_point(trial)
    P = np.array([model.probabilities(step, query)[0] for step in descent.steps])
    dragged = model.probabilities(trial.run.final, drag_grid(problem).points)
    notes = [f"{problem.classes[p.argmax()]}: {percent(p.max())}" for p in P]
    bars = bars_panel(problem, "Probabilities at the query", Axis("", -0.03, 1.05), P, dragged, notes)
    main = replace(descent.field_panel(over, keys, **query_controls(trial)), title="Regions")
    return descent.scene(main, bars, descent.cost_panel(), main_share=0.58)
