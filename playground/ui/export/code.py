"""A script or notebook that repeats a run, with `playground` and with scikit-learn.

Users' text enters only through `repr`, never in a comment or a docstring, so it cannot become code.
"""

import json
import math
import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np

import playground
from playground.algorithms.run import Algorithm
from playground.experiments.topic import Method
from playground.oracle.check import Estimator
from playground.scene.fit_result import FitResult
from playground.settings import declared


def script(title: str, method: Method, fit: FitResult) -> str:
    parts = [f"# {heading}\n{code}" for heading, code in _cells(method, fit)]
    return f'"""{title}: a run exported from ML Playground."""\n\n' + "\n\n".join(parts) + "\n"


def notebook(title: str, method: Method, fit: FitResult) -> str:
    cells: list[dict[str, Any]] = [
        {"cell_type": "markdown", "source": f"# {title}\n\nA run exported from ML Playground."}
    ]
    for heading, code in _cells(method, fit):
        cells += [
            {"cell_type": "markdown", "source": f"## {heading}"},
            {"cell_type": "code", "source": code, "execution_count": None, "outputs": []},
        ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [{"id": f"cell-{i}", "metadata": {}, **cell} for i, cell in enumerate(cells)]
    return json.dumps(
        {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}, indent=1
    )


def _cells(method: Method, fit: FitResult) -> list[tuple[str, str]]:
    problem, run = fit.problem, fit.run
    y = problem.y if run.algorithm.target else None
    arguments = "X" if y is None else "X, y"
    ours, theirs = method.oracle.result

    data = ["import numpy as np", "", f"columns = {list(problem.names)!r}"]
    if problem.standardized:
        data += [
            f"raw = {_code(problem.raw)}",
            f"mean, deviation = {_code(problem.scaler.offset)}, {_code(problem.scaler.scale)}",
            "X = (raw - mean) / deviation",
        ]
    else:
        data.append(f"X = {_code(problem.X)}")
    if y is not None and problem.classes:
        data.append(f"classes = {list(problem.classes)!r}  # y holds positions in this list")
    data.append(f"y = {_code(y)}")

    with_playground = [
        "import playground as pg",
        *sorted(set(_own_imports(run.algorithm))),
        "",
        f"algorithm = {_code(run.algorithm)}",
        f"run = algorithm.fit({arguments})",
        f"result = {ours}",
        'print(run.status, "after", run.indices[-1], "steps:", result)',
    ]
    cells = [
        ("The training data", "\n".join(data)),
        ("With playground, which records every step", "\n".join(with_playground)),
    ]
    if estimator := method.oracle.counterpart(run, problem.X, y):
        imports = sorted({f"import {module}" for module in _modules(estimator)})
        reference = [f"model = {_code(estimator)}", f"model.fit({arguments})", f"reference = {theirs}"]
        cells.append(
            ("With scikit-learn", "\n".join([*imports, "", *reference, 'print("scikit-learn:", reference)']))
        )
    return cells


def _own_imports(algorithm: Any) -> Iterator[str]:
    """For the algorithm and those that it wraps, unless `playground` itself exports them."""
    kind = type(algorithm)
    if not _is_exported(kind):
        yield f"from {kind.__module__} import {kind.__name__}"
    for value in vars(algorithm).values():
        if isinstance(value, Algorithm):
            yield from _own_imports(value)


def _is_exported(kind: type) -> bool:
    return getattr(playground, kind.__name__, None) is kind


def _modules(value: Any) -> list[str]:
    if isinstance(value, Estimator):
        return [value.path.rsplit(".", 1)[0], *_modules(list(value.arguments.values()))]
    return [module for item in value for module in _modules(item)] if isinstance(value, list | tuple) else []


def _call(name: str, arguments: dict[str, Any], *further: str) -> str:
    parts = [*(f"{key}={_code(value)}" for key, value in arguments.items()), *further]
    lines = "".join(textwrap.indent(f"{part},", "    ") + "\n" for part in parts)
    return f"{name}(\n{lines})" if lines else f"{name}()"


def _by_version(estimator: Estimator, name: str) -> str:
    """The code may be run with another version of scikit-learn than the server's."""
    old, value = estimator.formerly[name]
    new, former = f'{{"{name}": {_code(estimator.arguments[name])}}}', f'{{"{old}": {_code(value)}}}'
    return (
        f"# Older versions of scikit-learn take {old} in place of {name}.\n"
        f'**({new} if hasattr({estimator.path}(), "{name}") else {former})'
    )


def _code(value: Any) -> str:
    if isinstance(value, Estimator):
        arguments = {name: given for name, given in value.arguments.items() if name not in value.formerly}
        return _call(value.path, arguments, *(_by_version(value, name) for name in value.formerly))
    if isinstance(value, Algorithm):
        active = {
            name: getattr(value, name)
            for name, setting in declared(type(value)).items()
            if not setting.when or setting.when(value) or getattr(value, name) != getattr(type(value), name)
        }
        return _call("pg." * _is_exported(type(value)) + type(value).__name__, active)
    if isinstance(value, np.ndarray):
        text = repr(value.tolist())
        if len(text) > 80:
            text = "\n" + textwrap.indent(textwrap.fill(text, 100, break_on_hyphens=False), "    ") + "\n"
        return f"np.array({text})"
    if isinstance(value, list | tuple):
        items = ", ".join(map(_code, value))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if isinstance(value, np.generic):
        return _code(value.item())
    return "np.inf" if value == math.inf else repr(value)
