"""Sliders and defaults follow the data's scale."""

from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest

from playground.data.source import example, generated, real
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.settings import Number
from playground.topics.regression.regularization.complexity import errors, whole_path
from playground.ui.sharing.links import link_query, open_query
from tests.experiments.common import METHODS, assert_sound

SINE, MOONS = generated("sine", n=40, seed=42).frame, generated("moons", n=60).frame


def curve(x_unit=1, y_unit=1):
    return example("Curve", SINE.to_numpy() * [x_unit, y_unit])


def moons(unit):
    return example("Moons", MOONS.iloc[:, :2].to_numpy() * unit, MOONS["class"] == "B")


def control(slug, method, source, name, **settings):
    plan = Plan.of(catalog.load(slug), Setup(source, method, settings))
    return next(control for control in plan.controls() if control.name == name)


@pytest.mark.parametrize("unit", [1e-6, 1, 1e5])
def test_the_lassos_slider_reaches_the_best_penalty_and_a_flat_curve(unit):
    source = curve(y_unit=unit)
    fit = Plan.of(catalog.load("regularization"), Setup(source, "lasso")).fit()
    path, problem = whole_path(fit.run, fit.problem), fit.problem
    stops = control("regularization", "lasso", source, "lam").setting.stops
    assert path.steps[errors(path, problem.X_test, problem.y_test).argmin()].lam in stops[1:]
    assert max(stops) >= path.steps[0].lam
    assert 0 < np.count_nonzero(fit.run.final.weights) < 12  # the default is a real penalty


@pytest.mark.parametrize(
    ("slug", "method", "name", "source", "factor"),
    [
        ("regularization", "ridge", "lam", curve(y_unit=1e5), 1),
        ("regularization", "lasso", "lam", curve(x_unit=1e5), 1),
        ("regularization", "lasso", "lam", replace(curve(y_unit=2e3), standardize=True), 1e3),
        ("dbscan", "dbscan", "eps", moons(1e3), 1e3),
        ("dbscan", "dbscan", "eps", replace(moons(1e3), standardize=True), 1),
        ("svm", "svm", "gamma", moons(1e3), 1e-6),
        ("estimation", "mean", "sigma", moons(1e3), 1e3),
        ("feature-selection", "l1", "lam", moons(1e3), 1e3),
        ("gradient-descent", "", "learning_rate", curve(x_unit=1e3), 1e-6),
        ("optimizers", "regression", "adaptive_rate", curve(y_unit=2e3), 1e3),
    ],
)
def test_a_slider_has_the_unit_of_its_setting(slug, method, name, source, factor):
    usual, scaled = (control(slug, method, each, name, kernel="rbf").setting.stops for each in (None, source))
    assert scaled == pytest.approx(np.multiply(usual, factor), rel=1e-9, abs=0)


def test_a_wrapped_classifiers_slider_follows_too():
    stops = control("cross-validation", "k-fold", moons(1e3), "model.gamma", model="svm-rbf").setting.stops
    assert max(stops) == 5e-5


def test_the_prior_can_reach_the_mean_of_a_column_far_from_zero():
    source = replace(real("penguins"), standardize=False)
    assert (
        max(control("estimation", "mean", source, "prior_mean").setting.stops) > source.frame[source.x].mean()
    )


@pytest.mark.parametrize("lam", [1e-6, 5000.0])
def test_a_link_keeps_a_value_of_any_scale(lam):
    topic = catalog.load("regularization")
    query = link_query(topic, Experiment(Setup(curve(y_unit=1e5), "lasso", {"lam": lam})))
    assert Plan.of(topic, open_query(topic, dict(parse_qsl(query))).experiment.setup).algorithm.lam == lam


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_a_value_from_data_of_another_scale_still_gives_a_picture(slug, method):
    topic = catalog.load(slug)
    for name, setting, *_ in Plan.of(topic, Setup(method=method)).controls():
        for value in (1e-29, 1e29) if isinstance(setting, Number) and setting.unit else ():
            built = build_scene(topic, Experiment(Setup(None, method, {name: value})))
            assert not built.error and assert_sound(built.scene)
