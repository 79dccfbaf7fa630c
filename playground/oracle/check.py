"""What a check against a reference consists of."""

import importlib
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.errors import InputError

Verdict = Literal["agrees", "tie or convention", "not converged", "disagrees"]


@dataclass(frozen=True)
class Estimator:
    """A scikit-learn object by name, so that the check builds it and the export prints it from one source.

    Arguments may be plain values, arrays, other estimators, or lists and tuples of those.
    """

    path: str  # such as "sklearn.cluster.KMeans"
    arguments: dict[str, Any] = field(default_factory=dict)

    def build(self) -> Any:
        module, name = self.path.rsplit(".", 1)
        return getattr(importlib.import_module(module), name)(
            **{key: _built(value) for key, value in self.arguments.items()}
        )


def _built(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_built, value))
    return value.build() if isinstance(value, Estimator) else value


class Measure(NamedTuple):
    """One quantity as both sides computed it."""

    name: str
    ours: Any
    theirs: Any
    tolerance: float  # on `difference`

    @property
    def difference(self) -> float:
        """The largest gap, relative to the largest value."""
        ours, theirs = np.asarray(self.ours, dtype=float), np.asarray(self.theirs, dtype=float)
        if ours.shape != theirs.shape or not np.isfinite(ours).all():
            return np.inf
        size = max(np.abs(ours).max(initial=0), np.abs(theirs).max(initial=0))
        return float(np.abs(ours - theirs).max() / size) if size else 0.0

    @property
    def close(self) -> bool:
        return self.difference <= self.tolerance


class Check(NamedTuple):
    verdict: Verdict
    measures: Sequence[Measure]
    remark: str = ""  # why a difference is or is not a fault


def judge(run: Run[Any], measures: Sequence[Measure], tie: str = "") -> Check:
    """The usual verdict. Pass `tie` only after showing that a tie or a convention explains the difference."""
    if all(measure.close for measure in measures):
        return Check("agrees", measures)
    if tie:
        return Check("tie or convention", measures, tie)
    if run.status != "converged":
        return Check("not converged", measures, run.reason)
    return Check("disagrees", measures)


@dataclass(frozen=True)
class Oracle:
    """How one algorithm is checked."""

    # (run, X, y) -> the estimator that does the same job; None where scikit-learn has none.
    counterpart: Callable[[Run[Any], Floats, Any], Estimator | None]
    # (run, the fitted counterpart or None, X, y) -> the verdict.
    compare: Callable[[Run[Any], Any, Floats, Any], Check]
    conventions: str  # Markdown: how the two sides map, or what stands in for scikit-learn
    # For exported code: one result, as an expression in `run` and as one in `model`. Both may use X and y.
    result: tuple[str, str]
    refusal: Callable[[Run[Any]], str] | None = None  # why this run is too large to check, if it is

    def check(self, run: Run[Any], X: Floats, y: Any = None) -> Check:
        if self.refusal and (reason := self.refusal(run)):
            raise InputError(reason)
        estimator = self.counterpart(run, X, y)
        with warnings.catch_warnings(action="ignore"):
            try:
                fitted = estimator and estimator.build().fit(np.array(X), y)
            except ValueError as error:
                raise InputError(f"scikit-learn cannot fit this data: {error}") from error
            return self.compare(run, fitted, X, y)
