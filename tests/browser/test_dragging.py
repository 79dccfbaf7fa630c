"""The picture follows a slider, a handle or a data point while it is held."""

import sys

import pytest

from tests.driving import PHONE, serve


def place_on(slider, share):
    box = slider.bounding_box()
    return box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2


def move_through(app, places):
    """Waits at each place for another picture, and gives their names."""
    runs = []
    for place in places:
        before = app.run
        app.page.mouse.move(*place)
        app.page.wait_for_selector(f"[data-testid=player]:not([data-run='{before}'])")
        runs.append(app.run)
    return runs


def hold(app, place):
    app.page.mouse.move(*place)
    app.page.mouse.down()


def drag_clusters(app):
    start, address = app.open("k-means").settle().run, app.page.url
    slider = app.page.get_by_role("slider", name="Clusters k")
    home = place_on(slider, int(slider.input_value()) / int(slider.get_attribute("max")))
    hold(app, home)
    runs = move_through(app, [place_on(slider, 0.6), place_on(slider, 1), home, place_on(slider, 1)])
    assert runs[2] == start and runs[1] == runs[3] != runs[0] and app.page.url == address
    app.page.mouse.up()
    assert app.settle().run == runs[3] and app.query["n_clusters"] == app.controls()["Clusters k"]
    assert app.open(app.page.url).run == runs[3]


def test_a_slider_is_followed_through_the_socket_and_only_its_release_is_a_change(app):
    drag_clusters(app)
    app.page.wait_for_function("document.querySelector('[data-testid=player]').player.live.open")


@pytest.mark.slow
def test_a_slider_is_followed_through_reruns_where_there_is_no_socket(visit):
    with serve([sys.executable, "-m", "streamlit", "run", "app.py"]) as address:
        app = visit(address)
        drag_clusters(app)
        assert app.player.evaluate("root => root.player.live.socket") is None
        app.page.close()


def test_a_slider_s_next_stop_is_fetched_ahead_but_not_shown(app):
    start = app.open("k-means").settle().run
    app.page.wait_for_function("document.querySelector('.player').player.live.open")
    slider = app.page.get_by_role("slider", name="Clusters k")
    hold(app, place_on(slider, int(slider.input_value()) / int(slider.get_attribute("max"))))
    app.page.wait_for_function("document.querySelector('.player').player.live.kept.size > 0")
    app.page.mouse.up()
    assert app.settle().run == start and "n_clusters" not in app.query


def test_a_handle_is_followed(app):
    app.open("gradient-descent").settle()
    hold(app, app.handle("start"))
    move_through(app, [app.spot(0.7, 0.3, 1), app.spot(0.3, 0.3, 1)])
    held = app.player.inner_text()
    assert "start" not in app.query
    app.page.mouse.up()
    assert app.settle().player.inner_text() == held and "start" in app.query
    assert app.go_to(1).sentence  # a preview has only the caption of the step on show


def first_point(app):
    return app.spot_of(*app.player.evaluate("root => root.player.panels[0].panel.movable[0].map(v => v[0])"))


def test_a_dragged_point_is_one_entry_in_undo_and_a_click_moves_nothing(app):
    start = app.open("svm?view=margin&data=moons&kernel=rbf").settle().run
    app.page.mouse.click(*first_point(app))
    assert app.settle().data_name == "Moons"
    start = app.run
    hold(app, first_point(app))
    move_through(app, [app.spot(0.2, 0.2), app.spot(0.5, 0.1), app.spot(0.8, 0.2)])
    held = app.sentence
    assert app.data_name == "Moons"
    app.page.mouse.up()
    assert app.settle().sentence == held and app.data_name == "Drawn points"
    assert first_point(app) == pytest.approx(app.spot(0.8, 0.2), abs=1)
    app.page.keyboard.press("Control+z")
    assert app.settle().run == start and app.data_name == "Moons"


def test_the_svms_own_line_follows_its_handle_and_goes_into_the_address(app):
    before = app.open("svm").settle().go_to(0).sentence
    with app.new_run():
        app.drag(app.handle("line"), app.spot_of(1, -2))
    assert app.settle().sentence != before and app.step == 0
    assert app.handle("line") == pytest.approx(app.spot_of(1, -2), abs=2)
    assert "line" in app.query


def test_a_point_can_be_drawn_where_a_handle_was(app):
    app.open("knn").settle()
    place = app.handle("query")
    app.click_points()
    app.page.mouse.click(*place)
    assert app.settle().data_name == "Drawn points"
    app.button("Done").click()
    assert app.player.locator("[data-handle=query]").is_visible()


def test_on_a_phone_a_finger_moves_a_point_or_a_slider_below_the_plot(visit):
    app = visit(viewport=PHONE, has_touch=True).open("k-means").settle()
    touch = app.page.context.new_cdp_session(app.page)

    def swipe(start, end):
        before = app.run
        for share in (0, 0.25, 0.5, 0.75, 1):
            x, y = (a + share * (b - a) for a, b in zip(start, end, strict=True))
            kind = "touchMove" if share else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        app.page.wait_for_selector(f"[data-testid=player]:not([data-run='{before}'])")
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        app.settle()

    slider, top = app.player.get_by_role("slider", name="Clusters k"), app.spot(0, 0)
    assert app.spot(1, 1)[1] < place_on(slider, 0)[1] < PHONE["height"]
    swipe(place_on(slider, int(slider.input_value()) / int(slider.get_attribute("max"))), place_on(slider, 1))
    assert app.query["n_clusters"] == slider.get_attribute("aria-valuetext") == app.controls()["Clusters k"]
    swipe(first_point(app), app.spot(0.5, 0.05))
    assert app.data_name == "Drawn points" and app.spot(0, 0)[1] == pytest.approx(top[1], abs=2)


def test_full_screen_has_the_main_sliders_and_they_take_the_keyboard(tab):
    slider = tab.open("k-means").settle().player.get_by_role("slider", name="Clusters k")
    assert not slider.count()
    tab.player.evaluate("root => root.player.setPresenting(true)")
    before = int(slider.get_attribute("aria-valuetext"))
    slider.press("ArrowRight")
    slider.press("ArrowRight")
    assert tab.settle().query["n_clusters"] == tab.controls()["Clusters k"] == str(before + 2)
    tab.player.evaluate("root => root.player.setPresenting(false)")
