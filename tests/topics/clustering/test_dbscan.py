import numpy as np
import pytest

from playground.algorithms.clustering.choosing_radius import k_distances
from playground.data.source import generated
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.scene.panels import Gesture
from playground.topics.clustering.dbscan import TOPIC, set_radius
from playground.topics.clustering.dbscan.views import dbscan_scene, point_counts


@pytest.fixture(params=[150, 500])
def fit(request):
    return Plan.of(TOPIC, Setup(generated("moons", n=request.param), settings={"eps": 0.3})).fit()


def test_each_point_is_drawn_once_in_its_clusters_colour(fit):
    layers, counts = dbscan_scene(fit).panels[0].layers[1:5], point_counts(fit)
    for t, step in enumerate(fit.run.steps):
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


def test_the_points_under_the_line_are_the_core_points(fit):
    assert np.array_equal(k_distances(fit.problem.X, fit.problem.X, 7) <= 0.3, fit.run.final.core)


def test_a_click_gives_a_radius_that_the_page_offers(fit):
    assert [
        set_radius(fit, Gesture("eps", 0, y, stops=(0.02, 1, 100)))["eps"] for y in (-1, 0.12345, 1e9)
    ] == [0.02, 0.123, 100]


def test_a_sweep_of_the_minimum_names_each_automatic_radius():
    built = build_scene(TOPIC, Experiment(Setup(generated("moons", n=80)), sweep="min_samples"))
    radii = [fit.run.algorithm.eps for fit in built.fits]
    assert len(set(radii)) > 1
    for eps, caption in zip(radii, built.scene.captions, strict=True):
        assert f"Auto chose ε = {eps:g} " in caption.sentence
