"""The lessons of the principal component analysis page."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground.data.source import generated, real
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.dimensions.pca.turning import direction
from playground.wording import num, percent


def least_error(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    centred, angles = fit.problem.X - fit.run.final.mean, np.arange(180)
    variance = (centred @ direction(angles).T).var(axis=0, ddof=1)
    error = ((centred @ direction(angles + 90).T) ** 2).sum(axis=0) / (len(centred) - 1)
    best = variance.argmax()
    return Finding(
        best == error.argmin() and abs(direction(best) @ fit.run.final.axes[0]) > 0.999,
        f"They are the same angle, {best}°. There the variance is largest ({num(variance[best], 3)}) and "
        f"the error is smallest ({num(error[best], 3)}). By Pythagoras’ theorem their sum is always "
        f"{num(variance[best] + error[best], 3)}, so when one increases, the other decreases. This "
        "direction is the first principal component.",
    )


def scale_decides(fits: Sequence[FitResult]) -> Finding:
    raw, standard = (fit.run.final for fit in fits)
    heaviest = np.abs(raw.axes[0]).argmax()
    return Finding(
        raw.explained_variance_ratio[0] > 0.99 and np.abs(standard.axes[0]).max() < 0.7,
        f"In Run 1, PC 1 is almost exactly {fits[0].problem.names[heaviest]} and explains "
        f"{num(100 * raw.explained_variance_ratio[0])}% of the variance. This is only because masses in "
        "grams are large numbers. After standardising, all features contribute. PC 1 then explains "
        f"{percent(standard.explained_variance_ratio[0])}, and the species are easier to separate.",
    )


def blind_to_classes(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    final, y = fit.run.final, fit.problem.y
    right = (((fit.problem.X - final.mean) @ final.axes.T > 0) == y[:, None]).mean(axis=0)
    first, second = np.maximum(right, 1 - right)
    return Finding(
        first < 0.65 and second > 0.95,
        f"PC 1 keeps {percent(final.explained_variance_ratio[0])} of the variance, but the classes overlap "
        f"on it. Its sign gives the correct class for only {percent(first)} of the points. The sign of PC "
        f"2, which was removed, is correct for {percent(second)}. PCA does not use the labels.",
    )


def flat_cloud(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    columns = np.sort(fit.problem.X.var(axis=0))
    plain, kept = columns[1:].sum() / columns.sum(), fit.run.final.explained_variance_ratio.sum()
    return Finding(
        kept > 0.95 and kept > plain + 0.05,
        f"The points lie close to a plane, so two components keep {percent(kept)} of the variance. The "
        "plane is tilted, which is why PCA rotates the data first. The best two original features would "
        f"keep only {percent(plain)}.",
    )


CLOUD = generated("cloud", n=150, noise=0.25)

LESSONS = {
    "least-error": Lesson(
        "The largest variance gives the smallest error",
        Setup(CLOUD),
        view="turn",
        predict="One angle gives the projected points the largest variance. One angle makes the red error "
        "lines shortest. How far apart are these angles?",
        watch="The highest point of the variance curve, and the lowest point of the error curve.",
        explain=least_error,
        next_try="Drag the axis to that angle and watch the red lines shrink. Then try the Circles data.",
    ),
    "scale": Lesson(
        "Without standardising, the largest numbers decide",
        Setup(real("penguins")),
        against=Setup(replace(real("penguins"), standardize=False)),
        view="components",
        predict="Three features are in millimetres and one is in grams. Only Run 2 is standardised. Why "
        "does Run 1 look flat?",
        watch="The numbers on the axes, and which arrows point along PC 1.",
        explain=scale_decides,
        next_try="Choose the Iris data, whose features have the same unit. Turn Standardise off and on.",
    ),
    "classes": Lesson(
        "The first component may not separate the classes",
        Setup(generated("anisotropic", n=150, noise=0.1)),
        predict="The two classes are clearly separate. Will they still be separate on the one component "
        "that PCA keeps?",
        watch="The two colours when the points are projected.",
        explain=blind_to_classes,
        next_try="Open the view Rotate an axis, and find an angle that keeps the classes separate.",
    ),
    "three-to-two": Lesson(
        "From 3-D to 2-D",
        Setup(generated("cloud3d", n=150, noise=0.1)),
        predict="Drag the plot to rotate it. How much variance would you lose with only two numbers for "
        "each point?",
        watch="How little the points vary along PC 3 after the rotation.",
        explain=flat_cloud,
        next_try="Keep only one component. Then try data with more features, such as Penguins.",
    ),
}
