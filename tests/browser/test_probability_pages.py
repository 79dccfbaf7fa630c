def test_a_mixtures_start_and_its_query_can_be_dragged_and_k_clicked(app):
    app.open("gaussian-mixture").go_to(0)
    with app.new_run():
        app.drag(app.handle("start"), app.spot(0.2, 0.2))
    assert "where you put them" in app.go_to(0).sentence

    app.open("gaussian-mixture?view=query")
    app.drag(app.handle("query"), app.spot(0.05, 0.05), release=False)
    app.player.locator(".pl-note").filter(has_text="the query is novel").wait_for()
    with app.new_run():
        app.page.mouse.up()
    assert "It is novel" in app.sentence

    app.open("gaussian-mixture?view=choose-k")
    with app.new_run():
        app.page.mouse.click(*app.spot(0.5, 0.5, panel=1))
    app.page.wait_for_url("**n_components=*")
    assert not app.errors


def test_the_bayes_query_and_the_gaussians_can_be_dragged(app):
    for method, shape in (("plane", "axis"), ("line", "deviation")):
        app.open(f"bayes?method={method}").go_to(-1)
        with app.new_run():
            app.drag(app.handle("query"), app.spot(0.2, 0.6))
        assert "Deciding A" in app.go_to(-1).sentence

        app.open(f"bayes?method={method}&view=by-hand")
        table = app.player.locator("table")
        for name, across in (("mean", 0.7), (shape, 0.1)):
            before = table.inner_text()
            with app.new_run():
                app.drag(app.handle(name), app.spot(across, 0.3))
            assert table.inner_text() != before
    assert not app.errors
