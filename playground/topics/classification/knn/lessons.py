"""The lessons of the k-nearest neighbours page."""

from collections.abc import Sequence
from dataclasses import replace

from playground.data.source import example, generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.classification.knn.choosing_k import left_out_accuracy, try_every_k
from playground.topics.classification.knn.views import QueryVote
from playground.wording import num, percent


def one_to_all(fits: Sequence[FitResult]) -> Finding:
    by_k = try_every_k(fits[0])
    left_out, best = by_k.left_out, int(by_k.left_out.argmax())
    return Finding(
        by_k.training[0] == 1
        and by_k.ks[-1] == len(fits[0].problem.X)
        and left_out[best] > max(left_out[0], left_out[-1]) + 0.08,
        f"At k = 1 every point is its own neighbour: 100% in training, but {percent(left_out[0])} when left "
        f"out. k = {by_k.ks[best]} outvotes the noise and gets {percent(left_out[best])}. At k = n = "
        f"{by_k.ks[-1]} the larger class wins everywhere: {percent(left_out[-1])}.",
    )


def stretched(fits: Sequence[FitResult]) -> Finding:
    raw, scaled = map(left_out_accuracy, fits)
    wide, narrow = fits[0].problem.X.std(axis=0)
    return Finding(
        scaled > raw + 0.1,
        f"In A, x₁ spreads {num(wide / narrow, 2)} times as far as x₂, so x₂ hardly affects who is near. At "
        f"k = {fits[0].run.final.k}, {percent(raw)} of the points are right when left out. Standardised, "
        f"both features count, and B gets {percent(scaled)}.",
    )


def other_answer(fits: Sequence[FitResult]) -> Finding:
    query_votes = [QueryVote(fit) for fit in fits]
    first, second = (fits[0].problem.classes[vote.votes[-1].argmax()] for vote in query_votes)
    return Finding(
        first != second,
        f"Euclidean distance says class {first}: its circle reaches the diagonal points first, by "
        f"{num(query_votes[0].distances[-1], 3)}. Manhattan distance adds both gaps, so diagonals are long; "
        f"its diamond reaches the points on the axes first, by {num(query_votes[1].distances[-1], 3)}, and "
        f"says class {second}.",
    )


STRETCHED = generated("moons", n=100, noise=0.2, stretch=20.0)
CROSSROADS = example(
    "Axes and diagonals",
    [[1.3, 1.2], [-1.4, 1.3], [1.4, -1.4], [-1.5, -1.6], [2.1, 0], [0, 2.2], [-2.3, 0], [0, -2.5]],
    [0, 0, 0, 0, 1, 1, 1, 1],
)
AT_THE_CENTRE = {"n_neighbors": 3, "query": (0.0, 0.0), "regions": False}

LESSONS = {
    "one-to-all": Lesson(
        "k from 1 to n",
        Setup(generated("moons", n=100, noise=0.35, label_noise=0.1, balance=0.75)),
        view="choose-k",
        predict="k = 1 gets every training point right. Is it the best k? And what happens when all "
        "points vote?",
        watch="The islands around stray points, and the gap between the two curves.",
        explain=one_to_all,
        next_try="Weight the votes by distance, and look at large k again.",
    ),
    "stretched": Lesson(
        "A stretched axis",
        Setup(replace(STRETCHED, standardize=True)),
        against=Setup(STRETCHED),
        predict="The same moons, with x₁ in a unit 20 times smaller. A takes them as they are; B "
        "standardises. Does the unit matter?",
        watch="The regions. A’s plot shows the points as its distances see them: squashed flat.",
        explain=stretched,
        next_try="Choose the penguins, and switch standardising off and on.",
    ),
    "metric": Lesson(
        "The metric changes the answer",
        Setup(CROSSROADS, settings=AT_THE_CENTRE | {"metric": "manhattan"}),
        against=Setup(CROSSROADS, settings=AT_THE_CENTRE),
        predict="The same query, the same points and k = 3. Can two distances disagree about its class?",
        watch="Which points the circle and the diamond touch first as they grow.",
        explain=other_answer,
        next_try="Choose Minkowski distance, and find the p at which the answer flips.",
    ),
}
