def test_the_sweep_passes_the_area_and_ends_on_the_classifiers_own_threshold(app):
    app.open("evaluation?model=decision-tree")
    app.go_to(-2)
    assert "area under the ROC curve" in app.sentence
    app.go_to(-1)
    assert "own threshold (0)" in app.sentence
