"""A sweep shows the page's own run at each value, and marks the best."""

import numpy as np
import pytest

from playground.data.source import example, generated
from playground.topics import catalog
from playground.topics.experiment import Experiment
from playground.topics.staging import at_swept_value, stage
from playground.topics.topic import Setup

NOISY = generated("moons", n=100, noise=0.5)


def swept(slug, name, source=None, method="", **settings):
    experiment = Experiment(Setup(source, method, settings), sweep=name)
    staged = stage(catalog.load(slug), experiment)
    return experiment, staged, {curve.label: np.array(curve.y) for curve in staged.scene.panels[1].curves}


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
    experiment, staged, _ = swept(slug, name, **settings)
    assert len(staged.swept) == len(staged.scene.captions) > 1
    for step, (value, trial) in enumerate(zip(staged.swept, staged.trials, strict=True)):
        single = at_swept_value(experiment, staged.swept, step)
        assert single == Experiment(Setup(settings={**settings, name: value}))
        alone = stage(catalog.load(slug), single)
        assert (trial.run.algorithm, trial.run.indices[-1]) == (
            alone.current.run.algorithm,
            alone.current.run.indices[-1],
        )
        np.testing.assert_array_equal(trial.problem.X, alone.problem.X)
        assert staged.scene.captions[step].sentence.endswith(alone.scene.ending)


def test_without_a_sweep_the_experiment_is_unchanged():
    experiment = Experiment(sweep="no such setting")
    staged = stage(catalog.load("k-means"), experiment)
    assert at_swept_value(experiment, staged.swept, 3) is experiment and staged.best_step is None


def test_a_classifier_is_judged_on_points_that_it_did_not_see():
    _, staged, curves = swept("decision-tree", "max_depth", NOISY)
    held_out = swept("decision-tree", "max_depth", NOISY, test_share=0.2)[2]
    assert all(len(trial.problem.X) == 100 for trial in staged.trials)
    np.testing.assert_array_equal(curves["validation"], held_out["validation"])
    assert staged.best_step == curves["validation"].argmax() < curves["training"].argmax()
    assert "second fit, with 20 points held out" in staged.problem.notes[-1]


def test_a_few_points_are_judged_by_the_training_score():
    few = example("Few", NOISY.frame.iloc[:20, :2], NOISY.frame["class"][:20] == "B")
    _, staged, curves = swept("decision-tree", "max_depth", few)
    assert list(curves) == ["training"] and not staged.problem.notes


@pytest.mark.parametrize(
    ("slug", "name", "curve", "pick"),
    [
        ("regularization", "degree", "validation", np.argmin),
        ("gaussian-mixture", "n_components", "BIC", np.argmin),
        ("k-means", "n_clusters", "match with true classes", np.argmax),
    ],
)
def test_the_best_value_is_marked_and_named(slug, name, curve, pick):
    _, staged, curves = swept(slug, name)
    best, panel = pick(curves[curve]), staged.scene.panels[1]
    assert staged.best_step == best
    assert (panel.layers[-1].x, panel.layers[-1].y) == ([staged.swept[best]], [curves[curve][best]])
    assert panel.legend[-1].label == f"best: {staged.swept[best]}"
    assert [i for i, c in enumerate(staged.scene.captions) if "best value" in c.sentence] == [best]


@pytest.mark.parametrize(("slug", "name"), [("estimation", "a"), ("k-means", "tol"), ("pca", "n_components")])
def test_no_value_is_best_where_scores_are_level_or_have_no_direction(slug, name):
    source = generated("blobs", classes=4, noise=0.05) if slug == "k-means" else None
    assert swept(slug, name, source, init="k-means++", stop="centers")[1].best_step is None


def test_no_step_shows_the_title_labels_or_notes_of_another():
    assert swept("knn", "n_neighbors", NOISY)[1].scene.panels[0].title == "The result at each value"
    staged = swept("feature-selection", "twins", method="filter")[1]
    for axes, trial in zip(staged.scene.panels[0].relabel.values, staged.trials, strict=True):
        assert tuple(axes["y"].ticks.values()) == trial.problem.names
    assert not any("noisy cop" in note for note in staged.problem.notes)
