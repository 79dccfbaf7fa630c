import numpy as np
import pytest
from scipy.stats import norm

from playground.data.source import generated
from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.oracle.mixture import ORACLE as MIXTURE_ORACLE
from playground.scene.fields import Grid
from playground.scene.panels import Gesture
from playground.topics.clustering.gaussian_mixture import uses as mixture_uses
from playground.topics.clustering.gaussian_mixture import views as mixture
from playground.topics.probability.bayes import line as bayes_line
from playground.topics.probability.bayes import plane as bayes_plane
from playground.topics.probability.bayes.working import total_risk
from playground.topics.probability.estimation import views as estimation


def fit(slug, method="", source=None, **settings):
    return Plan.of(catalog.load(slug), Setup(source, method, settings)).fit()


def test_the_mixture_shows_its_own_clusters_and_likelihood():
    result = fit("gaussian-mixture")
    scene, final = mixture.mixture_scene(result), result.run.final
    symbols = scene.panels[0].layers[2].symbol
    np.testing.assert_array_equal(symbols.values[symbols.at[-1]], result.run.predict(result.problem.X))
    assert f"→ −{-final.log_likelihood:.5g}." in scene.captions[-2].sentence


def test_bic_finds_the_number_of_groups():
    result = fit("gaussian-mixture", source=generated("blobs", classes=4, noise=0.1))
    assert "lowest at k = 4." in mixture_uses.bic_scene(result).captions[0].sentence


def test_the_chosen_share_is_novel_and_so_is_a_far_query():
    scene = mixture_uses.query_scene(fit("gaussian-mixture", contamination=0.05, query=(-99, 99)))
    assert "It is novel" in scene.captions[0].sentence and len(scene.panels[0].layers[2].x) == 15


@pytest.mark.parametrize("classes", [2, 4])
def test_the_last_field_is_the_prediction(classes):
    result = fit("bayes", source=generated("densities", classes=classes), prior=0.2, loss="0 5; 1 0")
    field = bayes_plane.rule_scene(result).panels[0].layers[0]
    rows, columns = field.classes.values[-1].shape
    expected = result.run.predict(Grid(field.extent, columns, rows).points)
    np.testing.assert_array_equal(field.classes.values[-1].ravel(), expected)


@pytest.mark.parametrize(
    ("method", "settings"),
    [
        ("line", {"bells": [[-1, 1], [1, 1]]}),
        ("plane", {"gaussians": [[0, -1, 3, 0, 0, 1], [0, 1, 3, 0, 0, 1]]}),
    ],
)
def test_the_total_risk_is_the_textbook_integral(method, settings):
    result, border = fit("bayes", method, prior=0.5, loss="0 4; 1 0", **settings), -np.log(4) / 2
    expected = 0.5 * (4 * norm.cdf(border - 1) + norm.sf(border + 1))
    assert total_risk(result, result.run.final) == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("covariance", ["shared", "full"])
def test_an_ellipse_passes_through_its_dropped_handle(covariance):
    change = bayes_plane.on_gesture(fit("bayes", covariance=covariance), Gesture("axis", 3, 3, item=3))
    handles = bayes_plane.by_hand_scene(fit("bayes", covariance=covariance, **change)).panels[0].handles
    assert any(np.allclose((handle.x, handle.y), 3) for handle in handles)


def test_a_bell_widens_to_its_dropped_handle():
    change = bayes_line.on_gesture(fit("bayes", "line"), Gesture("deviation", 3, 0, item=1))
    assert bayes_line.by_hand_scene(fit("bayes", "line", **change)).panels[0].handles[-1].x == pytest.approx(
        3
    )


@pytest.mark.parametrize("method", ["coin", "mean"])
def test_the_posterior_drawn_has_area_one_and_peaks_at_the_map(method):
    result = fit("estimation", method)
    line = estimation.posterior_scene(result).panels[0].layers[3]
    assert np.trapezoid(line.y.values[-1], line.x) == pytest.approx(1, abs=0.002)
    assert line.x[line.y.values[-1].argmax()] == pytest.approx(result.run.final.map, abs=0.005)


def test_the_mixtures_counterpart_converges_in_the_same_round():
    result = fit("gaussian-mixture")
    theirs = MIXTURE_ORACLE.counterpart(result.run, result.problem.X, None).build().fit(result.problem.X)
    assert theirs.converged_ and theirs.n_iter_ == result.run.final.round - 1


def test_a_long_mixture_run_shows_its_opening_and_its_end():
    result = fit("gaussian-mixture", source=generated("uniform", n=1500), n_components=8, tol=1e-8)
    scene, gamma = mixture.mixture_scene(result), result.run.final.explain(result.problem.X)[0]
    assert scene.ticks[:24] == list(range(24)) and scene.ticks[-1] == 201 and len(scene.ticks) < 50
    colors = scene.panels[0].layers[2].color.values[-1]
    np.testing.assert_array_equal(colors[::2], gamma.argmax(axis=0))


def test_an_estimate_at_the_edge_leaves_room_for_its_name_on_a_phone():
    lesson = catalog.load("estimation").lessons["three-heads"]
    fit = Plan.of(catalog.load("estimation"), lesson.setup).fit()
    layers = estimation.posterior_scene(fit).panels[0].layers
    name = next(layer for layer in layers if getattr(layer, "text", "") == "MLE")
    plot, letters = 280, 27  # pixels
    assert fit.run.final.mle == 1
    assert plot * name.x.values[-1] + name.shift[0] + letters <= plot
