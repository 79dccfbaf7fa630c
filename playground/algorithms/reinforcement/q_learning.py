"""Q-learning: learn what each action is worth by trying it, without knowing the rules of the world."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from playground.algorithms.reinforcement.world import ACTIONS, GridLearner
from playground.algorithms.run import Ending, Learning
from playground.arrays import Floats
from playground.settings import even_steps, flag, number, random_seed
from playground.wording import count


class Move(NamedTuple):
    state: int
    action: int
    explored: bool
    reward: float
    arrival: int
    ahead: float  # max Q(s′, ·)
    old: float  # Q(s, a) before the update
    new: float


@dataclass(frozen=True)
class EpisodeStep:
    Q: Floats  # (states, actions), after the episode
    moves: tuple[Move, ...]
    epsilon: float
    gain: float  # the return G = Σ γᵗ rₜ


@dataclass(frozen=True)
class QLearning(GridLearner[EpisodeStep]):
    thinned = False

    epsilon: float = number(
        1.0,
        "Exploration ε",
        "The chance of a random action. It fades to 0 over the second half of the episodes.",
        slider_values=even_steps(0, 1, 0.1),
        low=0,
        high=1,
    )
    learning_rate: float = number(
        0.5,
        "Learning rate α",
        "How far a value moves towards what the latest move suggests.",
        slider_values=(0.05, *even_steps(0.1, 1, 0.1)),
        positive=True,
        high=1,
    )
    n_episodes: int = number(
        500,
        "Episodes",
        "How many times it plays.",
        slider_values=(10, 20, 50, 100, 200, 300, 500, 1000, 2000),
        low=1,
    )
    fade: bool = flag(
        True, "Let ε fade", "Off, the agent explores as much at the end as at first.", advanced=True
    )
    max_moves: int = number(
        100,
        "Most moves",
        "An episode is cut off after this many.",
        slider_values=(20, 50, 100, 200),
        low=1,
        advanced=True,
    )
    seed: int = random_seed(advanced=True)

    def learn(self, X: Floats, y: None) -> Learning[EpisodeStep]:
        world, rng = self.world(X), Random(self.seed)
        # One move follows from another, so nothing can be vectorised, and lists are faster than arrays.
        leads_to, reward, live = world.leads_to.tolist(), world.reward.tolist(), world.live.tolist()
        actions = range(len(ACTIONS))
        Q = [[0.0] * len(ACTIONS) for _ in live]
        yield EpisodeStep(np.array(Q), (), self.epsilon, 0.0)

        for episode in range(self.n_episodes):
            left = 1 - episode / max(self.n_episodes - 1, 1)
            epsilon = self.epsilon * (min(2 * left, 1) if self.fade else 1)
            s, gain = world.start, 0.0
            moves: list[Move] = []
            while live[s] and len(moves) < self.max_moves:
                explored = rng.random() < epsilon
                a = rng.choice(actions) if explored else greedy(Q[s], rng)
                direction = (a + rng.choice((-1, 1))) % len(ACTIONS) if rng.random() < self.slip else a
                arrival = leads_to[s][direction]

                r, ahead, old = reward[arrival], max(Q[arrival]), Q[s][a]
                Q[s][a] = old + self.learning_rate * (r + self.gamma * ahead - old)

                gain += self.gamma ** len(moves) * r
                moves.append(Move(s, a, explored, r, arrival, ahead, old, Q[s][a]))
                s = arrival
            yield EpisodeStep(np.array(Q), tuple(moves), epsilon, gain)
        return Ending("capped", f"It has played its {count(self.n_episodes, 'episode')}.")


def greedy(values: list[float], rng: Random) -> int:
    """The best action. Ties are drawn by lot, or an agent that knows nothing would only ever go up."""
    best = max(values)
    return rng.choice([a for a, value in enumerate(values) if value == best])
