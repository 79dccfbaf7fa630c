"""A grid world: a table with a number per cell, and the rules for moving about in it."""

from dataclasses import dataclass
from random import Random

import numpy as np

from playground.algorithms.run import Algorithm, S
from playground.arrays import Floats, Ints, Mask
from playground.errors import InputError
from playground.settings import even_steps, number

FLOOR, WALL, COIN, PIT, GOAL, START = range(6)
REWARDS = {COIN: 2.0, PIT: -10.0, GOAL: 10.0}  # entering one of these ends the episode
ACTIONS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}  # in rows and columns
MAX_CELLS = 2500


@dataclass(frozen=True, eq=False)
class World:
    """A Markov decision process. A state s is a cell, counted along the rows from the top left."""

    cells: Ints
    start: int
    leads_to: Ints  # (states, directions); a wall or the edge leaves the agent where it is
    reward: Floats  # for arriving in each state
    live: Mask  # the states in which the agent has a choice to make
    chances: Floats  # (actions, directions): where an action really goes

    def action_values(self, V: Floats, gamma: float) -> Floats:
        """Q(s, a) = Σ P(s′ | s, a) · (r + γ V(s′))"""
        return (self.reward + gamma * V)[self.leads_to] @ self.chances.T * self.live[:, None]

    def policy_return(self, policy: Ints, gamma: float) -> float:
        """The exact expected return from the start, when each state's action is `policy[s]`."""
        n = len(self.cells)
        P = np.zeros((n, n))
        np.add.at(P, (np.arange(n)[:, None], self.leads_to), self.chances[policy] * self.live[:, None])
        value = np.linalg.solve(np.eye(n) - gamma * P, P @ self.reward)[self.start]
        return round(float(value), 12)


class Simulator:
    """Makes one move at a time. It holds lists, which are faster than arrays for single numbers."""

    def __init__(self, world: World, slip: float, rng: Random) -> None:
        self.slip, self.rng = slip, rng
        reward, live = world.reward.tolist(), world.live.tolist()
        self.outcomes = [[(s, reward[s], not live[s]) for s in row] for row in world.leads_to.tolist()]

    def move(self, state: int, action: int) -> tuple[int, float, bool]:
        """The next state, the reward, and whether the episode has ended."""
        if self.rng.random() < self.slip:
            action = (action + self.rng.choice((-1, 1))) % len(ACTIONS)
        return self.outcomes[state][action]


@dataclass(frozen=True)
class GridLearner(Algorithm[S]):
    """`fit(X)` takes the map: 0 floor, 1 wall, 2 coin, 3 pit, 4 goal, 5 start (or else the first floor)."""

    gamma: float = number(
        0.9,
        "Discount factor γ",
        "A reward is multiplied by γ for each move that it is delayed. A small γ prefers rewards that come "
        "soon.",
        slider_values=(*even_steps(0.1, 0.9, 0.1), 0.95, 0.99),
        low=0,
        high=0.999,
    )
    move_cost: float = number(
        0.0,
        "Cost of a move",
        "This is subtracted from the reward of every move.",
        slider_values=(0.0, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0),
        low=0,
        high=1000,
        advanced=True,
    )
    slip: float = number(
        0.0,
        "Probability of slipping",
        "The probability that the agent moves sideways instead of in the direction that it chose.",
        slider_values=even_steps(0, 0.5, 0.1),
        low=0,
        high=1,
        advanced=True,
    )

    def world(self, X: Floats) -> World:
        if X.size > MAX_CELLS or not np.isin(X, range(6)).all():
            raise InputError(
                f"A map has at most {MAX_CELLS:,} cells, each 0 (floor), 1 (wall), 2 (coin), 3 (pit), "
                "4 (goal) or 5 (start)."
            )
        cells, states = X.astype(int).ravel(), np.arange(X.size)
        live = np.isin(cells, (FLOOR, START))
        if not live.any():
            raise InputError("The map has no free cell for the agent. Add a start or some floor to the map.")
        steps = np.array(list(ACTIONS.values()))
        places = np.divmod(states[:, None], X.shape[1])
        ahead = np.ravel_multi_index((places[0] + steps[:, 0], places[1] + steps[:, 1]), X.shape, mode="clip")
        straight = np.eye(len(ACTIONS))
        sideways = np.roll(straight, 1, axis=1) + np.roll(straight, -1, axis=1)
        return World(
            cells,
            int(np.argmax(live * (1 + (cells == START)))),
            np.where(cells[ahead] == WALL, states[:, None], ahead),
            np.array([REWARDS.get(cell, 0.0) for cell in cells.tolist()]) - self.move_cost,
            live,
            (1 - self.slip) * straight + self.slip / 2 * sideways,
        )
