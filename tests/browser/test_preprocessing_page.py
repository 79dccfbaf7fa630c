def test_an_upload_is_corrected_once_confirmed_and_follows_to_other_pages(app):
    rows = [f"{i * 1.5},{i * i % 17},{'Lndon' if i == 3 else ['London', 'Paris'][i % 2]}" for i in range(30)]
    app.open("preprocessing")
    with app.new_run():
        app.upload("towns.csv", "\n".join(["a,b,town", *rows]).encode())
    assert "nothing was changed" in app.go_to(2).sentence
    app.page.get_by_text("Spellings and garbage").click()
    with app.new_run():
        app.button("Confirm all").click()
    assert app.step == 2 and "“Lndon” → “London”" in app.sentence
    app.button("Use on every page").click()
    app.page.get_by_text("now use the cleaned table").wait_for()
    app.page.get_by_role("link", name="Back: Data").click()
    app.page.get_by_text("Cleaned: towns.csv").first.wait_for()


def test_a_lesson_opens_from_a_link_and_can_be_left(app):
    app.open("preprocessing?lesson=shrinkage")
    assert app.step == 0
    app.go_to(-1).player.get_by_text("The variance fell").wait_for()
    with app.new_run():
        app.menu("Lessons").get_by_role("button", name="Leave the lesson").click()
    app.page.wait_for_url("**/preprocessing")
