"""Label propagation: each point keeps taking the average opinion of its nearest neighbours."""

from dataclasses import dataclass

import numpy as np

from playground.algorithms.neighbours.search import nearest
from playground.algorithms.run import Ending, Learning
from playground.algorithms.semi_supervised.partly_labelled import UNLABELLED, SemiSupervised, given_labels
from playground.arrays import Floats, Ints
from playground.data.ties import first_max
from playground.settings import flag, log_steps, number
from playground.wording import count, num

ROUNDING = 1e-9  # a smaller change in a round is as good as none
SOLVED = "No further round would change these probabilities."


@dataclass(frozen=True)
class PropagationStep:
    """Each point's beliefs after an iteration."""

    F: Floats  # (classes, points): each point's belief in each class; all 0 until a label reaches it
    change: float  # Σ |ΔF| in this round
    X: Floats
    neighbours: Ints  # (k, points)
    solved_from: Floats | None = None  # the last round's F, if this step solved for the rest

    @property
    def labels(self) -> Ints:
        return likeliest_classes(self.F)

    @property
    def iterated(self) -> Floats:
        """F as the rounds alone have left it."""
        return self.F if self.solved_from is None else self.solved_from


def knn_graph(X: Floats, y: Ints, k: int) -> tuple[Ints, Ints]:
    """Each point's neighbours, as (k, points), and the points whose beliefs it averages.

    A labelled point averages only its own belief, so its label never changes.
    """
    neighbours = np.ascontiguousarray(nearest(X, X, min(k, len(X))).rows.T)
    return neighbours, np.where(y == UNLABELLED, neighbours, np.arange(len(X)))


def one_hot(y: Ints) -> Floats:
    return (y[:, None] == np.arange(y.max() + 1)).astype(float).T


def likeliest_classes(F: Floats) -> Ints:
    return np.where(F.any(axis=0), first_max(F, axis=0), UNLABELLED)


def average_beliefs(F: Floats, neighbours: Ints) -> Floats:
    """The neighbours' beliefs, added up and scaled to sum to 1."""
    beliefs = F.T.take(neighbours, axis=0)  # (k, points, classes): a whole belief is fetched at a time
    total = np.add.reduce(beliefs)
    believers = total @ np.ones((len(F), len(F)))  # each belief sums to 1, so this counts those that have one
    total /= np.maximum(believers, 1)
    return total.T


def fixed_point(F: Floats, neighbours: Ints, y: Ints) -> Floats | None:
    """Where endless rounds would lead, once labels have spread as far as they can: rᵢFᵢ = Σⱼ Fⱼ for all i.

    None if the leak between two groups is so faint that rounding spoils these equations.
    """
    from scipy.sparse import csr_array, diags_array
    from scipy.sparse.linalg import splu

    (k, n), believes = neighbours.shape, F.any(axis=0)
    free = believes & (y == UNLABELLED)
    adjacency = csr_array((np.ones(k * n), neighbours.T.ravel(), k * np.arange(n + 1)), (n, n))[free]
    equations = diags_array(adjacency @ believes.astype(float)) - adjacency[:, free]
    try:
        beliefs = splu(equations.tocsc()).solve(adjacency @ (F * ~free).T).T.clip(0)
    except RuntimeError:  # singular
        return None
    if not np.allclose(beliefs.sum(axis=0), 1, 0, 1e-6):
        return None
    F = F.copy()
    F[:, free] = beliefs / beliefs.sum(axis=0)
    return F


def _unreached(F: Floats) -> str:
    cut_off = int((~F.any(axis=0)).sum())
    return f" No label can reach {count(cut_off, 'point')}, so increase k." if cut_off else ""


def _converged(F: Floats, change: float, tol: float) -> Ending:
    """Through a few links between two groups, beliefs leak slowly for thousands of rounds."""
    slow = f"The change is below {num(tol)}. With a lower tolerance, labels may still change."
    return Ending(
        "converged", ("The probabilities no longer change." if change < ROUNDING else slow) + _unreached(F)
    )


def _capped(change: float, could_solve: bool) -> Ending:
    stopped = f"It stopped at the maximum iterations, still changing by {num(change, 2)}."
    return Ending("capped", stopped + " Try “Solve exactly”." * could_solve)


@dataclass(frozen=True)
class LabelPropagation(SemiSupervised[PropagationStep]):
    """Spreads the given labels through the graph of nearest neighbours."""

    n_neighbors: int = number(
        10,
        "Neighbours k",
        "Each point takes the average of its k nearest points, including itself.",
        slider_values=(*range(2, 13), 15, 20, 30),
        low=1,
    )
    max_iter: int = number(
        100,
        "Maximum iterations",
        "Label propagation stops after this many rounds.",
        slider_values=(5, 10, 20, 50, 100, 200, 300, 500),
        low=1,
        advanced=True,
    )
    tol: float = number(
        0.001,
        "Tolerance",
        "It stops when a round changes the class probabilities by less than this in total.",
        slider_values=log_steps(1e-4, 1, (1,)),
        positive=True,
        advanced=True,
    )
    solve: bool = flag(
        False,
        "Solve exactly",
        "If the probabilities still change after the last round, one more step computes their final values.",
        advanced=True,
    )

    def learn(self, X: Floats, y: Ints) -> Learning[PropagationStep]:
        y = given_labels(y)
        neighbours, sources = knn_graph(X, y, self.n_neighbors)
        F = one_hot(y)  # each point's belief in each class; 0 for an unlabelled point
        yield PropagationStep(F, 0.0, X, neighbours)

        for _ in range(self.max_iter):
            # Each unlabelled point takes the average of its neighbours' beliefs.
            before, F = F, average_beliefs(F, sources)
            change = float(np.abs(F - before).sum())
            yield PropagationStep(F, change, X, neighbours)
            if change < self.tol:
                return _converged(F, change, self.tol)

        spreading = (F.any(axis=0) != before.any(axis=0)).any()
        end = fixed_point(F, neighbours, y) if self.solve and not spreading else None
        if end is None:
            return _capped(change, could_solve=not self.solve and not spreading)
        yield PropagationStep(end, float(np.abs(end - F).sum()), X, neighbours, F)
        return Ending("converged", SOLVED + _unreached(end))

    def answer(self, step: PropagationStep, X: Floats) -> Ints:
        """A new point asks its neighbours too. If no label has reached them, it stays unlabelled."""
        return likeliest_classes(average_beliefs(step.F, nearest(X, step.X, len(step.neighbours)).rows.T))
