import pytest
from scipy.stats import norm

from playground.topics import catalog
from playground.topics.plan import Plan
from playground.topics.topic import Setup
from playground.views import bayes_line, estimation, significance


def fit(slug, method, **settings):
    return Plan.of(catalog.load(slug), Setup(None, method, settings)).fit()


def test_the_floor_under_posteriors_is_not_shown_as_a_result():
    scene = bayes_line.rule_scene(fit("bayes", "line", bells=[[-1, 1], [2, 1e-4]], query_x=-1.0))
    assert [row[4:] for row in scene.panels[2].rows.values[-1]] == [["1", "0"], ["0", "1"]]
    assert scene.captions[-1].worked.endswith("= 1 × 0 = 0")


def test_a_means_likelihood_has_area_1_with_its_tails_out_of_view():
    trial = fit("estimation", "mean", prior_deviation=0.1, prior_mean=2.0, sigma=5.0)
    mle_marker = estimation.Picture(trial).posterior_panel().layers[5]
    assert mle_marker.y.values[1] == pytest.approx(norm(scale=5).pdf(0))


def test_equal_models_have_no_t_to_shrink():
    scene = significance.t_scene(fit("cross-validation", "two-models", first="logistic-regression"))
    assert scene.captions[-1].sentence.startswith("No difference")
