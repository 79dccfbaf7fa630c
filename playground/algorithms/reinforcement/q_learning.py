"""Q-learning: learn what each action is worth by trying it, without knowing the rules of the world."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, starmap
from random import Random
from struct import Struct
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.reinforcement.world import ACTIONS, GridLearner, Simulator
from playground.algorithms.run import Ending, Learning
from playground.arrays import Floats
from playground.settings import even_steps, flag, number, random_seed
from playground.wording import count

ALL_ACTIONS = tuple(range(len(ACTIONS)))


class Transition(NamedTuple):
    """One move, and the update that it caused."""

    state: int
    action: int
    explored: bool
    reward: float
    next_state: int
    next_value: float  # max Q(s′, ·)
    old: float  # Q(s, a) before the update
    new: float


# A run has thousands of moves, and pages show few. As bytes they take a fifth of the memory.
PACKED = Struct("=HB?dHddd")


@dataclass(frozen=True)
class EpisodeStep:
    """One episode, and the action values after it."""

    Q: Floats  # (states, actions)
    packed_moves: bytes = field(repr=False)
    epsilon: float
    discounted_return: float  # G = Σ γᵗ rₜ

    @property
    def moves(self) -> tuple[Transition, ...]:
        return tuple(starmap(Transition, PACKED.iter_unpack(self.packed_moves)))

    @property
    def last_move(self) -> Transition:
        return Transition(*PACKED.unpack(self.packed_moves[-PACKED.size :]))


@dataclass(frozen=True)
class QLearning(GridLearner[EpisodeStep]):
    """Learns the value of each action in a grid world by playing episodes with an ε-greedy policy."""

    thinned = False

    epsilon: float = number(
        1.0,
        "Exploration rate ε",
        "The probability of choosing a random action. With decay, it falls to 0 during the second half of "
        "the episodes.",
        slider_values=even_steps(0, 1, 0.1),
        low=0,
        high=1,
    )
    learning_rate: float = number(
        0.5,
        "Learning rate α",
        "How much one move changes a Q-value. With 1, the new estimate replaces the old one.",
        slider_values=(0.05, *even_steps(0.1, 1, 0.1)),
        positive=True,
        high=1,
    )
    n_episodes: int = number(
        500,
        "Episodes",
        "The number of episodes. In each one, the agent begins again at the start.",
        slider_values=(10, 20, 50, 100, 200, 300, 500, 1000, 2000),
        low=1,
    )
    fade: bool = flag(True, "Decay ε", "When this is off, ε stays the same in every episode.", advanced=True)
    max_moves: int = number(
        100,
        "Maximum moves per episode",
        "An episode stops after this many moves.",
        slider_values=(20, 50, 100, 200),
        low=1,
        advanced=True,
    )
    seed: int = random_seed(advanced=True)

    def learn(self, X: Floats, y: None) -> Learning[EpisodeStep]:
        world, rng = self.world(X), Random(self.seed)
        env = Simulator(world, self.slip, rng)
        alpha, gamma = self.learning_rate, self.gamma
        Q = [[0.0] * len(ACTIONS) for _ in world.cells]
        yield self.step(Q, [], self.epsilon)

        for epsilon in self.epsilon_schedule():  # one for each episode
            s, moves = world.start, []
            for _ in range(self.max_moves):
                explore = rng.random() < epsilon
                a = rng.choice(ALL_ACTIONS) if explore else greedy(Q[s], rng)
                s_next, r, done = env.move(s, a)

                old, best_next = Q[s][a], max(Q[s_next])
                Q[s][a] = old + alpha * (r + gamma * best_next - old)
                moves.append((s, a, explore, r, s_next, best_next, old, Q[s][a]))
                s = s_next
                if done:
                    break
            yield self.step(Q, moves, epsilon)
        episodes = count(self.n_episodes, "episode")
        return Ending("capped", f"Training stopped after {episodes}.")

    def epsilon_schedule(self) -> Iterator[float]:
        for episode in range(self.n_episodes):
            left = 1 - episode / max(self.n_episodes - 1, 1)
            yield self.epsilon * (min(2 * left, 1) if self.fade else 1)

    def step(self, Q: list[list[float]], moves: list[tuple[Any, ...]], epsilon: float) -> EpisodeStep:
        """Each move has the fields of a `Transition`."""
        table = np.fromiter(chain.from_iterable(Q), float).reshape(len(Q), -1)
        discounted = sum((self.gamma**t * move[3] for t, move in enumerate(moves) if move[3]), 0.0)
        return EpisodeStep(table, b"".join(starmap(PACKED.pack, moves)), epsilon, discounted)


def greedy(values: list[float], rng: Random) -> int:
    """The best action. Ties are broken at random, or an agent that knows nothing would only ever go up."""
    best = max(values)
    return rng.choice([a for a, value in enumerate(values) if value == best])
