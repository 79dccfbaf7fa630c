from playwright.sync_api import expect

from playground.experiments import catalog, glossary
from playground.wording import sentences
from tests.browser.test_teaching import download
from tests.driving import LAPTOP, PHONE

MEANINGS = glossary.meanings("k-means")


def term(app, text, within=".pl-caption"):
    return app.player.locator(f"{within} .pl-term").filter(has_text=text)


def test_a_term_explains_itself_on_hover_and_by_keyboard(tab):
    definition = tab.open("k-means").go_to(2).page.get_by_test_id("definition")
    assert tab.player.locator(".pl-caption").inner_text().count("μ") > 1 and term(tab, "μ").count() == 1
    term(tab, "μ").hover()
    expect(definition).to_have_text(f"μ (mu): {MEANINGS['μ'].definition}")
    tab.page.mouse.move(*tab.spot(0.5, 0.5))
    expect(definition).to_be_empty()
    tab.button("Full screen").click()
    first = tab.player.locator(".pl-caption .pl-term").first.inner_text()
    for key in ("g", "g", "Shift+G"):
        tab.page.keyboard.press(key)
    expect(definition).to_contain_text(MEANINGS[first].definition)
    expect(definition).to_be_in_viewport(ratio=1)
    tab.go_to(3)
    expect(definition).to_be_empty()
    tab.page.keyboard.press("f")


def test_a_phone_shows_the_introduction_and_a_tap_explains_a_term(visit):
    app = visit(viewport=PHONE, has_touch=True).open("k-means")
    expect(app.page.get_by_test_id("introduction")).to_be_in_viewport(ratio=1)
    term(app, "centroid", ".pl-introduction").tap()
    definition = app.page.get_by_test_id("definition")
    expect(definition).to_contain_text(MEANINGS["centroid"].definition)
    expect(definition).to_be_in_viewport(ratio=1)
    app.page.get_by_role("heading", level=1).tap()
    expect(definition).to_be_empty()


def test_the_offline_file_explains_its_terms(tab, visit, tmp_path):
    page = tmp_path / "animation.html"
    page.write_bytes(download(tab.open("k-means"), tab.menu("Export"), "Animation"))
    app = visit(offline=True)
    app.page.goto(page.as_uri())
    term(app, "centroid").hover()
    expect(app.page.get_by_test_id("definition")).to_contain_text(MEANINGS["centroid"].definition)


def test_the_introduction_fits_the_screen_and_gives_way_to_a_lesson(tab):
    whole = catalog.entries()["k-means"].introduction
    introduction = tab.open("k-means").page.get_by_test_id("introduction")
    expect(introduction).to_have_text(whole)
    bar = tab.player.locator(".pl-bar").bounding_box()
    assert bar["y"] + bar["height"] <= LAPTOP["height"]
    tab.open("k-means?view=choose-k")
    expect(introduction).to_have_text(sentences(whole)[0])
    tab.open("k-means?lesson=bad-start")
    expect(introduction).to_be_hidden()


def test_the_glossary_tab_lists_this_page_first_and_then_the_rest(app):
    app.open("k-means").page.get_by_text("Glossary", exact=True).click()
    expect(app.page.get_by_text(MEANINGS["J"].definition)).to_be_visible()
    other = app.page.get_by_text(MEANINGS["backpropagation"].definition)
    expect(other).to_have_count(0)
    app.page.get_by_text("All other terms").click()
    expect(other).to_be_visible()
