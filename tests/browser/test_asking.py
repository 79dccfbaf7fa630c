"""Hover text and the query point, by mouse, touch and keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

from playground.algorithms.descent.losses import sigmoid
from playground.wording import num
from tests.topics.scenes import built


def tip_of(app):
    return app.player.locator(".pl-tip:visible")


def number_after(label, tip):
    expect(tip).to_contain_text(label)
    return float(tip.inner_text().split(label)[1].split("\n")[0].replace("−", "-"))


def loneliest(X):
    return np.sort(np.linalg.norm(X[:, None] - X, axis=2))[:, 1].argmax()


def test_a_point_a_curve_and_a_field_answer_the_mouse(tab):
    fit, tip = built("logistic-regression").current, tip_of(tab)
    X, run = fit.problem.X, fit.run
    i = loneliest(X)

    def probability(step, place):
        return sigmoid(run.algorithm.scores(run.steps[step], np.array([place])))[0]

    tab.open("logistic-regression").go_to(3)
    sigmoid_panel = tab.pixels(1)
    tab.page.mouse.move(*tab.spot_of(*X[i]))
    expect(tip).to_contain_text(f"Row {i + 1}\nx₁: {num(X[i, 0])}")
    expect(tip).to_contain_text(f"Class: {fit.problem.classes[fit.problem.y[i]]}")
    expect(tip).to_contain_text(f"Probability of B: {num(probability(3, X[i]), 3)}")
    assert tab.go_to(3).pixels(1) != sigmoid_panel
    tab.go_to(9)
    expect(tip).to_contain_text(f"Probability of B: {num(probability(9, X[i]), 3)}")

    tab.page.mouse.move(*tab.spot_of(20, run.steps[20].cost, panel=2))
    expect(tip).to_have_text(f"Step: 20\ncost: {num(run.steps[20].cost)}")

    place = (-2.0, 6.0)
    tab.page.mouse.move(*tab.spot_of(*place))
    assert number_after("Probability of B ≈ ", tip) == pytest.approx(probability(9, place), abs=0.03)
    tab.page.mouse.move(0, 0)
    expect(tip).to_have_count(0)


def test_the_keyboard_walks_through_the_points_and_moves_the_query(tab):
    fit, tip = built("gradient-descent").current, tip_of(tab)
    tab.open("gradient-descent").go_to(-1).player.focus()
    for key in "p", "p", "p", "Shift+P":
        tab.page.keyboard.press(key)
    expect(tip).to_contain_text("Row 2\n")
    residual = fit.problem.y[1] - fit.run.predict(fit.problem.X)[1]
    expect(tip).to_contain_text(f"Residual y − ŷ: {num(residual, 3)}")
    tab.page.keyboard.press("Escape")
    expect(tip).to_have_count(0)

    said, button = tab.frame.get_by_test_id("prediction"), tab.button("Predict at a point")
    expect(said).to_be_hidden()
    with tab.new_run():
        button.press("Enter")
    expect(said).to_contain_text("the model predicts y =")
    before = said.inner_text()
    with tab.new_run():
        tab.player.locator("[data-handle=query]").press("ArrowRight")
    assert said.inner_text() != before and "query" in tab.settle().query
    with tab.new_run():
        button.click()
    expect(said).to_be_hidden()


def test_a_tap_keeps_its_answer_and_enlarges_a_neuron(visit):
    app = visit(has_touch=True, reduced_motion="reduce").open("neural-network?query=[0,0]").go_to(-1)
    scene, tip, output = built("neural-network").scene, tip_of(app), app.pixels(1)
    boxes = next(layer for layer in scene.panels[0].layers if layer.tips)
    neuron = boxes.tips.index("Layer 1, neuron 2")
    app.page.touchscreen.tap(*app.spot_of(boxes.x[neuron].mean(), boxes.y[neuron].mean()))
    expect(tip).to_have_text("Layer 1, neuron 2")
    assert app.settle().go_to(-1).pixels(1) != output

    edges = scene.panels[0].layers[0]
    app.page.touchscreen.tap(*app.spot_of(edges.x[-1, 5], edges.y[-1, 5]))
    expect(tip).to_contain_text("Weight w: ")

    # A tap on a point asks about it, and one beside the points moves the query.
    problem, run = built("neural-network").problem, app.run
    app.page.touchscreen.tap(*app.spot_of(*problem.X[loneliest(problem.X)], panel=1))
    expect(tip).to_contain_text("Used for: training")
    assert app.settle().run == run
    with app.new_run():
        app.page.touchscreen.tap(*app.spot(0.04, 0.5, panel=1))
    app.frame.get_by_test_id("sentence").tap()
    expect(tip).to_have_count(0)


def test_a_rows_name_stays_text(app):
    rows = "".join(f"<b>Å{i}</b>_{{x}},{i},{i * i % 7}\n" for i in range(20))
    app.open("k-means").upload("towns.csv", f"town,a,b\n{rows}".encode())
    app.settle().go_to(-1).player.focus()
    app.page.keyboard.press("p")
    expect(tip_of(app)).to_contain_text("<b>Å0</b>_{x} (row 1)")
