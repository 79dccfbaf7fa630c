"""Zooming, the legend's switches, and enlarging and hiding panels: by mouse, touch and keyboard."""

import re

import numpy as np
import pytest

from tests.browser.test_teaching import copied_link, download
from tests.driving import PHONE

KNN = "knn?data=moons&step=0"
# How far, in pixels, the canvas would draw each tick's value from where Plotly has its grid line.
MISALIGNMENT = """(root) => {
  const { view, panel, area, chart } = root.player.panels[0];
  const origin = area.getBoundingClientRect();
  const gridLines = (name) => [...chart.node.querySelectorAll(`.${name}grid`)];
  return Math.max(...["x", "y"].flatMap((name) => gridLines(name).map((line) => {
    const box = line.getBoundingClientRect();
    const drawn = name === "x" ? box.x + box.width / 2 - origin.x : box.y + box.height / 2 - origin.y;
    return Math.abs(drawn - view[name].toPixel((line.__data__.x - panel[name].offset) / panel[name].scale));
  })));
}"""
IN_VIEW = """async (root, i) => {
  await root.player.paint();
  const { x, y } = root.player.panels[i].labelled;
  return [x.low, x.high, y.low, y.high];
}"""
# Counts the canvas's pixels that have the full colour of the first class.
FIRST_CLASS_PIXELS = """async (root, i) => {
  await root.player.paint();
  const { canvas, theme } = root.player.panels[i];
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const wanted = [...theme.channels(0), 255];
  let count = 0;
  for (let at = 0; at < data.length; at += 4)
    count += wanted.every((value, c) => Math.abs(data[at + c] - value) < 9);
  return count;
}"""
SHARP = """() => {
  const { sharp, labelled } = document.querySelector(".player").player.panels[0];
  return sharp[0]?.extent[0] === labelled.x.low && sharp[0].extent[3] === labelled.y.high;
}"""


def in_view(app, panel=0):
    return np.array(app.player.evaluate(IN_VIEW, panel))


def sides(bounds):
    return np.diff(bounds)[::2]


def mode_bar(app, name):
    return app.player.locator(".pl-panel").first.get_by_role("button", name=name, exact=True)


def approach(app):
    app.page.mouse.move(*app.spot(0.1, 0.9))
    mode_bar(app, "Pan").wait_for()


def wheel_in(app, across, down):
    app.page.mouse.move(*app.spot(across, down))
    app.page.keyboard.down("Control")
    app.page.mouse.wheel(0, -100)
    app.page.keyboard.up("Control")
    app.page.wait_for_function("document.querySelector('.player').player.panels[0].viewport.settled")


def shown_panels(app):
    return [panel.is_visible() for panel in app.player.locator(".pl-panel").all()]


def plot_size(app, panel=0):
    measure = "async (root, i) => (await root.player.refit(true), root.player.panels[i].view.area)"
    area = app.player.evaluate(measure, panel)
    return np.array([area["width"], area["height"]])


def test_the_mouse_zooms_and_pans_and_the_marks_follow(app):
    app.open(KNN).settle()
    whole, run = in_view(app), app.run
    assert not app.player.locator(".modebar").count()  # a plot that nobody approaches stays static
    approach(app)
    assert not app.player.locator(".modebar-btn--logo").count()

    app.drag(app.spot(0.1, 0.1), app.spot(0.6, 0.3))
    boxed = in_view(app)
    assert sides(boxed) == pytest.approx(sides(whole) / 2, rel=0.01)  # both, to keep the scales equal
    assert app.player.evaluate(MISALIGNMENT) < 1
    app.page.wait_for_function(SHARP)
    assert app.settle().run == run  # the drag placed no query point

    mode_bar(app, "Pan").click()
    app.drag(app.spot(0.3, 0.2), app.spot(0.1, 0.2), release=False)
    assert in_view(app)[0] - boxed[0] == pytest.approx(0.2 * sides(boxed)[0], rel=0.02)
    assert app.player.evaluate(MISALIGNMENT) < 1
    app.page.mouse.up()
    panned = in_view(app)
    assert panned[0] - boxed[0] == pytest.approx(0.2 * sides(boxed)[0], rel=0.02)

    with app.new_run():
        app.page.mouse.click(*app.spot(0.5, 0.5))
    assert app.handle("query") == pytest.approx(app.spot(0.5, 0.5), abs=1.5)
    with app.new_run():
        app.drag(app.handle("query"), app.spot(0.3, 0.7))
    assert app.settle().handle("query") == pytest.approx(app.spot(0.3, 0.7), abs=1.5)
    assert in_view(app.go_to(-1)) == pytest.approx(panned)
    app.page.wait_for_function(SHARP)

    run = app.settle().run
    app.page.mouse.dblclick(*app.spot(0.8, 0.8))
    assert in_view(app) == pytest.approx(whole)
    assert app.settle().run == run

    keep = "root => root.player.panels[0].area.addEventListener('pointerdown', e => e.preventDefault())"
    app.player.evaluate(keep)
    app.drag(app.spot(0.1, 0.1), app.spot(0.3, 0.3))
    assert in_view(app) == pytest.approx(whole)

    place = whole[0] + 0.25 * sides(whole)[0]
    wheel_in(app, 0.25, 0.5)
    wheeled = in_view(app)
    assert (sides(wheeled) < 0.9 * sides(whole)).all()
    assert app.spot_of(place, 0)[0] == pytest.approx(app.spot(0.25, 0.5)[0], abs=1.5)
    app.page.mouse.wheel(0, 100)
    app.page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 0")
    assert in_view(app) == pytest.approx(wheeled)

    with app.new_run():
        app.menu("data_picker").get_by_role("button", name="Penguins").click()
    assert app.player.evaluate("root => root.player.panels[0].viewport.ranges") is None


