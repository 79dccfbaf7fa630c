def test_the_neighbours_follow_a_drag_and_the_release_gives_the_exact_vote(app):
    app.open("knn").go_to(-1)
    app.drag(app.handle("query"), app.spot(0.2, 0.7), release=False)
    votes = app.player.locator(".pl-note").nth(2)
    votes.filter(has_text="A wins").wait_for()
    on_the_left, run = app.pixels(), app.run
    app.page.mouse.move(*app.spot(0.8, 0.7), steps=4)
    votes.filter(has_text="B wins").wait_for()
    assert app.pixels() != on_the_left and app.run == run
    with app.new_run():
        app.page.mouse.up()
    assert "B wins with" in app.go_to(-1).sentence


def test_a_click_places_the_query(app):
    app.open("knn")
    with app.new_run():
        app.page.mouse.click(*app.spot(0.2, 0.7))
    assert "A wins with" in app.go_to(-1).sentence


def test_dragging_along_the_curve_sets_k(app):
    app.open("knn?view=choose-k")
    with app.new_run():
        app.drag(app.handle("k"), app.spot(0.01, 0.9, panel=1))
    app.page.wait_for_url("**n_neighbors=1*")
