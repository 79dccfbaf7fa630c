def test_pointing_at_a_node_or_a_region_highlights_its_twin(app):
    app.open("decision-tree?max_depth=1").go_to(-1)
    for panel, spot in ((1, (0.37, 0.47)), (0, (0.03, 0.03))):
        app.page.mouse.move(0, 0)
        other = 1 - panel
        before = app.pixels(other)
        app.page.mouse.move(*app.spot(*spot, panel=panel))
        app.page.wait_for_function(
            "([canvas, before]) => canvas.toDataURL() !== before",
            arg=[app.player.locator(".pl-canvas").nth(other).element_handle(), before],
        )
        assert app.pixels(other) != before


def test_cross_validation_sets_the_depth(app):
    app.open("decision-tree?max_depth=1")
    assert app.steps == 2
    with app.new_run():
        app.button("Set depth by cross-validation").click()
    assert "the depth limit is 5" in app.go_to(-1).player.inner_text()
