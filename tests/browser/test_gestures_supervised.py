"""Clicks, drags and hovering on the pages about regression, classification and evaluation."""

import pytest
from playwright.sync_api import expect

from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.topics.classification.neural_network import TOPIC
from playground.topics.classification.neural_network.layout import HEIGHT, WIDTH, NetworkLayout


@pytest.mark.parametrize(("slug", "panel"), [("gradient-descent", 1), ("optimizers", 0)])
def test_a_click_or_a_drag_on_the_contours_sets_the_start(tab, slug, panel):
    tab.open(f"{slug}?step=0")
    sentences = {tab.sentence}
    clicked, dragged = tab.spot(0.8, 0.2, panel), tab.spot(0.3, 0.3, panel)
    with tab.new_run():
        tab.page.mouse.click(*clicked)
    assert tab.handle("start") == pytest.approx(clicked, abs=3)
    sentences.add(tab.go_to(0).sentence)
    with tab.new_run():
        tab.drag(tab.handle("start"), dragged)
    assert tab.handle("start") == pytest.approx(dragged, abs=3)
    assert len(sentences | {tab.go_to(0).sentence}) == 3


def test_the_line_follows_its_handles_and_descent_starts_from_it(tab):
    tab.open("gradient-descent?step=5")  # dragging goes back to the start
    left, (x, y) = tab.handle("line"), tab.handle("line", 1)
    tab.drag((x, y), (x, y - 100), release=False)
    expect(tab.player).to_contain_text("Your line has cost")
    tab.page.mouse.up()
    assert "start" in tab.settle().query and tab.step == 0
    assert [*tab.handle("line"), *tab.handle("line", 1)] == pytest.approx([*left, x, y - 100], abs=2)
    before = tab.sentence
    with tab.new_run():
        tab.player.locator("[data-handle=line]").first.press("ArrowDown")
    assert tab.sentence != before


def test_dragging_the_mark_chooses_another_point(tab):
    assert "(class B)" in tab.open("logistic-regression").sentence
    with tab.new_run():
        tab.drag(tab.handle("point"), tab.spot(0.2, 0.6))
    assert "(class A)" in tab.sentence


def test_dragging_the_ring_sets_the_penalty(tab):
    assert tab.open("regularization?method=ridge").go_to(-1).sentence.startswith("λ = 0.001:")
    with tab.new_run():
        tab.drag(tab.handle("lam"), tab.spot(0.99, 0.1, panel=1))
    assert tab.go_to(-1).sentence.startswith("λ = 0:")
    assert "overfitting" in tab.sentence


def test_dragging_the_threshold_changes_it(tab):
    tab.open("logistic-regression").go_to(-1)
    with tab.new_run():
        tab.drag(tab.handle("threshold"), tab.spot(0.1, 0.25, panel=1))
    assert "p = 0.8" in tab.player.inner_text()


def test_the_query_can_be_dragged_or_placed_by_a_click(tab):
    tab.open("multiclass").go_to(-1)
    with tab.new_run():
        tab.drag(tab.handle("query"), tab.spot(0.85, 0.3))
    assert "the query point is C" in tab.go_to(-1).sentence
    with tab.new_run():
        tab.page.mouse.click(*tab.spot(0.15, 0.7))
    assert "the query point is A" in tab.go_to(-1).sentence


@pytest.mark.parametrize("name", ["u", "v"])
def test_dragging_a_point_changes_the_kernel(tab, name):
    tab.open("kernels?view=trick")
    before = tab.sentence
    with tab.new_run():
        tab.drag(tab.handle(name), tab.spot(0.3, 0.3))
    assert tab.sentence != before


def test_the_neighbours_follow_a_drag_and_the_release_gives_the_exact_vote(tab):
    tab.open("knn").go_to(-1)
    tab.drag(tab.handle("query"), tab.spot(0.2, 0.7), release=False)
    votes = tab.player.locator(".pl-note").nth(2)
    votes.filter(has_text="A wins").wait_for()
    on_the_left = tab.pixels()
    tab.page.mouse.move(*tab.spot(0.8, 0.7), steps=4)
    votes.filter(has_text="B wins").wait_for()
    assert tab.pixels() != on_the_left and "query" not in tab.query
    tab.page.mouse.up()
    assert "prediction is class B" in tab.settle().go_to(-1).sentence


def test_a_click_places_the_knn_query(tab):
    tab.open("knn")
    with tab.new_run():
        tab.page.mouse.click(*tab.spot(0.2, 0.7))
    assert "prediction is class A" in tab.go_to(-1).sentence


def test_dragging_along_the_knn_curve_sets_k(tab):
    tab.open("knn?view=choose-k")
    with tab.new_run():
        tab.drag(tab.handle("k"), tab.spot(0.01, 0.9, panel=1))
    tab.page.wait_for_url("**n_neighbors=1*")


def test_pointing_at_a_node_or_a_region_highlights_its_twin(tab):
    tab.open("decision-tree?max_depth=1").go_to(-1)
    for panel, spot in ((1, (0.37, 0.47)), (0, (0.03, 0.03))):
        tab.page.mouse.move(0, 0)
        other = 1 - panel
        before = tab.pixels(other)
        tab.page.mouse.move(*tab.spot(*spot, panel=panel))
        tab.page.wait_for_function(
            "([canvas, before]) => canvas.toDataURL() !== before",
            arg=[tab.player.locator(".pl-canvas").nth(other).element_handle(), before],
        )
        assert tab.pixels(other) != before


def test_cross_validation_sets_the_depth(tab):
    tab.open("decision-tree?max_depth=1")
    assert tab.steps == 2
    with tab.new_run():
        tab.button("Set depth by cross-validation").click()
    assert "the maximum depth is 5" in tab.go_to(-1).player.inner_text()


def test_hovering_enlarges_clicks_edit_and_training_goes_on(tab):
    layout = NetworkLayout.of(Plan.of(TOPIC, Setup()).fit())
    inputs, hidden = layout.columns[:2]

    def at(x, y):
        return tab.spot(x / WIDTH, 1 - y / HEIGHT)

    tab.open("neural-network").go_to(-1)
    output = tab.pixels(1)
    tab.page.mouse.move(*at(hidden.x, hidden.y[1]))
    tab.player.get_by_text("Layer 1, neuron 2").wait_for()
    assert tab.go_to(-1).pixels(1) != output

    with tab.new_run():
        tab.page.mouse.click(*at(inputs.x, inputs.y[2]))
    with tab.new_run():
        tab.page.mouse.click(*at(*layout.buttons()[3][:2]))
    assert "53 weights" in tab.go_to(0).sentence  # 3·7 + 7·4 + 4

    with tab.new_run():
        tab.button("Train further").click()
    assert "Epoch 200" in tab.go_to(-1).sentence


def test_the_sweep_passes_the_area_and_ends_on_the_classifiers_own_threshold(tab):
    tab.open("evaluation?model=decision-tree")
    tab.go_to(-2)
    assert "area under the ROC curve" in tab.sentence
    tab.go_to(-1)
    assert "default threshold is 0" in tab.sentence
