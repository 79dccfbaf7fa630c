from dataclasses import replace

import pytest

from playground.data.source import generated
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.topics.clustering.k_means.views import k_means_scene
from playground.wording import num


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
    assert f"A better start reaches {num(curve[3])}." in caption.sentence


def test_a_good_run_lies_on_the_elbow_even_where_that_is_fitted_to_a_sample():
    final, curve, marked, caption = choosing_k(generated("blobs", classes=4, n=2000), init="k-means++")
    assert marked == curve[3] == pytest.approx(final.inertia) and curve[2] > marked > curve[4] > marked / 1.3
    assert "better start" not in caption.sentence


def test_choosing_k_gives_the_cost_of_the_pictured_medoids():
    final, _, marked, _ = choosing_k(generated("blobs", n=60), "k-medoids", metric="manhattan")
    assert marked == pytest.approx(final.cost)
