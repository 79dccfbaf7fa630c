import pytest


@pytest.mark.parametrize(("slug", "panel"), [("gradient-descent", 1), ("optimizers", 0)])
def test_a_click_or_a_drag_on_the_contours_sets_the_start(app, slug, panel):
    app.open(f"{slug}?step=0")
    sentences = {app.sentence}
    clicked, dragged = app.spot(0.8, 0.2, panel), app.spot(0.3, 0.3, panel)
    with app.new_run():
        app.page.mouse.click(*clicked)
    assert app.handle("start") == pytest.approx(clicked, abs=3)
    sentences.add(app.go_to(0).sentence)
    with app.new_run():
        app.drag(app.handle("start"), dragged)
    assert app.handle("start") == pytest.approx(dragged, abs=3)
    assert len(sentences | {app.go_to(0).sentence}) == 3
