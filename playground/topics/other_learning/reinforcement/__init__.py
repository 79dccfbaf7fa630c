"""The reinforcement learning page: Q-learning, with value iteration as its reference."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from playground.algorithms.reinforcement import world
from playground.algorithms.reinforcement.maps import KEY, painted, read_map
from playground.algorithms.reinforcement.q_learning import QLearning
from playground.algorithms.reinforcement.value_iteration import ValueIteration
from playground.data.problem import DataRequirements, Problem
from playground.data.source import generated
from playground.experiments.topic import Method, Topic, View
from playground.oracle.reinforcement import Q_LEARNING, VALUE_ITERATION
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture, Scene
from playground.settings import Settings, choice, text
from playground.topics.other_learning.reinforcement.lessons import LESSONS
from playground.topics.other_learning.reinforcement.scores import returns, world_of
from playground.topics.other_learning.reinforcement.views import q_learning_scene, value_iteration_scene

TOOLS = {"wall": world.WALL, "coin": world.COIN, "pit": world.PIT, "goal": world.GOAL, "start": world.START}
MEADOW = "C#...P..\n.#......\n..S.#..G\n....#...\n.P....#C"


@dataclass(frozen=True)
class MapOptions(Settings):
    tool: str = choice(
        "wall",
        "Click a cell to add",
        "Click a cell of the grid to put this in it. Click the cell again to remove it.",
        {name: name.capitalize() for name in TOOLS},
    )
    map: str = text(
        MEADOW,
        "Map",
        f"Type one line for each row, with these characters: {KEY}.",
        max_length=200,
        lines=5,
        advanced=True,
    )


def mapped_world(algorithm: Any, options: MapOptions) -> Problem:
    X = read_map(options.map)
    return Problem(X, names=tuple("ABCDEFGHIJKL"[: X.shape[1]]))


def paint(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    return {"map": painted(fit.problem.X, round(-gesture.y), round(gesture.x), TOOLS[fit.options.tool])}


def episode_numbers(fit: FitResult) -> dict[str, Any]:
    steps, start = fit.run.steps[1:], world_of(fit).start
    return {
        "episode": fit.run.indices[1:],
        "ε": [step.epsilon for step in steps],
        "moves": [len(step.moves) for step in steps],
        "return": [step.discounted_return for step in steps],
        "value of the start": [step.Q[start].max() for step in steps],
    }


def sweep_numbers(fit: FitResult) -> dict[str, Any]:
    steps, start = fit.run.steps, world_of(fit).start
    return {
        "iteration": fit.run.indices,
        "largest change": [step.change for step in steps],
        "value of the start": [step.Q[start].max() for step in steps],
    }


def _views(scene: Callable[..., Scene]) -> dict[str, View]:
    return {
        "values": View("Values", scene),
        "actions": View("Q-values", partial(scene, per_action=True)),
    }


SHARED: dict[str, Any] = {
    "options": MapOptions(),
    "on_gesture": paint,
    "score": returns,
    "make_problem": mapped_world,
    "actions": {"Restore the map": {"map": MEADOW}},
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
    lessons=LESSONS,
)
