"""Four ways to turn the members' opinions hₘ(x) into one score F(x)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playground.algorithms.descent.losses import softmax
from playground.algorithms.descent.optimizers import Optimizer, State
from playground.algorithms.ensembles.committee import Committee, CommitteeStep
from playground.algorithms.linear.logistic_regression import LogisticRegression
from playground.algorithms.multiclass.votes import count_classes
from playground.arrays import Floats, Ints
from playground.data.scaling import Scaler
from playground.data.ties import first_max

STACKER = LogisticRegression(penalty="l2", lam=0.01)
GATE_ROUNDS, UPDATES_PER_ROUND, GATE_RATE = 12, 8, 0.15
GATE_PENALTY = 0.001
CREDIT = (0.95, 0.05)  # for a right and for a wrong held-out answer


@dataclass(frozen=True)
class MajorityVote(Committee):
    def learn_combiner(self, step: CommitteeStep, X: Floats, y: Ints) -> Iterator[Floats]:
        yield np.full(len(step.members), 1 / len(step.members))

    def heard(self, step: CommitteeStep, X: Floats) -> Floats:
        """Only each member's answer counts, so its scale does not matter."""
        return np.stack([member.leads(X) for member in step.members], axis=-1)

    def combine(self, combiner: Floats, H: Floats, X: Floats) -> Floats:
        """A tie goes to the first of the tied classes."""
        if H.ndim == 2:  # two classes: the middle opinion has the majority's sign
            return np.sort(H, axis=1)[:, (H.shape[1] - 1) // 2]
        return np.eye(H.shape[1])[first_max(H, axis=1)].sum(axis=1)


@dataclass(frozen=True)
class WeightedAverage(Committee):
    def learn_combiner(self, step: CommitteeStep, X: Floats, y: Ints) -> Iterator[Floats]:
        """Weights follow the log-odds of being right, so a member no better than chance gets none."""
        errors = (step.wrong.sum(axis=0) + 0.5) / (len(y) + 1)  # the half keeps a perfect member finite
        weights = np.log((1 - errors) / errors * (count_classes(y) - 1)).clip(min=0)
        yield weights / weights.sum() if weights.any() else np.full(len(weights), 1 / len(weights))

    def combine(self, combiner: Floats, H: Floats, X: Floats) -> Floats:
        return H @ combiner


@dataclass(frozen=True)
class Stacking(Committee):
    def learn_combiner(self, step: CommitteeStep, X: Floats, y: Ints) -> Iterator[Floats]:
        """A logistic regression whose features are the opinions: (w₀, w₁, w₂, …)."""
        yield STACKER.fit(*stacked_examples(step, y)).final.theta

    def combine(self, combiner: Floats, H: Floats, X: Floats) -> Floats:
        return combiner[0] + H @ combiner[1:]


def stacked_examples(step: CommitteeStep, y: Ints) -> tuple[Floats, Ints]:
    """With more than two classes, each point asks of each class: do these opinions mark the true one?"""
    H = step.held_out_opinions
    return (H, y) if H.ndim == 2 else (H.reshape(-1, H.shape[2]), np.eye(H.shape[1], dtype=int)[y].ravel())


@dataclass(frozen=True, eq=False)
class Gate:
    scaler: Scaler
    V: Floats  # an intercept and a weight per feature, in a column for each member

    def inputs(self, X: Floats) -> Floats:
        return np.column_stack([np.ones(len(X)), self.scaler.apply(X)])

    def trust(self, X: Floats) -> Floats:
        """gₘ(x): each member's share of the say at x."""
        return softmax(self.inputs(X) @ self.V)

    def cost(self, X: Floats, credit: Floats) -> tuple[float, Floats]:
        """J = −mean ln Σₘ gₘcₘ, with a small penalty on V, and its gradient."""
        g = self.trust(X)
        earned = (g * credit).sum(axis=1, keepdims=True)
        J = -np.log(earned).mean() + GATE_PENALTY / 2 * (self.V**2).sum()
        return float(J), self.inputs(X).T @ (g - g * credit / earned) / len(X) + GATE_PENALTY * self.V


@dataclass(frozen=True)
class Gating(Committee):
    def learn_combiner(self, step: CommitteeStep, X: Floats, y: Ints) -> Iterator[Gate]:
        """The gate starts with equal shares, and moves trust to whoever was right in each place."""
        gate = Gate(Scaler.z_score(X), np.zeros((1 + X.shape[1], len(step.members))))
        optimizer, state, credit = Optimizer("adam", GATE_RATE), State(), credit_of(step)
        yield gate
        for _ in range(GATE_ROUNDS):
            for _ in range(UPDATES_PER_ROUND):
                V, state = optimizer.step(gate.V, gate.cost(X, credit)[1], state)
                gate = Gate(gate.scaler, V)
            yield gate

    def combine(self, combiner: Gate, H: Floats, X: Floats) -> Floats:
        return np.einsum("nm,n...m->n...", combiner.trust(X), H)


def credit_of(step: CommitteeStep) -> Floats:
    return np.take(CREDIT, step.wrong)
