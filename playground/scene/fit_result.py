"""What a view is given."""

from dataclasses import dataclass
from typing import Any

from playground.algorithms.run import Run
from playground.data.problem import Problem


@dataclass(frozen=True, eq=False)
class FitResult:
    """One fit, with everything that a view, a score or a lesson may ask about."""

    problem: Problem
    run: Run[Any]
    options: Any  # the method's `options`, as the user set them
