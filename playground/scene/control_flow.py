"""Which statements of a generator must have run between two of its pauses, from its syntax tree alone."""

import ast
from collections.abc import Collection, Iterator, Mapping, Sequence

ENTRY, EXIT = ast.Pass(), ast.Pass()  # stand for the start and the end of any function


class ControlFlow:
    """A function's statements, each with those that can follow it. An `if` or a loop stands for its header.

    `outcomes` gives the value of each `if` condition that is known, by its line. A `for` loop with no `yield`
    in it counts as one piece of work, which includes its body.
    """

    def __init__(self, function: ast.FunctionDef, outcomes: Mapping[int, bool]) -> None:
        self._outcomes = outcomes
        self._next: dict[ast.stmt, set[ast.stmt]] = {EXIT: set()}
        body = function.body[1:] if ast.get_docstring(function) else function.body
        self._next[ENTRY] = self._link(body, {EXIT}, (set(), set()))
        statements = sorted(self._next.keys() - {ENTRY, EXIT}, key=lambda node: node.lineno)
        self._by_line = {line: node for node in statements for line in own_lines(node)}
        self._pauses = {node for node in statements if not _blocks(node) and _contains(node, ast.Yield)}

    def statement_at(self, line: int) -> ast.stmt | None:
        return self._by_line.get(line)

    def between(self, start: ast.stmt, end: ast.stmt) -> set[ast.stmt] | None:
        """What lies on every path from `start` to `end` that passes no `yield`; None if there is no path."""
        if end not in (reached := self._reached(start, self._pauses)):
            return None
        unavoidable = {node for node in reached if end not in self._reached(start, self._pauses | {node})}
        return (unavoidable | {end}) - {EXIT}

    def with_condition(self, statement: ast.stmt) -> set[ast.stmt]:
        """The statement, and the `if` that it is directly under."""
        tests = (node for node in self._next if isinstance(node, ast.If) and statement in node.body)
        return {statement, *tests}

    def _reached(self, start: ast.stmt, stops: Collection[ast.stmt]) -> set[ast.stmt]:
        reached: set[ast.stmt] = set()
        pending = list(self._next[start])
        while pending:
            if (node := pending.pop()) not in reached:
                reached.add(node)
                pending += () if node in stops else self._next[node]
        return reached

    def _link(
        self, block: Sequence[ast.stmt], after: set[ast.stmt], loop: tuple[set[ast.stmt], set[ast.stmt]]
    ) -> set[ast.stmt]:
        """Links a block, and gives its start. `loop` is where `continue` and `break` lead."""
        for node in reversed(block):
            self._next[node] = self._successors(node, after, loop)
            after = {node}
        return after

    def _successors(
        self, node: ast.stmt, after: set[ast.stmt], loop: tuple[set[ast.stmt], set[ast.stmt]]
    ) -> set[ast.stmt]:
        match node:
            case ast.If():
                ways = {True: self._link(node.body, after, loop), False: self._link(node.orelse, after, loop)}
                outcome = self._outcomes.get(node.lineno)
                return ways[True] | ways[False] if outcome is None else ways[outcome]
            case ast.For() if not _contains(node, ast.Yield, ast.YieldFrom):
                again = {node} | self._link(node.orelse, after, loop)
                return self._link(node.body, again, (again, after))
            case ast.For() | ast.While():
                endless = isinstance(node, ast.While) and ast.unparse(node.test) == "True"
                done = set() if endless else self._link(node.orelse, after, loop)
                return self._link(node.body, {node}, ({node}, after)) | done
            case ast.With():
                return self._link(node.body, after, loop)
            case ast.Match():
                return after.union(*(self._link(case.body, after, loop) for case in node.cases))
            case ast.Try():
                after = self._link(node.finalbody, after, loop)
                handlers = set().union(*(self._link(each.body, after, loop) for each in node.handlers))
                first = self._link(node.body, self._link(node.orelse, after, loop), loop)
                for inner in (inner for statement in node.body for inner in ast.walk(statement)):
                    if isinstance(inner, ast.stmt) and inner in self._next:
                        self._next[inner] = self._next[inner] | handlers
                return first
            case ast.Continue():
                return loop[0]
            case ast.Break():
                return loop[1]
            case ast.Return():
                return {EXIT}
            case ast.Raise():
                return set()
        return after


def own_lines(node: ast.stmt) -> range:
    """A simple statement's lines, or the header of a compound one."""
    if not _blocks(node):
        return range(node.lineno, (node.end_lineno or node.lineno) + 1)
    ends = [part.end_lineno or 0 for part in _header(node)]
    return range(node.lineno, max([node.lineno, *ends]) + 1)


def _blocks(node: ast.stmt) -> bool:
    return hasattr(node, "body") or isinstance(node, ast.Match)


def _header(node: ast.stmt) -> Iterator[ast.expr]:
    for child in ast.iter_child_nodes(node):
        if isinstance(part := getattr(child, "context_expr", child), ast.expr):
            yield part


def _contains(node: ast.AST, *kinds: type[ast.AST]) -> bool:
    return any(isinstance(inner, kinds) for inner in ast.walk(node))
