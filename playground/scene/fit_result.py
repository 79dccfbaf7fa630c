"""What a view is given."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from playground.algorithms.run import Run
from playground.data.problem import Problem
from playground.evaluation.metrics import accuracy


@dataclass(frozen=True, eq=False)
class FitResult:
    """One fit, with everything that a view, a score or a lesson may ask about."""

    problem: Problem
    run: Run[Any]
    options: Any  # the method's `options`, as the user set them

    @cached_property
    def accuracies(self) -> dict[str, float]:
        """A classifier's, on the "training" points and on any "test" points."""
        return {name: accuracy(y, self.run.predict(X)) for name, X, y in self.problem.parts}
