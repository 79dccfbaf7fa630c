import base64

import pytest
from playwright.sync_api import expect

from playground.data.images import to_base64
from playground.topics.dimensions.pca_images.faces import generated_faces
from playground.topics.dimensions.pca_images.sample_image import sample_image


def choose(app, files):
    app.frame.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "image/png", "buffer": content} for name, content in files.items()]
    )


def png(pixels):
    return base64.b64decode(to_base64(pixels))


def test_a_picture_is_uploaded_kept_through_a_bad_file_and_removed(app):
    app.open("pca-images")
    with app.new_run():
        choose(app, {"my_$lake$.png": png(sample_image()[:80, :120])})
    expect(app.player).to_contain_text("120 × 80 pixels")

    choose(app, {"broken.png": b"not a picture"})
    expect(app.frame.get_by_text("is not a whole PNG")).to_be_visible()
    app.idle().nudge("Patch size", "ArrowLeft")
    expect(app.player).to_contain_text("120 × 80 pixels")

    with app.new_run():
        app.button("Remove my_$lake$.png").click()
    expect(app.player).to_contain_text("240 × 160 pixels")
    with app.new_run():
        choose(app, {"my_$lake$.png": png(sample_image()[:80, :120])})
    expect(app.player).to_contain_text("120 × 80 pixels")


@pytest.mark.slow
def test_faces_are_uploaded_together_and_named_after_their_files(app):
    app.open("pca-images?method=faces&view=recognition")
    expect(app.player).to_contain_text("synthetic")
    faces = generated_faces(5, 6, 0.0, 1)
    with app.new_run():
        choose(app, {f"{'vwxyz'[p]}_{i}.png": png(faces[p, i]) for p in range(5) for i in range(6)})
    assert "10 of 10 test faces" in app.go_to(-1).sentence
    expect(app.player).not_to_contain_text("synthetic")
    expect(app.button("Remove 30 files")).to_be_visible()
