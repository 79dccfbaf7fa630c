"""Bayesian decisions: weigh each class's density by its prior, then take the action of least risk."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from playground.algorithms.probability.gaussians import bayes_rule
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats, Ints
from playground.data.ties import first_min
from playground.errors import InputError
from playground.settings import number, text

PRIORS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99)


@dataclass(frozen=True)
class BayesStep:
    """A decision rule. Each phase takes more into account; what it leaves out is the same for all classes."""

    phase: Literal["priors", "densities", "posteriors", "risks"]
    priors: Floats  # P(ωⱼ)
    densities: Any  # p(x | ωⱼ), through its `log_density`; None in the first phase
    loss: Floats  # λᵢⱼ: the cost of deciding on class i when the truth is class j

    def discriminants(self, X: Floats) -> Floats:
        """gⱼ(x) = ln p(x | ωⱼ) + ln P(ωⱼ), as (classes, n)."""
        log_density = self.densities.log_density(X) if self.densities else np.zeros(len(X))
        return log_density + np.log(self.priors)[:, None]

    def posteriors(self, X: Floats) -> Floats:
        """P(ωⱼ | x) = p(x | ωⱼ) P(ωⱼ) / p(x)"""
        return bayes_rule(self.discriminants(X))[0]

    def risks(self, X: Floats) -> Floats:
        """R(αᵢ | x) = Σⱼ λᵢⱼ P(ωⱼ | x): the loss to expect from deciding on class i."""
        return self.loss @ self.posteriors(X)

    def decide(self, X: Floats) -> Ints:
        return first_min(self.risks(X), axis=0)


@dataclass(frozen=True)
class BayesClassifier(Algorithm[BayesStep]):
    """Decides on the class of least risk. Subclasses say what form the class densities take."""

    target = "classes"

    prior: Any = number(
        "counted",
        "Prior of the first class",
        "How common the first class is, before x is seen. “Counted” uses its proportion of the training "
        "points. The other classes share the remaining probability in proportion to their sizes.",
        slider_values=("counted", *PRIORS),
        positive=True,
        high=1 - 1e-12,
    )
    loss: str = text(
        "0, 1; 1, 0",
        "Loss matrix λ",
        "Each row is a predicted class and each column is an actual class. Separate the rows with "
        "semicolons. In “0, 10; 1, 0”, predicting the first class for a point of the second costs 10. For "
        "any further classes, every mistake costs 1.",
    )

    def learn(self, X: Floats, y: Ints) -> Learning[BayesStep]:
        counts = _class_counts(y)
        K = len(counts)
        priors = self.priors(counts)  # P(ω)
        zero_one = 1 - np.eye(K)  # every mistake costs the same
        yield BayesStep("priors", priors, None, zero_one)

        densities = self.class_densities(X, y, counts)  # p(x | ω), fitted to each class
        yield BayesStep("densities", np.full(K, 1 / K), densities, zero_one)

        # Bayes' rule: P(ω | x) = p(x | ω) P(ω) / p(x).
        yield BayesStep("posteriors", priors, densities, zero_one)

        # Decide on the class of least risk, R(αᵢ | x) = Σⱼ λᵢⱼ P(ωⱼ | x).
        loss = loss_matrix(self.loss, K)
        yield BayesStep("risks", priors, densities, loss)
        return Ending("converged", "If the model is correct, this rule is optimal.")

    def class_densities(self, X: Floats, y: Ints, counts: Ints) -> Any:
        raise NotImplementedError

    def priors(self, counts: Ints) -> Floats:
        if self.prior == "counted":
            return counts / counts.sum()
        return np.append(self.prior, (1 - self.prior) * counts[1:] / counts[1:].sum())

    def answer(self, step: BayesStep, X: Floats) -> Ints:
        return step.decide(X)

    def scores(self, step: BayesStep, X: Floats) -> Floats:
        """−ln R for each class; for two, the second's lead, which under the 0-1 loss is its log-odds."""
        scores = -np.log(np.maximum(step.risks(X), np.finfo(float).tiny))
        return scores[1] - scores[0] if len(scores) == 2 else scores.T


def _class_counts(y: Ints) -> Ints:
    if not y.any():
        raise InputError("Every point is in one class, so there is nothing to decide. Add another class.")
    return np.bincount(y)


def loss_matrix(typed: str, n_classes: int) -> Floats:
    rows = [row.replace(",", " ").split() for row in typed.split(";") if row.strip()]
    try:
        given = np.array(rows, dtype=float).reshape(len(rows), len(rows))
    except ValueError:
        raise InputError(
            "The loss matrix must have as many rows as columns, and contain only numbers, such as “0, 10; "
            "1, 0”."
        ) from None
    if not ((given >= 0) & (given <= 1e12)).all():
        raise InputError("Each loss must be between 0 and 10¹². Correct the loss matrix.")
    if len(given) > n_classes:
        raise InputError(f"The loss matrix has {len(given)} rows, for {n_classes} classes. Make it smaller.")
    loss = 1 - np.eye(n_classes)
    loss[: len(given), : len(given)] = given
    return loss
