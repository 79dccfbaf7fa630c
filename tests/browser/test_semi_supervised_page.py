def test_a_click_reveals_a_label_and_another_hides_it(app):
    app.open("semi-supervised")
    for labels in (3, 2):
        with app.new_run():
            app.page.mouse.click(*app.spot(0.85, 0.4))
        assert f"Only {labels} of 200 points" in app.go_to(0).sentence
