"""The lessons of the page on combining classifiers of different kinds."""

from collections.abc import Sequence

import numpy as np

from playground.data.source import Source, example, generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.ensembles.combining.ensemble_predictions import EnsemblePredictions
from playground.topics.ensembles.combining.views import error_correlations
from playground.wording import num, percent

MEMBERS = ("first", "second", "third")


def diversity(fits: Sequence[FitResult]) -> Finding:
    clones, mixed = map(EnsemblePredictions, fits)
    r = error_correlations(mixed.final.wrong)[np.triu_indices(mixed.M, 1)].mean()
    best = mixed.accuracies[: mixed.M].max()
    return Finding(
        bool(np.ptp(clones.accuracies) == 0 and mixed.accuracies[-1] > best + 0.015),
        f"Three copies of a tree make the same mistakes, so their vote scores what one does: "
        f"{percent(clones.accuracies[-1])}. The mixed members’ mistakes correlate by only {num(r, 2)}, so "
        f"two often outvote the third: {percent(mixed.accuracies[-1])} together, against {percent(best)} for "
        "the best alone.",
    )


def experts(fits: Sequence[FitResult]) -> Finding:
    ensemble = EnsemblePredictions(fits[0])
    M, accuracies = ensemble.M, ensemble.accuracies
    chosen = ensemble.final.combiner.trust(ensemble.X).argmax(axis=1)
    right = ~ensemble.wrong[chosen, np.arange(len(chosen))]
    return Finding(
        bool(len(set(chosen)) == M and min(right.mean(), accuracies[-1]) > accuracies[: M + 1].max() + 0.1),
        f"Each line suits only part of the plane: the best gets {percent(accuracies[:M].max())}, and their "
        f"plain average {percent(accuracies[M])}. The gate learns whom to ask where: the expert that it "
        f"trusts most is right at {percent(right.mean())} of the test points. Three straight lines make a "
        "valley.",
    )


def _valley() -> Source:
    rng = np.random.default_rng(0)
    x, y = rng.uniform([-3, -2.1], [3, 2.1], (300, 2)).round(2).T
    return example("Valley", np.column_stack([x, y]), (y > 0.55 * x**2 - 1.3).astype(int))


MOONS = generated("moons", n=300, noise=0.75)

LESSONS = {
    "diversity": Lesson(
        "Diversity helps, clones do not",
        Setup(MOONS, "majority", {"test_share": 0.5}),
        predict="A has three copies of a tree, B three kinds of model. Which vote beats its members?",
        watch="The score beside each title, for each member and then for the vote.",
        explain=diversity,
        next_try="Try other data seeds: does the vote always win? Mistakes shows who fails where.",
        against=Setup(MOONS, "majority", {**dict.fromkeys(MEMBERS, "decision-tree"), "test_share": 0.5}),
    ),
    "experts": Lesson(
        "Local experts",
        Setup(
            _valley(),
            "gating",
            {**dict.fromkeys(MEMBERS, "logistic-regression"), "training": "strip"},
        ),
        predict="Each member is a straight line that sees a third of the points. Can they make a curve?",
        watch="The gate’s map, and the boundary as the gate learns.",
        explain=experts,
        next_try="Switch to the majority vote, which gives every expert the same say everywhere.",
    ),
}
