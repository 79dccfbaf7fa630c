from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import playground as pg
from playground.algorithms.run import Algorithm, Ending, watched
from playground.evaluation.folds import k_fold
from playground.evaluation.significance import corrected_t, differences, paired_t
from playground.experiments.controls import arena_presets, configured

_rng = np.random.default_rng(0)
Y = np.arange(60) % 2
X = (_rng.normal(size=(60, 2)) + Y[:, None]) * [1, 50]
PROBES = _rng.normal(size=(40, 2)) * [1, 50]
KNN = make_pipeline(StandardScaler(), KNeighborsClassifier())


def splits(run):
    return [(fold.train, fold.test) for fold in run.final.folds]


def test_fold_scores_are_scikit_learns():
    run = pg.CrossValidation(pg.KNN(), 4, n_repeats=2).fit(X, Y)
    assert len(run.steps) == 8
    np.testing.assert_allclose(run.final.records[0].accuracies, cross_val_score(KNN, X, Y, cv=splits(run)))


def test_the_search_picks_and_refits_as_scikit_learn_does():
    run = pg.GridSearch(pg.KNN()).fit(X, Y)
    grid = {"kneighborsclassifier__n_neighbors": run.final.axes["n_neighbors"]}
    theirs = GridSearchCV(KNN, grid, cv=splits(run)).fit(X, Y)
    np.testing.assert_allclose([r.mean for r in run.final.records], theirs.cv_results_["mean_test_score"])
    np.testing.assert_array_equal(run.predict(PROBES), theirs.predict(PROBES))


@pytest.mark.parametrize("nested", [False, True])
def test_held_out_rows_cannot_influence_scaling_tuning_or_the_fit(nested):
    validation = pg.CrossValidation(pg.SVM(kernel="rbf", tol=1e-9), 3, nested, stratified=False)
    honest = validation.fit(X, Y).final
    for j, fold in enumerate(honest.folds):
        spoilt, flipped = X.copy(), Y.copy()
        spoilt[fold.test], flipped[fold.test] = 1000 - 7 * X[fold.test], 1 - Y[fold.test]
        # As on a page, where all the rows are standardised together beforehand.
        scaler = pg.Scaler.z_score(spoilt)
        fits = validation.fit(scaler.apply(spoilt), flipped).final.records[0].fits
        changed = [
            not np.allclose(after.scores(scaler.apply(PROBES)), before.scores(PROBES), atol=1e-6)
            for before, after in zip(honest.records[0].fits, fits, strict=True)
        ]
        assert changed == [other != j for other in range(3)]


@pytest.mark.parametrize("key", arena_presets("classes"))
def test_every_classifier_can_be_judged_searched_and_combined(key):
    preset = arena_presets("classes")[key]
    model = configured(preset.method.algorithm, preset.settings)
    apart = X / [1, 50] + 3 * Y[:, None] - 2
    assert pg.CrossValidation(model, 2).fit(apart, Y).final.records[0].mean > 0.9
    assert pg.ThresholdSweep(model).fit(apart, Y).final.curve.auc > 0.9
    assert np.mean(pg.Stacking(model, model, model, n_splits=2).fit(apart, Y).predict(apart) == Y) > 0.9
    assert all(len(values) > 1 for values in pg.GridSearch(model).axes().values())


def test_the_grid_passes_through_the_present_settings():
    search = pg.GridSearch(pg.SVM(kernel="rbf", C=1, gamma=0.3), n_values=3, names="C, gamma")
    assert [len(values) for values in search.axes().values()] == [3, 3]
    assert 1 in search.axes()["C"] and 0.3 in search.axes()["gamma"]
    with pytest.raises(pg.InputError, match="n_neighbors"):
        pg.GridSearch(pg.KNN(), names="C").fit(X, Y)


@pytest.mark.parametrize("wrapper", [pg.CrossValidation, pg.GridSearch, pg.ModelComparison, pg.Stacking])
def test_the_timeout_can_abort_a_wrapper_during_its_first_fit(wrapper):
    def abort():
        raise TimeoutError

    with watched(abort), pytest.raises(TimeoutError) as raised:
        wrapper(pg.NeuralNetwork(max_iter=3200, batch_size=1)).fit(X, Y)
    assert "fit_rows" in [entry.name for entry in raised.traceback]


@pytest.mark.parametrize("y", [[0, 1, 1, 1, 1], [0, 1, 1, 2, 2]])
def test_a_class_that_a_fold_never_saw_is_a_mistake_and_no_error(y):
    step = pg.CrossValidation(pg.KNN(1), 5).fit([0, 5, 5.1, 9, 9.1], y).final
    assert [
        f.test[0] for f, right in zip(step.folds, step.records[0].right, strict=True) if not right[0]
    ] == [0]


@pytest.mark.parametrize("settle", ["balanced", "f1"])
def test_the_final_threshold_is_the_best_on_the_training_points(settle):
    rare = (X[:, 0] + _rng.normal(size=60) > 2).astype(int)
    run = pg.ThresholdSweep(settle=settle).fit(X, rare)
    merits = [
        c.f1 if settle == "f1" else c.sensitivity + c.specificity for c in (s.confusion for s in run.steps)
    ]
    assert merits[-1] == max(merits)
    assert run.predict(X).sum() == run.final.confusion.tp + run.final.confusion.fp


@dataclass(frozen=True)
class OneFeature(Algorithm):
    """The nearer class mean, along one column."""

    target = "classes"
    column: int = 0

    def learn(self, X, y):
        yield SimpleNamespace(means=np.bincount(y, X[:, self.column]) / np.bincount(y))
        return Ending("converged", "Done.")

    def scores(self, step, X):
        return (X[:, self.column] - step.means.mean()) * (step.means[1] - step.means[0])


def test_equally_good_models_rarely_get_a_verdict_and_a_better_one_does():
    rng, comparison = np.random.default_rng(0), pg.ModelComparison(OneFeature(0), OneFeature(1))

    def experiments(n, shifts):
        return [comparison.fit(rng.normal(size=(60, 2)) + np.outer(Y, shifts), Y).final for _ in range(n)]

    equal = experiments(200, [1, 1])
    false_alarms = np.mean([step.verdict.significant for step in equal])
    assert false_alarms <= 0.05
    assert false_alarms < np.mean([paired_t(step.differences).significant for step in equal])
    assert np.mean([step.verdict.significant for step in experiments(20, [3, 0.3])]) > 0.8


@pytest.mark.parametrize(("k", "repeats"), [(3, 5), (10, 3), (20, 2)])
def test_repeats_raise_no_false_alarms_between_unstable_models(k, repeats):
    """Two 1-nearest-neighbour classifiers, each on its own two of four equally telling features."""
    rng, alarms = np.random.default_rng(0), []
    held = np.array([np.isin(np.arange(60), fold.test) for fold in k_fold(Y, k, n_repeats=repeats)])
    for _ in range(300):
        accuracies = []
        for points in rng.normal(size=(2, 60, 2)) + Y[:, None]:
            gaps = ((points[:, None] - points) ** 2).sum(axis=2)
            right = Y[np.where(held[:, None], np.inf, gaps).argmin(axis=2)] == Y
            accuracies.append(right.mean(axis=1, where=held))
        d = differences(*accuracies)
        alarms.append((corrected_t(d, k).significant, paired_t(d).significant))
    corrected, plain = np.mean(alarms, axis=0)
    assert corrected <= 0.05 and plain > 0.2
