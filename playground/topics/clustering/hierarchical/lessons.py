"""The lessons of the hierarchical clustering page."""

from collections.abc import Sequence

import numpy as np

from playground.algorithms.clustering import hierarchy
from playground.data.source import Source, example, generated
from playground.evaluation.metrics import adjusted_rand
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.clustering.hierarchical.dendrogram import Dendrogram
from playground.wording import count, num

GROUP_SIZE = 20  # at each end of the bridge


def _sizes(fit: FitResult) -> list[int]:
    return sorted(np.bincount(fit.run.final.labels).tolist(), reverse=True)


def chaining(fits: Sequence[FitResult]) -> Finding:
    (most, least), (chained, left_over) = map(_sizes, fits)
    complete, single = (fit.run.final.labels[: 2 * GROUP_SIZE] for fit in fits)
    return Finding(
        adjusted_rand(complete, np.repeat([0, 1], GROUP_SIZE)) == 1 and len(set(single)) == 1,
        f"Complete linkage kept the two groups apart ({most} and {least} points). Single linkage needs only "
        f"one close pair to merge two clusters, so it followed the line and joined {chained} points. The "
        f"other cluster has only {count(left_over, 'point')}. This is called chaining.",
    )


def moons(fits: Sequence[FitResult]) -> Finding:
    ward, single = (adjusted_rand(fit.run.final.labels, fit.problem.y) for fit in fits)
    within, between = fits[1].run.final.tree[-2:, 2]
    return Finding(
        single == 1 and ward < 0.6,
        f"Single linkage found both moons. Its longest link inside a moon is {num(within, 2)}, and the "
        f"distance between the moons is {num(between, 2)}. So it can follow long, curved shapes. Ward "
        f"linkage prefers round clusters and cut across the moons (adjusted Rand index {num(ward, 2)}, "
        "where 1 is perfect).",
    )


def longest_gap(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    tree = Dendrogram(fit)
    k = int(tree.gaps.argmax()) + 2
    low, high = tree.band(k)
    return Finding(
        adjusted_rand(hierarchy.cut(tree.tree, k), fit.problem.y) == 1,
        f"The largest gap between merges is from height {num(low, 3)} to {num(high, 3)}. Any cut there "
        f"gives {k} clusters, which are exactly the true groups. Merges below the gap join points of one "
        "group, and merges above it join different groups.",
    )


def _two_groups_and_a_bridge() -> Source:
    seeds = np.arange(GROUP_SIZE)  # a sunflower's spiral fills a disc evenly
    disc = 0.23 * np.sqrt(seeds + 0.5) * np.exp(2.4j * seeds)
    across = np.linspace(-1.3, 1.3, 9)
    z = np.concatenate([disc - 2.5, 2.5 - 0.95 * disc, across + 0.12j * np.sin(3 * across), [3.3 + 1.7j]])
    return example("Two groups and a bridge", np.column_stack([z.real, z.imag]).round(2))


def _two_by(linkage: str, source: Source) -> Setup:
    return Setup(source, settings={"n_clusters": 2, "linkage": linkage})


BRIDGE, MOONS = _two_groups_and_a_bridge(), generated("moons", n=150, noise=0.1)

LESSONS = {
    "chaining": Lesson(
        "Single linkage can chain groups together",
        _two_by("single", BRIDGE),
        against=_two_by("complete", BRIDGE),
        predict="A thin line of points connects two groups, and one point lies apart. Which two clusters "
        "will each linkage find?",
        watch="The line of points in Run 2, which uses single linkage.",
        explain=chaining,
        next_try="Try average and Ward linkage. Or press Draw and erase part of the line.",
    ),
    "moons": Lesson(
        "Single linkage finds curved clusters",
        _two_by("single", MOONS),
        against=_two_by("ward", MOONS),
        predict="Run 1 uses Ward linkage and Run 2 uses single linkage. Which will find the two moons?",
        watch="The links in Run 2, which grow along each moon. The clusters in Run 1 stay round.",
        explain=moons,
        next_try="Increase Noise until single linkage fails. One point between the moons can be enough.",
    ),
    "longest-gap": Lesson(
        "Choose k from the largest gap",
        Setup(generated("blobs", classes=5, noise=0.05, n=60), settings={"n_clusters": 2}),
        view="choose-k",
        predict="The tree is cut into two clusters. Where in the dendrogram would you cut instead?",
        watch="The height of each merge. Look for a sudden large increase.",
        explain=longest_gap,
        next_try="Drag the cut into the shaded gap. Then increase Noise and watch the gap shrink.",
    ),
}
