import re

import pytest
from playwright.sync_api import expect

from tests.driving import PHONE

NAMES = ["Income (k$) in $", "<b>x</b>"]
CSV = (
    ",".join([*NAMES, "kind"])
    + "\n"
    + "".join(f"{i * 7 % 23},{i * 5 % 17}.5,{'ab'[i % 2]}\n" for i in range(30))
    + "3,,a\n"
).encode()


def go_to_data_page(app):
    app.go_home().open_card("data")


def empty_canvas(app):
    with app.new_run():
        app.menu("data_picker").get_by_role("button", name="Empty canvas").click()


def expect_sentence(app, pattern):
    expect(app.page.get_by_test_id("sentence")).to_contain_text(re.compile(pattern))


def test_draw_two_classes_undo_and_find_the_points_on_another_page_and_after_a_reload(app, visit):
    app.open("svm?view=margin")
    empty_canvas(app)
    assert "no points yet" in app.sentence
    with app.new_run():
        app.drag(app.spot(0.15, 0.3), app.spot(0.3, 0.7))
    assert "Draw a second class" in app.sentence
    app.button("Class B").click()
    with app.new_run():
        app.drag(app.spot(0.7, 0.3), app.spot(0.85, 0.7))
    assert app.steps > 1 and app.step == app.steps - 1
    assert app.player.evaluate("root => root.player.scene.panels[0].layers.some(l => l.kind === 'Field')")

    two_strokes = app.run
    with app.new_run():
        app.button("Undo").click()
    assert "Draw a second class" in app.sentence
    with app.new_run():
        app.button("Redo").click()
    assert app.run == two_strokes

    app.page.reload()
    app.page.wait_for_selector(f"[data-run='{two_strokes}']")
    go_to_data_page(app)
    assert re.search(r"points: \d+ in class A, \d+ in class B", app.sentence)
    assert "Drawn points" not in visit().open("data").page.get_by_test_id("stSidebar").inner_text()


def test_quick_strokes_are_never_lost_and_points_can_be_moved_and_erased(app):
    app.open("data")
    empty_canvas(app)
    app.click_points((0.1, 0.1))
    expect_sentence(app, "^1 point")
    app.click_points(*[(0.2 + 0.06 * i, 0.5) for i in range(12)])
    expect_sentence(app, "^13 points")
    app.button("Move a point").click()
    with app.new_run():
        app.drag(app.spot(0.1, 0.1), app.spot(0.5, 0.9))
    app.button("Erase points").click()
    app.page.mouse.click(*app.spot(0.5, 0.9))
    expect_sentence(app, "^12 points")
    app.button("Clear all points").click()
    expect_sentence(app, "canvas is empty")


@pytest.mark.slow
def test_a_finger_draws_on_top_of_generated_data(visit):
    app = visit(viewport=PHONE, has_touch=True).open("data")
    app.button("Draw").tap()
    app.button("Add a point").tap()
    app.page.touchscreen.tap(*app.spot(0.5, 0.5))
    expect_sentence(app, "^201 points")


def test_an_upload_keeps_its_names_follows_the_visitor_and_survives_a_failed_one(app):
    app.open("k-means")
    with app.new_run():
        app.upload("mine.csv", CSV)
    assert "1 incomplete row left out" in app.page.get_by_test_id("notes").inner_text()
    axes = app.player.locator(".pl-chart").first.locator(".xtitle, .ytitle")
    assert sorted(axes.all_text_contents()) == sorted(NAMES)
    chosen = app.page.get_by_test_id("stSidebar").get_by_role("combobox")
    assert sorted(box.input_value() for box in chosen.all()) == sorted(NAMES)
    assert "Uploaded data never goes into a link" in app.menu("Share").inner_text()
    app.page.keyboard.press("Escape")

    uploaded = app.run
    app.upload("*photo* $1$.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    expect(app.page.get_by_test_id("stAlert")).to_contain_text("*photo* $1$.png")
    assert app.idle().run == uploaded

    go_to_data_page(app)
    expect_sentence(app, "^30 points")
    with app.new_run():
        app.button("Use this page’s default data").click()
    with app.new_run():
        app.button("Use my data").click()
    expect_sentence(app, "^30 points")


def test_pasted_cells_can_be_read_another_way(app):
    app.open("data")
    box = app.menu("data_picker").get_by_role("textbox")
    box.fill("2001\t2002\n1,5\t2\n3\t4,5\n6\t1\n")
    with app.new_run():
        app.button("Use the pasted table").click()
    header = app.page.get_by_role("combobox", name="First row")
    other, points = ("Data", 4) if header.input_value() == "Column names" else ("Column names", 3)
    app.choose(header, other)
    expect_sentence(app, f"^{points} points")


def test_data_that_does_not_suit_a_page_gets_a_reason_and_a_way_on(tab):
    tab.open("svm?data=line")
    assert "has no labels" in tab.sentence
    with tab.new_run():
        tab.button("Use default data").click()
    assert tab.steps > 1


def test_the_table_editor_takes_one_edit_after_another_from_the_keyboard(app):
    app.open("data?data=moons&data.n=4")
    grid = app.page.get_by_test_id("data-grid-canvas")
    grid.scroll_into_view_if_needed()
    grid.click(position={"x": 120, "y": 50}, force=True)
    for value in ("70,5", "30"):
        with app.new_run():
            app.page.keyboard.press("Enter")
            app.page.locator(".gdg-input").fill(value)
            app.page.keyboard.press("Enter")
    with app.page.expect_download() as download:
        app.button("Download CSV").click()
    assert re.search(r"\n70\.5\b.*\n30\b", download.value.path().read_text("utf-8"))
