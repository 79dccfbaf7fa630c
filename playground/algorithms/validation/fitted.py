"""A classifier together with its scaling, both learnt from the same rows and from no others."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.multiclass.votes import count_classes, winners
from playground.algorithms.run import Run
from playground.arrays import Floats, Ints
from playground.data.scaling import Scaler


@dataclass(frozen=True, eq=False)
class Fitted:
    scaler: Scaler
    run: Run[Any] | None  # its last step alone; None if the rows held one class, which is then the answer
    seen: Ints  # the classes among the rows
    n_classes: int  # of the whole problem

    def scores(self, X: Floats) -> Floats:
        """Signed for two classes, else a column for each. A class that was never seen never wins."""
        own = self.run.algorithm.scores(self.run.final, self.scaler.apply(X)) if self.run else None
        if own is not None and len(self.seen) == self.n_classes:
            return own
        if own is None or own.ndim == 1:
            own = np.zeros((len(X), 1)) if own is None else np.column_stack([-own, own])
        scores = np.repeat(own.min(axis=1, keepdims=True) - 1, self.n_classes, axis=1)
        scores[:, self.seen] = own
        return scores[:, 1] - scores[:, 0] if self.n_classes == 2 else scores

    def predict(self, X: Floats) -> Ints:
        return winners(self.scores(X))


def fit_rows(model: Any, X: Floats, y: Ints, rows: Any = slice(None), *, standardize: bool = True) -> Fitted:
    """Standardise on `rows` and fit on them. This also undoes any scaling that had seen the other rows."""
    own_X, own_y = X[rows], y[rows]
    scaler = Scaler.z_score(own_X) if standardize else Scaler.identity(X.shape[1])
    seen = np.flatnonzero(np.bincount(own_y))
    if len(seen) == 1:
        return Fitted(scaler, None, seen, count_classes(y))
    run = model.fit(scaler.apply(own_X), own_y, history=False)
    return Fitted(scaler, run, seen, count_classes(y))
