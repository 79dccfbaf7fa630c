"""The multi-class page."""

from dataclasses import replace
from typing import Any

from playground.algorithms.linear.logistic_regression import SoftmaxRegression
from playground.algorithms.multiclass.schemes import OneVsOne, OneVsRest, OutputCodes, Scheme, binary_problem
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.evaluation.metrics import accuracy
from playground.experiments.controls import oracle_of
from playground.experiments.topic import Method, Topic, View
from playground.oracle import logistic_regression as softmax_check
from playground.oracle.multiclass import scheme_oracle
from playground.scene.fit_result import FitResult
from playground.scene.query_point import QueryOptions, move_query, queries, query_point
from playground.topics.classification.logistic_panels import descent_numbers
from playground.topics.classification.multiclass.captions import problem_name
from playground.topics.classification.multiclass.lessons import LESSONS
from playground.topics.classification.multiclass.softmax import softmax_scene
from playground.topics.classification.multiclass.views import combining_scene, problems_scene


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


REQUIREMENTS = DataRequirements("classes", test_share=0.0)
VIEWS = {"steps": View("Steps", combining_scene), "problems": View("All classifiers", problems_scene)}
ORACLE = scheme_oracle(oracle_of)


def _method(label: str, scheme: Scheme, max_points: int = 2000) -> Method:
    """A scheme fits dozens of models, which may be slow ones, so it takes a sample of large data."""
    requirements = replace(REQUIREMENTS, max_points=max_points)
    return Method(
        label, scheme, requirements, VIEWS, numbers, ORACLE, QueryOptions(), move_query, queries=queries
    )


TOPIC = Topic(
    source=generated("blobs", classes=4, noise=0.25),
    methods={
        "one-vs-rest": _method("One-vs-rest", OneVsRest()),
        "one-vs-one": _method("One-vs-one", OneVsOne()),
        "codes": _method("Output codes", OutputCodes(), max_points=1000),
        "softmax": Method(
            "Softmax",
            SoftmaxRegression(penalty="l2"),
            REQUIREMENTS,
            {"steps": View("Steps", softmax_scene)},
            descent_numbers,
            softmax_check.ORACLE,
            QueryOptions(),
            move_query,
            queries=queries,
        ),
    },
    lessons=LESSONS,
)
