"""A function's source: its syntax tree, and its text in colours. Each is read once."""

import ast
import inspect
import io
import json
import keyword
import linecache
import textwrap
import tokenize
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import Any


@dataclass(frozen=True, eq=False)
class Function:
    name: str  # with its class
    node: ast.FunctionDef
    text: str

    @cached_property
    def as_json(self) -> str:
        """Its name and its lines, each a list of (kind of token, text)."""
        lines = self.text.splitlines()
        kinds = [[""] * len(line) for line in lines]
        for token in tokenize.generate_tokens(io.StringIO(self.text).readline):
            (top, left), (bottom, right) = token.start, token.end
            for row in range(top, bottom + 1) if (kind := _kind(token)) else ():
                start, stop = left if row == top else 0, right if row == bottom else len(lines[row - 1])
                kinds[row - 1][start:stop] = [kind] * (stop - start)
        return json.dumps({"name": self.name, "lines": list(map(_runs, kinds, lines))}, separators=(",", ":"))

    @cached_property
    def conditions_on_settings(self) -> dict[int, Any]:
        """Each `if` condition that reads nothing but attributes of `self`, compiled, by its line."""
        return {
            node.lineno: compile(ast.Expression(node.test), self.name, "eval")
            for node in ast.walk(self.node)
            if isinstance(node, ast.If) and all(map(_is_setting, ast.walk(node.test)))
        }


def function_of(method: Any) -> Function:
    code = inspect.unwrap(method).__code__
    return function_at(code.co_filename, code.co_firstlineno)


@cache
def function_at(file: str, line: int) -> Function:
    """The innermost function around a line."""
    return [function for lines, function in _functions_in(file) if line in lines][-1]


@cache
def _functions_in(file: str) -> list[tuple[range, Function]]:
    lines, found = linecache.getlines(file), []
    pending: list[tuple[str, ast.AST]] = [("", ast.parse("".join(lines)))]
    for prefix, node in pending:
        if isinstance(node, ast.FunctionDef):
            first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            text = textwrap.dedent("".join(lines[node.lineno - 1 : node.end_lineno]))
            found.append((range(first, (node.end_lineno or 0) + 1), Function(prefix + node.name, node, text)))
        prefix += f"{node.name}." if isinstance(node, ast.FunctionDef | ast.ClassDef) else ""
        pending += [(prefix, child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.stmt)]
    return found


def _kind(token: tokenize.TokenInfo) -> str:
    name = tokenize.tok_name[token.type].lower()
    if name == "name":
        return "keyword" * keyword.iskeyword(token.string)
    return "string" if "string" in name else name * (name in ("comment", "number"))


def _runs(kinds: list[str], line: str) -> list[tuple[str, str]]:
    indent = len(line) - len(line.lstrip())
    runs = groupby(zip(["indent"] * indent + kinds[indent:], line, strict=False), key=lambda pair: pair[0])
    return [(kind, "".join(letter for _, letter in run)) for kind, run in runs]


def _is_setting(node: ast.AST) -> bool:
    return node.id == "self" if isinstance(node, ast.Name) else not isinstance(node, ast.Call)
