from playwright.sync_api import expect


def test_dragging_the_cut_recolours_at_once_and_sets_k_on_release(app):
    app.open("hierarchical").go_to(-1)
    at_four, run, sent = app.pixels(), app.run, len(app.sent)
    x, y = app.handle("cut")
    app.drag((x, y), (x, app.spot(0, 0.22, panel=1)[1]), release=False)
    expect(app.player).to_contain_text("cut: 2 clusters")
    held = app.pixels()
    assert held != at_four
    assert (app.run, len(app.sent)) == (run, sent)

    with app.new_run():
        app.page.mouse.up()
    assert "gives 2 clusters" in app.sentence
    assert "n_clusters=2" in app.page.url
    assert app.pixels() == held


def test_hovering_over_the_scatter_highlights_the_dendrogram(app):
    app.open("hierarchical").go_to(-1)
    plain = app.pixels(1)
    app.page.mouse.move(*app.spot(0.25, 0.62))
    assert app.go_to(-1).pixels(1) != plain


def test_clicking_the_longest_gap_cuts_there(app):
    app.open("hierarchical?view=choose-k&n_clusters=2").go_to(-1)
    with app.new_run():
        app.page.mouse.click(*app.spot((4 - 1.4) / 11.2, 0.5, panel=2))
    assert "gives 4 clusters" in app.sentence
