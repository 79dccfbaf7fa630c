from dataclasses import dataclass

import pytest

from playground.algorithms.run import OPENING_STEPS, THINNED_STEPS, Algorithm, Ending


@dataclass(frozen=True)
class Count:
    value: int


@dataclass(frozen=True)
class Counting(Algorithm[Count]):
    total: int = 1

    def learn(self, X, y):
        for value in range(self.total):
            yield Count(value)
        return Ending("converged", "Counted.")


@pytest.mark.parametrize("total", [1, 229, 230, 231, 232, 431, 5000])
def test_a_long_run_keeps_its_opening_its_end_and_some_of_the_rest(total):
    run = Counting(total).fit([0])
    assert run.indices == tuple(step.value for step in run.steps)
    assert run.indices[:OPENING_STEPS] == tuple(range(min(total, OPENING_STEPS)))
    assert run.indices[-1] == total - 1
    assert min(total, OPENING_STEPS + THINNED_STEPS) <= len(run.steps) <= OPENING_STEPS + 2 * THINNED_STEPS
