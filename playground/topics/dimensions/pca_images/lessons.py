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
        f"{k} of the {d} components reach {num(found.psnr[t], 3)} dB and keep "
        f"{percent(fit.run.steps[k].share)} of the variance, in {percent(found.sizes[t])} of the size. "
        "Neighbouring pixels are alike, so most patches are a mix of a few colours and slopes. Sharp, rare "
        "details come last.",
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
        f"The best copy has {step.k} components: {num(found.psnr[best], 3)} dB, against "
        f"{num(found.given_psnr, 3)} for the noisy picture. They hold {percent(signal)} of the picture’s "
        f"variance but only {percent(noise)} of the noise, which is spread over all directions. Later "
        "components bring back mostly noise.",
    )


def levels_off(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    accuracy = accuracies(fit, fit.problem.X_test, fit.problem.y_test)
    k, last = int(np.argmax(accuracy >= accuracy[-1])), fit.run.final.k
    return Finding(
        k <= last / 3 and accuracy[k] > accuracy[1] + 0.4,
        f"One eigenface names {percent(accuracy[1])} of the test faces, {k} name {percent(accuracy[k])}, "
        f"and all {last} name {percent(accuracy[-1])}. The later ones hold just "
        f"{percent(1 - fit.run.steps[k].share)} of the variance between them, so they hardly change which "
        "mean is nearest.",
    )


LESSONS = {
    "few": Lesson(
        "A few components suffice",
        Setup(method="patches"),
        predict="Each patch is 192 numbers. How many does it need before the picture looks right, at "
        "about 30 dB?",
        watch="The sky, which is right almost at once, and the balloon’s stripes, which are not.",
        explain=few_suffice,
        next_try="Open Components to see the patterns. Then upload a picture of your own.",
    ),
    "denoising": Lesson(
        "Dropping components drops noise",
        Setup(method="patches", settings={"grain": 30, "max_components": 192}),
        predict="PCA sees only the noisy picture. Will keeping all the components come closest to the "
        "clean one?",
        watch="The peak of the curve, and the grain that returns after it.",
        explain=denoised,
        next_try="Add more noise. Does the peak move to more components, or to fewer?",
    ),
    "levels-off": Lesson(
        "Accuracy levels off",
        Setup(method="faces", settings={"n_eigenfaces": 71}),
        view="recognition",
        predict="There are 71 eigenfaces. How many does it take to tell 12 people apart?",
        watch="Where the accuracy curve goes flat.",
        explain=levels_off,
        next_try="Raise the changes of lighting. Which eigenfaces now describe the lamp, not the person?",
    ),
}
