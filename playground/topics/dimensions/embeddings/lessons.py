"""The lessons of the page on t-SNE and ICA, each beside PCA."""

from collections.abc import Sequence

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.distances import distances
from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.dimensions.embeddings.datasets import MIXING, gaussians, mixed, unequal_groups, waves
from playground.topics.dimensions.embeddings.tsne import principal_plane
from playground.wording import num, percent


def _group_geometry(Y: Floats, group: Ints) -> tuple[Floats, Floats]:
    """Each group's root-mean-square radius, and the distances between their centres."""
    members = [Y[group == j] for j in np.unique(group)]
    centres = np.array([points.mean(axis=0) for points in members])
    return np.sqrt([points.var(axis=0).sum() for points in members]), distances(centres, centres)


def perplexity_matters(fits: Sequence[FitResult]) -> Finding:
    def in_own_group(fit: FitResult) -> float:
        Y, group = fit.run.final.embedding, fit.problem.y
        nearest = distances(Y, Y).argsort(axis=1)[:, 1:41]
        return float((group[nearest] == group[:, None]).mean())

    low, usual = (in_own_group(fit) for fit in fits)
    return Finding(
        low < 0.85 and usual > 0.95,
        "With perplexity 2, the groups break into small clusters that are not in the data. Only "
        f"{percent(low)} of a point’s 40 nearest neighbours on the map are from its own group. With "
        f"perplexity 30, it is {percent(usual)}. Trust only patterns that appear at several perplexities.",
    )


def sizes_and_gaps(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    both = [_group_geometry(Y, fit.problem.y) for Y in (fit.problem.X, fit.run.final.embedding)]
    width, mapped_width = (radii[1] / radii[0] for radii, _ in both)
    gap, mapped_gap = (D[0, 2] / D[0, 1] for _, D in both)
    return Finding(
        width > 8 and mapped_width < 2 and gap > 4 and mapped_gap < 2,
        f"In the data, group B is {num(width, 2)} times as wide as group A. On the map, the ratio is "
        f"{mapped_width:.1f}. In the data, C is {num(gap, 2)} times as far from A as B is. On the map, the "
        f"ratio is {mapped_gap:.1f}. t-SNE keeps neighbours together, but it does not keep sizes or large "
        "distances.",
    )


def _worst_correlation(found: Floats, sources: Floats) -> float:
    """The correlation between the worse-recovered source and its best match."""
    return float(np.abs(np.corrcoef(found.T, sources.T)[:2, 2:]).max(axis=0).min())


def unmixed(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X = fit.problem.X
    by_ica, by_pca = (_worst_correlation(S, waves()) for S in (fit.run.predict(X), principal_plane(X).points))
    return Finding(
        by_ica > 0.99 and by_pca < 0.9,
        f"ICA’s signals have a correlation of {by_ica:.3f} with the true sources. PCA’s signals reach only "
        f"{by_pca:.2f}. PCA’s axes must be at right angles. ICA’s axes can have any angle, so they can be "
        "parallel to the edges of the data.",
    )


def gaussians_fail(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    algorithm, seeds = fit.run.algorithm, range(20)

    def recovers(sources: Floats) -> bool:
        X = sources @ MIXING.T
        return _worst_correlation(algorithm.fit(X).predict(X), sources) > 0.99

    normal = sum(recovers(gaussians(seed)) for seed in seeds)
    uniform = sum(recovers(np.random.default_rng(seed).uniform(size=waves().shape)) for seed in seeds)
    here = _worst_correlation(fit.run.predict(fit.problem.X), gaussians(GAUSSIAN_SEED))
    return Finding(
        here < 0.9 and normal <= 6 and uniform == len(seeds),
        "Whitened Gaussian data looks the same at every angle, so ICA cannot find the correct one. Its "
        f"result has a correlation of only {here:.2f} with the sources. In {len(seeds)} new samples, it "
        f"recovered Gaussian sources {normal} times, by chance. It recovered uniform sources {uniform} "
        "times.",
    )


GAUSSIAN_SEED = 15
WAVES = mixed("Mixed waves", waves())
BLOBS = generated("blobs", classes=3, n=150, noise=0.15)

LESSONS = {
    "perplexity": Lesson(
        "Perplexity changes the map",
        Setup(BLOBS, "tsne"),
        against=Setup(BLOBS, "tsne", {"perplexity": 2.0}),
        predict="The data has three round groups. How many groups will you see with perplexity 2, in Run 1?",
        watch="The small clusters that form in Run 1 after iteration 100.",
        explain=perplexity_matters,
        next_try="Sweep the perplexity. What happens when it is close to the number of points?",
    ),
    "sizes": Lesson(
        "t-SNE does not keep sizes or distances",
        Setup(unequal_groups(), "tsne", {"perplexity": 15.0}),
        predict="Group B is wide, and group C is far from the others. Will the map show this?",
        watch="The widths of the three groups and the distances between them, in both plots.",
        explain=sizes_and_gaps,
        next_try="Change the seed under More settings, and see the groups move. Then increase Perplexity "
        "to 100.",
    ),
    "unmixing": Lesson(
        "ICA separates signals that PCA cannot",
        Setup(WAVES, "ica"),
        predict="Two microphones each record a mixture of a sine wave and a sawtooth wave. Can we separate "
        "the waves without knowing how they were mixed?",
        watch="The arrows, which become parallel to the edges of the data.",
        explain=unmixed,
        next_try="Change the seed under More settings. The sources may change their order or their sign.",
    ),
    "gaussians": Lesson(
        "ICA fails on Gaussians",
        Setup(mixed("Mixed Gaussians", gaussians(GAUSSIAN_SEED)), "ica"),
        view="search",
        predict="Now both sources are Gaussian noise. Will any angle be less Gaussian than the others?",
        watch="The shape of the whitened data, and the curve of non-Gaussianity.",
        explain=gaussians_fail,
        next_try="Choose the Uniform data and watch two peaks appear.",
    ),
}
