"""Slow and broken connections, restarts and quick hands."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.topics.classification.neural_network.layout import NetworkLayout
from playground.topics.other_learning.reinforcement import MEADOW
from tests.browser.samples import table
from tests.driving import TIMEOUT_MS, Server


def go_offline(app, line):
    line.cut()
    expect(app.page.get_by_role("status").filter(has_text="no connection")).to_be_visible()


@pytest.mark.slow
def test_a_slider_moved_to_and_fro_on_a_slow_line_counts_every_press(far):
    start = far.open("gradient-descent").settle().run
    slider = far.page.get_by_role("slider", name="Learning rate")
    slider.focus()
    for key in 2 * (3 * ["ArrowRight"] + 3 * ["ArrowLeft"]):
        far.page.keyboard.press(key)
        far.page.wait_for_timeout(300)  # so that answers arrive between the presses
    assert far.settle().run == start and not far.page.get_by_role("dialog").count()


@pytest.mark.slow
def test_after_a_restart_the_page_works_and_no_press_or_stroke_is_lost(far, line):
    far.open("k-means?data=moons&data.n=10").settle().click_points((0.1, 0.1), (0.9, 0.9))
    far.settle()
    line.swallowing.add("up")  # the line is dead, and the browser does not know it yet
    far.page.get_by_role("slider", name="Clusters").press("ArrowRight")
    far.click_points((0.3, 0.3))
    go_offline(far, line)
    far.click_points((0.4, 0.4))
    line.server.restart()
    line.mend()
    assert far.settle().controls()["Clusters k"] == far.query["n_clusters"] == "5"
    far.nudge("Clusters")
    assert far.settle().query["n_clusters"] == "6" and "Copy link" in far.menu("Share").inner_text()
    far.page.keyboard.press("Escape")
    assert far.go("data").reload().sentence.startswith("14 points")


def test_a_stroke_counts_once_whether_it_or_its_answer_was_lost_in_a_short_outage(far, line):
    far.open("data?data=moons&data.n=10").settle()
    line.swallowing.add("down")
    far.click_points((0.2, 0.2))
    assert line.swallowed.wait(TIMEOUT_MS / 1000)  # the server has begun to answer
    go_offline(far, line)
    far.click_points((0.4, 0.4))
    line.mend()
    assert far.settle().sentence.startswith("12 points")


@pytest.mark.slow
def test_a_large_upload_moves_to_another_replica_and_back_works_offline(far, line):
    far.open("data").settle()
    with far.new_run():
        far.upload("large.csv", table(120_000))  # more than one piece
    sentence = far.settle().sentence
    far.go("k-means")
    go_offline(far, line)
    far.page.evaluate("history.back()")
    with Server() as replica:
        line.server = replica
        line.mend()
        assert far.settle().slug == "data" and far.sentence == sentence and far.data_name == "large.csv"
        assert far.forward().slug == "k-means" and far.data_name == "large.csv"
        far.page.goto("about:blank")


@pytest.mark.slow
def test_quick_presses_of_back_and_forward_keep_the_history_whole(far):
    far.open("k-means").settle()
    addresses = [far.page.url, *(far.go(slug).page.url for slug in ("dbscan", "hierarchical", "pca"))]
    for step in (-1, -1, -1, 1):
        far.page.evaluate(f"history.go({step})")
        far.page.wait_for_timeout(150)  # less than a round trip
    assert far.settle().page.url == addresses[1] and far.page.locator("h1").inner_text() == "DBSCAN"
    assert [far.forward().page.url for _ in range(2)] == addresses[2:]


@pytest.mark.slow
def test_a_stroke_made_just_before_leaving_follows_to_the_next_page(far):
    far.open("pca?data=moons&data.n=10").settle()
    far.click_points((0.2, 0.2), (0.4, 0.4))
    assert far.go("data").sentence.startswith("12 points")


@pytest.mark.slow
def test_quick_clicks_on_the_grid_each_leave_a_wall(far):
    far.open("reinforcement").settle()
    rows = MEADOW.split()
    free = [(x, -y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "."][:4]
    for spot in [far.spot_of(*cell) for cell in free]:
        far.page.mouse.click(*spot)
    assert far.settle().query["map"].count("#") == MEADOW.count("#") + 4


@pytest.mark.slow
def test_quick_clicks_each_add_a_neuron(far):
    far.open("neural-network?hidden_layer_sizes=%222%22").settle()
    panel = far.player.evaluate("root => root.player.panels.findIndex(({ panel }) => panel.click)")
    spot = far.spot_of(*neuron_button(), panel)
    for _ in range(3):
        far.page.mouse.click(*spot)
    assert json.loads(far.settle().query["hidden_layer_sizes"]) == "5"


def neuron_button():
    fit = Plan.of(catalog.load("neural-network"), Setup(settings={"hidden_layer_sizes": "2"})).fit()
    button = NetworkLayout.of(fit).buttons()[-1]
    return button.x, button.y


@pytest.mark.slow
def test_quick_clicks_each_reveal_a_label(far):
    far.open("semi-supervised").settle()
    for spot in [far.spot(across, 0.5) for across in (0.25, 0.45, 0.7)]:
        far.page.mouse.click(*spot)
    assert len(json.loads(far.settle().query["clicks"])) == 3


def test_the_map_can_be_restored_while_the_typed_one_is_invalid(tab):
    good = tab.open("reinforcement").settle().run
    tab.open("reinforcement?map=nonsense").settle().button("Restore the map").click()
    assert tab.settle().run == good


@pytest.mark.slow
@pytest.mark.parametrize("button", ["Copy link", "Save experiment"])
def test_a_prompt_typed_just_before_the_click_is_in_the_link_and_the_file(far, button):
    menu = far.open("k-means").settle().menu("Share")
    menu.get_by_role("textbox", name="Prompt").fill("Why three?")
    if button == "Copy link":
        far.button(button).click()
        assert (
            dict(parse_qsl(urlsplit(menu.get_by_label("Copied text").input_value()).query))["prompt"]
            == "Why three?"
        )
    else:
        with far.page.expect_download() as saved:
            far.button(button).click()
        assert json.loads(saved.value.path().read_text("utf-8"))["prompt"] == "Why three?"


@pytest.mark.slow
def test_a_module_that_fails_to_load_gives_a_message_and_a_way_on(app):
    app.page.route("**/handles.js", lambda route: route.abort(), times=1)
    app.page.goto(f"{app.address}/k-means")
    expect(app.page.get_by_role("alert")).to_contain_text("The player did not load")
    app.button("Reload the page").click()
    assert app.settle().steps > 1
    app.errors[:] = [error for error in app.errors if "handles.js" not in error]


def test_a_file_past_the_limit_is_refused_in_plain_sight(app):
    app.open("data").upload("huge.csv", bytes(21 * 2**20))
    expect(app.page.get_by_role("alert")).to_have_text(
        "“huge.csv” has 21 MB, and the limit is 20 MB. Choose a smaller file."
    )


@pytest.mark.slow
def test_a_stroke_whose_request_streamlit_drops_is_sent_again(app):
    app.open("data?data=moons&data.n=10").settle()
    app.page.evaluate("mlPlayground.tab.outbox.deliver = () => {}; 0")
    app.click_points((0.2, 0.2))
    assert app.settle().sentence.startswith("11 points")
