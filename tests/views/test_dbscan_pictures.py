import numpy as np
import pytest

from playground.algorithms.clustering.choosing_radius import k_distances
from playground.data.source import generated
from playground.topics.dbscan import TOPIC, set_radius
from playground.topics.experiment import Experiment
from playground.topics.plan import Plan
from playground.topics.staging import stage
from playground.topics.topic import Setup
from playground.views.dbscan import census, dbscan_scene
from playground.views.scene import Gesture


@pytest.fixture(params=[150, 500])
def trial(request):
    return Plan.of(TOPIC, Setup(generated("moons", n=request.param), settings={"eps": 0.3})).fit()


def test_each_point_is_drawn_once_in_its_clusters_colour(trial):
    layers, counts = dbscan_scene(trial).panels[0].layers[1:5], census(trial)
    for t, step in enumerate(trial.run.steps):
        shown = np.array(
            [
                (t >= (0 if a.since is None else a.since)) & (t < (1e9 if a.until is None else a.until))
                for a in layers
            ]
        )
        assert (shown.sum(axis=0) == 1).all()
        colors = sum(mask * layer.color for mask, layer in zip(shown, layers, strict=True))
        assert np.array_equal(colors, np.where(step.labels < 0, -1, step.labels % 10))
        assert (counts["noise"][t], counts["queue"][t]) == (shown[1].sum(), shown[2].sum())
        assert (counts["core"][t], counts["clusters"][t]) == (step.core.sum(), step.labels.max() + 1)


def test_the_points_under_the_line_are_the_core_points(trial):
    assert np.array_equal(k_distances(trial.problem.X, trial.problem.X, 7) <= 0.3, trial.run.final.core)


def test_a_click_gives_a_radius_that_the_page_offers(trial):
    assert [
        set_radius(trial, Gesture("eps", 0, y, stops=(0.02, 1, 100)))["eps"] for y in (-1, 0.12345, 1e9)
    ] == [0.02, 0.123, 100]


def test_a_sweep_of_the_minimum_names_each_automatic_radius():
    staged = stage(TOPIC, Experiment(Setup(generated("moons", n=80)), sweep="min_samples"))
    radii = [trial.run.algorithm.eps for trial in staged.trials]
    assert len(set(radii)) > 1
    for eps, caption in zip(radii, staged.scene.captions, strict=True):
        assert f"Auto chose ε = {eps:g} " in caption.sentence
