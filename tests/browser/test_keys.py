from playwright.sync_api import expect


def expect_step(app, step):
    expect(app.player).to_have_attribute("data-step", str(step))


def test_the_keys_drive_the_player_after_a_click_on_a_view_or_on_done(tab):
    keyboard = tab.page.keyboard
    tab.open("regularization")
    with tab.new_run():
        tab.page.get_by_text("Weights", exact=True).first.click()
    view = tab.settle().query["view"]
    keyboard.press("Home")
    keyboard.press("ArrowRight")
    expect_step(tab, 1)
    assert tab.settle().query["view"] == view

    tab.open("k-means").button("Draw").click()
    tab.button("Done").click()
    expect(tab.player).to_be_focused()
    keyboard.press("Home")
    keyboard.press("Space")
    expect(tab.button("Pause")).to_be_visible()
    expect(tab.player.locator(".pl-draw")).to_have_attribute("aria-pressed", "false")


def test_a_menu_takes_the_focus_and_a_lesson_gives_it_to_the_player(tab):
    keyboard = tab.page.keyboard
    opener = tab.open("k-means").page.locator(".st-key-Lessons [data-testid=stPopoverButton]").first
    first_lesson = tab.page.get_by_test_id("stPopoverBody").get_by_role("button").first
    opener.press("Enter")
    expect(first_lesson).to_be_focused()
    tab.settle()
    keyboard.press("Escape")
    expect(opener).to_be_focused()

    tab.settle()
    keyboard.press("Enter")
    expect(first_lesson).to_be_focused()
    with tab.new_run():
        keyboard.press("Enter")
    expect(tab.player).to_be_focused()
    keyboard.press("ArrowRight")
    expect_step(tab, 1)


def test_f_presents_and_a_question_mark_lists_the_keys(tab):
    keyboard = tab.page.keyboard
    tab.open("k-means").nudge("Points")
    keyboard.press("f")  # from a slider too
    expect(tab.page.locator(".pl-presenting")).to_be_visible()
    keyboard.press("?")
    expect(tab.page.get_by_role("dialog", name="Keys")).to_contain_text("Play or pause")
    tab.button("Close").click()
    keyboard.press("f")
    expect(tab.page.locator(".pl-presenting")).to_have_count(0)

    tab.menu("Share").get_by_role("textbox").first.press_sequentially("f?")
    expect(tab.page.locator(".pl-presenting, .pl-key-list")).to_have_count(0)
