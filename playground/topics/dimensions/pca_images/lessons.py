"""The lessons of the page on PCA for images."""

from collections.abc import Sequence

import numpy as np

from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.dimensions.pca_images.datasets import to_patches
from playground.topics.dimensions.pca_images.eigenfaces import accuracies
from playground.topics.dimensions.pca_images.patches import reconstructions
from playground.wording import num, percent


def few_suffice(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    found = reconstructions(fit)
    t = int(np.argmax(found.psnr >= 30))
    k, d = found.k[t], fit.problem.X.shape[1]
    return Finding(
        found.psnr[t] >= 30 and k < d / 8,
        f"Only {k} of the {d} components are needed to reach {num(found.psnr[t], 3)} dB. They keep "
        f"{percent(fit.run.steps[k].share)} of the variance in {percent(found.sizes[t])} of the size. "
        "Neighbouring pixels are similar, so a few patterns describe most patches. Sharp, rare details "
        "need the later components.",
    )


def denoised(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    found = reconstructions(fit)
    best = int(found.psnr.argmax())
    step, clean = fit.run.steps[found.k[best]], to_patches(found.original, fit.options.patch)
    signal, noise = (
        (part @ step.components.T).var(axis=0).sum() / part.var(axis=0).sum()
        for part in (clean, fit.problem.X - clean)
    )
    return Finding(
        found.psnr[best] > max(found.given_psnr, found.psnr[-1]) + 3 and signal > 0.9 and noise < 0.2,
        f"The best result uses {step.k} components and has {num(found.psnr[best], 3)} dB. The noisy image "
        f"has {num(found.given_psnr, 3)} dB. These components hold {percent(signal)} of the clean image’s "
        f"variance, but only {percent(noise)} of the noise. Later components add mostly noise.",
    )


def levels_off(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    accuracy = accuracies(fit, fit.problem.X_test, fit.problem.y_test)
    k, last = int(np.argmax(accuracy >= accuracy[-1])), fit.run.final.k
    return Finding(
        k <= last / 3 and accuracy[k] > accuracy[1] + 0.4,
        f"The test accuracy is {percent(accuracy[1])} with one eigenface, {percent(accuracy[k])} with {k}, "
        f"and {percent(accuracy[-1])} with all {last}. The later eigenfaces together explain only "
        f"{percent(1 - fit.run.steps[k].share)} of the variance, so they rarely change which mean is "
        "nearest.",
    )


LESSONS = {
    "few": Lesson(
        "A few components are enough",
        Setup(method="patches"),
        predict="Each patch has 192 numbers. How many components does the image need to look good (about "
        "30 dB)?",
        watch="The sky, which needs few components, and the balloon’s stripes, which need many.",
        explain=few_suffice,
        next_try="Open Components to see the patterns. Then upload an image of your own.",
    ),
    "denoising": Lesson(
        "Removing components removes noise",
        Setup(method="patches", settings={"grain": 30, "max_components": 192}),
        predict="PCA sees only the noisy image. Will keeping all the components give the result closest to "
        "the clean image?",
        watch="The highest point of the curve, and the noise that returns after it.",
        explain=denoised,
        next_try="Add more noise. Does the peak move to more components, or to fewer?",
    ),
    "levels-off": Lesson(
        "More eigenfaces stop improving accuracy",
        Setup(method="faces", settings={"n_eigenfaces": 71}),
        view="recognition",
        predict="There are 71 eigenfaces. How many are needed to recognise 12 people?",
        watch="Where the accuracy curve goes flat.",
        explain=levels_off,
        next_try="Increase Changes of lighting. Which eigenfaces now describe the light instead of the "
        "person?",
    ),
}
