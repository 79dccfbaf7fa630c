from dataclasses import replace

import numpy as np
import pytest

from playground.data.source import example, generated
from playground.topics import catalog
from playground.topics.experiment import Experiment
from playground.topics.plan import Plan
from playground.topics.staging import stage
from playground.topics.topic import Setup
from playground.views.colors import CLASS_RGB
from playground.views.k_means import k_means_scene
from tests.algorithms.point_sets import cloud
from tests.topics.common import assert_sound


@pytest.mark.filterwarnings("error")
def test_a_tiny_spread_does_not_overflow_the_mixtures_density():
    source = replace(example("Tiny", 1e-160 * cloud(0) + 1e-148), standardize=False)
    staged = stage(catalog.load("gaussian-mixture"), Experiment(Setup(source)))
    assert not staged.error and not any("∞" in caption.worked for caption in staged.scene.captions)


def test_many_points_are_blended_by_responsibility_within_the_budget():
    source = generated("blobs", noise=0.8, n=5000)
    staged = stage(catalog.load("gaussian-mixture"), Experiment(Setup(source, settings={"n_components": 2})))
    points, final = staged.scene.panels[0].layers[2], staged.current.run.final
    under, over = CLASS_RGB[points.color.values[-1].reshape(-1, 2).T]
    coat = points.opacity.values[-1][1::2, None]
    mixed = final.explain(final.X)[0].T @ CLASS_RGB[:2]
    assert np.mean(coat > 0) > 0.1
    assert (np.abs(under + coat * (over - under) - mixed) <= 0.1 * np.ptp(CLASS_RGB[:2], axis=0)).all()
    assert len(assert_sound(staged.scene)) < 370_000


def test_cells_keep_moving_where_a_long_run_has_kept_only_updates():
    trial = Plan.of(catalog.load("k-means"), Setup()).fit()
    kept = [0, 1, 2, 4, 6, len(trial.run.steps) - 1]
    run = replace(trial.run, steps=[trial.run.steps[i] for i in kept], indices=kept)
    assert k_means_scene(replace(trial, run=run)).panels[0].layers[0].x.at.tolist() == [0, 0, 0, 1, 2, 3]
