"""The page on PCA for images: patch compression, denoising and eigenfaces."""

from typing import Any

from playground.algorithms.dimensions.reconstruction import Eigenfaces, PCAReconstruction
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Score, Topic, View
from playground.oracle.reconstruction import ORACLE
from playground.scene.fit_result import FitResult
from playground.topics.dimensions.pca_images.datasets import FaceOptions, PatchOptions
from playground.topics.dimensions.pca_images.eigenfaces import (
    accuracies,
    gallery_scene,
    recognition_scene,
    sum_scene,
)
from playground.topics.dimensions.pca_images.lessons import LESSONS
from playground.topics.dimensions.pca_images.patches import components_scene, picture_scene, reconstructions


def patch_numbers(fit: FitResult) -> dict[str, Any]:
    found = reconstructions(fit)
    return {
        "components": found.k,
        "explained variance ratio": [fit.run.steps[k].share for k in found.k],
        "relative size": found.sizes,
        "mean squared error": found.errors,
        "PSNR, dB": found.psnr,
    }


def face_numbers(fit: FitResult) -> dict[str, Any]:
    kind, X, y = fit.problem.scored_part
    return {
        "eigenfaces": [step.k for step in fit.run.steps],
        "explained variance ratio": [step.share for step in fit.run.steps],
        "training accuracy": accuracies(fit, fit.problem.X, fit.problem.y),
        f"{kind} accuracy": accuracies(fit, X, y),
    }


def patch_score(fit: FitResult) -> Score:
    return Score("PSNR in dB", {"reconstructed": float(reconstructions(fit).psnr[-1])})


TOPIC = Topic(
    source=generated("cloud"),  # unused: both methods bring their own pictures
    methods={
        "patches": Method(
            "Patches",
            PCAReconstruction(),
            DataRequirements(),
            {"picture": View("Image", picture_scene), "components": View("Components", components_scene)},
            patch_numbers,
            ORACLE,
            options=PatchOptions(),
            score=patch_score,
            make_problem=lambda algorithm, patches: patches.problem(),
        ),
        "faces": Method(
            "Eigenfaces",
            Eigenfaces(),
            DataRequirements(target="classes"),
            {
                "sum": View("Weighted sum", sum_scene),
                "recognition": View("Recognition", recognition_scene),
                "gallery": View("Faces", gallery_scene),
            },
            face_numbers,
            ORACLE,
            options=FaceOptions(),
            hidden_settings=lambda view, n_classes: ["n_eigenfaces"] * (view == "gallery"),
            make_problem=lambda algorithm, faces: faces.problem(),
        ),
    },
    lessons=LESSONS,
)
