"""Q-learning and value iteration on the board."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from playground.algorithms.reinforcement.q_learning import EpisodeStep, Transition
from playground.algorithms.reinforcement.value_iteration import best_values
from playground.algorithms.reinforcement.world import ACTIONS, COIN, GOAL, PIT, World
from playground.algorithms.run import thin
from playground.arrays import Floats, Ints, Mask
from playground.data.ties import first_max
from playground.scene.colors import ACCENT, GOOD, INK, MUTED
from playground.scene.curves import axis_around, curve_panel
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Points, Steps
from playground.scene.panels import Caption, Curve, Key, Panel, Scene
from playground.scene.worked import worked
from playground.topics.other_learning.reinforcement.grid_world import AGENT, TRAIL, Board, signed
from playground.wording import count, num

SLOW_MOVES = 20  # the most moves of one episode that are shown one by one
EPISODES_SHOWN = 40
EARLY_GOALS = 6  # the first visits to a goal are always shown, since the values start there
ENDS = {COIN: "a coin", PIT: "a pit", GOAL: "the goal"}
RULE = "Q(s, a) ← Q(s, a) + α [r + γ max_{a′} Q(s′, a′) − Q(s, a)]"
KEYS = [
    Key("value above 0", GOOD, "area"),
    Key("below 0", ACCENT, "area"),
    Key("start", AGENT, "hollow", symbol=1),
]


class EpisodeFrame(NamedTuple):
    episode: int
    Q: Floats
    path: Ints  # the episode so far
    walk: Ints  # the part of it that is new
    caption: Caption


def _reachable(world: World, through: Mask) -> Ints:
    """What is in each cell that the agent can get to, if it moves on only from the cells in `through`."""
    reached, count_before = np.arange(len(world.cells)) == world.start, 0
    while reached.sum() > count_before:
        count_before = reached.sum()
        reached[world.leads_to[reached & through]] = True
    return world.cells[reached]


def _missing_goal(world: World) -> str:
    """Why the agent can never reach a goal, if that is so."""
    if GOAL in _reachable(world, world.live):
        return ""
    if GOAL not in world.cells:
        return " The map has no goal."
    if GOAL in _reachable(world, np.ones_like(world.live)):
        return " The goal cannot be reached: a coin or a pit ends every route to it."
    return " The goal cannot be reached: walls block every route to it."


def _path(board: Board, moves: tuple[Transition, ...]) -> Ints:
    return np.array([board.world.start, *(move.next_state for move in moves)])


def _worked(fit: FitResult, move: Transition) -> str:
    agent = fit.run.algorithm
    operands = move.old, agent.learning_rate, move.reward, agent.gamma, move.next_value, move.old
    return worked("{} + {} × [{} + {} × {} − {}]", *operands, equals=move.new)


def _update(board: Board, move: Transition) -> str:
    value = f"Q({board.name(move.state)}, {list(ACTIONS)[move.action]})"
    old, new = num(move.old, 3), num(move.new, 3)
    return f"{value} stays at {old}" if old == new else f"{value} changes from {old} to {new}"


def _move_by_move(fit: FitResult, board: Board, episode: int) -> Iterator[EpisodeFrame]:
    moves, Q = fit.run.steps[episode].moves, fit.run.steps[episode - 1].Q
    path, shown = _path(board, moves), 0
    for t, move in enumerate(moves, 1):
        why = "at random" if move.explored else "as its best action"
        Q = Q.copy()
        Q[move.state, move.action] = move.new
        if SLOW_MOVES <= t < len(moves):
            continue
        end = ENDS.get(board.world.cells[move.next_state], board.name(move.next_state))
        outcome = "is blocked" if move.next_state == move.state else f"reaches {end}"
        sentence = (
            f"Episode {episode:,}, move {t}: the agent chooses “{list(ACTIONS)[move.action]}” {why} and "
            f"{outcome}. The reward is {signed(move.reward)}, and {_update(board, move)}."
        )
        yield EpisodeFrame(
            episode, Q, path[: t + 1], path[shown : t + 1], Caption(sentence, RULE, _worked(fit, move))
        )
        shown = t


def _whole_episode(fit: FitResult, board: Board, episode: int) -> EpisodeFrame:
    step: EpisodeStep = fit.run.steps[episode]
    path, move = _path(board, step.moves), max(step.moves, key=lambda move: abs(move.new - move.old))
    sentence = (
        f"Episode {episode:,} (ε = {num(step.epsilon, 2)}): the agent reaches "
        f"{ENDS.get(board.world.cells[path[-1]], 'the limit')} after {count(len(step.moves), 'move')}, with "
        f"a return of {signed(step.discounted_return)}. In the largest update, {_update(board, move)}."
    )
    return EpisodeFrame(episode, step.Q, path, path, Caption(sentence, RULE, _worked(fit, move)))


def episode_frames(fit: FitResult, board: Board) -> list[EpisodeFrame]:
    """The first and the last episode move by move, and some of those between as a step each."""
    steps, start, last = fit.run.steps, _path(board, ()), len(fit.run.steps) - 1
    opening = Caption(
        f"At first, every Q-value is 0. A coin, a pit or the goal ends an episode. Click a cell to change "
        f"it.{_missing_goal(board.world)}",
        RULE,
        f"α = {num(fit.run.algorithm.learning_rate)}, γ = {num(fit.run.algorithm.gamma)}",
    )
    goals = [e for e in range(1, last) if board.world.cells[steps[e].last_move.next_state] == GOAL]
    between = {*np.linspace(1, last, EPISODES_SHOWN).round().astype(int).tolist(), *goals[:EARLY_GOALS]}
    return [
        EpisodeFrame(0, steps[0].Q, start, start, opening),
        *_move_by_move(fit, board, 1),
        *(_whole_episode(fit, board, episode) for episode in sorted(between - {1, last})),
        *(_move_by_move(fit, board, last) if last > 1 else ()),
    ]


def _values(board: Board, Q: Floats, per_action: bool) -> tuple[str, list[Layer]]:
    if per_action:
        return "Q-value of each action", board.action_values(Q)
    return "Value and best action of each cell", board.values(Q)


def q_learning_scene(fit: FitResult, per_action: bool = False) -> Scene:
    board, gamma = Board(fit), fit.run.algorithm.gamma
    shown, best = episode_frames(fit, board), best_values(fit.run.algorithm, fit.problem.X)
    title, values = _values(board, np.array([frame.Q for frame in shown]), per_action)
    trail = board.trail([frame.path for frame in shown], per_action)
    main = board.panel(
        title,
        [values[0], trail, *values[1:], *board.agent([m.walk for m in shown])],
        legend=[*KEYS, Key("this episode’s path", TRAIL, "line")],
        note=Steps([f"episode {frame.episode:,}" for frame in shown]),
    )
    most = board.world.policy_return(first_max(best), gamma)
    greedy = [board.world.policy_return(first_max(frame.Q), gamma) for frame in shown]
    reference = board.panel(
        "Optimal policy",
        board.best_actions(best),
        small=True,
        note=f"return {num(most, 3)}",
    )
    verdict = (
        "which is optimal" if np.isclose(greedy[-1], most, 1e-6, 0) else f"but {num(most, 3)} is possible"
    )
    return Scene(
        [main, _returns_panel(fit, [frame.episode for frame in shown], greedy, most), reference],
        [frame.caption for frame in shown],
        ending=f"Its return is {num(greedy[-1], 3)}, {verdict}.{_missing_goal(board.world)}",
        pace=5,
        run_steps=[fit.run.steps[moment.episode] for moment in shown],
    )


def _returns_panel(fit: FitResult, episodes: list[int], greedy: list[float], most: float) -> Panel:
    gains, played = (
        np.array([step.discounted_return for step in fit.run.steps[1:]]),
        np.array(fit.run.indices[1:]),
    )
    each = Points(played, gains, color=MUTED, size=3.5, opacity=0.6, since=np.searchsorted(episodes, played))
    curves = [
        Curve("greedy policy", episodes, greedy, AGENT),
        Curve("optimal", episodes, np.full(len(episodes), most), INK, "dash"),
    ]
    return curve_panel(
        "Return per episode",
        "Episode",
        curves,
        y=axis_around("", np.append(gains, [*greedy, most]), steady=True),
        layers=[each],
        legend=[Key("one episode", MUTED), Key("greedy policy", AGENT, "line"), Key("optimal", INK, "dash")],
    )


def value_iteration_scene(fit: FitResult, per_action: bool = False) -> Scene:
    board, run = Board(fit), fit.run
    shown, start, gamma = thin(len(run.steps), keep=20), board.world.start, run.algorithm.gamma
    steps, sweeps = [run.steps[i] for i in shown], [run.indices[i] for i in shown]
    Q = np.array([step.Q for step in steps])
    V = Q.max(axis=2)
    rule = "V(s) ← max_{a} Σ_{s′} P(s′ | s, a) [r + γ V(s′)]"
    opening = (
        "Value iteration knows the map, so it needs no episodes. Every value starts at 0. Click a cell to "
        "change it."
    )
    captions = [Caption(opening + _missing_goal(board.world), rule, f"γ = {num(gamma)}")]
    for i in range(1, len(steps)):
        change = np.abs(V[i] - V[i - 1])
        s = int(first_max(change)) if change.any() else start
        since = "" if sweeps[i] == sweeps[i - 1] + 1 else f" since iteration {sweeps[i - 1]:,}"
        captions.append(
            Caption(
                f"Iteration {sweeps[i]:,}: each cell is updated from the values of its neighbours. "
                f"{count(int((change > 0).sum()), 'value')} changed{since}, by at most {num(change[s], 3)}.",
                rule,
                f"V({board.name(s)}) ← max({', '.join(num(q, 3) for q in Q[i, s])}) = {num(V[i, s], 3)}",
            )
        )
    title, values = _values(board, Q, per_action)
    changes = [np.nan, *(step.change for step in steps[1:])]
    panels = [
        board.panel(title, values, legend=KEYS),
        curve_panel(
            "Value of the start cell",
            "Iteration",
            [Curve("value of the start", sweeps, V[:, start], AGENT)],
            zero=True,
            note=Steps([num(value, 3) for value in V[:, start]]),
        ),
        curve_panel("Largest change", "Iteration", [Curve("change", sweeps, changes, ACCENT)], zero=True),
    ]
    return Scene(
        panels, captions, sweeps, "Iteration", run.reason + _missing_goal(board.world), run_steps=steps
    )
