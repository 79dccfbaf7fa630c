"""The worked example's scene: the diagram, beside the data from which the point is chosen."""

import numpy as np

from playground.scene.colors import INK
from playground.scene.evaluation_panels import model_field
from playground.scene.fields import Grid
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Lines, Points, Steps
from playground.scene.panels import Handle, LazyCaptions, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points, positions
from playground.scene.prediction import QUERY
from playground.topics.classification.neural_network.backprop.captions import caption
from playground.topics.classification.neural_network.backprop.diagram import diagram_panel
from playground.topics.classification.neural_network.backprop.example import WorkedExample

UNUSED_SETTINGS = ("optimizer", "batch_size", "max_iter", "l2")


def backprop_scene(fit: FitResult) -> Scene:
    example = WorkedExample(fit)
    captions = LazyCaptions(len(example.stages), lambda step: caption(example, example.stages[step]))
    return Scene(
        [diagram_panel(example), _point_panel(example)], captions, ending="", main_share=0.66, pace=0.4
    )


def _point_panel(example: WorkedExample) -> Panel:
    """What the network predicts everywhere, before the update and after it."""
    problem, network, steps = example.problem, example.network, (example.before.step, example.after.step)
    updated = np.array([stage.kind in ("update", "result") for stage in example.stages], dtype=int)
    prediction: Layer
    if problem.regression:
        across = np.linspace(*problem.bounds[:2], 100)
        prediction = Lines(
            across, Steps(np.array([network.answer(s, across[:, None]) for s in steps]), updated)
        )
    else:
        grid = Grid(problem.bounds, 56, 40)
        prediction = model_field(
            problem, grid, np.array([network.scores(s, grid.points) for s in steps]), at=updated
        )
    x, y = (float(values[example.row]) for values in positions(problem)[0])
    ring = Points(x, y, color=INK, symbol=0, hollow=True, size=16)  # for pictures without handles
    return data_panel(
        problem,
        "The point",
        [prediction, *data_points(problem, size=6), ring],
        legend=data_keys(problem),
        note="drag the ring to choose another",
        handles=[Handle(QUERY, "Training point", x, y, moves="x" if problem.regression else "xy")],
        click=QUERY,
        drawable=False,
    )
