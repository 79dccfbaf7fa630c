"""Each check must reject runs that are spoilt on purpose, and not excuse them as ties or as unfinished."""

from dataclasses import replace

import numpy as np
import pytest

from playground.algorithms.descent import optimizers
from tests.experiments.common import METHODS
from tests.oracle.small_runs import small_run

# For each method: results of its last step to spoil, and settings for its run to ignore.
SPOILS = {
    ("gradient-descent", "linear-regression"): ("theta cost", {}),
    ("optimizers", "formula"): (
        "thetas costs gradients",
        {"surface": "bowl", "learning_rate": 0.01, "adaptive_rate": 0.1, "momentum": 0.5, "max_iter": 60},
    ),
    ("optimizers", "regression"): ("thetas costs gradients", {"learning_rate": 0.01, "momentum": 0.5}),
    ("regularization", "ridge"): ("weights intercept lam", {"degree": 4, "lam": 0.1}),
    ("regularization", "lasso"): ("weights intercept lam", {"degree": 4, "lam": 0.1}),
    ("regularization", "none"): ("weights intercept", {"degree": 4}),
    ("feature-selection", "wrapper"): (
        "selected value",
        {"direction": "backward", "n_features_to_select": 4, "n_neighbors": 1},
    ),
    ("feature-selection", "filter"): ("selected scores", {"criterion": "information", "k": 3}),
    ("feature-selection", "l1"): ("selected scores", {"lam": 0.005}),
    ("perceptron", "perceptron"): ("theta", {"fit_intercept": False, "shuffle": True, "max_iter": 1}),
    ("perceptron", "hinge"): ("theta cost", {"lam": 0.005}),
    ("logistic-regression", "logistic"): ("theta cost", {"penalty": "l2", "loss": "squared", "degree": 2}),
    ("multiclass", "one-vs-rest"): ("code", {}),
    ("multiclass", "one-vs-one"): ("code", {}),
    ("multiclass", "codes"): ("code", {"n_bits": 4}),
    ("multiclass", "softmax"): ("theta cost", {"lam": 0.1, "degree": 2}),
    ("svm", "svm"): ("", {"kernel": "linear", "gamma": 0.1, "C": 0.2}),
    ("kernels", "lift"): ("", {"feature_map": "saddle", "C": 0.01}),
    ("kernels", "mercer"): ("", {"kernel": "poly", "gamma": 0.1, "C": 0.2}),
    ("kernels", "structures"): ("", {"C": 0.2}),
    ("knn", "knn"): ("X y", {"n_neighbors": 3}),
    ("decision-tree", "thresholds"): ("", {"max_depth": 1, "min_samples_leaf": 8}),
    ("decision-tree", "table"): ("", {"criterion": "gini", "max_depth": 1, "min_samples_leaf": 3}),
    ("neural-network", "classify"): (
        "theta loss",
        {"l2": 0.01, "optimizer": "plain", "learning_rate": 1e-9, "batch_size": 5, "hidden_layer_sizes": "2"},
    ),
    ("neural-network", "regress"): ("theta loss", {"activation": "relu", "learning_rate": 1e-9, "seed": 7}),
    ("bayes", "plane"): ("priors loss", {"prior": 0.1, "covariance": "diag", "loss": "0, 5; 1, 0"}),
    ("bayes", "line"): ("priors loss", {"prior": 0.1, "variance": "shared"}),
    ("bayes", "discrete"): ("priors loss", {"prior": 0.1, "alpha": 0.1}),
    ("estimation", "coin"): ("a b", {"a": 2.0}),
    ("estimation", "mean"): ("mle mean deviation", {"prior_mean": -2.5, "sigma": 0.5}),
    ("estimation", "gaussian"): ("", {"covariance_type": "diag"}),
    ("bagging", "forest"): ("", {"n_estimators": 3, "max_samples": 0.5, "max_depth": 1}),
    ("adaboost", "adaboost"): ("alpha weights error", {"n_estimators": 3, "learning_rate": 0.5}),
    ("adaboost", "three"): ("alpha weights error", {"max_depth": 2}),
    ("combining", "majority"): ("", {"training": "strip", "n_splits": 3}),
    ("combining", "weighted"): ("combiner", {"training": "strip"}),
    ("combining", "gating"): ("", {"training": "strip"}),
    ("combining", "stacking"): ("combiner", {"training": "strip"}),
    ("evaluation", "threshold"): ("threshold", {"settle": "f1"}),
    ("cross-validation", "k-fold"): ("", {"n_splits": 2, "n_repeats": 2}),
    ("cross-validation", "search"): ("", {"n_splits": 2}),
    ("cross-validation", "two-models"): ("", {"n_splits": 2}),
    ("k-means", "k-means"): ("centers labels inertia", {"n_clusters": 2}),
    ("k-means", "k-medoids"): ("medoids centers labels cost", {"n_clusters": 2, "metric": "manhattan"}),
    ("hierarchical", "agglomerative"): ("", {"n_clusters": 2, "linkage": "single", "metric": "manhattan"}),
    ("hierarchical", "divisive"): ("", {"n_clusters": 2, "metric": "manhattan"}),
    ("gaussian-mixture", "em"): ("weights log_likelihood", {"n_components": 2, "covariance_type": "diag"}),
    ("dbscan", "dbscan"): ("", {"eps": 2.0, "min_samples": 2}),
    ("pca", "pca"): ("mean axes eigenvalues", {"n_components": 2}),
    ("pca-images", "patches"): ("", {"max_components": 4}),
    ("pca-images", "faces"): ("centroids", {"n_eigenfaces": 3}),
    ("embeddings", "tsne"): ("embedding kl_divergence", {"perplexity": 10, "max_iter": 150}),
    ("embeddings", "ica"): ("mean whitening rotation", {"fun": "cube"}),
    ("semi-supervised", "propagation"): ("F", {"n_neighbors": 5, "max_iter": 1}),
    ("semi-supervised", "self-training"): ("labels", {"n_rounds": 2}),
    ("reinforcement", "q-learning"): ("Q", {"gamma": 0.5, "learning_rate": 0.1}),
    ("reinforcement", "value-iteration"): ("Q", {"gamma": 0.5}),
}


