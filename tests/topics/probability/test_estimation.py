import numpy as np
import pytest
from scipy.stats import norm

from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.topics.probability.estimation import views as estimation
from tests.topics.scenes import fitted, scene_and_fit


def test_a_means_likelihood_has_area_1_with_its_tails_out_of_view():
    result = fitted("estimation", "mean", prior_deviation=0.1, prior_mean=2.0, sigma=5.0)
    mle_marker = estimation.EstimationPlots(result).posterior_panel().layers[5]
    assert mle_marker.y.values[1] == pytest.approx(norm(scale=5).pdf(0))


@pytest.mark.parametrize("method", ["coin", "mean"])
def test_the_posterior_drawn_has_area_one_and_peaks_at_the_map(method):
    result = fitted("estimation", method)
    line = estimation.posterior_scene(result).panels[0].layers[3]
    assert np.trapezoid(line.y.values[-1], line.x) == pytest.approx(1, abs=0.002)
    assert line.x[line.y.values[-1].argmax()] == pytest.approx(result.run.final.map, abs=0.005)


def test_an_estimate_at_the_edge_leaves_room_for_its_name_on_a_phone():
    lesson = catalog.load("estimation").lessons["three-heads"]
    fit = Plan.of(catalog.load("estimation"), lesson.setup).fit()
    layers = estimation.posterior_scene(fit).panels[0].layers
    name = next(layer for layer in layers if getattr(layer, "text", "") == "MLE")
    plot, letters = 280, 27  # pixels
    assert fit.run.final.mle == 1
    assert plot * name.x.values[-1] + name.shift[0] + letters <= plot


@pytest.mark.parametrize("method", ["coin", "mean"])
def test_the_slope_is_the_derivative_of_the_log_likelihood(method):
    final = fitted("estimation", method).run.final
    below, above = final.log_likelihood(0.4 + np.array([-1e-6, 1e-6]))
    assert final.slope(0.4) == pytest.approx((above - below) / 2e-6)
    assert final.slope(final.mle) == pytest.approx(0, abs=1e-9)
    change = final.slope(final.mle + 1e-6) - final.slope(final.mle - 1e-6)
    assert final.curvature == pytest.approx(change / 2e-6)


def test_the_derivation_uses_the_tosses():
    scene, _ = scene_and_fit("estimation", "coin", "derivation", tosses="HHHT")
    assert [caption.worked for caption in scene.captions[1:5]] == [
        "ln L = 3 ln θ + 1 ln(1 − θ)",
        "slope = 3 / 0.5 − 1 / (1 − 0.5) = 4",
        "3 (1 − θ) − 1 θ = 0",
        "θ = 3 / 4 = 0.75",
    ]


@pytest.mark.parametrize(("tosses", "estimate"), [("HHH", "θ = 3 / 3 = 1"), ("T", "θ = 0 / 1 = 0")])
def test_equal_tosses_have_their_maximum_at_the_edge(tosses, estimate):
    scene, _ = scene_and_fit("estimation", "coin", "derivation", tosses=tosses)
    assert "never 0" in scene.captions[3].sentence and scene.captions[4].worked == estimate
