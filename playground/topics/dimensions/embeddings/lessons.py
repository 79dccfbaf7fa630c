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
        "At perplexity 2 each point cares about two neighbours, so the groups shatter into islands that are "
        f"not in the data: only {percent(low)} of a point’s 40 nearest on the map are from its own group. At "
        f"30 it is {percent(usual)}. Believe only what several perplexities agree on.",
    )


def sizes_and_gaps(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    both = [_group_geometry(Y, fit.problem.y) for Y in (fit.problem.X, fit.run.final.embedding)]
    width, mapped_width = (radii[1] / radii[0] for radii, _ in both)
    gap, mapped_gap = (gaps[0, 2] / gaps[0, 1] for _, gaps in both)
    return Finding(
        width > 8 and mapped_width < 2 and gap > 4 and mapped_gap < 2,
        f"In the data, B is {num(width, 2)} times as wide as A; on the map, {mapped_width:.1f} times. "
        f"C is {num(gap, 2)} times as far from A as B is; on the map, {mapped_gap:.1f} times. Each point "
        "measures distance by its own neighbours, which evens out density, and far pairs hardly count.",
    )


def _likeness(found: Floats, sources: Floats) -> float:
    """The correlation between the worse-recovered source and its best match."""
    return float(np.abs(np.corrcoef(found.T, sources.T)[:2, 2:]).max(axis=0).min())


def unmixed(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X = fit.problem.X
    by_ica, by_pca = (_likeness(S, waves()) for S in (fit.run.predict(X), principal_plane(X).points))
    return Finding(
        by_ica > 0.99 and by_pca < 0.9,
        f"ICA’s signals have a correlation of {by_ica:.3f} with the true sine and sawtooth; PCA’s "
        f"reach {by_pca:.2f}. PCA’s axes must be at right angles in the data. ICA’s need not be, so they can "
        "follow the edges of the cloud.",
    )


def gaussians_fail(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    algorithm, seeds = fit.run.algorithm, range(20)

    def recovers(sources: Floats) -> bool:
        X = sources @ MIXING.T
        return _likeness(algorithm.fit(X).predict(X), sources) > 0.99

    normal = sum(recovers(gaussians(seed)) for seed in seeds)
    uniform = sum(recovers(np.random.default_rng(seed).uniform(size=waves().shape)) for seed in seeds)
    here = _likeness(fit.run.predict(fit.problem.X), gaussians(GAUSSIAN_SEED))
    return Finding(
        here < 0.9 and normal <= 6 and uniform == len(seeds),
        "Whitened Gaussians make a round cloud, the same at every angle, so chance decides: the "
        f"result’s correlation with the sources is only {here:.2f}. On {len(seeds)} fresh samples it "
        f"recovers Gaussian sources {normal} times, by luck, and uniform ones {uniform} times.",
    )


GAUSSIAN_SEED = 15
WAVES = mixed("Mixed waves", waves())
BLOBS = generated("blobs", classes=3, n=150, noise=0.15)

LESSONS = {
    "perplexity": Lesson(
        "Perplexity changes the map",
        Setup(BLOBS, "tsne"),
        against=Setup(BLOBS, "tsne", {"perplexity": 2.0}),
        predict="The data is three round groups. How many will you count when each point keeps only two "
        "neighbours, as in A?",
        watch="The islands that form in A after iteration 100.",
        explain=perplexity_matters,
        next_try="Sweep the perplexity. What happens when it nears the number of points?",
    ),
    "sizes": Lesson(
        "Sizes and gaps mean little",
        Setup(unequal_groups(), "tsne", {"perplexity": 15.0}),
        predict="Group B is wide, and group C is far away. Will the map show either?",
        watch="The three groups’ widths and the gaps between them, in both plots.",
        explain=sizes_and_gaps,
        next_try="Change the seed, under More settings: the groups trade places. "
        "Then raise the perplexity to 100.",
    ),
    "unmixing": Lesson(
        "ICA unmixes what PCA cannot",
        Setup(WAVES, "ica"),
        predict="Two microphones each hear a sine wave and a sawtooth. Can the two be told apart "
        "without knowing the mix?",
        watch="The arrows as they line up with the edges of the cloud.",
        explain=unmixed,
        next_try="Change the seed, under More settings. The sources return in another order, or flipped.",
    ),
    "gaussians": Lesson(
        "ICA fails on Gaussians",
        Setup(mixed("Mixed Gaussians", gaussians(GAUSSIAN_SEED)), "ica"),
        view="search",
        predict="The same mix, but now both sources are Gaussian noise. Which angle will stand out?",
        watch="The shape of the whitened cloud, and the curve of non-Gaussianity.",
        explain=gaussians_fail,
        next_try="Choose the Uniform data and watch two peaks appear.",
    ),
}
