from dataclasses import dataclass

import pytest

from playground.algorithms.run import OPENING_STEPS, THINNED_STEPS, Algorithm, Ending, LazySteps


@dataclass(frozen=True)
class Count:
    value: int


@dataclass(frozen=True)
class Counting(Algorithm[Count]):
    total: int = 1
    at_once: int = 1

    def learn(self, X, y):
        for first in range(0, self.total, self.at_once):
            length = min(self.at_once, self.total - first)
            yield LazySteps(length, lambda i, first=first: Count(first + i)) if length > 1 else Count(first)
        return Ending("converged", "Counted.")


@pytest.mark.parametrize("total", [1, 229, 230, 231, 232, 431, 5000])
@pytest.mark.parametrize("at_once", [7, 5000])
def test_stretches_are_thinned_like_single_steps(total, at_once):
    single, stretched = Counting(total).fit([0]), Counting(total, at_once).fit([0])
    assert single.indices == stretched.indices == tuple(step.value for step in stretched.steps)
    assert single.indices[:OPENING_STEPS] == tuple(range(min(total, OPENING_STEPS)))
    assert single.indices[-1] == total - 1
    assert min(total, OPENING_STEPS + THINNED_STEPS) <= len(single.steps) <= OPENING_STEPS + 2 * THINNED_STEPS
