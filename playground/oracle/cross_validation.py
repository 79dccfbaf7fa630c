"""Fold scores against scikit-learn's cross_val_score, and the significance tests against SciPy."""

from typing import Any

import numpy as np

from playground.algorithms.run import Run
from playground.algorithms.validation.comparison import ComparisonStep
from playground.algorithms.validation.grid_search import GridSearch, SearchStep
from playground.arrays import Floats, Ints
from playground.evaluation.significance import MAX_FOLDS, mcnemar, paired_t, wilcoxon
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly
from playground.oracle.wrapped import OracleOf, in_scikit_learn, own_check, scaled_counterpart, verdict_with

MAX_SIGNS = 13  # SciPy is exact with ties only by trying every pattern of signs


def _tests(step: ComparisonStep) -> list[Measure]:
    from scipy import stats

    d, measures = step.differences, []
    if np.ptp(d):
        plain = stats.ttest_1samp(d, 0)
        k, df = step.folds[-1].number + 1, min(len(d), MAX_FOLDS) - 1
        t = plain.statistic / np.sqrt(len(d) / min(k, MAX_FOLDS) + len(d) / (k - 1))
        measures += [
            Measure("Paired t and p", paired_t(d), (plain.statistic, plain.pvalue), 1e-9),
            Measure("Corrected t and p", step.verdict, (t, 2 * stats.t.sf(abs(t), df)), 1e-9),
        ]
    if 2 <= np.count_nonzero(d) <= MAX_SIGNS:
        exact = stats.wilcoxon(d[d != 0], method=stats.PermutationMethod(n_resamples=np.inf))
        measures.append(Measure("Wilcoxon p", wilcoxon(d).p, exact.pvalue, 1e-9))
    a, b = (np.concatenate(record.right) for record in step.records)
    if (a != b).any():
        tosses = stats.binomtest(int((a & ~b).sum()), int((a != b).sum()))
        measures.append(Measure("McNemar p, on the folds' points", mcnemar(a, b).p, tosses.pvalue, 1e-9))
    return measures


def folds_oracle(oracle_of: OracleOf) -> Oracle:
    """For any run whose steps have `folds` and `records`."""

    def counterpart(run: Run[Any], X: Floats, y: Any) -> Estimator | None:
        records, rows = run.final.records, run.final.folds[0].train
        if isinstance(records[0].model, GridSearch):
            return None
        candidates = [scaled_counterpart(oracle_of, record.fits[0], X[rows], y[rows]) for record in records]
        if not all(candidates):
            return None
        grid = {"model": [candidate.arguments["steps"][-1][1] for candidate in candidates if candidate]}
        search = {
            "estimator": candidates[0],
            "param_grid": [Estimator("builtins.dict", grid)],
            "refit": False,
        }
        return Estimator("sklearn.model_selection.GridSearchCV", {**search, "cv": _splits(run)})

    def compare(run: Run[Any], fitted: Any, X: Floats, y: Any) -> Check:
        from sklearn.model_selection import cross_val_score

        step, y = run.final, np.unique(y, return_inverse=True)[1]
        theirs = np.array(
            [cross_val_score(in_scikit_learn(r.model), X, y, cv=_splits(run)) for r in step.records]
        )
        measures = [Measure("Accuracy in each fold", [r.accuracies for r in step.records], theirs, 1e-12)]
        checked = [record for record in step.records if not isinstance(record.model, GridSearch)]
        if isinstance(step, SearchStep):
            checked = [step.records[step.best]]
            measures.append(Measure("The best mean accuracy", checked[0].mean, theirs.mean(1).max(), 1e-9))
        if isinstance(step, ComparisonStep):
            measures += _tests(step)
        rows = step.folds[0].train
        parts = [(record.fits[0], X[rows], y[rows]) for record in checked]
        if isinstance(step, SearchStep) and step.refitted:
            parts.append((step.refitted, X, y))
        return verdict_with(measures, lambda: [c for part in parts for c in own_check(oracle_of, *part)])

    return Oracle(
        counterpart,
        compare,
        "`cross_val_score` runs a pipeline of `StandardScaler` and this project's classifier on the same "
        "folds, and the first fold's classifier is checked as on its own page. The tests are compared with "
        "SciPy's `ttest_1samp`, `binomtest` and, for up to 13 non-zero differences, `wilcoxon` over all "
        "patterns of signs. Exported code uses scikit-learn's own classifiers, which may decide a point "
        "near the boundary differently.",
        result=(
            "np.array([record.mean for record in run.final.records])",
            'model.cv_results_["mean_test_score"]',
        ),
        requirements=_requirements,
    )


def _requirements(run: Run[Any], X: Floats, y: Any) -> list[Measure]:
    step, model = run.final, run.algorithm
    tested = np.bincount(np.concatenate([fold.test for fold in step.folds]))
    leaked = sum(np.isin(fold.test, fold.train).sum() for fold in step.folds)
    measures = [
        exactly("Folds scored", len(step.records[-1].fits), model.n_splits * model.n_repeats),
        exactly("Times that each point is held out", tested, np.full(len(X), model.n_repeats)),
        exactly("Held-out points that were also used for training", leaked, 0),
    ]
    if isinstance(step, SearchStep):
        measures.append(
            exactly("The best model was retrained (1 means yes)", step.refitted is not None, True)
        )
    return measures


def _splits(run: Run[Any]) -> list[tuple[Ints, Ints]]:
    return [(fold.train, fold.test) for fold in run.final.folds]
