"""The lessons of the reinforcement learning page."""

from collections.abc import Sequence

import numpy as np

from playground.algorithms.reinforcement import world
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.other_learning.reinforcement.scores import returns, world_of
from playground.wording import count, num

CORRIDOR = "S....\n####.\nG...."


def _endings(fit: FitResult) -> list[int]:
    cells = world_of(fit).cells
    return [int(cells[step.last_move.next_state]) for step in fit.run.steps[1:]]


def flows_backwards(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    V = np.array([step.Q.max(axis=1) for step in fit.run.steps])
    route = [move.state for move in fit.run.final.moves]
    first = (V[:, route] > 0).argmax(axis=0)
    return Finding(
        bool(first[-1] > 0 and (np.diff(first) < 0).all()),
        f"The cell beside the goal gained a value in episode {first[-1]}, and the start, "
        f"{count(len(route), 'move')} away, only in episode {first[0]}. An update looks just one move "
        f"ahead, so the value moves back one cell at a time. At each cell it is multiplied by γ.",
    )


def no_exploration(fits: Sequence[FitResult]) -> Finding:
    (best, curious), (_, greedy) = (returns(fit).values.values() for fit in fits)
    endings = _endings(fits[1])
    return Finding(
        bool(np.isclose(curious, best)) and greedy < 0.6 * best and endings[-1] == world.COIN,
        f"Run 2 found a coin by chance and went to it in {endings.count(world.COIN)} of {len(endings)} "
        f"episodes, for a return of {num(greedy, 3)}. Run 1 fell into a pit "
        f"{_endings(fits[0]).count(world.PIT)} times, but it found the goal, for a return of "
        f"{num(curious, 3)}. Without exploration, the agent never tries the better actions.",
    )


def short_sighted(fits: Sequence[FitResult]) -> Finding:
    patient, hasty = fits
    gamma, far = hasty.run.algorithm.gamma, len(patient.run.final.moves)
    best, found = returns(hasty).values.values()
    goal = world.REWARDS[world.GOAL] * gamma ** (far - 1)
    return Finding(
        [_endings(fit)[-1] for fit in fits] == [world.GOAL, world.COIN] and bool(np.isclose(found, best)),
        f"Run 1 takes {far} moves to the goal, and Run 2 takes the coin. Both are optimal. With γ = "
        f"{num(gamma)} the goal is worth only {num(goal, 2)} from the start, and the coin is worth "
        f"{num(found, 2)}. Changing γ changes which policy is best.",
    )


LESSONS = {
    "delayed-reward": Lesson(
        "Values spread back from the goal",
        Setup(
            settings={
                "map": CORRIDOR,
                "epsilon": 0.0,
                "learning_rate": 1.0,
                "n_episodes": 20,
                "max_moves": 200,
            }
        ),
        predict="Only the last move is rewarded. After the first visit to the goal, how many cells "
        "will have a value?",
        watch="The green cells spread from the goal towards the start.",
        explain=flows_backwards,
        next_try="Choose value iteration. The values spread in the same way, but the agent does not need to "
        "move.",
    ),
    "no-exploration": Lesson(
        "No exploration",
        Setup(settings={"epsilon": 0.0}),
        against=Setup(settings={"epsilon": 1.0}),
        predict="In Run 1, the agent starts with random actions. In Run 2, it always takes the action with "
        "the highest Q-value. Which gets the higher return in the end?",
        watch="Compare how many cells get a value in each run.",
        explain=no_exploration,
        next_try="Increase ε slowly. How much exploration is needed to find the goal?",
    ),
    "short-sighted": Lesson(
        "A small γ prefers near rewards",
        Setup(settings={"gamma": 0.5}),
        against=Setup(settings={"gamma": 0.9}),
        predict="The coin gives 2 and is near. The goal gives 10 and is far away. Where will the agent go "
        "in Run 2, with γ = 0.5?",
        watch="Compare the directions of the arrows near the start.",
        explain=short_sighted,
        next_try="Find the γ at which the agent switches from the coin to the goal. Then move the start.",
    ),
}
