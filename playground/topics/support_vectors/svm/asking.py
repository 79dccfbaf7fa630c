"""What an SVM says of each training point, and of the query point."""

from typing import Any

import numpy as np

from playground.algorithms.multiclass.votes import OneVsOneStep
from playground.arrays import Floats
from playground.scene.facts import kept_steps, measured
from playground.scene.fit_result import FitResult
from playground.scene.layers import Fact, Steps
from playground.scene.prediction import Prediction
from playground.topics.support_vectors.solutions import kernel_sum, vote
from playground.topics.support_vectors.svm.frames import SVMFrames


def point_facts(alpha: Floats, margins: Floats) -> list[Fact]:
    """From a value for each point, or a row of them for each step."""
    kept = kept_steps(*alpha.shape) if alpha.ndim == 2 else None
    if kept is not None:
        alpha, margins = alpha[kept], margins[kept]
    alpha = np.where(np.isnan(margins), np.nan, alpha)
    # SMO meets the margin only to within its tolerance, and rounding error is no slack.
    slack = np.maximum(1 - margins, 0).round(9)
    return [measured("α", alpha, kept), measured("y f(x)", margins, kept), measured("Slack ξ", slack, kept)]


def named_points(frames: SVMFrames) -> Steps:
    pairs = np.full((len(frames.ticks), 2), -1)
    for pair_steps in frames.by_pair:
        for at, step in enumerate(pair_steps.steps, pair_steps.start):
            if update := step.update:
                pairs[at] = pair_steps.rows[[update.i, update.j]]
    return Steps(pairs)


class Explainer:
    """Reads α and b from the frames, since a step alone would work them out again from the first update."""

    def __init__(self, frames: SVMFrames) -> None:
        self.places = {id(step): (s, at) for s in frames.by_pair for at, step in enumerate(s.steps)}
        self.last = frames.by_pair[-1], -1

    def __call__(self, fit: FitResult, step: Any, query: Floats) -> Prediction:
        if fit.run.status == "infeasible" and step is fit.run.final:
            return Prediction(None, "no hard margin separates the classes")
        if isinstance(step, OneVsOneStep):
            return vote(fit, step, query)
        pair_steps, at = self.places.get(id(step), self.last)
        return kernel_sum(fit, pair_steps.solutions, at, pair_steps.pair, query)
