"""Moving between pages, Back, Forward and reloads."""

import pytest
from playwright.sync_api import expect

from tests.browser.samples import picture, table


def upload(app, name="mine.csv", content=None):
    with app.new_run():
        app.upload(name, content or table())
    return app.settle()


def view(app):
    return app.slug, app.query, app.run, app.controls()


def download(app, button):
    with app.page.expect_download() as saved:
        app.button(button).click()
    return saved.value.path().read_text("utf-8-sig")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("data=moons&data.n=200", {"Points": "200", "Noise": "0.2"}),
        ("data=penguins", {"x axis": "bill_length_mm", "y axis": "bill_depth_mm", "Label": "species"}),
    ],
)
def test_the_data_controls_are_right_on_each_page_that_follows(app, query, shown):
    app.open(f"perceptron?{query}").settle()
    assert shown.items() <= app.controls().items()
    for slug in ("logistic-regression", "multiclass", "decision-tree"):
        app.page.get_by_role("link", name="Next:").click()
        app.page.wait_for_url(f"**/{slug}?*")
        assert shown.items() <= app.settle().controls().items()


def test_one_back_shows_exactly_what_the_last_page_showed(app):
    app.open("k-means").settle()
    upload(app, "first.csv")
    app.nudge("Clusters")
    app.menu("Compare").get_by_role("button", name="Pin this run").click()
    app.settle()
    upload(app, "second.csv", table(44))
    app.go_to(1)
    views = [view(app)]
    assert "Run 1" in app.player.inner_text() and "first.csv" in app.player.inner_text()
    upload(app.go("dbscan"), "third.csv", table(50))
    views.append(view(app))
    views.append(view(app.go("data")))
    assert app.data_name == "third.csv" and app.page.evaluate("history.length") == 1 + 3

    assert view(app.back()) == views[1]
    assert view(app.back()) == views[0] and app.step == 1 and app.data_name == "second.csv"
    assert view(app.reload()) == views[0] and app.step == 1
    assert view(app.forward().forward()) == views[2]
    assert not any(word in str(views[0][1]) for word in ("height", "first", "second"))


@pytest.mark.slow
def test_back_reaches_an_earlier_visit_to_the_same_page(app):
    first = view(app.open("k-means").settle())
    upload(app.go("dbscan"))
    app.go("k-means").nudge("Clusters")
    second = view(app.settle())
    assert app.data_name == "mine.csv"
    app.page.evaluate("history.go(-2)")
    assert view(app.settle()) == first
    app.page.evaluate("history.go(2)")
    assert view(app.settle()) == second


def test_an_upload_outlasts_a_reload_but_not_the_tab_or_the_wish_to_forget_it(visit):
    app = visit(own_storage=True)
    upload(app.open("data").settle())
    address = app.page.url
    assert app.reload().sentence.startswith("30 points")
    assert app.open("k-means").settle().data_name == "mine.csv"  # typed into the address bar

    other = type(app)(app.page.context.new_page(), app.address)
    other.open(address).settle()
    assert other.data_name == "Blobs" and "is not in this tab" in other.notice
    assert "mine.csv" not in other.menu("data_picker").inner_text()
    other.page.close()

    app.menu("data_picker").get_by_role("button", name="Forget my data").click()
    assert app.settle().data_name == "Blobs" and "mine" not in app.page.evaluate(
        "JSON.stringify(sessionStorage)"
    )
    assert app.page.evaluate(COUNT_STORED_ITEMS) == 0
    assert app.back().data_name == "Blobs" and "is not in this tab" in app.notice


COUNT_STORED_ITEMS = "mlPlayground.tab.items.transaction('readonly', items => items.count())"


