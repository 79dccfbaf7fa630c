"""A sweep shows the page's own run at each value, and marks the best."""

import numpy as np
import pytest

from playground.data.source import example, generated
from playground.experiments import catalog
from playground.experiments.building import at_swept_value, build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup

NOISY = generated("moons", n=100, noise=0.5)


def swept(slug, name, source=None, method="", **settings):
    experiment = Experiment(Setup(source, method, settings), sweep=name)
    built = build_scene(catalog.load(slug), experiment)
    return experiment, built, {curve.label: np.array(curve.y) for curve in built.scene.panels[1].curves}


@pytest.mark.parametrize(
    ("slug", "name", "settings"),
    [
        ("perceptron", "max_iter", {}),
        ("gradient-descent", "max_iter", {}),
        ("decision-tree", "min_samples_leaf", {"test_share": 0.3}),
        ("k-means", "n_clusters", {}),
    ],
)
def test_each_step_is_the_run_that_its_value_gives(slug, name, settings):
    experiment, built, _ = swept(slug, name, **settings)
    assert len(built.swept) == len(built.scene.captions) > 1
    for step, (value, fit) in enumerate(zip(built.swept, built.fits, strict=True)):
        single = at_swept_value(experiment, built.swept, step)
        assert single == Experiment(Setup(settings={**settings, name: value}))
        alone = build_scene(catalog.load(slug), single)
        assert (fit.run.algorithm, fit.run.indices[-1]) == (
            alone.current.run.algorithm,
            alone.current.run.indices[-1],
        )
        np.testing.assert_array_equal(fit.problem.X, alone.problem.X)
        assert built.scene.captions[step].sentence.endswith(alone.scene.ending)


def test_without_a_sweep_the_experiment_is_unchanged():
    experiment = Experiment(sweep="no such setting")
    built = build_scene(catalog.load("k-means"), experiment)
    assert at_swept_value(experiment, built.swept, 3) is experiment and built.best_step is None


def test_a_classifier_is_judged_on_points_that_it_did_not_see():
    _, built, curves = swept("decision-tree", "max_depth", NOISY)
    held_out = swept("decision-tree", "max_depth", NOISY, test_share=0.2)[2]
    assert all(len(fit.problem.X) == 100 for fit in built.fits)
    np.testing.assert_array_equal(curves["validation"], held_out["validation"])
    assert built.best_step == curves["validation"].argmax() < curves["training"].argmax()
    assert "second model, with 20 points held out" in built.problem.notes[-1]


def test_a_few_points_are_judged_by_the_training_score():
    few = example("Few", NOISY.frame.iloc[:20, :2], NOISY.frame["class"][:20] == "B")
    _, built, curves = swept("decision-tree", "max_depth", few)
    assert list(curves) == ["training"] and not built.problem.notes


@pytest.mark.parametrize(
    ("slug", "name", "curve", "pick"),
    [
        ("regularization", "degree", "validation", np.argmin),
        ("gaussian-mixture", "n_components", "BIC", np.argmin),
        ("k-means", "n_clusters", "match with true classes", np.argmax),
    ],
)
def test_the_best_value_is_marked_and_named(slug, name, curve, pick):
    _, built, curves = swept(slug, name)
    best, panel = pick(curves[curve]), built.scene.panels[1]
    assert built.best_step == best
    assert (panel.layers[-1].x, panel.layers[-1].y) == ([built.swept[best]], [curves[curve][best]])
    assert panel.legend[-1].label == f"best: {built.swept[best]}"
    assert [i for i, c in enumerate(built.scene.captions) if "best value" in c.sentence] == [best]


@pytest.mark.parametrize(("slug", "name"), [("estimation", "a"), ("k-means", "tol"), ("pca", "n_components")])
def test_no_value_is_best_where_scores_are_level_or_have_no_direction(slug, name):
    source = generated("blobs", classes=4, noise=0.05) if slug == "k-means" else None
    assert swept(slug, name, source, init="k-means++", stop="centers")[1].best_step is None


def test_no_step_shows_the_title_labels_or_notes_of_another():
    assert swept("knn", "n_neighbors", NOISY)[1].scene.panels[0].title == "The result at each value"
    built = swept("feature-selection", "twins", method="filter")[1]
    for axes, fit in zip(built.scene.panels[0].relabel.values, built.fits, strict=True):
        assert tuple(axes["y"].ticks.values()) == fit.problem.names
    assert not any("noisy cop" in note for note in built.problem.notes)
