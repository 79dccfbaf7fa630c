import pytest
from scipy.stats import norm

from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.topics.evaluation.cross_validation import significance
from playground.topics.probability.bayes import line as bayes_line
from playground.topics.probability.estimation import views as estimation


def fit(slug, method, **settings):
    return Plan.of(catalog.load(slug), Setup(None, method, settings)).fit()


def test_the_floor_under_posteriors_is_not_shown_as_a_result():
    scene = bayes_line.rule_scene(fit("bayes", "line", bells=[[-1, 1], [2, 1e-4]], query_x=-1.0))
    assert [row[4:] for row in scene.panels[2].rows.values[-1]] == [["1", "0"], ["0", "1"]]
    assert scene.captions[-1].worked.endswith("= 1 × 0 = 0")


def test_a_means_likelihood_has_area_1_with_its_tails_out_of_view():
    result = fit("estimation", "mean", prior_deviation=0.1, prior_mean=2.0, sigma=5.0)
    mle_marker = estimation.Picture(result).posterior_panel().layers[5]
    assert mle_marker.y.values[1] == pytest.approx(norm(scale=5).pdf(0))


def test_equal_models_have_no_t_to_shrink():
    scene = significance.t_scene(fit("cross-validation", "two-models", first="logistic-regression"))
    assert scene.captions[-1].sentence.startswith("No difference")
