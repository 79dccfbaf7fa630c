import pytest


def saved_experiment(app):
    with app.page.expect_download() as download:
        app.menu("Share").get_by_role("button", name="Save experiment").click()
    return {
        "name": "saved.json",
        "mimeType": "application/json",
        "buffer": download.value.path().read_bytes(),
    }


def open_experiment(app, file):
    with app.new_run():
        app.menu("Share").locator("input[type=file]").set_input_files(file)


def test_an_upload_is_corrected_once_confirmed_and_follows_to_other_pages(app):
    rows = [f"{i * 1.5},{i * i % 17},{'Lndon' if i == 3 else ['London', 'Paris'][i % 2]}" for i in range(30)]
    app.open("preprocessing")
    with app.new_run():
        app.upload("towns.csv", "\n".join(["a,b,town", *rows]).encode())
    assert "nothing was changed" in app.go_to(2).sentence
    app.page.get_by_text("Errors and spellings").click()
    with app.new_run():
        app.button("Confirm all").click()
    assert app.step == 2 and "“Lndon” → “London”" in app.sentence
    app.button("Use on every page").click()
    app.page.get_by_text("now use the cleaned table").wait_for()
    app.go("data")
    app.page.get_by_text("Cleaned: towns.csv").first.wait_for()


def test_the_axes_follow_the_scaling_back_and_forth_and_idle_toggles_are_hidden(tab):
    def axis(step):
        return tab.go_to(step).player.locator(".xtitle, .xtick").all_text_contents()

    tab.open("preprocessing")
    raw = axis(0)
    assert "age" in raw and "age (z-score)" in axis(-1) and axis(2) == raw
    with tab.go_to(-1).new_run():
        tab.page.get_by_role("radio", name="Min-max").click()
    assert "age (min-max)" in axis(-1) and axis(0) == raw
    tab.page.get_by_text("More data settings").click()
    tab.page.get_by_role("combobox", name="Label").wait_for()
    assert "Standardise" not in tab.idle().page.get_by_test_id("stSidebar").inner_text()


def test_a_lesson_opens_from_a_link_and_can_be_left(app):
    app.open("preprocessing?lesson=shrinkage")
    assert app.step == 0
    app.go_to(-1).player.get_by_text("The variance fell").wait_for()
    app.page.get_by_role("radio", name="Check against scikit-learn").click()
    app.page.get_by_text("The two results agree.").wait_for()
    with app.new_run():
        app.menu("Lessons").get_by_role("button", name="Leave the lesson").click()
    app.page.wait_for_url("**/preprocessing?v=1")


@pytest.mark.slow
def test_the_address_and_a_copied_link_restore_the_choices_and_a_comparison(app, visit):
    app.open("preprocessing")
    with app.new_run():
        app.menu("Compare").get_by_role("button", name="Pin this run").click()
    with app.new_run():
        app.page.get_by_role("radio", name="Min-max").click()
    app.page.wait_for_url("**scaling=min-max**")
    address = app.page.url
    app.menu("Share").get_by_role("button", name="Copy link").click()
    other = visit().open(app.page.get_by_label("Copied text").input_value())
    assert (other.run, other.step) == (app.run, 6) and "the range 0 to 1" in other.sentence
    assert other.open(address).run == app.run


def test_an_uploaded_second_table_is_merged_and_saved(app, visit):
    app.open("preprocessing")
    app.page.get_by_text("Merge a second table").click()
    file = {"name": "pets.csv", "mimeType": "text/csv", "buffer": b"id;pets\n101;2\n102;0\n900;1\n"}
    with app.new_run():
        app.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(file)
    assert "2 of 126 rows" in app.go_to(1).sentence and "“pets”" in app.sentence
    other = visit().open("preprocessing")
    open_experiment(other, saved_experiment(app))
    assert other.run == app.run


@pytest.mark.slow
@pytest.mark.parametrize("page", ["data", "arena"])
def test_an_upload_is_saved_and_opens_on_its_own_page(app, visit, page):
    rows = [f"{i * 1.5},{i * i % 17},{'pq'[i % 2]}" for i in range(30)]
    app.open(page)
    with app.new_run():
        app.upload("ours.csv", "\n".join(["a,b,kind", *rows]).encode())
    other = visit().open("preprocessing")
    open_experiment(other, saved_experiment(app))
    other.page.wait_for_url(f"**/{page}?*")
    other.page.get_by_text("ours.csv").first.wait_for()
    assert other.ready().sentence == app.sentence


def test_a_point_drawn_at_the_scaled_stage_lands_where_it_was_clicked(app):
    app.open("preprocessing?data=moons&view=spread&scaling=min-max&step=6")
    app.button("Draw").click()
    app.button("Add a point").click()  # the spray scatters its points at random
    with app.new_run():
        app.page.mouse.click(*app.spot(0.25, 0.5))
    low, high = app.player.evaluate("root => ['low', 'high'].map(end => root.player.panels[0].panel.x[end])")
    with app.page.expect_download() as download:
        app.menu("data_table").get_by_role("button", name="Download CSV").click()
    drawn = float(download.value.path().read_text("utf-8-sig").splitlines()[-1].split(",")[0])
    assert (drawn - low) / (high - low) == pytest.approx(0.25, abs=0.02)
    assert "the range 0 to 1" in app.go_to(-1).sentence
