import numpy as np
import pytest
from scipy.spatial import Delaunay

from playground.algorithms.clustering.hierarchy import cut
from playground.data.source import example, generated
from playground.evaluation.metrics import adjusted_rand
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.scene.comparison import NEVER, frozen
from playground.scene.layers import Labels, Lines, Points
from playground.scene.panels import Gesture
from playground.topics.clustering.hierarchical import TOPIC, on_gesture
from tests.experiments.common import assert_sound

ON_A_LINE = example("Four", [[0, 0], [1, 0], [5, 0], [7, 0]])


def built(source=None, method="", view="", **settings):
    return build_scene(TOPIC, Experiment(Setup(source, method, settings), view))


@pytest.mark.parametrize(
    ("linkage", "worked"),
    [
        ("single", "d(x_{2}, x_{3}) = 4"),
        ("complete", "d(x_{1}, x_{4}) = 7"),
        ("average", "22 / (2 × 2) = 5.5"),
        ("ward", "√(2 × 2 × 2 / 4) × 5.5 = 7.78"),
    ],
)
def test_the_last_merge_is_worked(linkage, worked):
    assert built(ON_A_LINE, linkage=linkage, n_clusters=2).scene.captions[-1].worked.endswith(worked)


def test_the_first_split_is_worked():
    caption = built(ON_A_LINE, "divisive", n_clusters=2).scene.captions[1]
    assert "(diameter 7) into clusters of 2 and 2 points" in caption.sentence
    assert caption.worked == "diam(C) = d(x_{1}, x_{4}) = 7"


@pytest.mark.parametrize("method", TOPIC.methods)
def test_the_last_picture_outlines_and_colours_the_clusters_at_the_cut(method):
    shown = built(method=method)
    layers = frozen(shown.scene.panels[0], len(shown.scene.captions) - 1).layers
    (points,) = (layer for layer in layers if isinstance(layer, Points))
    (outlines,) = (layer for layer in layers if isinstance(layer, Lines))
    assert adjusted_rand(points.color, shown.current.run.final.labels) == 1
    visible = np.flatnonzero(outlines.opacity & (outlines.since != NEVER))
    assert sorted(outlines.color[visible]) == [0, 1, 2, 3]
    for i in visible:
        inside = Delaunay(np.column_stack([outlines.x[i], outlines.y[i]])).find_simplex(shown.problem.X) >= 0
        assert inside[points.color == outlines.color[i]].all()


def test_a_held_cut_shows_what_letting_go_gives():
    shown = built()
    tree, (handle,) = shown.current.run.final.tree, shown.scene.panels[1].handles
    colors = next(
        layer.color.table
        for layer in shown.scene.panels[0].layers
        if getattr(layer, "coordinates", 0) and layer.until is None
    )
    for height in np.linspace(handle.y_edges[0], 5, 30)[1:]:
        k = on_gesture(shown.current, Gesture("cut", 0, height))["n_clusters"]
        assert k == 1 + (tree[:, 2] > height).sum()
        held = colors[(handle.y_edges < height).sum()]
        assert len(set(held)) == k
        assert len(set(zip(held, cut(tree, k), strict=True))) == k


def test_hovering_over_a_bracket_reaches_exactly_its_points():
    shown = built(ON_A_LINE, n_clusters=2)
    brackets = next(layer for layer in shown.scene.panels[1].layers if layer.tips)
    ids = next(layer.link for layer in shown.scene.panels[0].layers if isinstance(layer, Points))
    reached = [np.flatnonzero((low <= ids) & (ids <= high)).tolist() for low, high in brackets.link]
    assert reached == [[0, 1], [2, 3], [0, 1, 2, 3]]


def test_gaps_are_the_differences_between_merge_heights():
    bars = built(ON_A_LINE, view="choose-k", n_clusters=2).scene.panels[2].layers[0]
    assert bars.y.max(axis=1).tolist() == [3.5, 1, 1]


def test_a_deep_tree_draws_and_keeps_its_last_merges():
    chain = example("Squares", np.column_stack([np.arange(1100) ** 2, np.zeros(1100)]))
    for source in chain, generated("blobs", n=1100):
        scene = built(source, linkage="single").scene
        assert_sound(scene)
        assert len(scene.ticks) <= 200 and scene.ticks[-40:] == list(range(1060, 1100))


def test_no_cut_is_claimed_between_brackets_of_equal_height():
    source = example("Evenly spaced", np.column_stack([np.arange(6.0), np.zeros(6)]))
    ending = build_scene(TOPIC, Experiment(Setup(source, settings={"linkage": "single"}))).scene.ending
    assert "one of several ways to get 4 clusters" in ending


@pytest.mark.parametrize("method", TOPIC.methods)
def test_twenty_clusters_each_have_a_colour_and_the_same_number_in_both_plots(method):
    shown = built(method=method, n_clusters=20)
    labels, last = shown.current.run.final.labels, len(shown.scene.captions) - 1
    for panel in shown.scene.panels:
        layers = frozen(panel, last).layers
        (points,) = (layer for layer in layers if isinstance(layer, Points))
        (numbers,) = (layer for layer in layers if isinstance(layer, Labels))
        assert adjusted_rand(points.color, labels) == 1
        hovered = next(f.values for f in shown.scene.panels[0].records.facts if f.label.startswith("Cluster"))
        assert adjusted_rand(hovered, labels) == 1
        visible = np.flatnonzero(numbers.opacity)
        assert sorted(int(numbers.text[i]) for i in visible) == list(range(1, 21))
        for i in visible:
            own = points.x[hovered == int(numbers.text[i]) - 1]
            assert own.min() <= numbers.x[i] <= own.max()


def test_single_linkage_alone_finds_the_moons_that_the_data_menu_gives():
    usual = TOPIC.source.origin
    moons = generated("moons", n=usual.n, seed=usual.seed)
    for linkage in "single", "complete", "average", "ward":
        fit = built(moons, linkage=linkage, n_clusters=2).current
        assert (adjusted_rand(fit.run.final.labels, fit.problem.y) == 1) == (linkage == "single")
