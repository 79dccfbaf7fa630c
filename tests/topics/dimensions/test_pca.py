from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from playground.data.source import example, generated, real
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.scene.panels import Gesture
from playground.topics.dimensions.pca import TOPIC
from playground.topics.dimensions.pca.panels import DATA, EIGENVECTORS, PROJECT, RECONSTRUCT, ROTATE
from playground.topics.dimensions.pca.turning import turn_axis
from tests.algorithms.point_sets import cloud

FOUR = example("Four", [[3, 3], [-1, -1], [2, 0], [0, 2]])
SOURCES = {
    "plane": TOPIC.source,
    "steep": generated("cloud", stretch=0.2),
    "far away": example("Far", cloud(0) + 1e8),
    "space": generated("cloud3d"),
    "table": real("penguins"),
    "unscaled table": replace(real("iris"), standardize=False),
}


def built(source, view="", **settings):
    return build_scene(TOPIC, Experiment(Setup(source, settings=settings), view))


def read_off(panel, step):
    """The points' coordinates, by the ticks that are shown at `step`."""
    points = next(layer for layer in panel.layers if getattr(layer, "coordinates", False))
    columns = []
    for name, axis in panel.relabel.values[panel.relabel.at[int(step)]].items():
        path = getattr(points, name)
        drawn = path.values[round(step * path.frames)]
        assert axis.low <= drawn.min() and drawn.max() <= axis.high
        columns.append(axis.offset + axis.scale * drawn)
    return np.column_stack(columns)


@pytest.mark.parametrize("name", SOURCES)
def test_the_ticks_tell_the_truth_at_every_step(name):
    shown = built(SOURCES[name])
    panel, run, problem = shown.scene.panels[0], shown.current.run, shown.problem
    m = 3 if panel.z else 2
    projected = np.pad(run.predict(problem.X), [(0, 0), (0, m)])
    rebuilt = problem.scaler.undo(run.final.reconstruct(run.predict(problem.X)))
    for step, expected in (DATA, problem.raw), (PROJECT, projected), (RECONSTRUCT, rebuilt):
        assert read_off(panel, step) == pytest.approx(expected[:, :m], abs=1e-6)
    for step in range(DATA + 1, PROJECT):
        assert abs(read_off(panel, step)) == pytest.approx(abs(run.predict(problem.X, step)[:, :m]), abs=1e-6)


@pytest.mark.parametrize("name", ["plane", "steep", "space"])
def test_the_cloud_keeps_its_shape_while_it_turns(name):
    panel = built(SOURCES[name]).scene.panels[0]
    for step in np.linspace(EIGENVECTORS, ROTATE, 5):
        assert np.allclose(pdist(read_off(panel, step)), pdist(read_off(panel, DATA)))


def test_the_numbers_worked_by_hand():
    scene = built(FOUR).scene
    assert scene.captions[2].worked == "C_{12} = 6 / 3 = 2"
    assert scene.captions[PROJECT].worked == "kept = 5.333 / 6.667 = 80%"
    cells = scene.panels[1].layers[-1].text
    assert cells.values[cells.at[EIGENVECTORS]] == ["3.33", "2", "2", "3.33"]
    assert cells.values[cells.at[ROTATE]] == ["5.33", "0", "0", "1.33"]


def test_a_turned_axis_reports_its_variance_and_error():
    best, worst = (built(FOUR, "turn", angle=angle).scene.captions[0].sentence for angle in (225, 135))
    assert "variance 5.33, and the mean squared error is 1.33" in best and "first principal" in best
    assert "variance 1.33, and the mean squared error is 5.33" in worst and "first principal" not in worst


def test_a_held_axis_points_where_letting_go_leaves_it():
    shown = built(FOUR, "turn")
    panel = shown.scene.panels[0]
    (handle,) = panel.handles
    for x, y in (3, 2), (-1, 2.5), (0, -1), (2.5, -0.5):
        cell = (handle.y_edges < y).sum() * (len(handle.x_edges) + 1) + (handle.x_edges < x).sum()
        held = int(panel.note.table[panel.note.at[cell]].split("°")[0])
        assert held == pytest.approx(turn_axis(shown.current, Gesture("axis", x, y))["angle"] % 180, abs=3)
