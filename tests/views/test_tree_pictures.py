import numpy as np
import pytest

from playground.data.source import example, generated, real
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.scene.comparison import NEVER, frozen
from playground.scene.fields import Grid
from playground.scene.layers import Labels, Lines, Points
from playground.topics.trees import adaboost, bagging, decision_tree
from playground.topics.trees.adaboost.views import MARGIN_BINS
from tests.experiments.common import texts_in

THREE_CLASSES = generated("blobs", classes=3, noise=0.6)


def built(page, source=None, view="", method="", **settings):
    found = build_scene(page.TOPIC, Experiment(Setup(source, method, settings), view))
    return found.scene, found.current


def shown(layer):
    return np.broadcast_to(layer.since, len(layer.x)) != NEVER


@pytest.mark.parametrize("source", [None, THREE_CLASSES, real("penguins")])
def test_the_rectangles_tile_the_plot_with_the_trees_answers(source):
    scene, fit = built(decision_tree, source, max_depth=None)
    left, right, bottom, top = fit.problem.bounds
    for step in (0, 2, len(scene.captions) - 1):
        regions = frozen(scene.panels[0], step).layers[0]
        x, y = regions.x[shown(regions)], regions.y[shown(regions)]
        assert np.ptp(x, axis=1) @ np.ptp(y, axis=1) == pytest.approx((right - left) * (top - bottom))
        for corner in range(4):
            inside = np.column_stack([0.999 * a[:, corner] + 0.001 * a.mean(axis=1) for a in (x, y)])
            assert (regions.color[shown(regions)] == fit.run.predict(inside, step)).all()


def test_hovering_over_a_node_picks_out_the_points_in_its_rectangle():
    scene, fit = built(decision_tree)
    regions, X = scene.panels[0].layers[0], fit.problem.X
    points = [layer for layer in scene.panels[0].layers if isinstance(layer, Points)][-1]
    assert (scene.panels[1].layers[0].link == regions.link).all()
    for x, y, (first, last) in zip(regions.x, regions.y, regions.link, strict=True):
        inside = (([x.min(), y.min()] < X) & ([x.max(), y.max()] >= X)).all(axis=1)
        assert (inside == ((first <= points.link) & (points.link <= last))).all()


@pytest.mark.parametrize(
    "source", [generated("spirals"), generated("moons", n=300, noise=0.6, label_noise=0.1), real("penguins")]
)
def test_at_depth_eight_every_question_is_written_and_none_overlap(source):
    scene, fit = built(decision_tree, source, max_depth=8)
    tree, layers = fit.run.final.tree, scene.panels[1].layers
    assert tree.depth.max() == 8
    questions = [layer for layer in layers if isinstance(layer, Labels)][-1]
    assert all(questions.text[node] and questions.size[node] >= 10 for node in tree.splits)
    boxes = [layer for layer in layers if isinstance(layer, Lines)][-1].x
    for depth in range(8):
        edges = boxes[tree.splits[tree.depth[tree.splits] == depth], :2].ravel()
        assert (np.diff([0, *edges, scene.panels[1].x.high]) > 0).all()


def test_the_captions_and_the_curves_give_the_gain():
    scene, _ = built(decision_tree, decision_tree.BALANCED_XOR, "gain", test_share=0.0)
    assert [caption.worked for caption in scene.captions[:3]] == [
        "H = −0.5 log₂ 0.5 − 0.5 log₂ 0.5 = 1",
        "1 − (18×1 + 18×1) / 36 = 0",
        "1 − (9×0 + 9×0) / 18 = 1",
    ]
    assert np.nanmax(scene.panels[1].layers[2].y.values, axis=(1, 2)) == pytest.approx([0, 0, 1, 1])


def test_text_columns_split_a_branch_per_value():
    scene, _ = built(decision_tree, method="table")
    assert scene.panels[0].layers[1].text[1:4] == ["dark", "shade", "sun"]
    assert "light gains most" in scene.captions[1].sentence


@pytest.mark.parametrize("source", [None, THREE_CLASSES])
@pytest.mark.parametrize(("page", "method"), [(adaboost, "adaboost"), (adaboost, "three"), (bagging, "")])
def test_the_field_is_the_vote(page, method, source):
    scene, fit = built(page, source, method=method)
    field = scene.panels[0].layers[0]
    rows, columns = field.classes.values.shape[1:]
    for step in (0, 1, -1):
        expected = fit.run.predict(Grid(field.extent, columns, rows).points, step)
        assert (field.classes.values[step].ravel() == expected).all()


def test_margins_are_positive_exactly_where_the_vote_is_right():
    scene, fit = built(adaboost, view="margins", n_estimators=5)
    right = np.sum(fit.run.predict(fit.problem.X) == fit.problem.y)
    assert scene.panels[1].layers[0].y.values[-1, MARGIN_BINS // 2 :, 2].sum() == right
    assert f"{right} points of" in scene.captions[-1].sentence


def test_the_bootstrap_standard_error_of_the_mean_matches_the_formula():
    scene, fit = built(bagging, real("penguins"), "bootstrap", n_estimators=100, max_depth=1)
    x = fit.problem.raw[:, 0]
    assert float(scene.panels[1].note.values[-1].split()[-1]) == pytest.approx(
        x.std() / len(x) ** 0.5, rel=0.2
    )


def test_a_stump_that_always_says_the_same_draws_no_cut():
    scene, _ = built(adaboost)
    constant = ["“always" in caption.sentence for caption in scene.captions]
    assert any(constant) and not all(constant)
    cuts, regions = scene.panels[0].layers[1], scene.panels[1].layers[0]
    assert [len(x) for x in cuts.x.values] == [1 - same for same in constant]
    assert [len(x) for x in regions.x.values] == [2 - same for same in constant]


@pytest.mark.parametrize("view", ["rounds", "margins"])
def test_a_tree_without_mistakes_has_an_infinite_vote_wherever_it_is_shown(view):
    topic = catalog.load("adaboost")
    built = build_scene(
        topic, Experiment(Setup(example("Apart", [[0, 0], [1, 0], [3, 1], [4, 1]], [0, 0, 1, 1])), view)
    )
    said = [text for text in texts_in(built.scene) if text.startswith("ε = 0")]
    assert said and all("α → ∞" in text for text in said)
    assert np.isnan([c.y for panel in built.scene.panels for c in panel.curves if c.label == "vote α"]).all()
    assert list(topic.methods["adaboost"].numbers(built.current)["α"]) == [np.inf]
