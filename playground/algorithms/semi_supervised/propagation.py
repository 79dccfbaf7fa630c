"""Label propagation: each point keeps taking the average opinion of its nearest neighbours."""

from dataclasses import dataclass

import numpy as np

from playground.algorithms.neighbours.search import nearest
from playground.algorithms.run import Ending, Learning
from playground.algorithms.semi_supervised.partly_labelled import UNLABELLED, SemiSupervised
from playground.arrays import Floats, Ints
from playground.data.ties import first_max
from playground.settings import flag, log_steps, number
from playground.wording import count, num

ROUNDING = 1e-9  # a smaller change in a round is as good as none


@dataclass(frozen=True)
class PropagationStep:
    F: Floats  # (classes, points): each point's belief in each class; all 0 until a label reaches it
    change: float  # Σ |ΔF| in this round
    X: Floats
    neighbours: Ints  # (k, points)
    solved_from: Floats | None = None  # the last round's F, if this step solved for the rest

    @property
    def labels(self) -> Ints:
        return favourites(self.F)

    @property
    def iterated(self) -> Floats:
        """F as the rounds alone have left it."""
        return self.F if self.solved_from is None else self.solved_from


def favourites(F: Floats) -> Ints:
    return np.where(F.any(axis=0), first_max(F, axis=0), UNLABELLED)


def pooled(F: Floats, neighbours: Ints) -> Floats:
    """The neighbours' beliefs, added up and scaled to sum to 1."""
    heard = F.T.take(neighbours, axis=0)  # (k, points, classes): a whole belief is fetched at a time
    total = np.add.reduce(heard)
    believers = total @ np.ones((len(F), len(F)))  # each belief sums to 1, so this counts those that have one
    total /= np.maximum(believers, 1)
    return total.T


def settled(F: Floats, neighbours: Ints, y: Ints) -> Floats | None:
    """Where endless rounds would lead, once labels have spread as far as they can: rᵢFᵢ = Σⱼ Fⱼ for all i.

    None if the leak between two groups is so faint that rounding spoils these equations.
    """
    from scipy.sparse import csr_array, diags_array
    from scipy.sparse.linalg import splu

    (k, n), believes = neighbours.shape, F.any(axis=0)
    free = believes & (y == UNLABELLED)
    hears = csr_array((np.ones(k * n), neighbours.T.ravel(), k * np.arange(n + 1)), (n, n))[free]
    equations = diags_array(hears @ believes.astype(float)) - hears[:, free]
    try:
        beliefs = splu(equations.tocsc()).solve(hears @ (F * ~free).T).T.clip(0)
    except RuntimeError:  # singular
        return None
    if not np.allclose(beliefs.sum(axis=0), 1, 0, 1e-6):
        return None
    F = F.copy()
    F[:, free] = beliefs / beliefs.sum(axis=0)
    return F


def _unreached(F: Floats) -> str:
    cut_off = int((~F.any(axis=0)).sum())
    return f" No label can reach {count(cut_off, 'point')}: raise k." if cut_off else ""


def _how_settled(change: float, tol: float) -> str:
    """Through a few links between two groups, beliefs leak slowly for thousands of rounds."""
    if change < ROUNDING:
        return "The beliefs have settled."
    return f"The change in a round fell below {num(tol)}. With a lower tolerance, labels may still change."


@dataclass(frozen=True)
class LabelPropagation(SemiSupervised[PropagationStep]):
    n_neighbors: int = number(
        10,
        "Neighbours k",
        "Each point listens to its k nearest points, itself included.",
        slider_values=(*range(2, 13), 15, 20, 30),
        low=1,
    )
    max_iter: int = number(
        100,
        "Most rounds",
        "The rounds stop here at the latest.",
        slider_values=(5, 10, 20, 50, 100, 200, 300, 500),
        low=1,
        advanced=True,
    )
    tol: float = number(
        0.001,
        "Tolerance",
        "It stops when a round changes the beliefs by less than this in total.",
        slider_values=log_steps(1e-4, 1, (1,)),
        positive=True,
        advanced=True,
    )
    solve: bool = flag(
        False,
        "Solve for the rest",
        "If the rounds run out while beliefs still creep, a last step works out where they would settle.",
        advanced=True,
    )

    def learn_partly(self, X: Floats, y: Ints, n_classes: int) -> Learning[PropagationStep]:
        neighbours = np.ascontiguousarray(nearest(X, X, min(self.n_neighbors, len(X))).rows.T)
        F = (y[:, None] == np.arange(n_classes)).astype(float).T
        given = np.flatnonzero(y != UNLABELLED)
        sources = neighbours.copy()
        sources[:, given] = given  # a given label listens only to itself, so it never changes
        yield PropagationStep(F, 0.0, X, neighbours)

        for _ in range(self.max_iter):
            before, F = F, pooled(F, sources)
            change = float(np.abs(F - before).sum())
            yield PropagationStep(F, change, X, neighbours)
            if change < self.tol:
                return Ending("converged", _how_settled(change, self.tol) + _unreached(F))

        spreading = (F.any(axis=0) != before.any(axis=0)).any()
        if self.solve and not spreading and (end := settled(F, neighbours, y)) is not None:
            yield PropagationStep(end, float(np.abs(end - F).sum()), X, neighbours, solved_from=F)
            return Ending("converged", "No further round would change these beliefs." + _unreached(end))
        stopped = f"Stopped at the limit of rounds, still changing by {num(change, 2)}."
        return Ending("capped", stopped + " Try solving for the rest." * (not self.solve and not spreading))

    def answer(self, step: PropagationStep, X: Floats) -> Ints:
        """A new point asks its neighbours too. If no label has reached them, it stays unlabelled."""
        return favourites(pooled(step.F, nearest(X, step.X, len(step.neighbours)).rows.T))
