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
        f"Complete linkage kept the groups apart ({most} and {least} points). Single linkage hopped over "
        f"the bridge and chained {chained} points together, leaving {count(left_over, 'stray point')} as "
        "the other cluster: one near pair is all it needs to merge.",
    )


def moons(fits: Sequence[FitResult]) -> Finding:
    ward, single = (adjusted_rand(fit.run.final.labels, fit.problem.y) for fit in fits)
    within, between = fits[1].run.final.tree[-2:, 2]
    return Finding(
        single == 1 and ward < 0.6,
        f"Single linkage found both moons exactly: no hop along a moon exceeds {num(within, 2)}, and the "
        f"gap between them is {num(between, 2)}. Ward wants round clusters and cut across: its match with "
        f"the moons is {num(ward, 2)}, where 1 is perfect.",
    )


def longest_gap(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    tree = Dendrogram(fit)
    k = int(tree.gaps.argmax()) + 2
    low, high = tree.band(k)
    return Finding(
        adjusted_rand(hierarchy.cut(tree.tree, k), fit.problem.y) == 1,
        f"Nothing merges between heights {num(low, 3)} and {num(high, 3)}, the longest gap. Any cut there "
        f"gives {k} clusters, exactly the groups that the data was drawn from: below it merges stay inside "
        "a group, above it they join groups.",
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
        "Chaining",
        _two_by("single", BRIDGE),
        against=_two_by("complete", BRIDGE),
        predict="A thin bridge joins two groups, and one point strays. Asked for two clusters, where "
        "will each linkage cut?",
        watch="What happens to the bridge in B.",
        explain=chaining,
        next_try="Try average and Ward linkage, or press Draw and erase part of the bridge.",
    ),
    "moons": Lesson(
        "Single linkage finds moons",
        _two_by("single", MOONS),
        against=_two_by("ward", MOONS),
        predict="Two moons, two clusters. Which will find them: Ward (A) or single linkage (B)?",
        watch="B’s links creeping along each moon, while A’s clusters stay round.",
        explain=moons,
        next_try="Raise the noise until one stray point bridges the moons.",
    ),
    "longest-gap": Lesson(
        "Choose k from the longest gap",
        Setup(generated("blobs", classes=5, noise=0.05, n=60), settings={"n_clusters": 2}),
        view="choose-k",
        predict="The tree is cut into two clusters. Where in the dendrogram would you cut instead?",
        watch="The height of each merge, and the moment when it jumps.",
        explain=longest_gap,
        next_try="Drag the cut into the shaded gap. Then raise the noise and see the gap close.",
    ),
}
