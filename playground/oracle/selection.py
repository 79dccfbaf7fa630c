"""Filter, wrapper and embedded selection against scikit-learn's."""

from typing import Any

import numpy as np

from playground.algorithms.run import Run
from playground.algorithms.selection.sequential import NEGLIGIBLE
from playground.algorithms.selection.subsets import SelectionStep
from playground.arrays import Floats, Ints, Mask
from playground.data.distances import squared_distances
from playground.evaluation.folds import k_fold
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge, score_after_checkpoint
from playground.oracle.polynomial import lasso

Selection = Run[SelectionStep]
KEPT = "np.flatnonzero(run.final.selected)"
THEIRS_KEPT = "model.get_support(indices=True)"


def filter_counterpart(run: Selection, X: Floats, y: Ints) -> Estimator | None:
    if run.algorithm.criterion == "information":
        return None
    return Estimator("sklearn.feature_selection.SelectKBest", {"k": int(run.final.selected.sum())})


def compare_filter(run: Selection, fitted: Any, X: Floats, y: Ints) -> Check:
    if fitted is None:
        theirs = _binned_information(X, y, run.algorithm.n_bins)
    else:
        # From the centred columns, since its sums of squares cancel on data far from 0.
        F, K = np.abs(fitted.score_func(X - X[0], y)[0]), len(np.unique(y))
        theirs = np.nan_to_num(np.sqrt(1 / (1 + (len(X) - K) / ((K - 1) * F))))
        if len(X) == K:  # with one point in each class F is 0/0, and all variance lies between the classes
            theirs = 1.0 * (np.ptp(X, axis=0) > 0)
    kept = run.final.selected
    scores = Measure("Each feature's score", run.final.scores, theirs, 1e-7, scale=1)
    best = np.sort(theirs)[-kept.sum() :]
    return judge(
        run,
        [
            scores,
            Measure("Scores of the kept features", np.sort(run.final.scores[kept]), best, 1e-7, scale=1),
        ],
    )


def _binned_information(X: Floats, y: Ints, n_bins: int) -> Floats:
    from sklearn.metrics import mutual_info_score

    edges = np.percentile(X, np.linspace(0, 100, n_bins + 1)[1:-1], axis=0).T
    return np.array(
        [mutual_info_score(np.digitize(x, e), y) for x, e in zip(X.T, edges, strict=True)]
    ) / np.log(2)


def _neighbours(run: Selection) -> Estimator:
    return Estimator("sklearn.neighbors.KNeighborsClassifier", {"n_neighbors": run.algorithm.n_neighbors})


def _folds(run: Selection, y: Ints) -> list[tuple[Ints, Ints]]:
    return [(fold.train, fold.test) for fold in k_fold(y, run.algorithm.n_splits, seed=run.algorithm.seed)]


def wrapper_counterpart(run: Selection, X: Floats, y: Ints) -> Estimator | None:
    if run.final.selected.all():  # scikit-learn must leave a column out
        return None
    numbers = run.algorithm.scorer(X, y).folds
    settings = {
        "estimator": _neighbours(run),
        "n_features_to_select": int(run.final.selected.sum()),
        "direction": run.algorithm.direction,
        "cv": Estimator("sklearn.model_selection.PredefinedSplit", {"test_fold": numbers}),
    }
    return Estimator("sklearn.feature_selection.SequentialFeatureSelector", settings)


def compare_wrapper(run: Selection, fitted: Any, X: Floats, y: Ints) -> Check:
    def accuracy(selected: Mask) -> float:
        from sklearn.model_selection import cross_val_score

        model, folds = _neighbours(run).build(), _folds(run, y)
        return float(
            cross_val_score(model, X[:, selected], y, cv=folds, scoring=score_after_checkpoint).mean()
        )

    def explained(selected: Mask, ours: float) -> bool:
        return abs(accuracy(selected) - ours) <= _tied_share(run, X[:, selected], y) + 1e-9

    kept = run.final.selected
    measures = [Measure("Cross-validated accuracy of our features", run.final.value, accuracy(kept), 1e-9)]
    if fitted is not None:
        measures.append(Measure("Which features are kept", kept, fitted.get_support(), 0))
    if all(measure.close for measure in measures):
        return Check("agrees", measures)
    # A tie is the cause only if each choice was the best by our scores, and ties cover every gap in those.
    route = [step for step in run.steps[1:-1] if step.phase != "keep"]
    route = route[: abs(int(kept.sum()) - int(run.steps[0].selected.sum()))]
    tied = explained(kept, run.final.value) and all(
        step.value == np.nanmax(step.scores)
        and all(
            explained(before.selected ^ (np.arange(len(kept)) == j), step.scores[j])
            for j in np.flatnonzero(np.isfinite(step.scores))
        )
        for before, step in zip(run.steps, route, strict=False)
    )
    remark = "Some points are exactly as near as the kth neighbour. Here all vote, but not in scikit-learn."
    return judge(run, measures, remark if tied else "")


