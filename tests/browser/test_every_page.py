from playground.experiments import catalog
from tests.driving import LAPTOP

SWITCHES = 50
ONE_ROW = 50  # pixels, for the title, the views and the toolbar
COUNT_WEBGL = """
window.webglContexts = 0;
const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  window.webglContexts += kind.includes("webgl");
  return getContext.call(this, kind, ...rest);
};
"""
PAINT_BETWEEN_STEPS = """({ player }) => {
  player.transport.position = Math.max(0, player.transport.step - 0.5);
  return player.paint();
}"""


def leftovers(app):
    """Live players, plots, and listeners on the window and the document, after a collection."""
    devtools = app.page.context.new_cdp_session(app.page)

    def remote(expression):
        return devtools.send("Runtime.evaluate", {"expression": expression})["result"]["objectId"]

    devtools.send("HeapProfiler.collectGarbage")
    prototype = remote("Object.getPrototypeOf(document.querySelector('.player').player)")
    players = devtools.send("Runtime.queryObjects", {"prototypeObjectId": prototype})["objects"]
    listeners = [
        devtools.send("DOMDebugger.getEventListeners", {"objectId": remote(target)})["listeners"]
        for target in ("window", "document")
    ]
    devtools.detach()
    return players["description"], app.page.locator(".js-plotly-plot").count(), *map(len, listeners)


def test_a_walk_through_the_whole_gallery_plays_every_page_on_a_laptop_and_leaks_nothing(app):
    app.page.add_init_script(COUNT_WEBGL)
    titles = [entry.title for entry in catalog.entries().values()]

    def move(direction):
        with app.new_run():
            app.page.get_by_role("link", name=direction).click()
        for step in (0, -1, app.steps // 2):
            assert "NaN" not in app.go_to(step).player.inner_text()
        app.player.evaluate(PAINT_BETWEEN_STEPS)
        bar = app.player.locator(".pl-bar").bounding_box()
        assert bar["y"] + bar["height"] <= LAPTOP["height"] or app.slug not in catalog.topic_slugs(), app.slug
        assert app.page.locator(".st-key-header").bounding_box()["height"] < ONE_ROW, app.slug
        return app.page.locator(".page-title").inner_text()

    app.open("k-means")
    assert sorted(move("Next:") for _ in titles) == sorted(titles)
    after_one_round = leftovers(app)
    for direction in ("Next:", "Back:") * ((SWITCHES - len(titles) + 1) // 2):
        move(direction)
    assert leftovers(app) == after_one_round
    assert after_one_round[0] in ("Array(1)", "Array(2)")  # React may hold the page before this one
    assert app.page.evaluate("webglContexts") == 0
