import numpy as np
import pytest

from playground.algorithms.linear.polynomial import LAMBDAS
from playground.data.source import generated, real
from playground.evaluation.metrics import rmse
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.scene.panels import Gesture
from playground.topics.regression.regularization import TOPIC, in_data_units
from playground.topics.regression.regularization.bias_variance import bias_variance_scene, bias_variance_study
from playground.topics.regression.regularization.complexity import truth_of
from playground.topics.regression.regularization.constraint import constraint_scene
from playground.topics.regression.regularization.polynomial import fit_scene, move_lambda
from playground.wording import num


def trial_of(*setup):
    return Plan.of(TOPIC, Setup(*setup)).fit()


@pytest.mark.parametrize("method", TOPIC.methods)
def test_each_step_draws_and_reports_its_own_model(method):
    fit = trial_of(None, method)
    scene, problem = fit_scene(fit), fit.problem
    curve = scene.panels[0].layers[-1]
    for t, caption in enumerate(scene.captions):
        said = fit.run.predict(curve.x, t)
        inside = (problem.bounds[2] < said) & (said < problem.bounds[3])
        np.testing.assert_allclose(curve.y.values[t][inside], said[inside])
        assert (
            f"test error is {num(rmse(problem.y_test, fit.run.predict(problem.X_test, t)), 3)}"
            in caption.sentence
        )


@pytest.mark.parametrize("method", ["ridge", "lasso"])
@pytest.mark.parametrize("lam", [0.0, 1e-6, 0.02])
def test_dropping_the_ring_where_it_is_changes_nothing(method, lam):
    fit = trial_of(None, method, {"lam": lam})
    (ring,) = fit_scene(fit).panels[1].handles
    assert move_lambda(fit, Gesture("lam", ring.x, ring.y, stops=(0, *LAMBDAS))) == {"lam": lam}


@pytest.mark.parametrize(("method", "norm"), [("ridge", 2), ("lasso", 1)])
def test_the_contour_touches_the_shape_without_entering_it(method, norm):
    _, _, shape, contour, *_ = constraint_scene(trial_of(None, method)).panels[0].layers
    nearest = np.linalg.norm([contour.x.values, contour.y.values], norm, axis=0).min(axis=1)
    budgets = shape.x.values.max(axis=1)
    assert (nearest >= budgets - 1e-9).all()
    np.testing.assert_allclose(nearest, budgets, atol=0.05)  # the contour is drawn with 144 sides


def test_the_true_curve_and_own_units_follow_stretching_and_standardising():
    fit = trial_of(generated("cubic", noise=0.0, stretch=10.0, standardize=True), "none", {"degree": 3})
    problem = fit.problem
    np.testing.assert_allclose(truth_of(problem).f(problem.X[:, 0]), problem.y, atol=1e-3)
    np.testing.assert_allclose(
        in_data_units(problem, fit.run.final) * 10.0 ** np.arange(4), [0, -1.3, 0, 0.25], atol=1e-3
    )


def test_the_page_parts_add_up_to_the_error_that_it_measures():
    split = bias_variance_study(trial_of(None, "ridge", {"n_samples": 100})).split
    assert split.noise == pytest.approx(0.6**2)
    np.testing.assert_allclose(split.bias + split.variance + split.noise, split.measured, rtol=0.03)


@pytest.mark.parametrize("source", [real("tips"), generated("sine", outliers=2), generated("moons")])
def test_without_a_true_curve_the_page_says_so(source):
    assert "cannot be separated" in bias_variance_scene(trial_of(source)).captions[-1].sentence


@pytest.mark.parametrize(("lam", "verdict"), [(10.0, "underfitting"), (0.0, "overfitting")])
def test_the_chosen_penalty_is_judged_against_the_whole_path(lam, verdict):
    assert verdict in fit_scene(trial_of(None, "ridge", {"lam": lam})).captions[-1].sentence


def test_the_page_opens_on_an_overfitted_curve_beside_the_best_one():
    fit = trial_of()
    scene, problem = fit_scene(fit), fit.problem
    assert "underfitting" in scene.captions[1].sentence and "overfitting" in scene.captions[-1].sentence
    best = np.argmin([rmse(problem.y_test, fit.run.predict(problem.X_test, t)) for t in range(13)])
    assert scene.panels[2].title.endswith(f"degree {best}")
    assert "lowest test error" in scene.captions[best].sentence
    np.testing.assert_allclose(
        scene.panels[2].layers[-1].y, fit.run.predict(scene.panels[2].layers[-1].x, best)
    )
    errors = scene.panels[0].layers[1].y.values[best]
    np.testing.assert_allclose(errors.T, [problem.y_test, fit.run.predict(problem.X_test, best)])


def test_the_caption_names_the_measured_error():
    assert "Their error on new points is" in bias_variance_scene(trial_of()).captions[-1].sentence
