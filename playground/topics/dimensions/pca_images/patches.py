"""A picture rebuilt from more and more components of its patches."""

from typing import NamedTuple

import numpy as np

from playground.arrays import Array, Floats, Ints
from playground.scene.colors import ACCENT, INK, MUTED, PAPER
from playground.scene.curves import axis_around, curve_panel
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Steps
from playground.scene.panels import Caption, Curve, Scene
from playground.scene.worked import worked
from playground.topics.dimensions.pca_images.datasets import as_pixels, from_patches
from playground.topics.dimensions.pca_images.image_grid import ImageGrid, picture_panel, signed_pixels
from playground.wording import count, num, percent

MAX_STEPS = 14  # each one sends a whole picture, and a noisy one hardly deflates
MAX_COMPONENTS_SHOWN = 47


class Reconstructions(NamedTuple):
    original: Array
    given: Array  # the original with any noise: all that PCA sees
    k: Ints  # the number of components at each step
    pictures: Array
    errors: Floats  # each picture's mean squared difference from the original
    sizes: Floats  # the numbers to store, as a share of the original's

    @property
    def psnr(self) -> Floats:
        return psnr(self.errors)

    @property
    def given_psnr(self) -> float:
        return float(psnr(squared_error(self.given, self.original)))


def squared_error(picture: Array, original: Array) -> Floats:
    return np.square(picture.astype(np.int32) - original).mean()


def psnr(error: Floats) -> Floats:
    """The peak signal-to-noise ratio in decibels; infinite for an exact copy."""
    with np.errstate(divide="ignore"):
        return 10 * np.log10(255**2 / error)


def reconstructions(fit: FitResult) -> Reconstructions:
    X, run, side, original = fit.problem.X, fit.run, fit.options.patch, fit.options.original()
    # One by one at first, where each component matters, and then in growing strides.
    step = np.arange(1, MAX_STEPS + 1)
    strides = np.maximum(step, run.final.k ** (step / MAX_STEPS)).round().astype(int)
    k = np.unique([0, *np.minimum(strides, run.final.k)])
    Z = run.final.weights(X)
    pictures = np.array([from_patches(as_pixels(run.steps[j].rebuild(Z)), side, original.shape) for j in k])
    errors = np.array([squared_error(picture, original) for picture in pictures])
    n, d = X.shape
    given = from_patches(as_pixels(X), side, original.shape)
    return Reconstructions(original, given, k, pictures, errors, (k * (n + d) + d) / (n * d))


def picture_scene(fit: FitResult) -> Scene:
    found, grain = reconstructions(fit), fit.options.grain
    shape, quality = found.original.shape, found.psnr
    notes = [f"{count(k, 'component')}, size {percent(s)}" for k, s in zip(found.k, found.sizes, strict=True)]
    main = picture_panel("Reconstructed image", Steps(found.pictures), shape, note=Steps(notes))
    title = f"With noise, σ = {grain}" if grain else "Original"
    given = picture_panel(title, found.given, shape, note=f"{shape[1]} × {shape[0]} pixels")
    level = found.given_psnr
    reference: list[Layer] = [
        Lines([0, found.k[-1]], [level, level], color=MUTED, dash="dash", width=1.5),
        Labels([found.k[-1]], [level], "the noisy image", color=MUTED, size=12, align="right", shift=(0, 11)),
    ]
    curve = curve_panel(
        "Image quality (higher is better)",
        "Components k",
        [Curve("PSNR", found.k, np.where(np.isfinite(quality), quality, np.nan), ACCENT)],
        y=axis_around("PSNR, dB", [*quality, level]),
        layers=reference if grain else [],
        note=Steps([f"{num(value, 3)} dB" for value in quality]),
    )
    return Scene(
        [main, given, curve],
        _captions(fit, found),
        found.k.tolist(),
        "Components",
        pace=3,
        run_steps=[fit.run.steps[k] for k in found.k],
    )


def components_scene(fit: FitResult) -> Scene:
    found, final, side = reconstructions(fit), fit.run.final, fit.options.patch
    patterns = final.components[:MAX_COMPONENTS_SHOWN]
    images = np.vstack([as_pixels(final.pca.mean), signed_pixels(patterns)])
    grid, order = ImageGrid(len(images), 1, label_room=0.3), np.arange(len(images))
    arrives = np.searchsorted(found.k, order)
    layers = [
        *grid.images(images.reshape(-1, side, side, *found.original.shape[2:])),
        grid.frames(color=PAPER, fill=0.8, until=arrives),
        grid.frames(color=ACCENT, fill=0.001, width=3, since=arrives, until=arrives + 1),
        grid.labels(["mean", *map(str, order[1:])]),
    ]
    shown = f"the first {len(patterns)}; " * (final.k > len(patterns))
    main = grid.panel("Components, as patches", layers, note=f"{shown}grey is 0")
    dropped = np.clip(128 + 2 * (found.given.astype(np.int16) - found.pictures), 0, 255).astype(np.uint8)
    rest = picture_panel("What is lost", Steps(dropped), found.original.shape, note="contrast doubled")
    variances = np.r_[np.nan, final.pca.eigenvalues][found.k]
    spectrum = curve_panel(
        "Variance of component k",
        "Components k",
        [Curve("λ", found.k, variances, INK)],
        log=True,
        note=Steps([f"{percent(fit.run.steps[k].share)} kept" for k in found.k]),
    )
    return Scene(
        [main, rest, spectrum],
        _captions(fit, found),
        found.k.tolist(),
        "Components",
        pace=3,
        run_steps=[fit.run.steps[k] for k in found.k],
    )


def _captions(fit: FitResult, found: Reconstructions) -> list[Caption]:
    (n, d), side, quality = fit.problem.X.shape, fit.options.patch, found.psnr
    sentences = [
        f"The image is cut into {n:,} patches of {side} × {side} pixels, with {d} numbers in each. With no "
        "components, every patch is drawn as the mean patch."
    ]
    for t, k in enumerate(found.k[1:], 1):
        worse = (
            " The new components add mostly noise."
            if quality[t] < quality[t - 1] and fit.options.grain
            else ""
        )
        sentences.append(
            f"Each patch is stored as {count(k, 'weight')} instead of {d} values. The image needs "
            f"{percent(found.sizes[t])} of its original size, and its PSNR is {num(quality[t], 3)} "
            f"dB.{worse}"
        )
    return [
        Caption(
            sentence,
            "PSNR = 10 log_{10}(255² / mean squared error)",
            worked("10 log_{10}(255² / {})", error, equals=value) + " dB",
        )
        for sentence, error, value in zip(sentences, found.errors, quality, strict=True)
    ]
