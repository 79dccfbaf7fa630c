def test_a_click_or_a_drag_on_the_k_distance_plot_sets_the_radius(app):
    app.open("dbscan")
    with app.new_run():
        app.page.mouse.click(*app.spot(0.6, 0.05, panel=1))
    assert "1 cluster," in app.go_to(-1).player.inner_text()
    with app.new_run():
        app.drag(app.handle("eps"), app.spot(0.2, 0.97, panel=1))
    assert "0 clusters, 200 noise points" in app.go_to(-1).player.inner_text()
