import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from playground.experiments import catalog
from tests.browser.conftest import MOTION
from tests.browser.test_own_data import CSV
from tests.driving import serve
from tests.marks import slow_except


def download(app, menu, name):
    with app.page.expect_download() as started:
        menu.get_by_role("button", name=name).click()
    return started.value.path().read_bytes()


def copied_link(app):
    menu = app.menu("Share")
    menu.get_by_role("button", name="Copy link").click()
    menu.get_by_role("button", name="Copied").wait_for()
    link = app.page.evaluate("navigator.clipboard.readText()")
    app.page.keyboard.press("Escape")
    menu.wait_for(state="detached")
    return link


@pytest.mark.parametrize("slug", slow_except(["svm"], catalog.topic_slugs()))
def test_the_link_of_every_page_gives_the_same_run(tab, app, slug):
    tab.open(slug).go_to(tab.steps // 2)
    app.open(copied_link(tab))
    assert (app.run, app.step, app.sentence) == (tab.run, tab.step, tab.sentence)


# The file holds the very scene that the page shows. These pages differ most in what they draw.
@pytest.mark.parametrize(
    "slug", slow_except(["k-means"], ["gradient-descent", "kernels", "bayes", "pca-images", "k-means"])
)
def test_the_animation_plays_offline(tab, visit, slug, tmp_path):
    step = tab.open(slug).steps // 2
    sentence = tab.go_to(step).sentence
    page = tmp_path / "animation.html"
    page.write_bytes(download(tab, tab.menu("Export"), "Animation"))
    app = visit(offline=True, **MOTION)
    app.page.goto(page.as_uri())
    app.page.wait_for_selector("[data-run]")
    assert app.go_to(step).sentence == sentence
    app.go_to(0).button("Play").click()
    app.page.wait_for_selector("[data-step]:not([data-step='0'])")
    assert not [url for url in app.requests if url.startswith("http")]


def test_a_lesson_opens_paused_explains_at_the_end_and_gives_the_data_back(tab):
    tab.open("k-means?data=spirals&n_clusters=7")
    own = tab.run
    with tab.new_run():
        tab.menu("Lessons").get_by_role("button", name="A bad start").click()
    card = tab.page.get_by_test_id("lesson")
    assert (
        tab.settle().step == 0 and "Predict" in card.inner_text() and "What happened" not in card.inner_text()
    )
    tab.go_to(-1)
    assert "a local minimum" in card.inner_text()
    tab.nudge("Clusters k")
    assert "changed this lesson" in card.inner_text()
    with tab.new_run():
        tab.menu("Lessons").get_by_role("button", name="Leave the lesson").click()
    assert tab.run == own and card.is_hidden()


def test_compare_and_sweep(tab):
    tab.open("k-means")
    with tab.new_run():
        tab.menu("Compare").get_by_role("button", name="Pin this run").click()
    tab.nudge("Clusters k")
    assert tab.player.locator(".pl-title").all_inner_texts()[:2] == [
        "Run 1: Clusters k = 4",
        "Run 2: Clusters k = 5",
    ]
    with tab.new_run():
        tab.menu("Sweep").get_by_role("button", name="Clusters k").click()
    assert tab.steps == 10 and tab.go_to(2).sentence.startswith("Clusters k = 3.")


def test_the_arena_leads_to_each_entrant_with_the_uploaded_data(app):
    app.open("arena?view=all-clusterers")
    with app.new_run():
        app.upload("mine.csv", CSV)
    app.player.get_by_role("link", name="k-medoids").click()
    app.page.locator("h1", has_text="k-means").wait_for()
    app.page.get_by_test_id("sentence").filter(has_text="medoid").wait_for()
    assert "mine.csv" in app.idle().page.get_by_test_id("stSidebar").inner_text()


def test_a_saved_experiment_opens_from_another_page_with_its_prompt_as_plain_text(app, visit):
    app.open("k-means?n_clusters=2&title=<i>Week 3</i>&prompt=**Why** $two$?")
    with app.new_run():
        app.upload("mine.csv", CSV)
    saved = download(app, app.menu("Share"), "Save experiment")
    other = visit().open("svm")
    file = {"name": "saved.json", "mimeType": "application/json", "buffer": saved}
    other.menu("Share").locator("input[type=file]").set_input_files(file)
    other.page.wait_for_selector(f"[data-run='{app.run}']")
    assert other.page.get_by_test_id("lesson").inner_text() == "<i>Week 3</i> **Why** $two$?"


@pytest.mark.slow
def test_a_link_carries_drawn_points(app, visit):
    app.open("k-means")
    app.button("Draw").click()
    with app.new_run():
        app.drag(app.spot(0.1, 0.1), app.spot(0.3, 0.2))
    assert visit().open(copied_link(app)).run == app.run


def test_a_damaged_link_gives_a_message_and_the_default_page(app):
    app.open("k-means?n_clusters=100000")
    assert "between 1 and 10" in app.page.get_by_test_id("stAlert").inner_text()
    assert app.steps > 1


def test_the_picture_exports_as_png_and_svg(tab):
    tab.open("svm?view=margin&data=moons&kernel=rbf").go_to(-1)
    menu = tab.menu("Export")
    svg = ElementTree.fromstring(download(tab, menu, "SVG"))
    assert len(svg.findall(".//{*}path")) > 100 and "x₁" in "".join(svg.itertext())
    png = Image.open(io.BytesIO(download(tab, menu, "PNG")))
    assert png.width > 1500 and len(png.getcolors(10**6)) > 200
    assert download(tab, menu, "Steps").count(b"\n") >= tab.steps


@pytest.mark.slow
def test_in_an_iframe_under_community_clouds_prefix(visit):
    with serve(base="~/+") as address:
        app, origin = visit(address, **MOTION), address.removesuffix("/~/+")
        frame = f'<iframe src="{address}/k-means?step=2" allow="fullscreen" width=1340 height=740>'
        app.page.route(f"{origin}/outer", lambda route: route.fulfill(content_type="text/html", body=frame))
        app.page.goto(f"{origin}/outer")
        app.frame = app.page.frames[1]
        link = copied_link(app.ready())
        assert link.startswith(f"{origin}/k-means?") and link.endswith("step=2")
        small = app.player.evaluate("root => parseFloat(getComputedStyle(root).fontSize)")
        app.button("Full screen").click()
        app.frame.wait_for_function("document.fullscreenElement?.matches('.pl-presenting')")
        assert app.player.evaluate("root => parseFloat(getComputedStyle(root).fontSize)") > 1.3 * small
        app.page.keyboard.press("PageDown")
        app.frame.wait_for_selector("[data-step='3']")
        app.page.close()


def test_the_embedded_view_has_no_navigation(app):
    app.open("k-means?embed=true&n_clusters=2")
    assert app.page.get_by_role("link", name="ML Playground").count() == 0
    assert app.page.get_by_text("How it works").count() == 0
    app.nudge("Clusters k")
    assert "embed=true" in app.page.url


@pytest.mark.slow
def test_a_comparison_on_a_drawing_survives_a_reload(app):
    app.open("k-means")
    app.button("Draw").click()
    with app.new_run():
        app.drag(app.spot(0.1, 0.1), app.spot(0.3, 0.2))
    with app.new_run():
        app.menu("Compare").get_by_role("button", name="Pin this run").click()
    app.nudge("Clusters k")
    compared = app.run
    app.page.wait_for_url("**n_clusters=5*")
    app.page.reload()
    app.page.wait_for_selector(f"[data-run='{compared}']")
    assert app.player.locator(".pl-title").first.inner_text() == "Run 1: Clusters k = 4"


def test_a_sweep_is_exported_checked_and_used_at_the_value_on_screen(app):
    app.open("k-means?sweep=n_clusters&step=0").go_to(4)
    value = int(re.match(r"Clusters k = (\d+)", app.sentence)[1])
    menu = app.menu("Export")
    assert value != 3 and f"n_clusters={value}" in download(app, menu, "Python script").decode()
    app.page.keyboard.press("Escape")
    app.page.get_by_role("radio", name="Check against scikit-learn").click()
    app.page.get_by_text(f"This describes the run with Clusters k = {value}.").wait_for()
    app.go_to(5).page.get_by_text(f"This describes the run with Clusters k = {value + 1}.").wait_for()
    with app.new_run():
        app.button("Use this value").click()
    assert app.settle().query == {"n_clusters": str(value + 1)}
    assert app.controls()["Clusters k"] == str(value + 1) and not app.button("Use this value").count()
