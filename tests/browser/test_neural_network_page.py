from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.topics.classification.neural_network import TOPIC
from playground.topics.classification.neural_network.layout import HEIGHT, WIDTH, NetworkLayout


def test_hovering_enlarges_clicks_edit_and_training_goes_on(app):
    layout = NetworkLayout.of(Plan.of(TOPIC, Setup()).fit())
    inputs, hidden = layout.columns[:2]

    def at(x, y):
        return app.spot(x / WIDTH, 1 - y / HEIGHT)

    app.open("neural-network").go_to(-1)
    output = app.pixels(1)
    app.page.mouse.move(*at(hidden.x, hidden.y[1]))
    app.player.get_by_text("Layer 1, neuron 2").wait_for()
    assert app.go_to(-1).pixels(1) != output

    with app.new_run():
        app.page.mouse.click(*at(inputs.x, inputs.y[2]))
    with app.new_run():
        app.page.mouse.click(*at(*layout.buttons()[3][:2]))
    assert "53 weights" in app.go_to(0).sentence  # 3·7 + 7·4 + 4

    with app.new_run():
        app.button("Train further").click()
    assert "Epoch 200" in app.go_to(-1).sentence
