def test_a_click_edits_the_world(app):
    app.open("reinforcement?map=S....&tool=goal")
    with app.new_run():
        app.page.mouse.click(*app.spot(0.53, 0.5))
    assert "Its policy returns 9: the best possible" in app.go_to(-1).player.inner_text()
