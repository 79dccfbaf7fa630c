"""The reinforcement learning page: Q-learning, with value iteration as its reference."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from playground.algorithms.reinforcement import world
from playground.algorithms.reinforcement.maps import KEY, painted, read_map
from playground.algorithms.reinforcement.q_learning import QLearning
from playground.algorithms.reinforcement.value_iteration import ValueIteration, best_values
from playground.data.problem import DataRequirements, Problem
from playground.data.source import generated
from playground.data.ties import first_max
from playground.experiments.topic import Finding, Lesson, Method, Score, Setup, Topic, View
from playground.oracle.reinforcement import Q_LEARNING, VALUE_ITERATION
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture, Scene
from playground.settings import Settings, choice, text
from playground.topics.other_learning.reinforcement.views import q_learning_scene, value_iteration_scene
from playground.wording import count, num

TOOLS = {"wall": world.WALL, "coin": world.COIN, "pit": world.PIT, "goal": world.GOAL, "start": world.START}
MEADOW = "C#...P..\n.#......\n..S.#..G\n....#...\n.P....#C"
CORRIDOR = "S....\n####.\nG...."


@dataclass(frozen=True)
class Editor(Settings):
    tool: str = choice(
        "wall",
        "A click places",
        "Click a cell to put this there, and again to clear it.",
        {name: name.capitalize() for name in TOOLS},
    )
    map: str = text(MEADOW, "Map", f"A line per row: {KEY}.", longest=200, lines=5, advanced=True)


def mapped_world(algorithm: Any, editor: Editor) -> Problem:
    X = read_map(editor.map)
    return Problem(X, names=tuple("ABCDEFGHIJKL"[: X.shape[1]]))


def paint(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    return {"map": painted(fit.problem.X, round(-gesture.y), round(gesture.x), TOOLS[fit.options.tool])}


def _world(fit: FitResult) -> world.World:
    return fit.run.algorithm.world(fit.problem.X)


def episode_numbers(fit: FitResult) -> dict[str, Any]:
    steps, start = fit.run.steps[1:], _world(fit).start
    return {
        "episode": fit.run.indices[1:],
        "ε": [step.epsilon for step in steps],
        "moves": [len(step.moves) for step in steps],
        "return": [step.gain for step in steps],
        "value of the start": [step.Q[start].max() for step in steps],
    }


def sweep_numbers(fit: FitResult) -> dict[str, Any]:
    steps, start = fit.run.steps, _world(fit).start
    return {
        "sweep": fit.run.indices,
        "largest change": [step.change for step in steps],
        "value of the start": [step.Q[start].max() for step in steps],
    }


def returns(fit: FitResult) -> Score:
    agent, rules = fit.run.algorithm, _world(fit)
    tables = {"best": best_values(agent, fit.problem.X), "greedy policy": fit.run.final.Q}
    return Score("Return", {name: rules.worth(first_max(Q), agent.gamma) for name, Q in tables.items()})


def _endings(fit: FitResult) -> list[int]:
    cells = _world(fit).cells
    return [int(cells[step.moves[-1].arrival]) for step in fit.run.steps[1:]]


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
    goal = world.PRIZES[world.GOAL] * gamma ** (far - 1)
    return Finding(
        [_endings(fit)[-1] for fit in fits] == [world.GOAL, world.COIN] and bool(np.isclose(found, best)),
        f"A walks {far} moves to the goal; B takes the coin. B has made no mistake: at γ = {num(gamma)} the "
        f"goal is worth only {num(goal, 2)} from the start, and the coin {num(found, 2)}. The discount is "
        "part of the question, not only of the method.",
    )


def _views(scene: Callable[..., Scene]) -> dict[str, View]:
    return {
        "values": View("Values", scene),
        "actions": View("Action values", partial(scene, per_action=True)),
    }


SHARED: dict[str, Any] = {
    "options": Editor(),
    "on_gesture": paint,
    "score": returns,
    "own_problem": mapped_world,
    "actions": {"Restore the map": {"map": MEADOW}},
    "also_source": [world],
}

TOPIC = Topic(
    source=generated("blobs"),  # never used: both methods make their own problem
    methods={
        "q-learning": Method(
            "Q-learning",
            QLearning(),
            DataRequirements(),
            _views(q_learning_scene),
            episode_numbers,
            Q_LEARNING,
            **SHARED,
        ),
        "value-iteration": Method(
            "Value iteration",
            ValueIteration(),
            DataRequirements(),
            _views(value_iteration_scene),
            sweep_numbers,
            VALUE_ITERATION,
            **SHARED,
        ),
    },
    lessons={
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
    },
)
