"""The code beside the plot: `learn`, and the lines that produced each step of a recorded run."""

import ast
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Any, TypeGuard

import numpy as np

from playground.algorithms.run import Run, Stack
from playground.scene.control_flow import ENTRY, EXIT, ControlFlow, own_lines
from playground.scene.panels import Listing, MarkedLines
from playground.scene.source_code import Function, function_at, function_of

Marked = frozenset[tuple[Function, ast.stmt]]
Outcomes = frozenset[tuple[int, bool]]  # of the conditions in `learn` that the settings decide, by line
_NONE: frozenset[Any] = frozenset()


def listings_of(shown: Sequence[tuple[Run[Any], Sequence[Any]]]) -> list[Listing]:
    """Takes each run with its `Scene.run_steps`: one run, or those of a sweep. Gives one listing, or none."""
    if not all(steps for _, steps in shown):
        return []
    keys: list[tuple[Stack, Stack, Outcomes, Stack]] = []
    for run, steps in shown:
        outcomes, yields = _outcomes(run), dict(zip(map(id, run.steps), run.yields, strict=True))
        keys += [(*yields.get(id(step), ((), ())), outcomes, ()) for step in steps]
        keys[-1] = (*keys[-1][:3], run.returned)
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    running = (function_at(*place) for key in places for place in (*key[0], *key[1]))
    functions = list(dict.fromkeys([function_of(run.algorithm.learn), *running]))
    starts = accumulate((function.text.count("\n") for function in functions), initial=0)
    offsets = {each: start - each.node.lineno for each, start in zip(functions, starts, strict=False)}

    def lines(marked: Marked) -> list[int]:
        return sorted(offsets[f] + line for f, node in marked if f in offsets for line in own_lines(node))

    marks = []
    for resumed, paused, outcomes, returned in places:
        ran, ended = lines(_led_to(resumed, paused, outcomes)), lines(_ended(returned))
        yielded = [offsets[function_at(*place)] + place[1] for place in paused[-1:]]
        marks.append(MarkedLines(ran, ended, max(ended or yielded, default=None)))
    return [Listing([each.as_json for each in functions], marks, np.array([places[key] for key in keys]))]


def _outcomes(run: Run[Any]) -> Outcomes:
    learn = function_of(run.algorithm.learn)
    conditions = learn.conditions_on_settings if learn is function_at(*run.returned[0]) else {}
    return frozenset((line, bool(eval(code, {"self": run.algorithm}))) for line, code in conditions.items())


@cache
def _flow(function: Function, outcomes: Outcomes) -> ControlFlow:
    return ControlFlow(function.node, dict(outcomes))


def _between(function: Function, outcomes: Outcomes, start: int | None, end: int | None) -> Marked | None:
    """From one line to another. No line means the function's start, or its end."""
    flow = _flow(function, outcomes)
    first, last = flow.statement_at(start) if start else ENTRY, flow.statement_at(end) if end else EXIT
    found = flow.between(first, last) if first and last else None
    return None if found is None else frozenset((function, node) for node in found)


@cache
def _led_to(resumed: Stack, paused: Stack, outcomes: Outcomes) -> Marked:
    """What certainly ran after `resumed` and up to `paused`, less the tests for stopping that were false."""
    path = _path(resumed, paused, outcomes) or _NONE
    ran = {node for _, node in path}
    return frozenset((f, node) for f, node in path if not _is_stop_test(node) or ran.intersection(node.body))


def _is_stop_test(node: ast.stmt) -> TypeGuard[ast.If]:
    stops = ast.Return, ast.Raise, ast.Break
    return isinstance(node, ast.If) and not node.orelse and isinstance(node.body[-1], stops)


def _path(resumed: Stack, paused: Stack, outcomes: Outcomes = _NONE) -> Marked | None:
    if not paused:
        return None if resumed else _NONE
    function, line = function_at(*paused[0]), paused[0][1]
    if resumed and function_at(*resumed[0]) is not function:
        return None
    ways = []
    # Any inner generator finished, this one went on, and any new inner one began.
    if (onward := _between(function, outcomes, resumed[0][1] if resumed else None, line)) is not None:
        finished = [_between(function_at(*place), _NONE, place[1], None) or _NONE for place in resumed[1:]]
        ways.append(onward.union(*finished, _path((), paused[1:]) or _NONE))
    # Or this one stayed at its `yield from`, while what it reads from went on.
    statement = _flow(function, outcomes).statement_at(line)
    waiting = statement and any(isinstance(node, ast.YieldFrom) for node in ast.walk(statement))
    if statement and waiting and resumed[:1] == paused[:1]:
        within = _path(resumed[1:], paused[1:])
        ways += [] if within is None else [within | {(function, statement)}]
    return frozenset.intersection(*ways) if ways else None


@cache
def _ended(returned: Stack) -> Marked:
    """The `return` that ended the run, with its condition; and likewise in what it returned the result of."""
    if not returned:
        return _NONE
    function, line = function_at(*returned[0]), returned[0][1]
    flow = _flow(function, _NONE)
    statement = flow.statement_at(line)
    if isinstance(statement, ast.With):  # leaving a `with` block goes back to its first line
        inside = [node for node in ast.walk(statement) if isinstance(node, ast.Return)]
        statement = inside[0] if len(inside) == 1 else None
    if not isinstance(statement, ast.Return):
        return _NONE
    own = frozenset((function, node) for node in flow.with_condition(statement))
    return own | _ended(returned[1:]) if isinstance(statement.value, ast.YieldFrom) else own
