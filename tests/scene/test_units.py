"""Positions are printed as the axes show them, and standardised numbers are marked."""

import re
from dataclasses import replace

import numpy as np
import pytest

from playground.data.source import example, real
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.scores import score
from playground.experiments.topic import Setup
from tests.experiments.common import texts_in
from tests.scene.arithmetic import value_of

PENGUINS = real("penguins")
PAIR = r"(\([^(),]+, [^(),]+\))"


def scene_of(slug, method="", view="", source=PENGUINS, **settings):
    built = build_scene(catalog.load(slug), Experiment(Setup(source, method, settings), view))
    assert not built.error
    return built.scene


@pytest.mark.parametrize(
    ("slug", "method", "view", "lead"),
    [
        ("dbscan", "", "", "p = "),
        ("k-means", "k-means", "", "point |\\d = "),
        ("k-means", "k-medoids", "", " at "),
        ("gaussian-mixture", "", "steps", " = "),
        ("gaussian-mixture", "", "generate", " = "),
        ("gaussian-mixture", "", "query", " at "),
        ("estimation", "gaussian", "", "μ = | is | on "),
        ("kernels", "lift", "trick", "^[uv] = "),
        ("knn", "", "vote", "q = | at "),
        ("embeddings", "ica", "", "μ = "),
    ],
)
def test_printed_points_lie_on_the_penguins_axes(slug, method, view, lead):
    texts = texts_in(scene_of(slug, method, view))
    points = [value_of(pair) for text in texts for pair in re.findall(f"(?:{lead}){PAIR}", text)]
    assert points
    assert all(25 < length < 70 and 10 < depth < 26 for length, depth in points), points


@pytest.mark.parametrize(
    ("slug", "method", "view"),
    [
        ("gradient-descent", "", ""),
        ("perceptron", "perceptron", ""),
        ("perceptron", "hinge", ""),
        ("logistic-regression", "", ""),
        ("kernels", "lift", "lift"),
        ("kernels", "lift", "trick"),
        ("knn", "", "vote"),
        ("bayes", "plane", "rule"),
        ("bayes", "line", "by-hand"),
        ("k-means", "k-means", "steps"),
        ("k-means", "k-means", "quality"),
        ("hierarchical", "", ""),
        ("gaussian-mixture", "", "query"),
        ("dbscan", "", ""),
        ("pca", "", "turn"),
    ],
)
def test_lines_in_the_models_units_are_marked_only_if_those_differ(slug, method, view):
    for standardize in (True, False):
        scene = scene_of(slug, method, view, replace(PENGUINS, standardize=standardize))
        assert any("(standardised)" in caption.worked for caption in scene.captions) == standardize


def test_the_estimate_of_a_mean_is_the_same_number_everywhere():
    last = scene_of("estimation", "mean").captions[-1]
    assert "The MAP estimate is 43.9" in last.sentence and last.worked.endswith("= 43.9")
    plan = Plan.of(catalog.load("estimation"), Setup(PENGUINS, "mean"))
    fit, mean = plan.fit(), PENGUINS.frame[PENGUINS.x].mean()
    assert plan.method.numbers(fit)["MAP"][-1] == pytest.approx(mean)
    assert score(plan.method, fit).values["MLE"] == pytest.approx(mean)


def test_the_log_likelihood_of_a_mean_is_that_of_the_samples_own_units():
    x = PENGUINS.frame[PENGUINS.x].dropna().to_numpy()
    sigma = 1.5 * x.std()
    expected = (-0.5 * ((x - x.mean()) / sigma) ** 2 - np.log(sigma * np.sqrt(2 * np.pi))).sum()
    line = scene_of("estimation", "mean", "likelihood").captions[-1].worked
    assert line == f"ln L(43.9) = −{-expected:.0f}"


@pytest.mark.parametrize("standardize", [True, False])
def test_a_line_on_years_can_be_reproduced_from_its_printed_equation(standardize):
    years = np.arange(1990.0, 2021)
    y = 0.123456 * (years - 1990) + np.sin(years)
    source = replace(example("Years", np.column_stack([years, y])), standardize=standardize)
    sentence = scene_of("gradient-descent", source=source, solver="closed_form").captions[-1].sentence
    intercept, slope = re.search(r"ŷ = (\S+) \+ (\S+) x", sentence.replace("\xa0", " ")).groups()
    printed = float(value_of(intercept)) + float(value_of(slope)) * years
    assert printed == pytest.approx(np.polyval(np.polyfit(years, y, 1), years), abs=0.01 * np.ptp(y))
