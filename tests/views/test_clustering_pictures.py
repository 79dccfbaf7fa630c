from dataclasses import replace

import numpy as np
import pytest

from playground.data.source import example, generated
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.scene.colors import CLASS_RGB
from playground.topics.clustering.k_means.views import k_means_scene
from playground.wording import num
from tests.algorithms.point_sets import cloud
from tests.experiments.common import assert_sound


@pytest.mark.filterwarnings("error")
def test_a_tiny_spread_does_not_overflow_the_mixtures_density():
    source = replace(example("Tiny", 1e-160 * cloud(0) + 1e-148), standardize=False)
    built = build_scene(catalog.load("gaussian-mixture"), Experiment(Setup(source)))
    assert not built.error and not any("∞" in caption.worked for caption in built.scene.captions)


def test_many_points_are_blended_by_responsibility_within_the_budget():
    source = generated("blobs", noise=0.8, n=5000)
    built = build_scene(
        catalog.load("gaussian-mixture"), Experiment(Setup(source, settings={"n_components": 2}))
    )
    points, final = built.scene.panels[0].layers[2], built.current.run.final
    under, over = CLASS_RGB[points.color.values[-1].reshape(-1, 2).T]
    coat = points.opacity.values[-1][1::2, None]
    mixed = final.explain(final.X)[0].T @ CLASS_RGB[:2]
    assert np.mean(coat > 0) > 0.1
    assert (np.abs(under + coat * (over - under) - mixed) <= 0.1 * np.ptp(CLASS_RGB[:2], axis=0)).all()
    assert len(assert_sound(built.scene)) < 370_000


def test_cells_keep_moving_where_a_long_run_has_kept_only_updates():
    fit = Plan.of(catalog.load("k-means"), Setup()).fit()
    kept = [0, 1, 2, 4, 6, len(fit.run.steps) - 1]
    run = replace(fit.run, steps=[fit.run.steps[i] for i in kept], indices=kept)
    assert k_means_scene(replace(fit, run=run)).panels[0].layers[0].x.at.tolist() == [0, 0, 0, 1, 2, 3]


def choosing_k(source=None, method="", **settings):
    built = build_scene(catalog.load("k-means"), Experiment(Setup(source, method, settings), "choose-k"))
    curve, _, marker = built.scene.panels[1].layers
    return built.current.run.final, curve.y, marker.y[0], built.scene.captions[0]


def test_choosing_k_gives_the_inertia_of_the_run_that_is_pictured():
    final, curve, marked, caption = choosing_k(init=[[-3, -1], [-2.5, -1], [-2, -1], [-2, -0.5]], max_iter=2)
    assert marked == pytest.approx(final.inertia) and marked > 1.5 * curve[3]
    assert f"inertia {num(final.inertia)}," in caption.worked
    assert f"A better start than this run’s reaches {num(curve[3])}." in caption.sentence


def test_a_good_run_lies_on_the_elbow_even_where_that_is_fitted_to_a_sample():
    final, curve, marked, caption = choosing_k(generated("blobs", classes=4, n=2000), init="k-means++")
    assert marked == curve[3] == pytest.approx(final.inertia) and curve[2] > marked > curve[4] > marked / 1.3
    assert "better start" not in caption.sentence


def test_choosing_k_gives_the_cost_of_the_pictured_medoids():
    final, _, marked, _ = choosing_k(generated("blobs", n=60), "k-medoids", metric="manhattan")
    assert marked == pytest.approx(final.cost)