@pytest.mark.slow
def test_the_items_of_a_tab_are_encrypted_and_are_deleted_a_week_after_it_was_last_seen(visit):
    app = visit(own_storage=True)
    upload(app.open("data").settle())
    read_all = """async () => (await mlPlayground.tab.items.transaction("readonly", items => items.getAll()))
        .map(item => new TextDecoder().decode(item.sealed)).join()"""
    assert app.page.evaluate(COUNT_STORED_ITEMS) == 2 and "height" not in app.page.evaluate(read_all)
    app.page.goto("about:blank")
    for days, left in ((6, 2), (8, 0)):
        later = type(app)(app.page.context.new_page(), app.address)
        later.page.add_init_script(f"const now = Date.now; Date.now = () => now() + {days} * 864e5")
        assert later.open("data").page.evaluate(COUNT_STORED_ITEMS) == left


@pytest.mark.slow
def test_corrections_and_the_cleaned_table_last_and_a_change_of_axis_does_not_undo_them(app):
    upload(app.open("preprocessing").settle(), content=table(garbage=-999))
    app.page.get_by_text("Errors and spellings").click()
    app.button("Confirm all").click()
    app.settle().button("Use on every page").click()
    app.choose(app.settle().page.get_by_role("combobox", name="x axis"), "weight")
    cleaning = view(app.settle())[:3]
    assert "999" not in app.page.url

    assert app.go("data").data_name == "Cleaned: mine.csv"
    cleaned = download(app, "Download CSV")
    assert app.reload().data_name == "Cleaned: mine.csv" and download(app, "Download CSV") == cleaned
    assert view(app.back())[:3] == cleaning
    app.menu("Export")
    assert download(app, "Cleaned table") == cleaned
    app.page.keyboard.press("Escape")
    assert app.go("k-means").data_name == "Cleaned: mine.csv"
    assert view(app.go("preprocessing"))[:3] == cleaning


@pytest.mark.slow
def test_a_picture_lasts_through_back_a_reload_and_another_method(app):
    app.open("pca-images").settle()
    with app.new_run():
        app.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(picture())
    run = app.settle().run
    assert app.go("pca").back().run == run
    methods = app.page.get_by_role("radiogroup", name="Method").get_by_role("radio")
    with app.new_run():
        methods.last.click()
    app.settle().reload()
    with app.new_run():
        methods.first.click()
    assert app.settle().run == run


@pytest.mark.slow
def test_the_arena_gets_the_upload_and_back_returns_to_it_from_a_method(app):
    upload(app.open("knn").settle())
    app.menu("Compare").get_by_role("link", name="Compare all classifiers").click()
    app.page.wait_for_url("**/arena?*")
    address = app.settle().page.url
    assert app.data_name == "mine.csv"
    app.player.get_by_role("link", name="Decision tree").first.click()
    app.page.wait_for_url("**/decision-tree?*")
    assert app.settle().data_name == "mine.csv"
    assert app.back().page.url == address and app.data_name == "mine.csv" and not app.notice
    assert app.back().slug == "knn"


@pytest.mark.slow
def test_leaving_a_lesson_after_a_reload_restores_what_came_before_it(app):
    upload(app.open("k-means").settle()).nudge("Clusters")
    before = view(app.settle())
    app.menu("Lessons").get_by_role("button").first.click()
    assert "lesson" in app.settle().reload().query
    app.menu("Lessons").get_by_role("button", name="Leave the lesson").click()
    assert view(app.settle()) == before


@pytest.mark.slow
def test_a_drawing_follows_after_a_reload_on_the_home_page(app):
    app.open("data?data=moons&data.n=10").click_points((0.5, 0.5))
    app.settle().go_home().reload().open_card("k-means")
    expect(app.page.get_by_test_id("stSidebar")).to_contain_text("Drawn points")


@pytest.mark.slow
def test_another_decimal_mark_keeps_the_columns_and_lists_the_file_once(app):
    upload(app.open("data").settle(), content=b"a;b;c\n1,500;2;7\n3,250;4;1\n6,125;1;2\n")
    app.choose(app.page.get_by_role("combobox", name="y axis"), "c")
    with app.settle().new_run():
        app.choose(app.page.get_by_role("combobox", name="Decimal mark"), "Point")
    assert app.settle().controls()["y axis"] == "c"
    assert app.reload().page.get_by_role("combobox", name="Decimal mark").input_value() == "Point (1.5)"
    assert app.menu("data_picker").inner_text().count("mine.csv") == 1
