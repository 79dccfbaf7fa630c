def test_dragging_the_threshold_changes_it(app):
    app.open("logistic-regression").go_to(-1)
    with app.new_run():
        app.drag(app.handle("threshold"), app.spot(0.1, 0.25, panel=1))
    assert "p = 0.8" in app.player.inner_text()
    assert not app.errors
