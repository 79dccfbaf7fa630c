from playwright.sync_api import expect


def test_the_axis_turns_by_dragging_and_by_a_click_on_the_curve(app):
    app.open("pca?view=turn")
    before, sentence, sent = app.pixels(), app.sentence, len(app.sent)
    app.drag(app.handle("axis"), app.spot(0.9, 0.2), release=False)
    expect(app.player).to_contain_text("° keeps 9")
    assert app.pixels() != before
    assert len(app.sent) == sent
    with app.new_run():
        app.page.mouse.up()
    assert app.sentence != sentence

    with app.new_run():
        app.page.mouse.click(*app.spot((32 + 4) / 188, 0.5, panel=1))
    assert "This is the first principal component" in app.sentence


def test_the_axes_are_renamed_while_the_cloud_is_rotated(app):
    titles = app.open("pca").player.locator(".pl-panel").first.locator(".xtitle")
    for step, title in (4, "PC 1"), (1, "x₁, centred"), (6, "x₁"):
        app.go_to(step)
        expect(titles).to_have_text(title)