def ticks_of(svg):
    return [float(text.replace("−", "-")) for text in re.findall(r">(−?[\d.]+)</text>", svg)]


def test_a_comparison_shares_its_zoom_and_legend_and_exports_them(visit):
    app = visit(viewport={"width": 1280, "height": 720}).open("svm?lesson=outlier").settle().go_to(-1)
    assert shown_panels(app) == [True, True, False]
    assert app.player.locator(".pl-legend").filter(visible=True).count() == 1
    ordinary = plot_size(app)
    app.player.evaluate("root => root.player.setPresenting(true)")
    assert (plot_size(app) >= ordinary).all()
    app.page.set_viewport_size({"width": 1920, "height": 1080})
    assert (np.minimum(plot_size(app, 0), plot_size(app, 1)) >= [750, 560]).all()
    app.player.evaluate("root => root.player.setPresenting(false)")

    before = download(app, app.menu("Export"), "SVG").decode()
    app.page.keyboard.press("Escape")
    blue = "rgb({},{},{})".format(*app.player.evaluate("root => root.player.theme.channels(0)"))
    assert app.player.evaluate(FIRST_CLASS_PIXELS, 1) > 100
    app.player.get_by_role("button", name="A", exact=True).click()
    app.nudge("Cost of slack C")
    assert [app.player.evaluate(FIRST_CLASS_PIXELS, panel) for panel in (0, 1)] == [0, 0]

    approach(app)
    whole = in_view(app)
    for _ in range(3):
        mode_bar(app, "Zoom in").click()
    assert sides(in_view(app, 1)) == pytest.approx(sides(whole) / 8)
    app.page.wait_for_function(SHARP)
    after = download(app, app.settle().menu("Export"), "SVG").decode()
    assert blue in before
    assert blue not in after
    low, high = min(in_view(app)), max(in_view(app))
    assert low <= min(ticks_of(after)) < max(ticks_of(after)) <= high < max(ticks_of(before))
    assert ">on the margin<" in after
    assert (after.count(">margin edges<"), after.count(">Primal and dual objectives<")) == (1, 0)


def test_the_keyboard_zooms_and_arranges_panels_and_a_link_keeps_them(app):
    app.open("svm?view=margin&step=3").settle()
    whole, small, run = in_view(app), plot_size(app, 1), app.run
    app.button("Enlarge this panel").focus()
    mode_bar(app, "Zoom in").press("Enter")
    zoomed = in_view(app)
    assert sides(zoomed) == pytest.approx(sides(whole) / 2)
    app.page.keyboard.press("ArrowRight")
    assert in_view(app)[0] - zoomed[0] == pytest.approx(0.1 * sides(zoomed)[0])
    assert app.step == 3
    mode_bar(app, "Reset axes").press("Enter")
    assert in_view(app) == pytest.approx(whole)

    app.player.get_by_role("button", name="Hide this panel").last.press("Enter")
    assert shown_panels(app) == [True, True, False]
    app.page.keyboard.press("Enter")  # the focus is on the button that brings it back
    assert shown_panels(app) == [True, True, True]
    app.player.get_by_role("button", name="Enlarge this panel").nth(1).press("Enter")
    assert (plot_size(app, 1) > 2 * small).all()
    assert (app.settle().query["panels"], app.run) == ("2", run)

    app.open(copied_link(app)).settle()
    assert shown_panels(app) == [False, True, False]
    with app.new_run():
        app.page.get_by_role("radio", name="Slack").click()
    assert shown_panels(app) == [True, True, True]


def test_two_fingers_zoom_and_one_scrolls_on_a_phone(visit):
    app = visit(viewport=PHONE, has_touch=True, is_mobile=True).open(KNN).settle()
    screen = app.page.context.new_cdp_session(app.page)

    def swipe(*paths):
        fingers = np.stack([np.linspace(app.spot(*start), app.spot(*end), 6) for start, end in paths], axis=1)
        for i, places in enumerate([*fingers, []]):
            kind = "touchStart" if i == 0 else "touchMove" if len(places) else "touchEnd"
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(places)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    whole, run = in_view(app), app.run
    swipe([(0.35, 0.85), (0.2, 0.85)], [(0.65, 0.85), (0.8, 0.85)])
    pinched = in_view(app)
    assert sides(pinched) == pytest.approx(sides(whole) / 2, rel=0.03)
    assert app.page.evaluate("visualViewport.scale") == 1

    mode_bar(app, "Pan").tap()
    swipe([(0.1, 0.9), (0.1, 0.6)])
    assert pinched[2] - in_view(app)[2] == pytest.approx(0.3 * sides(pinched)[1], rel=0.05)
    mode_bar(app, "Reset axes").tap()
    swipe([(0.1, 0.9), (0.1, 0.3)])
    app.page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 0")
    assert in_view(app) == pytest.approx(whole)
    assert app.settle().run == run

    opener = app.page.get_by_test_id("stExpandSidebarButton")
    assert "settings" in opener.evaluate("node => getComputedStyle(node, '::after').content")
    opener.tap()
    menu = app.menu("data_picker")
    menu.get_by_role("button", name="Penguins").wait_for()
    box = menu.bounding_box()
    assert 0 <= box["y"] < box["y"] + box["height"] <= PHONE["height"]
    assert box["height"] > 0.8 * PHONE["height"]
