import pytest


@pytest.mark.parametrize("name", ["u", "v"])
def test_dragging_a_point_changes_the_kernel(app, name):
    app.open("kernels?view=trick")
    before = app.sentence
    with app.new_run():
        app.drag(app.handle(name), app.spot(0.3, 0.3))
    assert app.sentence != before
