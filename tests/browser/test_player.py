import sys

import numpy as np
import pytest

from tests.browser.conftest import MOTION
from tests.browser.samples import table
from tests.driving import PHONE, serve


def test_a_page_plays_once_on_opening_and_says_why_it_ended(visit):
    app = visit(**MOTION).open("k-means?max_iter=2")
    app.page.wait_for_selector(f"[data-step='{app.steps - 1}']")
    assert "Stopped at the limit of 2 iterations" in app.sentence


def test_playing_changes_the_picture_without_the_server(tab):
    tab.open("k-means?step=0").page.emulate_media(**MOTION)
    first = tab.pixels()
    tab.sent.clear()
    tab.requests.clear()
    tab.page.keyboard.press("Space")
    tab.page.wait_for_function("() => document.querySelector('[data-testid=player]').dataset.step >= 2")
    tab.page.keyboard.press("Space")
    assert tab.pixels() != first
    tab.go_to(1).page.keyboard.press("ArrowLeft")  # it glides back, and ends on the same picture
    tab.page.wait_for_function("() => document.querySelector('.player').player.transport.position === 0")
    assert tab.pixels() == first
    assert tab.sent == []
    assert [url for url in tab.requests if not url.endswith(".woff2")] == []


def test_keys_step_and_stepping_back_restores_the_picture(tab):
    tab.open("k-means?step=2")

    def press(key, step):
        tab.page.keyboard.press(key)
        tab.page.wait_for_selector(f"[data-step='{step}']")
        return tab.pixels(), tab.sentence

    earlier = tab.pixels(), tab.sentence
    assert press("ArrowRight", 3) != earlier
    assert press("ArrowLeft", 2) == earlier
    press("End", tab.steps - 1)
    press("Home", 0)
    tab.nudge("Clusters k")  # the slider has the keyboard, so the player stays where it is
    assert tab.step == 0


def test_after_a_change_the_player_stays_at_the_end_and_is_not_rebuilt(tab):
    tab.open("k-means").go_to(-1)
    tab.player.evaluate("root => { root.marked = true; }")
    tab.nudge("Clusters k")
    assert tab.step == tab.steps - 1
    tab.nudge("Noise")
    assert tab.player.evaluate("root => root.marked")
    assert "n_clusters=5" in tab.page.url and "data.noise=0.3" in tab.page.url


def test_clicking_a_curve_goes_to_that_step(tab):
    tab.open("k-means?step=0")
    tab.page.mouse.click(*tab.spot(0.99, 0.5, panel=1))
    tab.page.wait_for_selector(f"[data-step='{tab.steps - 1}']")
    assert "No point changed cluster" in tab.sentence


def test_a_starting_centre_can_be_dragged_or_moved_by_keys(tab):
    tab.open("k-means?step=0")
    target = tab.spot(0.9, 0.1)
    with tab.new_run():
        tab.drag(tab.handle("start", 1), target)
    np.testing.assert_allclose(tab.handle("start", 1), target, atol=2)
    assert "the positions that you chose" in tab.sentence
    with tab.new_run():
        tab.player.locator("[data-handle=start]").nth(1).press("ArrowLeft")
    assert tab.handle("start", 1)[0] < target[0] - 4


def test_the_whole_page_fits_a_phone(visit):
    phone = visit(viewport=PHONE).open("k-means")
    assert phone.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    first, second = (phone.player.locator(".pl-panel").nth(i).bounding_box() for i in (0, 1))
    assert second["y"] >= first["y"] + first["height"] and first["width"] > 350


@pytest.mark.slow
def test_a_deep_link_wakes_a_fresh_server_under_a_base_path(visit):
    with serve(base="course/ml") as address:
        app = visit(address).open("k-means?n_clusters=2&step=1")
        assert app.step == 1 and app.page.url.startswith(f"{address}/k-means?")
        app.nudge("Clusters k")
        app.go_home().open_card("k-means")
        assert app.page.get_by_role("heading", name="k-means clustering").is_visible()
        app.page.close()


