"""Points placed by hand stay where they are on the axes when the model's units change."""

from dataclasses import replace

import numpy as np
import pytest

from playground.data.drawing import Stroke, apply_stroke
from playground.data.source import generated, real
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.placing import with_source
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.scene.panels import Gesture

PENGUINS = real("penguins")


def switched(topic, setup):
    return with_source(topic, setup, replace(setup.source, standardize=not setup.source.standardize))


def on_axes(panel, x, y):
    return [panel.x.offset + panel.x.scale * x, panel.y.offset + panel.y.scale * y]


def handles(topic, setup, view):
    """Where each handle of the main plot is, as its axes read."""
    panel = build_scene(topic, Experiment(setup, view)).scene.panels[0]
    return {(h.name, h.index): on_axes(panel, h.x, h.y)[: len(h.moves)] for h in panel.handles}


def dragged(topic, setup, name, to):
    plan = Plan.of(topic, setup)
    fit = plan.fit()
    gesture = Gesture(name, *fit.problem.plot_scaler().apply(to))
    return replace(setup, settings={**setup.settings, **plan.method.on_gesture(fit, gesture)})


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(
    ("slug", "method", "view", "name"),
    [
        ("knn", "knn", "vote", "query"),
        ("k-means", "k-means", "steps", "start"),
        ("k-means", "k-medoids", "steps", "start"),
        ("gaussian-mixture", "em", "steps", "start"),
        ("gaussian-mixture", "em", "query", "query"),
        ("kernels", "lift", "trick", "u"),
        ("multiclass", "one-vs-one", "", "query"),
        ("bayes", "plane", "rule", "query"),
        ("bayes", "plane", "by-hand", "mean"),
        ("bayes", "line", "rule", "query"),
        ("bayes", "line", "by-hand", "mean"),
    ],
)
def test_a_dragged_handle_stays_when_standardise_is_switched(slug, method, view, name, standardize):
    topic, source = catalog.load(slug), replace(PENGUINS, standardize=standardize)
    setup = dragged(topic, Setup(source, method), name, [46.5, 17.9])  # a penguin, as a medoid must be
    before, after = handles(topic, setup, view), handles(topic, switched(topic, setup), view)
    assert after[name, 0][0] == pytest.approx(46.5)
    for key in before:
        if key[0] in (name, "deviation"):
            assert after[key] == pytest.approx(before[key])


@pytest.mark.parametrize("data", ["penguins", "iris"])
@pytest.mark.parametrize(("slug", "view"), [("knn", "vote"), ("kernels", "trick"), ("multiclass", "")])
def test_a_handle_that_was_never_dragged_stays_too(slug, view, data):
    topic, setup = catalog.load(slug), Setup(real(data))
    before, after = handles(topic, setup, view), handles(topic, switched(topic, setup), view)
    assert before
    assert np.allclose(list(after.values()), list(before.values()))


def test_a_gaussian_set_by_hand_gives_the_same_beliefs():
    topic = catalog.load("bayes")
    setup = dragged(topic, Setup(PENGUINS, "plane"), "axis", [45, 20])
    fits = [Plan.of(topic, each).fit() for each in (setup, switched(topic, setup))]
    assert np.allclose(*(fit.run.final.posteriors(fit.problem.X) for fit in fits))


@pytest.mark.parametrize(("slug", "method"), [("gradient-descent", ""), ("optimizers", "regression")])
def test_a_descent_starts_from_the_same_line(slug, method):
    topic, setup = catalog.load(slug), Setup(PENGUINS, method, {"start": (15, 2)})
    plans = [Plan.of(topic, each) for each in (setup, switched(topic, setup))]
    assert np.allclose(*(np.polyval(plan.algorithm.start[::-1], plan.problem().X) for plan in plans))


def test_the_turned_axis_passes_through_the_same_places():
    topic, setup = catalog.load("pca"), Setup(PENGUINS, settings={"angle": 45})
    across, up = Plan.of(topic, setup).problem().scaler.scale[:2]
    assert np.tan(np.radians(switched(topic, setup).settings["angle"])) == pytest.approx(up / across)


def test_the_same_points_keep_their_clicked_labels():
    topic = catalog.load("semi-supervised")
    plain = Setup(PENGUINS)
    setup = dragged(topic, plain, "reveal", [41, 15])
    labels = [Plan.of(topic, each).fit().problem.y for each in (plain, setup, switched(topic, setup))]
    assert (labels[0] != labels[1]).sum() == 1
    assert (labels[1] == labels[2]).all()


def test_a_point_beyond_the_new_plot_comes_to_its_edge():
    topic = catalog.load("knn")
    setup = switched(topic, Setup(replace(PENGUINS, standardize=False), settings={"query": (45, 27)}))
    assert setup.settings["query"][1] == Plan.of(topic, setup).problem().bounds[3]


def test_another_methods_points_are_converted_as_well():
    topic = catalog.load("bayes")
    setup = switched(topic, Setup(PENGUINS, "line", {"query": (0, 0)}))
    assert setup.settings["query"] == pytest.approx((43.9, 17.2), abs=0.3)


@pytest.mark.parametrize(
    ("before", "after", "query"),
    [
        (PENGUINS, generated("moons"), (0.5, 1)),
        (PENGUINS, replace(PENGUINS, x=PENGUINS.y, y=PENGUINS.x), (0.5, 1)),
        (replace(PENGUINS, components=True), replace(PENGUINS, components=True, standardize=False), (0.5, 1)),
        (PENGUINS, replace(PENGUINS, standardize=False), (1, 2, 3)),
    ],
)
def test_a_point_that_means_nothing_on_the_new_data_is_dropped(before, after, query):
    setup = with_source(
        catalog.load("knn"), Setup(before, settings={"query": query, "n_neighbors": 3}), after
    )
    assert setup == Setup(after, settings={"n_neighbors": 3})


def test_a_link_holds_coordinates_in_the_models_units():
    (query,) = handles(catalog.load("knn"), Setup(PENGUINS, settings={"query": (0, 0)}), "vote").values()
    assert query == pytest.approx([43.92, 17.15], abs=0.01)


def test_the_query_stays_while_drawing_changes_the_standardised_units():
    topic, setup = catalog.load("knn"), Setup(PENGUINS, settings={"query": (0.5, 1)})
    stroke = Stroke("add", np.full((30, 2), [58, 21]), np.ones(2), "Adelie")
    source = apply_stroke(PENGUINS, Plan.of(topic, setup).points, (30, 60, 12, 22), stroke)
    (before,), (after,) = (
        handles(topic, s, "vote").values() for s in (setup, with_source(topic, setup, source))
    )
    assert after == pytest.approx(before)
