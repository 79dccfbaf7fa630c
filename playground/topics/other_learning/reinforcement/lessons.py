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
        f"{count(len(route), 'move')} away, only in episode {first[0]}. An update looks just one move ahead, "
        "so the news travels back a cell at a time, shrinking by γ at each.",
    )


def no_exploration(fits: Sequence[FitResult]) -> Finding:
    (best, curious), (_, greedy) = (returns(fit).values.values() for fit in fits)
    endings = _endings(fits[1])
    return Finding(
        bool(np.isclose(curious, best)) and greedy < 0.6 * best and endings[-1] == world.COIN,
        f"B stumbled on a coin and returned to it in {endings.count(world.COIN)} of {len(endings)} episodes, "
        f"for a return of {num(greedy, 3)}. A fell into a pit {_endings(fits[0]).count(world.PIT)} times, "
        f"but found the goal and ends with {num(curious, 3)}. An untried action never looks good.",
    )


def short_sighted(fits: Sequence[FitResult]) -> Finding:
    patient, hasty = fits
    gamma, far = hasty.run.algorithm.gamma, len(patient.run.final.moves)
    best, found = returns(hasty).values.values()
    goal = world.REWARDS[world.GOAL] * gamma ** (far - 1)
    return Finding(
        [_endings(fit)[-1] for fit in fits] == [world.GOAL, world.COIN] and bool(np.isclose(found, best)),
        f"A walks {far} moves to the goal; B takes the coin. B has made no mistake: at γ = {num(gamma)} the "
        f"goal is worth only {num(goal, 2)} from the start, and the coin {num(found, 2)}. The discount is "
        "part of the question, not only of the method.",
    )


LESSONS = {
    "delayed-reward": Lesson(
        "Delayed reward flows backwards",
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
        watch="The green, creeping from the goal towards the start.",
        explain=flows_backwards,
        next_try="Switch to value iteration: the same wave, without any walking.",
    ),
    "no-exploration": Lesson(
        "No exploration",
        Setup(settings={"epsilon": 0.0}),
        against=Setup(settings={"epsilon": 1.0}),
        predict="A starts by acting at random. B always does what looks best. Which ends up richer?",
        watch="How much of each board ever gets a value.",
        explain=no_exploration,
        next_try="Sweep ε. How much exploration does it take to find the goal?",
    ),
    "short-sighted": Lesson(
        "A short-sighted discount",
        Setup(settings={"gamma": 0.5}),
        against=Setup(settings={"gamma": 0.9}),
        predict="The coin pays 2 and is near; the goal pays 10 and is far. Where does B go, at γ = 0.5?",
        watch="Where the arrows near the start point.",
        explain=short_sighted,
        next_try="Find the γ at which the agent changes its mind. Then move the start.",
    ),
}
