"""The page on thresholds, the confusion matrix and ROC curves."""

from functools import partial
from typing import Any

from playground.algorithms.validation.thresholds import ThresholdSweep
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.controls import oracle_of
from playground.experiments.topic import Method, Score, Topic, View
from playground.oracle.thresholds import threshold_oracle
from playground.scene.fit_result import FitResult
from playground.topics.evaluation.evaluation.lessons import LESSONS
from playground.topics.evaluation.evaluation.timeline import EvaluationOptions, ThresholdTimeline
from playground.topics.evaluation.evaluation.views import threshold_scene


def numbers(fit: FitResult) -> dict[str, Any]:
    thresholds, counts, _ = ThresholdTimeline(fit).curve
    rates = ("sensitivity", "specificity", "precision", "accuracy", "f1")
    return {
        "threshold": thresholds,
        **{name.upper(): column for name, column in counts._asdict().items()},
        **{name: getattr(counts, name) for name in rates},
    }


def area(fit: FitResult) -> Score:
    test = ThresholdTimeline(fit, "test")
    held_out = {"validation": test.curve.auc} if test.on_test else {}
    return Score("AUC", {"training": fit.run.final.curve.auc, **held_out})


TOPIC = Topic(
    source=generated("blobs", noise=0.9),
    methods={
        "threshold": Method(
            "Threshold",
            ThresholdSweep(),
            DataRequirements("classes", classes="two", test_share=0.4),
            {
                "roc": View("ROC", partial(threshold_scene, "roc")),
                "confusion": View("Confusion", partial(threshold_scene, "confusion")),
                "precision": View("Precision", partial(threshold_scene, "precision")),
            },
            numbers,
            threshold_oracle(oracle_of),
            EvaluationOptions(),
            score=area,
        )
    },
    lessons=LESSONS,
)
