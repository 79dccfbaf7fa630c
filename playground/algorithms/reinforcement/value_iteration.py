"""Value iteration: with the rules of the world known, work out the best policy without playing."""

from dataclasses import dataclass

import numpy as np

from playground.algorithms.reinforcement.world import GridLearner
from playground.algorithms.run import Ending, Learning
from playground.arrays import Floats

TOLERANCE = 1e-12  # relative to each value, so that faint values from far away still arrive
MAX_SWEEPS = 40_000  # γ = 0.999 needs about 28,000
NO_CHANGE = "No value changes any more, so the arrows show an optimal policy."


@dataclass(frozen=True)
class SweepStep:
    """The action values after one more update of every state."""

    Q: Floats  # (states, actions)
    change: float  # the largest change of a state's value


@dataclass(frozen=True)
class ValueIteration(GridLearner[SweepStep]):
    """Finds the best policy of a grid world by repeating the Bellman update on every state."""

    def learn(self, X: Floats, y: None) -> Learning[SweepStep]:
        world = self.world(X)
        V = np.zeros(X.size)
        yield SweepStep(np.zeros(world.leads_to.shape), 0.0)

        for _ in range(MAX_SWEEPS):
            # The Bellman update: V(s) ← maxₐ Σ P(s′ | s, a) (r + γ V(s′)).
            Q = world.action_values(V, self.gamma)
            before, V = V, Q.max(axis=1)
            change = np.abs(V - before)
            yield SweepStep(Q, float(change.max()))
            if (change <= TOLERANCE * np.abs(V)).all():
                return Ending("converged", NO_CHANGE)
        return Ending("capped", "The maximum number of iterations was reached. Decrease γ.")


def best_values(learner: GridLearner[object], X: Floats) -> Floats:
    """Q*(s, a) in the world as `learner` sees it."""
    return ValueIteration(learner.gamma, learner.move_cost, learner.slip).fit(X).final.Q
