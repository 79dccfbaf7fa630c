def test_dragging_the_ring_sets_the_penalty(app):
    assert app.open("regularization").go_to(-1).sentence.startswith("λ = 0.001:")
    with app.new_run():
        app.drag(app.handle("lam"), app.spot(0.99, 0.1, panel=1))
    assert app.go_to(-1).sentence.startswith("λ = 0:")
    assert "Overfitting" in app.sentence