def _tied_share(run: Selection, X: Floats, y: Ints) -> float:
    """The most that accuracy can depend on which of several equally near points get to vote."""
    k, shares = run.algorithm.n_neighbors, []
    for train, test in _folds(run, y):
        D = np.sort(squared_distances(X[test], X[train]), axis=1)
        shares.append(np.mean(D[:, k] <= D[:, k - 1] * (1 + 1e-8)) if k < len(train) else 0.0)
    return float(np.mean(shares))


def compare_l1(run: Selection, fitted: Any, X: Floats, y: Ints) -> Check:
    ours, theirs = run.final.scores, fitted.coef_
    measures = [
        Measure("Weights", ours, theirs, 1e-6),
        Measure("Which features are kept", run.final.selected, theirs != 0, 0),
    ]
    same_fit = Measure("", (X - X.mean(axis=0)) @ ours, (X - X.mean(axis=0)) @ theirs, 1e-7).close
    same_penalty = Measure("", np.abs(ours).sum(), np.abs(theirs).sum(), 1e-7).close
    tie = "Some features are copies of others, so weight can move between them at no cost."
    return judge(run, measures, tie if same_fit and same_penalty else "")


def _ends_with(run: Selection, kept: Any) -> list[Measure]:
    return [
        exactly("Made its choice (1 is yes)", run.final.phase == "keep", True),
        exactly("Features kept", run.final.selected.sum(), kept),
    ]


def wrapper_requirements(run: Selection, X: Floats, y: Ints) -> list[Measure]:
    """Left to choose, it keeps the fewest features that do about as well as any."""
    asked, start = run.algorithm.n_features_to_select, run.steps[0].selected
    tried = [step for step in run.steps if step.selected.any()] or run.steps
    enough = max(step.value for step in tried) - NEGLIGIBLE - 1e-9
    fewest = min((step.selected.sum() for step in tried if step.value >= enough), default=0)
    return [
        exactly("Features at the start", start.sum(), X.shape[1] * (run.algorithm.direction == "backward")),
        *_ends_with(run, fewest if asked == "auto" else min(asked, X.shape[1])),
    ]


def l1_requirements(run: Selection, X: Floats, y: Ints) -> list[Measure]:
    return [exactly("Kept where the weight is not 0", run.final.selected, run.final.scores != 0)]


FILTER = Oracle(
    filter_counterpart,
    compare_filter,
    "`SelectKBest` ranks by the F statistic, which maps to the correlation by r² = 1 / (1 + (n − K) / "
    "((K − 1) F)) for K classes. Information is checked with `mutual_info_score` on the same bins, in bits.",
    result=(KEPT, THEIRS_KEPT),
    requirements=lambda run, X, y: _ends_with(run, min(run.algorithm.k, X.shape[1])),
)
WRAPPER = Oracle(
    wrapper_counterpart,
    compare_wrapper,
    "`SequentialFeatureSelector` gets the same folds, the same classifier and the number of features kept "
    "here.",
    result=(KEPT, THEIRS_KEPT),
    requirements=wrapper_requirements,
)
EMBEDDED = Oracle(
    lambda run, X, y: lasso(run.algorithm.lam),
    compare_l1,
    "`Lasso` is fitted to the classes as the numbers 0 and 1, with `alpha` equal to λ.",
    result=("run.final.scores", "model.coef_"),
    requirements=l1_requirements,
)
