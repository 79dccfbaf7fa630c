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
        f"Three copies of a tree make the same errors, so their vote is no better than one tree: "
        f"{percent(clones.accuracies[-1])}. The errors of the different models have a correlation of only "
        f"{num(r, 2)}, so two members often correct the third. Their vote has an accuracy of "
        f"{percent(mixed.accuracies[-1])}, and the best member has {percent(best)}.",
    )


def experts(fits: Sequence[FitResult]) -> Finding:
    ensemble = EnsemblePredictions(fits[0])
    M, accuracies = ensemble.M, ensemble.accuracies
    chosen = ensemble.final.combiner.trust(ensemble.X).argmax(axis=1)
    right = ~ensemble.wrong[chosen, np.arange(len(chosen))]
    return Finding(
        bool(len(set(chosen)) == M and min(right.mean(), accuracies[-1]) > accuracies[: M + 1].max() + 0.1),
        f"Each straight line fits only part of the data. The best has a test accuracy of "
        f"{percent(accuracies[:M].max())}, and their plain average has {percent(accuracies[M])}. The gate "
        "learns which member to use in each region. The member with the largest weight is correct at "
        f"{percent(right.mean())} of the test points.",
    )


def _valley() -> Source:
    rng = np.random.default_rng(0)
    x, y = rng.uniform([-3, -2.1], [3, 2.1], (300, 2)).round(2).T
    return example("Valley", np.column_stack([x, y]), (y > 0.55 * x**2 - 1.3).astype(int))


MOONS = generated("moons", n=300, noise=0.75)

LESSONS = {
    "diversity": Lesson(
        "Members must make different errors",
        Setup(MOONS, "majority", {"test_share": 0.5}),
        predict="Run 1 has three copies of one tree. Run 2 has three different models. In which run is the "
        "vote more accurate than every member?",
        watch="The accuracy in the sentences below the plots: first for each member, then for the ensemble.",
        explain=diversity,
        next_try="Try other data seeds. Is the vote always better? The “Errors” view shows where each member "
        "fails.",
        against=Setup(MOONS, "majority", {**dict.fromkeys(MEMBERS, "decision-tree"), "test_share": 0.5}),
    ),
    "experts": Lesson(
        "Local experts",
        Setup(
            _valley(),
            "gating",
            {**dict.fromkeys(MEMBERS, "logistic-regression"), "training": "strip"},
        ),
        predict="Each member is a straight line, trained on a third of the points. Can the three together "
        "follow a curved boundary?",
        watch="The three members, and how the boundary bends while the gate learns.",
        explain=experts,
        next_try="Open the “Gate” view to see which member is used where. Then try the majority vote.",
    ),
}
