import numpy as np
import pytest

from playground.algorithms.neighbours.knn import KNN_METRICS
from playground.data.distances import distances
from playground.data.source import example
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.scene.fields import Grid
from playground.topics.classification.knn import TOPIC
from playground.topics.classification.knn.neighbourhoods import voronoi_walls
from playground.topics.classification.knn.views import QueryVote, query_of


def built(view="vote", source=None, **settings):
    return build_scene(TOPIC, Experiment(Setup(source, settings=settings), view))


@pytest.mark.parametrize("metric", KNN_METRICS)
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_the_regions_are_the_prediction(metric, weights):
    found = built(metric=metric, weights=weights, n_neighbors=4)
    field = found.scene.panels[0].layers[0]
    grid = Grid(field.extent, *field.classes.shape[::-1])
    np.testing.assert_array_equal(field.classes.ravel(), found.current.run.predict(grid.points))


def test_each_k_has_its_own_regions():
    found = built("choose-k")
    field = found.scene.panels[0].layers[0]
    shown = field.classes.values[found.scene.ticks.index(7)]
    np.testing.assert_array_equal(shown.ravel(), found.current.run.predict(Grid(field.extent).points))


@pytest.mark.parametrize("metric", KNN_METRICS)
def test_the_ball_reaches_just_to_the_last_neighbour(metric):
    query = np.array([[1.0, 0.5]])
    found = built(metric=metric, query=query[0], regions=False)
    ball = found.scene.panels[0].layers[0]
    if metric == "cosine":
        edge = np.column_stack([ball.x.otherwise.values[-1], ball.y.otherwise.values[-1]])[[1, -1]]
    else:
        edge = np.column_stack([ball.x.otherwise.values[-1], ball.y.otherwise.values[-1]])
    radius = np.sort(distances(query, found.problem.X, metric, 3)[0])[6]
    np.testing.assert_allclose(distances(query, edge, metric, 3), radius)


def test_a_drag_shows_the_neighbours_and_ball_of_the_place_under_the_pointer():
    found = built(regions=False)
    plane, cell = found.scene.panels[0], (20, 31)
    (handle,), balls, ringed = plane.handles, plane.layers[0], plane.layers[-1]
    place = [
        handle.x_edges[cell[1] - 1 : cell[1] + 1].mean(),
        handle.y_edges[cell[0] - 1 : cell[0] + 1].mean(),
    ]
    index = cell[0] * (len(handle.x_edges) + 1) + cell[1]
    gaps = np.linalg.norm(found.problem.X - place, axis=1)
    np.testing.assert_array_equal(ringed.x.table[index], found.problem.X[np.sort(gaps.argsort()[:7]), 0])
    ball = balls.x.table[balls.x.at[index]]
    assert np.ptp(ball) / 2 == pytest.approx(np.sort(gaps)[6], rel=0.02)


def test_voronoi_walls_are_equally_far_from_their_two_nearest_points():
    problem = built(n_neighbors=1).problem
    walls = voronoi_walls(problem)
    gaps = np.sort(
        distances(np.column_stack([walls.x.mean(axis=1), walls.y.mean(axis=1)]), problem.X), axis=1
    )
    assert len(gaps) > 2 * len(problem.X)
    np.testing.assert_allclose(gaps[:, 0], gaps[:, 1], rtol=1e-6)


@pytest.mark.parametrize("points", [[[1, 2]] * 4, [[0, 0], [1, 1], [2, 2], [2, 2]]])
def test_voronoi_cells_cope_with_duplicates_and_points_on_a_line(points):
    walls = voronoi_walls(built(source=example("Flat", points, [0, 1, 0, 1]), n_neighbors=1).problem)
    assert len(walls.x) == len(np.unique(points, axis=0)) - 1


def test_the_arithmetic_and_both_kinds_of_tie_are_spelt_out():
    source = example("Ties", [[3, 4], [0, 6], [6, 0]], [1, 0, 1])
    scene = built(source=source, n_neighbors=2, query=(0, 0)).scene
    assert scene.captions[1].worked == "d = √(3² + 4²) = 5"
    assert "A ties with B at 1" in scene.ending and "just as near" in scene.ending


def test_standardising_does_not_move_the_query():
    lesson = TOPIC.lessons["stretched"]
    raw, scaled = (built(source=setup.source).current for setup in (lesson.against, lesson.setup))
    np.testing.assert_allclose(scaled.problem.scaler.undo(query_of(scaled)), query_of(raw))


def test_the_default_query_has_room_round_it_and_a_contested_vote():
    found = built()
    ballot = QueryVote(found.current)
    left, right, _, _ = found.problem.bounds
    assert ballot.distances[0] > (right - left) / 25  # clear of the handle's ring
    second, first = np.sort(ballot.votes[-1])[-2:]
    assert first > second >= 2


@pytest.mark.parametrize("k", [3, 7, 21])
def test_the_distances_fill_their_panel(k):
    panel = built(n_neighbors=k).scene.panels[1]
    tips = panel.layers[1]
    assert 0.6 < tips.y.otherwise[-1] / panel.y.high < 1
    assert tips.x[0] - panel.x.low == pytest.approx(panel.x.high - tips.x[-1])
