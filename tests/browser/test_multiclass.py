def test_the_query_can_be_dragged_or_placed_by_a_click(app):
    app.open("multiclass").go_to(-1)
    with app.new_run():
        app.drag(app.handle("query"), app.spot(0.85, 0.3))
    assert "the query is C" in app.go_to(-1).sentence
    with app.new_run():
        app.page.mouse.click(*app.spot(0.15, 0.7))
    assert "the query is A" in app.go_to(-1).sentence
    assert not app.errors
