"""What a check against a reference consists of."""

import importlib
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from playground.algorithms.run import Run, checkpoint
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
    # An argument that older versions lack -> the name and the value that they take in its place.
    formerly: dict[str, tuple[str, Any]] = field(default_factory=dict)

    def build(self) -> Any:
        module, name = self.path.rsplit(".", 1)
        kind = getattr(importlib.import_module(module), name)
        arguments = {key: _built(value) for key, value in self.arguments.items()}
        for new, (old, value) in self.formerly.items():
            if not hasattr(kind(), new):
                del arguments[new]
                arguments[old] = value
        return kind(**arguments)


def _built(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_built, value))
    return value.build() if isinstance(value, Estimator) else value


def interruptible(model: Any) -> Any:
    """A search makes many fits, and the time limit can stop it after any of them."""
    return model.set_params(scoring=score_after_checkpoint) if hasattr(model, "scoring") else model


def score_after_checkpoint(model: Any, X: Floats, y: Any) -> float:
    checkpoint()
    return model.score(X, y)


class Measure(NamedTuple):
    """One quantity as both sides computed it."""

    name: str
    ours: Any
    theirs: Any
    tolerance: float  # on `difference`
    # What a gap is measured against, where the values' own size would mislead: they may be 0 but for
    # rounding, or share a large offset. One number, or one for each column.
    scale: Any = None

    @property
    def difference(self) -> float:
        """The largest gap, relative to `scale` or the largest value. Infinite if a side lacks numbers."""
        ours, theirs = np.asarray(self.ours, dtype=float), np.asarray(self.theirs, dtype=float)
        if ours.shape != theirs.shape or not ours.size or not np.isfinite([ours, theirs]).all():
            return np.inf
        gaps = np.abs(ours - theirs)
        scale = np.abs([ours, theirs]).max() if self.scale is None else self.scale
        with np.errstate(divide="ignore"):
            return float(np.divide(gaps, scale, out=np.zeros_like(gaps), where=gaps != 0).max())

    @property
    def close(self) -> bool:
        return self.difference <= self.tolerance


def spread(X: Floats) -> Floats:
    """The `scale` of positions among these points: each column's range, and room for rounding far from 0."""
    return np.ptp(X, axis=0) + 1e-7 * np.abs(X).max(axis=0)


def exactly(name: str, ours: Any, theirs: Any) -> Measure:
    return Measure(name, ours, theirs, 0)


class Check(NamedTuple):
    verdict: Verdict
    measures: Sequence[Measure]
    remark: str = ""  # why a difference is or is not a fault


def judge(run: Run[Any], measures: Sequence[Measure], tie: str = "") -> Check:
    """The usual verdict. Pass `tie` only after showing that a tie or a convention explains the difference."""
    if measures and all(measure.close for measure in measures):
        return Check("agrees", measures)
    if tie:
        return Check("tie or convention", measures, tie)
    if run.status != "converged":
        return Check("not converged", measures, run.reason)
    return Check("disagrees", measures)


def unless_stalled(run: Run[Any], check: Check) -> Check:
    """For descent on θ: being unfinished is no excuse for a run that never left its start."""
    stalled = run.status != "diverged" and np.array_equal(run.final.theta, run.steps[0].theta)
    if check.verdict == "not converged" and stalled:
        return Check("disagrees", check.measures, "The run never moved from its start.")
    return check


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
    # (run, X, y) -> what the settings fix, such as the number of clusters. The counterpart copies some of
    # this from the run, so it is checked first. It is shown only if it fails, which nothing excuses.
    requirements: Callable[[Run[Any], Floats, Any], Sequence[Measure]] = lambda run, X, y: ()

    def check(self, run: Run[Any], X: Floats, y: Any = None) -> Check:
        if self.refusal and (reason := self.refusal(run)):
            raise InputError(reason)
        if unmet := [measure for measure in self.requirements(run, X, y) if not measure.close]:
            return Check("disagrees", unmet, "The run does not match its settings and this data.")
        estimator = self.counterpart(run, X, y)
        with warnings.catch_warnings(action="ignore"):
            try:
                fitted = estimator and interruptible(estimator.build()).fit(np.array(X), y)
            except ValueError as error:
                raise InputError(f"scikit-learn cannot fit this data: {error}") from error
            check = self.compare(run, fitted, X, y)
        if not all(np.isfinite(np.asarray(measure.ours, dtype=float)).all() for measure in check.measures):
            return Check("disagrees", check.measures, "Some of the run's results are not finite numbers.")
        return check
