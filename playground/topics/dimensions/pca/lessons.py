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
        f"It is the same angle, {best}°: the variance peaks at {num(variance[best], 3)} just where the "
        f"error falls to {num(error[best], 3)}. By Pythagoras the two always add up to "
        f"{num(variance[best] + error[best], 3)}, so raising one lowers the other. That direction is the "
        "first principal component.",
    )


def scale_decides(fits: Sequence[FitResult]) -> Finding:
    raw, standard = (fit.run.final for fit in fits)
    heaviest = np.abs(raw.axes[0]).argmax()
    return Finding(
        raw.explained_variance_ratio[0] > 0.99 and np.abs(standard.axes[0]).max() < 0.7,
        f"In A, PC 1 is simply {fits[0].problem.names[heaviest]}, with "
        f"{num(100 * raw.explained_variance_ratio[0])}% of the variance, only because grams make large "
        "numbers. Standardised, every feature has a say: PC 1 takes "
        f"{percent(standard.explained_variance_ratio[0])}, and the species come apart.",
    )


def blind_to_classes(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    final, y = fit.run.final, fit.problem.y
    right = (((fit.problem.X - final.mean) @ final.axes.T > 0) == y[:, None]).mean(axis=0)
    first, second = np.maximum(right, 1 - right)
    return Finding(
        first < 0.65 and second > 0.95,
        f"PC 1 keeps {percent(final.explained_variance_ratio[0])} of the variance but mixes the classes: "
        f"its sign tells them apart for {percent(first)} of the points. The dropped PC 2 would have done it "
        f"for {percent(second)}. PCA never looks at the labels.",
    )


def flat_cloud(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    columns = np.sort(fit.problem.X.var(axis=0))
    plain, kept = columns[1:].sum() / columns.sum(), fit.run.final.explained_variance_ratio.sum()
    return Finding(
        kept > 0.95 and kept > plain + 0.05,
        f"The cloud is nearly flat, so two numbers per point keep {percent(kept)} of its variance. Its "
        "plane is tilted, which is why turning comes first: the best two original features keep only "
        f"{percent(plain)}.",
    )


CLOUD = generated("cloud", n=150, noise=0.25)

LESSONS = {
    "least-error": Lesson(
        "Most variance is least error",
        Setup(CLOUD),
        view="turn",
        predict="One angle spreads the projections most, and one makes the red errors shortest. "
        "How far apart are those two angles?",
        watch="The peak of the variance curve and the dip of the error curve.",
        explain=least_error,
        next_try="Drag the axis to that peak and watch the red errors shrink. Then try the Circles data.",
    ),
    "scale": Lesson(
        "Without standardising, scale decides",
        Setup(real("penguins")),
        against=Setup(replace(real("penguins"), standardize=False)),
        view="components",
        predict="Three of the penguins’ features are in millimetres and one is in grams. Why is A so flat?",
        watch="The numbers on the axes, and which arrows point along PC 1.",
        explain=scale_decides,
        next_try="Choose Iris, whose features share a unit, and switch standardising off and on.",
    ),
    "classes": Lesson(
        "Most variance need not separate classes",
        Setup(generated("anisotropic", n=150, noise=0.1)),
        predict="Two classes, clearly apart. Will they still be apart on the one axis that PCA keeps?",
        watch="The two colours in the project step.",
        explain=blind_to_classes,
        next_try="Open Turn an axis and find an angle that keeps the classes apart.",
    ),
    "three-to-two": Lesson(
        "From 3-D to 2-D",
        Setup(generated("cloud3d", n=150, noise=0.1)),
        predict="Drag the cloud to turn it. How much would you lose by describing it with two numbers "
        "per point?",
        watch="How thin the cloud is once it has been rotated.",
        explain=flat_cloud,
        next_try="Keep one component only. Then try a table of more features, such as the penguins.",
    ),
}