def test_the_tabs_show_the_source_the_numbers_and_the_check(app):
    app.open("k-means")
    for tab, text in (("Source", "def learn("), ("Check against scikit-learn", "The two results agree.")):
        app.page.get_by_role("radio", name=tab).click()
        app.page.get_by_text(text).first.wait_for()
    app.page.get_by_role("radio", name="Numbers").click()
    app.page.get_by_test_id("stDataFrame").filter(has_text="inertia").wait_for()
    app.idle()


def test_axes_that_a_change_moved_match_those_of_a_fresh_page(tab, app):
    def ticks(app):
        return app.player.locator(".xtick, .ytick").evaluate_all(
            "ticks => ticks.map(t => t.textContent + t.firstChild.getAttribute('transform')).sort()"
        )

    before = ticks(tab.open("k-means"))
    tab.nudge("Noise")
    tab.nudge("Clusters k")
    assert before != ticks(tab) == ticks(app.open(tab.page.url))


# A server on which a sweep of more than 4 points never ends, so only a change can stop it.
ENDLESS_SWEEPS = """
import time
from streamlit.web import cli
from playground.experiments import building

def endless(plan, control, view, progress, sweep=building.sweep):
    while len(plan.points.X) > 4:
        progress(0.5)
        time.sleep(0.02)
    return sweep(plan, control, view, progress)

building.sweep = endless
cli.main()
"""


def test_long_work_shows_progress_without_moving_the_player_and_yields_to_the_next_change(visit):
    with serve([sys.executable, "-c", ENDLESS_SWEEPS, "run", "app.py"]) as address:
        app = visit(address).open("k-means").settle()
        place = app.player.bounding_box()
        app.menu("Sweep").get_by_role("button", name="Clusters k").click()
        bar = app.page.get_by_test_id("stProgress")
        bar.wait_for()
        assert bar.bounding_box()["y"] == 0 and app.player.bounding_box() == place

        app.player.evaluate(
            "root => { root.runs = new Set(); new MutationObserver(() => root.runs.add(root.dataset.run))"
            ".observe(root, { attributeFilter: ['data-run'] }); }"
        )
        before = app.run
        app.nudge("Points", "Home")
        assert app.settle().query["data.n"] == "4" and app.query["sweep"] == "n_clusters"
        assert {*app.player.evaluate("root => [...root.runs]")} - {before} == {app.run}
        app.page.close()


@pytest.mark.slow
def test_a_browser_that_blocks_storage_keeps_an_upload_from_page_to_page_and_says_so(app):
    app.page.add_init_script(
        "for (const name of ['sessionStorage', 'indexedDB'])"
        "  Object.defineProperty(window, name, { get() { throw new DOMException('Blocked'); } })"
    )
    with app.open("k-means").new_run():
        app.upload("mine.csv", table())
    app.page.get_by_text("a reload would lose it").wait_for()
    assert app.go("dbscan").data_name == app.back().data_name == "mine.csv"


@pytest.mark.slow
def test_the_first_picture_does_not_wait_for_plotly_and_plays_once_it_has_axes(visit):
    app, waiting = visit(**MOTION), []
    app.page.route("**/plotly.min.js", lambda route: waiting.append(route), times=1)
    with app.page.expect_request("**/plotly.min.js"):
        app.page.goto(f"{app.address}/k-means?max_iter=2")
    app.page.wait_for_selector("[data-step='0']")
    app.idle().page.evaluate(  # in 90 frames, a player that was not held would move on
        "async () => { for (let i = 0; i < 90; i++) await new Promise(requestAnimationFrame); }"
    )
    early = app.pixels()
    assert (app.step, app.run, app.player.locator(".xtick").count()) == (0, None, 0)

    app.page.route("**/plotly.min.js", lambda route: route.abort())
    waiting[0].abort()
    app.page.get_by_text("The axes have not loaded").wait_for()
    app.page.unroute("**/plotly.min.js")
    app.ready().page.wait_for_selector(f"[data-step='{app.steps - 1}']")
    assert app.player.locator(".xtick").count() > 2 and not app.page.get_by_test_id("notes").inner_text()
    assert app.go_to(0).pixels() == early
    app.errors[:] = [error for error in app.errors if "plotly.min.js" not in error]