def spoilt(value):
    if np.asarray(value).dtype.kind == "f":
        return {"off": 1.2 * value + 0.05, "not a number": np.nan * value}
    return {"shifted": np.roll(value, 1)}


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_a_sound_run_passes(slug, method):
    case = small_run(slug, method)
    assert case.verdict(case.run) != "disagrees"


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_a_run_that_ends_where_it_began_is_rejected(slug, method):
    case = small_run(slug, method)
    assert case.verdict(replace(case.run, steps=case.run.steps[:1], indices=(0,))) == "disagrees"


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_a_wrong_result_or_an_ignored_setting_is_rejected(slug, method):
    case, (results, settings) = small_run(slug, method), SPOILS[slug, method]
    runs = {
        f"{name} is {how}": case.ending_with(**{name: value})
        for name in results.split()
        for how, value in spoilt(getattr(case.run.final, name)).items()
    }
    for name, value in settings.items():
        runs[f"{name} is ignored"] = replace(case.fitted_with(**{name: value}), algorithm=case.run.algorithm)
    assert [name for name, run in runs.items() if case.verdict(run) != "disagrees"] == []


@pytest.mark.parametrize(
    ("slug", "method"),
    [("gradient-descent", "linear-regression"), ("perceptron", "hinge"), ("logistic-regression", "logistic")],
)
def test_reaching_the_limit_of_steps_does_not_excuse_a_run_that_never_moved(slug, method):
    case = small_run(slug, method)
    unfinished = case.fitted_with(max_iter=2)
    assert case.verdict(unfinished) == "not converged"
    assert case.verdict(replace(unfinished, steps=unfinished.steps[:1] * 3)) == "disagrees"


DESCENTS = [
    ("neural-network", "classify"),
    ("neural-network", "regress"),
    ("optimizers", "formula"),
    ("combining", "gating"),
]


@pytest.mark.parametrize(
    ("slug", "method", "share"),
    [
        *((*descent, share) for descent in DESCENTS for share in (0, -1, 0.9)),
        ("logistic-regression", "logistic", 0),
    ],
)
def test_an_optimiser_that_takes_the_wrong_share_of_each_step_is_rejected(slug, method, share, monkeypatch):
    def with_share(rule):
        def faulty(*arguments):
            direction, state = rule(*arguments)
            return share * direction, state

        return faulty

    case = small_run(slug, method)
    for name, rule in list(optimizers.RULES.items()):
        monkeypatch.setitem(optimizers.RULES, name, with_share(rule))
    assert case.verdict(case.fitted_with()) == "disagrees"


def test_a_wrapper_whose_own_classifier_is_wrong_is_rejected():
    def mislabelled(fitted, case):
        return replace(fitted, run=fitted.run.algorithm.fit(fitted.scaler.apply(case.X), 1 - case.y))

    committee = small_run("combining", "weighted")
    first, *others = committee.run.final.members
    members = (replace(first, fitted=mislabelled(first.fitted, committee)), *others)
    assert committee.verdict(committee.ending_with(members=members)) == "disagrees"

    search = small_run("cross-validation", "search")
    assert (
        search.verdict(search.ending_with(refitted=mislabelled(search.run.final.refitted, search)))
        == "disagrees"
    )

    training = small_run("semi-supervised", "self-training")
    backwards = training.run.algorithm.model.fit(training.X, 1 - training.run.final.labels)
    assert training.verdict(training.ending_with(fitted=backwards.final)) == "disagrees"
