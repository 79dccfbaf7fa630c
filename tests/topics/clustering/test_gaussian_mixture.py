from dataclasses import replace

import numpy as np
import pytest

from playground.data.source import example, generated
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.oracle.mixture import ORACLE as MIXTURE_ORACLE
from playground.scene.colors import CLASS_RGB
from playground.topics.clustering.gaussian_mixture import applications as applications
from playground.topics.clustering.gaussian_mixture import views as mixture
from tests.algorithms.point_sets import cloud
from tests.experiments.common import assert_sound
from tests.topics.scenes import fitted


@pytest.mark.filterwarnings("error")
def test_a_tiny_spread_does_not_overflow_the_mixtures_density():
    source = replace(example("Tiny", 1e-160 * cloud(0) + 1e-148), standardize=False)
    found = build_scene(catalog.load("gaussian-mixture"), Experiment(Setup(source)))
    assert not found.error and not any("∞" in caption.worked for caption in found.scene.captions)


def test_many_points_are_blended_by_responsibility_within_the_budget():
    source = generated("blobs", noise=0.8, n=5000)
    found = build_scene(
        catalog.load("gaussian-mixture"), Experiment(Setup(source, settings={"n_components": 2}))
    )
    points, final = found.scene.panels[0].layers[2], found.current.run.final
    under, over = CLASS_RGB[points.color.values[-1].reshape(-1, 2).T]
    overlay = points.opacity.values[-1][1::2, None]
    mixed = final.explain(final.X)[0].T @ CLASS_RGB[:2]
    assert np.mean(overlay > 0) > 0.1
    assert (np.abs(under + overlay * (over - under) - mixed) <= 0.1 * np.ptp(CLASS_RGB[:2], axis=0)).all()
    assert len(assert_sound(found.scene)) < 370_000


def test_the_mixture_shows_its_own_clusters_and_likelihood():
    result = fitted("gaussian-mixture")
    scene, final = mixture.mixture_scene(result), result.run.final
    symbols = scene.panels[0].layers[2].symbol
    np.testing.assert_array_equal(symbols.values[symbols.at[-1]], result.run.predict(result.problem.X))
    assert f"to −{-final.log_likelihood:.5g}." in scene.captions[-2].sentence


def test_bic_finds_the_number_of_groups():
    result = fitted("gaussian-mixture", source=generated("blobs", classes=4, noise=0.1))
    assert "lowest at k = 4." in applications.bic_scene(result).captions[0].sentence


def test_the_chosen_share_is_novel_and_so_is_a_far_query():
    scene = applications.query_scene(fitted("gaussian-mixture", contamination=0.05, query=(-99, 99)))
    assert "It is novel" in scene.captions[0].sentence and len(scene.panels[0].layers[2].x) == 15


def test_the_mixtures_counterpart_converges_in_the_same_round():
    result = fitted("gaussian-mixture")
    theirs = MIXTURE_ORACLE.counterpart(result.run, result.problem.X, None).build().fit(result.problem.X)
    assert theirs.converged_ and theirs.n_iter_ == result.run.final.iteration - 1


def test_a_long_mixture_run_shows_its_opening_and_its_end():
    result = fitted("gaussian-mixture", source=generated("uniform", n=1500), n_components=8, tol=1e-8)
    scene, gamma = mixture.mixture_scene(result), result.run.final.explain(result.problem.X)[0]
    assert scene.ticks[:24] == list(range(24)) and scene.ticks[-1] == 201 and len(scene.ticks) < 50
    colors = scene.panels[0].layers[2].color.values[-1]
    np.testing.assert_array_equal(colors[::2], gamma.argmax(axis=0))
