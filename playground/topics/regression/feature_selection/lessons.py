"""The lessons of the feature selection page."""

from collections.abc import Sequence

from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.regression.feature_selection.pitfalls import abs_correlations, selected_within_folds
from playground.topics.regression.feature_selection.views import feature_list, subset_scores
from playground.wording import num, percent


def kept(fit: FitResult) -> str:
    return feature_list(fit.problem, fit.run.final.selected)


def missed_xor(fits: Sequence[FitResult]) -> Finding:
    by_filter, wrapper = fits
    blind, seeing = (subset_scores(fit).test[-1] for fit in fits)
    return Finding(
        not by_filter.run.final.selected[:2].any()
        and wrapper.run.final.selected[:2].all()
        and seeing > blind + 0.25,
        f"Alone, x₁ and x₂ correlate with the class by only {num(by_filter.run.final.scores[:2].max(), 2)} "
        f"or less, so the filter kept {kept(by_filter)} and scores {percent(blind)} on test points. The "
        f"wrapper saw that dropping either one hurts, kept {kept(wrapper)} and scores {percent(seeing)}.",
    )


def twins(fits: Sequence[FitResult]) -> Finding:
    alike, unlike = (abs_correlations(fit.problem.X[:, fit.run.final.selected])[0, 1] for fit in fits)
    doubled, varied = (subset_scores(fit).test[-1] for fit in fits)
    return Finding(
        alike > 0.9 > unlike and varied > doubled + 0.05,
        f"The filter kept {kept(fits[0])}, which correlate by {num(alike, 2)}: the same fact twice, and "
        f"{percent(doubled)} on test points. The wrapper asks what a feature adds to those it has. It kept "
        f"{kept(fits[1])} and scores {percent(varied)}.",
    )


def flattered(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    found, honest = subset_scores(fit), selected_within_folds(fit).accuracy[-1]
    return Finding(
        found.validated[-1] > 0.15 + max(honest, found.test[-1]),
        f"The classes are random, yet selecting first scores {percent(found.validated[-1])}: among "
        f"{fit.problem.X.shape[1]} features some match by luck, in the held-out points too. Selecting "
        f"within each fold gives {percent(honest)}, and the test points {percent(found.test[-1])}.",
    )


XOR = generated("xor", noise=0.1, standardize=True)
MOONS = generated("moons", noise=0.35, seed=5, standardize=True)

LESSONS = {
    "xor": Lesson(
        "A filter misses XOR",
        Setup(XOR, "wrapper", {"direction": "backward", "twins": 0}),
        against=Setup(XOR, "filter", {"twins": 0}),
        predict="The class depends on x₁ and x₂ together, and on nothing else. Which method will keep them?",
        watch="The rows of x₁ and x₂. Do they look any different from noise?",
        explain=missed_xor,
        next_try="Run the wrapper forwards. Its first choice is a guess too.",
    ),
    "twins": Lesson(
        "Redundant twins",
        Setup(MOONS, "wrapper", {"n_features_to_select": 2}),
        against=Setup(MOONS, "filter"),
        predict="x₂ tells the most, and x₂′ is almost a copy of it. Each method may keep two features. "
        "Which?",
        watch="The bar of the twin, once the other has been selected.",
        explain=twins,
        next_try="Open Pairs to see the two features that each method kept. Then try L1.",
    ),
    "leak": Lesson(
        "Selecting before splitting flatters the score",
        Setup(
            generated("uniform", n=100, seed=7, standardize=True),
            "filter",
            {"k": 8, "twins": 0, "noise_columns": 60, "test_share": 0.5},
        ),
        predict="The classes are random, so no feature can help. What will cross-validation say of the "
        "best 8?",
        watch="The gap between the curves, and whether the folds agree on what to select.",
        explain=flattered,
        next_try="Add points, or remove noise features, until the gap closes.",
        view="leak",
    ),
}
