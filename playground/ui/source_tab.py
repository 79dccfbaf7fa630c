"""The Source tab: an algorithm's `learn`, and folded below it the settings and the code that it uses."""

import ast
import dataclasses
import inspect
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import streamlit as st

from playground.experiments.topic import Method
from playground.scene.source_code import Function, function_of

_TAUGHT = ("playground.algorithms.", "playground.evaluation.", "playground.data.distances")
_FRAMEWORK = "playground.algorithms.run"


class Sources(NamedTuple):
    learn: list[Function]  # and any others that yield the run's steps
    settings: str
    modules: dict[str, str]  # path -> text


def show_source(method: Method) -> None:
    sources = sources_of(method)
    for function in sources.learn:
        st.caption(f"`{function.name}`")
        st.code(function.text, wrap_lines=True)
    if sources.settings:
        st.expander("Settings").code(sources.settings, wrap_lines=True)
    for path, text in sources.modules.items():
        st.expander(f"`{path}`").code(text, line_numbers=True, wrap_lines=True)


@cache
def sources_of(method: Method) -> Sources:
    kind = type(method.algorithm)
    learn = _reachable([kind.learn], kind, _yields_steps)
    # A page can teach something of its own, such as a bound on the mistakes.
    page = [*(view.scene for view in method.views.values()), type(method.options)]
    of_page = _reachable(page, kind, partial(_is_in, ("playground.topics.",)))
    called = [value for each in of_page for value in _named_in(each, kind) if inspect.isfunction(value)]
    used = [*_reachable([kind.learn, kind], kind, _is_taught), *filter(_is_taught, called)]
    names = dict.fromkeys(each.__module__ for each in (kind, *used))
    modules = {f"{name.replace('.', '/')}.py": inspect.getsource(sys.modules[name]) for name in names}
    return Sources(list(map(function_of, learn)), "\n".join(_field_sources(kind)), modules)


def _reachable(roots: Iterable[Any], kind: type, wanted: Callable[[Any], bool]) -> list[Any]:
    """The wanted functions and classes among the roots, among what those name, and so on."""
    found: dict[Any, None] = {}
    pending = list(roots)
    for value in map(_definition, pending):
        if wanted(value) and value not in found:
            found[value] = None
            pending += _named_in(value, kind)
    return list(found)


def _definition(value: Any) -> Any:
    """The function or the class behind a value."""
    for attribute in "func", "fget", "__wrapped__":  # partial and cached_property; property; decorators
        if not isinstance(value, type | ModuleType) and hasattr(value, attribute):
            return _definition(getattr(value, attribute))
    return value if isinstance(value, FunctionType | type) else type(value)


def _named_in(value: Any, kind: type) -> Iterator[Any]:
    """A class's bases and methods; or what a function's names mean in its module, or as methods of `kind`."""
    if isinstance(value, type):
        members = (item for item in vars(value).values() if not dataclasses.is_dataclass(item))
        yield from (*value.__bases__, *members)
        return
    names = list(_names(value.__code__))
    owners = [each for each in kind.__mro__ if value in vars(each).values()]
    for name in names:
        meant = value.__globals__.get(name)
        if isinstance(meant, ModuleType):
            yield from map(vars(meant).get, names)
        yield from meant.values() if isinstance(meant, Mapping) else [meant]
        if owners and name == value.__name__:  # a call through super()
            yield getattr(super(owners[0], kind), name, None)
        elif owners:
            yield inspect.getattr_static(kind, name, None)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _is_in(packages: tuple[str, ...], value: Any) -> bool:
    return str(value.__module__).startswith(packages) and value.__module__ != _FRAMEWORK


_is_taught = partial(_is_in, _TAUGHT)


def _yields_steps(value: Any) -> bool:
    """Whether it is declared to give a `Learning`."""
    return isinstance(value, FunctionType) and "run.Ending]" in str(value.__annotations__.get("return"))


def _field_sources(kind: type) -> Iterable[str]:
    declared: dict[str, str] = {}
    for each in reversed(kind.__mro__):
        if _is_taught(each):
            lines = inspect.getsourcelines(each)[0]
            for node in ast.walk(ast.parse(textwrap.dedent("".join(lines)))):
                if isinstance(node, ast.AnnAssign) and node.col_offset == 4:
                    text = "".join(lines[node.lineno - 1 : node.end_lineno])
                    declared[ast.unparse(node.target)] = textwrap.dedent(text).rstrip()
    return (declared[field.name] for field in dataclasses.fields(kind))
