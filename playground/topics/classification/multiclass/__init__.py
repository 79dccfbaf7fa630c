"""The multi-class page."""

from collections.abc import Sequence
from dataclasses import replace
from types import ModuleType
from typing import Any

import numpy as np

from playground.algorithms.linear import logistic_cost
from playground.algorithms.linear.logistic_regression import SoftmaxRegression
from playground.algorithms.multiclass import codes, votes
from playground.algorithms.multiclass.schemes import OneVsOne, OneVsRest, OutputCodes, Scheme, binary_problem
from playground.arrays import Floats
from playground.data.problem import DataRequirements
from playground.data.source import Source, example, generated
from playground.evaluation.metrics import accuracy
from playground.experiments.controls import oracle_of
from playground.experiments.topic import Finding, Lesson, Method, Setup, Topic, View
from playground.oracle import logistic_regression as softmax_check
from playground.oracle.multiclass import scheme_oracle
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.scene.query_point import QueryOptions, queries, query_point
from playground.topics.classification import logistic_regression
from playground.topics.classification.multiclass.captions import problem_name, undecided
from playground.topics.classification.multiclass.softmax import softmax_scene
from playground.topics.classification.multiclass.views import combining_scene, problems_scene
from playground.wording import count, percent


def move_query(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    return {"query": (gesture.x, gesture.y)}


def numbers(fit: FitResult) -> dict[str, Any]:
    problem, final = fit.problem, fit.run.final
    parts = [binary_problem(column, problem.X, problem.y) for column in final.code.T]
    return {
        "problem": [problem_name(problem, column) for column in final.code.T],
        "points": [len(X) for X, _ in parts],
        "training accuracy": [
            accuracy(y, run.predict(X)) for run, (X, y) in zip(final.runs, parts, strict=True)
        ],
        "status": [run.status for run in final.runs],
        "score at the query": fit.run.algorithm.outputs(final, query_point(fit))[:, 0],
    }


def votes_at(fit: FitResult, X: Floats) -> Floats:
    scheme, final = fit.run.algorithm, fit.run.final
    return scheme.votes(final.code, scheme.outputs(final, X))


def unclaimed(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X, y = fit.problem.X, fit.problem.y
    middle = X[y == 1]
    claimed = int(votes_at(fit, middle).any(axis=1).sum())
    rescued = int((fit.run.predict(middle) == 1).sum())
    return Finding(
        claimed <= 0.05 * len(middle) and rescued > len(middle) / 2,
        f"Of B’s {count(len(middle), 'point')}, {claimed or 'none'} got a claim from any classifier. No "
        "line cuts a middle class off from both sides, so its classifier says “the rest” everywhere. "
        f"Taking the highest score rescues {rescued} of them: there, B’s is the least negative.",
    )


def tied(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    query = query_point(fit)
    tally = votes_at(fit, query)
    return Finding(
        bool(undecided(tally)[0] and (tally == 1).all()),
        f"At the query the votes are {', '.join(f'{v:.0f}' for v in tally[0])}: each class beats one rival "
        "and loses to the other, as in rock, paper, scissors. The three lines were trained apart, so they "
        "need not meet in a point. Summed scores give the tie to "
        f"{fit.problem.classes[fit.run.predict(query)[0]]}.",
    )


def corrected(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X, y, code = fit.problem.X, fit.problem.y, fit.run.final.code
    wrong_bits = code.shape[1] - votes_at(fit, X)[np.arange(len(X)), y]
    right, d = fit.run.predict(X) == y, codes.least_distance(code)
    return Finding(
        d == 4
        and votes_at(fit, query_point(fit)).max() == code.shape[1] - 1
        and bool((wrong_bits == 1).mean() > 0.3 and right[wrong_bits == 1].all()),
        "One problem pairs opposite groups, which no line can learn, so "
        f"{count(int((wrong_bits == 1).sum()), 'point')} get one wrong bit. Code words differ in {d} bits, "
        f"so each is still nearest to its own class, and {percent(right.mean())} are right. With only "
        "three classes there would be 3 bits, too few to correct any.",
    )


def _pinwheel() -> Source:
    rng, y = np.random.default_rng(0), np.arange(90) % 3
    arms = rng.uniform(-2, 4, len(y)) + 1j * rng.normal(1.8, 0.12, len(y))
    points = arms * np.exp(2j * np.pi * y / 3)
    return example("Pinwheel", np.column_stack([points.real, points.imag]).round(2), y)


NEEDS = DataRequirements("classes", test_share=0.0)
VIEWS = {"steps": View("Steps", combining_scene), "problems": View("All problems", problems_scene)}
ORACLE = scheme_oracle(oracle_of)


def _method(label: str, scheme: Scheme, *also_source: ModuleType, max_points: int = 2000) -> Method:
    """A scheme fits dozens of models, which may be slow ones, so it takes a sample of large data."""
    requirements = replace(NEEDS, max_points=max_points)
    return Method(
        label,
        scheme,
        requirements,
        VIEWS,
        numbers,
        ORACLE,
        QueryOptions(),
        move_query,
        queries=queries,
        also_source=also_source,
    )


TOPIC = Topic(
    source=generated("blobs", classes=4, noise=0.25),
    methods={
        "one-vs-rest": _method("One-vs-rest", OneVsRest()),
        "one-vs-one": _method("One-vs-one", OneVsOne(), votes),
        "codes": _method("Output codes", OutputCodes(), codes, max_points=1000),
        "softmax": Method(
            "Softmax",
            SoftmaxRegression(penalty="l2"),
            NEEDS,
            {"steps": View("Steps", softmax_scene)},
            logistic_regression.numbers,
            softmax_check.ORACLE,
            QueryOptions(),
            move_query,
            queries=queries,
            also_source=[logistic_cost],
        ),
    },
    lessons={
        "middle": Lesson(
            "Nobody claims the middle class",
            Setup(generated("anisotropic", classes=3, noise=0.1), "one-vs-rest", {"query": (0.0, 0.0)}),
            predict="B lies between A and C. Where will the line for “B against the rest” go?",
            watch="Problem 2, and then the blank band when the three are put together.",
            explain=unclaimed,
            next_try="Switch to one-vs-one or softmax, or raise the polynomial degree to 2.",
        ),
        "tie": Lesson(
            "Votes can tie",
            Setup(_pinwheel(), "one-vs-one", {"query": (0.0, 0.0)}),
            predict="Three classifiers cast one vote each. Must some class get two?",
            watch="The votes at the query, and the triangle in the middle.",
            explain=tied,
            next_try="Drag the query out of the triangle. Then switch to softmax: can it tie over a whole "
            "area?",
        ),
        "codes": Lesson(
            "Codes correct an error",
            # Which classes the impossible problem gets wrong depends on the exact training points.
            Setup(
                generated("blobs", classes=4, noise=0.1), "codes", {"query": (-1.2, 1.8), "test_share": 0.2}
            ),
            predict="One of these seven problems is impossible for a line. Will its wrong answers spoil "
            "the result?",
            watch="Problem 3, and the wrong bits of the query’s own class, D.",
            explain=corrected,
            next_try="Shorten the code to 2 or 3 bits. Can it still afford a wrong bit?",
        ),
    },
)
