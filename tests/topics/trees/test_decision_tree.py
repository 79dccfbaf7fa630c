import numpy as np
import pytest

from playground.data.source import generated, real
from playground.scene.comparison import NEVER, frozen
from playground.scene.layers import Labels, Lines, Points
from playground.topics.trees.datasets import BALANCED_XOR
from tests.topics.scenes import scene_and_fit

THREE_CLASSES = generated("blobs", classes=3, noise=0.6)


def shown(layer):
    return np.broadcast_to(layer.since, len(layer.x)) != NEVER


@pytest.mark.parametrize("source", [None, THREE_CLASSES, real("penguins")])
def test_the_rectangles_tile_the_plot_with_the_trees_answers(source):
    scene, fit = scene_and_fit("decision-tree", source=source, max_depth=None)
    left, right, bottom, top = fit.problem.bounds
    for step in (0, 2, len(scene.captions) - 1):
        regions = frozen(scene.panels[0], step).layers[0]
        x, y = regions.x[shown(regions)], regions.y[shown(regions)]
        assert np.ptp(x, axis=1) @ np.ptp(y, axis=1) == pytest.approx((right - left) * (top - bottom))
        for corner in range(4):
            inside = np.column_stack([0.999 * a[:, corner] + 0.001 * a.mean(axis=1) for a in (x, y)])
            assert (regions.color[shown(regions)] == fit.run.predict(inside, step)).all()


def test_hovering_over_a_node_picks_out_the_points_in_its_rectangle():
    scene, fit = scene_and_fit("decision-tree")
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
    scene, fit = scene_and_fit("decision-tree", source=source, max_depth=8)
    tree, layers = fit.run.final.tree, scene.panels[1].layers
    assert tree.depth.max() == 8
    questions = [layer for layer in layers if isinstance(layer, Labels)][-1]
    assert all(questions.text[node] and questions.size[node] >= 10 for node in tree.splits)
    boxes = [layer for layer in layers if isinstance(layer, Lines)][-1].x
    for depth in range(8):
        edges = boxes[tree.splits[tree.depth[tree.splits] == depth], :2].ravel()
        assert (np.diff([0, *edges, scene.panels[1].x.high]) > 0).all()


def test_the_captions_and_the_curves_give_the_gain():
    scene, _ = scene_and_fit("decision-tree", source=BALANCED_XOR, view="gain", test_share=0.0)
    assert [caption.worked for caption in scene.captions[:3]] == [
        "H = −0.5 log₂ 0.5 − 0.5 log₂ 0.5 = 1",
        "1 − (18×1 + 18×1) / 36 = 0",
        "1 − (9×0 + 9×0) / 18 = 1",
    ]
    assert np.nanmax(scene.panels[1].layers[2].y.values, axis=(1, 2)) == pytest.approx([0, 0, 1, 1])


def test_text_columns_split_a_branch_per_value():
    scene, _ = scene_and_fit("decision-tree", method="table")
    assert scene.panels[0].layers[1].text[1:4] == ["dark", "shade", "sun"]
    assert "“light” has the largest gain" in scene.captions[1].sentence
