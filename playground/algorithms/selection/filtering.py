"""A filter scores each column by itself, with no model, and keeps the best."""

from dataclasses import dataclass

import numpy as np

from playground.algorithms.run import Algorithm, Ending, Learning
from playground.algorithms.selection.subsets import MAX_STEPS, SelectionStep, require_two_classes
from playground.arrays import Floats, Ints
from playground.data.scaling import constant_columns
from playground.data.ties import falling_order
from playground.settings import choice, number
from playground.wording import count


def correlations(X: Floats, y: Ints) -> Floats:
    """√(the share of each column's variance that lies between the class means). For two classes, |r|."""
    X = np.asfortranarray(X)  # each column in one piece, which is far quicker to sum
    centred = X - X.mean(axis=0)
    sums = (np.arange(y.max() + 1)[:, None] == y) @ centred
    between, total = (1 / np.bincount(y)) @ sums**2, np.vecdot(centred.T, centred.T)
    return np.sqrt(np.divide(between, total, out=np.zeros(len(total)), where=~constant_columns(X)))


def mutual_information(X: Floats, y: Ints, n_bins: int) -> Floats:
    """Σ p(b, c) log₂(p(b, c) / p(b)p(c)) over classes c and bins b that hold equal shares of a column."""
    edges = np.percentile(X, np.linspace(0, 100, n_bins + 1)[1:-1], axis=0)
    bins = sum(edge <= X for edge in edges)
    d, K = X.shape[1], y.max() + 1
    cells = (np.arange(d) * n_bins + bins) * K + y[:, None]
    joint = np.bincount(cells.ravel(), minlength=d * n_bins * K).reshape(d, n_bins, K) / len(X)
    apart = joint.sum(axis=2, keepdims=True) * joint.sum(axis=1, keepdims=True)
    ratio = np.divide(joint, apart, out=np.ones_like(joint), where=joint > 0)
    return np.maximum((joint * np.log2(ratio)).sum(axis=(1, 2)), 0)


@dataclass(frozen=True)
class FilterSelection(Algorithm[SelectionStep]):
    """Scores each feature by its correlation or mutual information with the class, and keeps the best k."""

    target = "classes"
    thinned = False

    criterion: str = choice(
        "correlation",
        "Score",
        "Correlation detects only a difference in class means. Mutual information detects other patterns "
        "too.",
        {"correlation": "Correlation", "information": "Information"},
    )
    k: int = number(
        2, "Features to keep", "How many of the best features to keep.", slider_values=range(1, 21), low=1
    )
    n_bins: int = number(
        6,
        "Bins",
        "Each feature is split into this many equally full bins. More bins show more detail, and more noise.",
        slider_values=range(2, 21),
        low=2,
        high=1000,
        when=lambda m: m.criterion == "information",
        advanced=True,
    )

    def learn(self, X: Floats, y: Ints) -> Learning[SelectionStep]:
        require_two_classes(y)
        d = X.shape[1]
        information = self.criterion == "information"
        scores = mutual_information(X, y, self.n_bins) if information else correlations(X, y)
        order = falling_order(scores)
        rank = np.argsort(order)
        yield SelectionStep("start", -1, rank < 0, scores, 0.0)

        for place, j in enumerate(order[: max(self.k, MAX_STEPS)]):
            yield SelectionStep("add", int(j), rank <= place, scores, float(scores[j]))

        k = min(self.k, d)
        yield SelectionStep("keep", -1, rank < k, scores, float(scores[order[k - 1]]))
        return Ending("converged", f"The filter keeps the best {k} of {count(d, 'feature')}.")
