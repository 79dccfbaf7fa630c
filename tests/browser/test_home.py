"""The home page: its demonstration and its search."""

from playwright.sync_api import expect

from tests.browser.conftest import MOTION
from tests.driving import LAPTOP


def test_the_demonstration_plays_by_itself_beside_one_start_button(visit):
    app = visit(**MOTION).open("")
    expect(app.page.get_by_test_id("sentence")).to_contain_text("Each centre moves")
    for part in (app.page.get_by_role("link", name="Start here"), app.page.get_by_role("slider").last):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= LAPTOP["height"]


def test_the_demonstration_can_be_changed_and_leaves_the_visitors_work_alone(app):
    app.open("k-means?data=moons&n_clusters=2").settle()
    before = app.query, app.run, app.controls()
    first = app.go_home().run
    app.nudge("Clusters")
    rings = app.settle().player.locator("[data-handle]")
    assert rings.count() == 5
    with app.new_run():
        app.drag(app.handle(rings.first.get_attribute("data-handle")), app.spot(0.1, 0.9))
    assert not app.settle().notice and not app.query

    assert app.reload().run == first
    app.back()
    assert (app.query, app.run, app.controls()) == before
    app.page.go_forward()
    app.open_card("k-means")
    assert (app.run, app.controls()) == before[1:]
    assert app.go("dbscan").data_name == "Moons"


def test_a_search_narrows_the_gallery_and_shows_the_words_as_typed(app):
    gallery = app.open("").page.locator(".st-key-topics")
    expect(gallery.locator("a[href$='kernels']")).to_contain_text("Builds on: Support vector machines")
    box = gallery.get_by_label("Search the topics")
    box.fill("**<b>qqq</b>** $x$")
    expect(gallery).to_contain_text("No page was found for “**<b>qqq</b>** $x$”")
    box.fill("elbow")
    expect(gallery).to_contain_text("for “elbow”")
    expect(gallery.get_by_role("link").first).to_contain_text("k-means clustering")
    assert gallery.locator("a[href$='svm']").count() == 0
    assert app.open_card("k-means").slug == "k-means"
