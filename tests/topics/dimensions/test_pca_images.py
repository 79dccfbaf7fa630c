import numpy as np
import pytest

from playground.data.images import FACE_SIZE, to_base64
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.scene.encoding import encode
from playground.topics.dimensions.pca_images.datasets import to_patches
from playground.topics.dimensions.pca_images.faces import generated_faces
from playground.topics.dimensions.pca_images.sample_image import sample_image
from playground.ui.sharing import files
from playground.wording import num
from tests.topics.scenes import scene_and_fit


def test_the_picture_drawn_is_the_models_and_the_caption_scores_it():
    scene, fit = scene_and_fit("pca-images", "patches", grain=20, max_components=8)
    picture = scene.panels[0].layers[0].pixels.values[-1]
    assert np.abs(to_patches(picture, 8) - fit.run.predict(fit.problem.X).clip(0, 255)).max() <= 0.5
    decibels = 20 * np.log10(255 / np.sqrt(np.mean((picture - sample_image().astype(float)) ** 2)))
    assert f"PSNR is {num(decibels, 3)} dB" in scene.captions[-1].sentence
    assert "5.7% of its original size" in scene.captions[-1].sentence  # (8 · 600 + 9 · 192) / (600 · 192)


@pytest.mark.parametrize("view", ["picture", "components"])
def test_all_components_restore_a_grey_upload_of_any_size(view):
    upload = [("grey.png", to_base64(sample_image()[:51, :70, 1]))]
    scene, _ = scene_and_fit("pca-images", "patches", view, picture=upload, patch=4)
    assert "∞ dB" in scene.captions[-1].sentence and scene.ticks[-1] == 16


def test_uploads_are_saved_with_the_experiment():
    experiment = Experiment(Setup(None, "patches", {"picture": (("a.png", to_base64(sample_image()[:64])),)}))
    opened = files.load(files.save("pca-images", experiment))[1]
    before, after = (build_scene(catalog.load("pca-images"), e) for e in (experiment, opened))
    assert len(after.problem.X) == 8 * 30 and encode(before.scene) == encode(after.scene)


def test_the_face_drawn_is_the_sum_of_the_weights_shown():
    scene, fit = scene_and_fit("pca-images", "faces", "sum", n_eigenfaces=7)
    weights = [float(text.replace("−", "-").replace(",", "")) for text in scene.panels[0].layers[-1].text[1:]]
    total = fit.run.final.pca.mean + weights @ fit.run.final.components
    assert np.abs(scene.panels[1].layers[1].pixels.values[-1].ravel() - total.clip(0, 255)).max() < 1


def test_the_ticks_are_the_models_right_answers():
    scene, fit = scene_and_fit("pca-images", "faces", "recognition", n_eigenfaces=3)
    right = fit.run.predict(fit.problem.X_test) == fit.problem.y_test
    assert ["✓" in text for text in scene.panels[0].layers[-1].text.values[-1]] == right.tolist()
    assert 0 < right.sum() < 36 and f"{right.sum()} of 36" in scene.captions[-1].sentence


@pytest.mark.parametrize("view", ["sum", "recognition", "gallery"])
@pytest.mark.parametrize(
    "names", [["a", "b"], ["a1", "a2", "a3"], [f"p{i // 2}_{i}" for i in range(120)]], ids=len
)
def test_any_set_of_uploaded_faces_gives_a_picture(view, names):
    faces = generated_faces(120, 1, 1.0, 0)[:, 0]
    uploads = [(name, to_base64(face)) for name, face in zip(names, faces, strict=False)]
    scene, _ = scene_and_fit("pca-images", "faces", view, portraits=uploads)
    assert not any("synthetic" in panel.title for panel in scene.panels)


@pytest.mark.parametrize("view", ["picture", "components"])
@pytest.mark.parametrize("speckled", [False, True])
def test_the_noisiest_picture_is_within_its_budget(view, speckled):
    speckles = 255 * np.random.default_rng(0).integers(2, size=sample_image().shape, dtype=np.uint8)
    upload = [("speckles.png", to_base64(speckles))] * speckled
    scene, _ = scene_and_fit(
        "pca-images", "patches", view, picture=upload, grain=50, patch=16, max_components=192
    )
    assert len(encode(scene)) < 1_500_000


def test_long_names_that_differ_at_the_end_stay_apart():
    faces = generated_faces(2, 3, 1.0, 0).reshape(6, *FACE_SIZE[::-1])
    uploads = [(f"subject0{i // 3}_{i}.png", to_base64(face)) for i, face in enumerate(faces)]
    scene, _ = scene_and_fit("pca-images", "faces", "recognition", portraits=uploads)
    assert scene.panels[0].layers[-1].text.values[0] == ["✓ subje…00", "s…00 ≠ s…01"]
