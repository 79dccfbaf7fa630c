"""Bayes classifiers against scikit-learn's naive Bayes and discriminant analysis."""

from typing import Any

import numpy as np

from playground.algorithms.probability.bayes import BayesStep, loss_matrix
from playground.algorithms.probability.class_densities import DiscreteBayes, GaussianBayes
from playground.algorithms.run import Run
from playground.arrays import Floats, Ints
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge

_ANALYSIS = "sklearn.discriminant_analysis"


def _gaussians(run: Run[BayesStep]) -> tuple[Any, str, bool]:
    """The class Gaussians, their kind of covariance, and whether they were set by hand."""
    algorithm, densities = run.algorithm, run.final.densities
    if isinstance(algorithm, GaussianBayes):
        return densities, algorithm.covariance, algorithm.gaussians is not None
    return densities.gaussians, algorithm.variance, algorithm.bells is not None


def counterpart(run: Run[BayesStep], X: Floats, y: Ints) -> Estimator | None:
    if isinstance(run.algorithm, DiscreteBayes):
        return Estimator("sklearn.naive_bayes.CategoricalNB", {"alpha": run.algorithm.alpha})
    gaussians, covariance, by_hand = _gaussians(run)
    if by_hand or len(gaussians.collapsed):
        return None
    model = {
        "diag": Estimator("sklearn.naive_bayes.GaussianNB", {"var_smoothing": 0}),
        "shared": Estimator(f"{_ANALYSIS}.LinearDiscriminantAnalysis", {"solver": "lsqr"}),
        # In scikit-learn 1.9.0, the default solver divides by n − 1.
        "full": Estimator(f"{_ANALYSIS}.QuadraticDiscriminantAnalysis", {"solver": "eigen", "tol": 0}),
    }[covariance]
    if covariance == "full" and np.ptp(np.log10(gaussians.unit)) > 3:  # small eigenvalues would lose digits
        scaler = Estimator("sklearn.preprocessing.StandardScaler")
        model = Estimator("sklearn.pipeline.Pipeline", {"steps": [("scale", scaler), ("model", model)]})
    if isinstance(run.algorithm, GaussianBayes):
        return model
    first = Estimator("sklearn.compose.ColumnTransformer", {"transformers": [("first", "passthrough", [0])]})
    return Estimator("sklearn.pipeline.Pipeline", {"steps": [("feature", first), ("model", model)]})


def compare(run: Run[BayesStep], fitted: Any, X: Floats, y: Ints) -> Check:
    from scipy.special import softmax

    final = run.final
    if fitted is None:
        log_densities = _scipy_log_densities(_gaussians(run)[0], X)
    else:
        log_densities = fitted.predict_log_proba(X) - np.log(np.bincount(y) / len(y))
    posteriors = softmax(log_densities + np.log(final.priors), axis=1)
    measures = [
        Measure("Posteriors", final.posteriors(X).T, posteriors, 1e-6),
        Measure("Conditional risks", final.risks(X).T, posteriors @ final.loss.T, 1e-6),
    ]
    check = judge(run, measures, _rounding(run, X, y) if fitted else "")
    remark = (
        "scikit-learn cannot fit Gaussians set by hand or with zero variance, so SciPy's density is used."
    )
    return check if fitted else check._replace(remark=remark)


def _scipy_log_densities(gaussians: Any, X: Floats) -> Floats:
    from scipy.stats import multivariate_normal

    unit = gaussians.unit  # SciPy takes features of very different sizes for a singular covariance
    pairs = zip(gaussians.means, gaussians.covariances / unit / unit[:, None], strict=True)
    return np.column_stack(
        [multivariate_normal(cov=cov).logpdf((X[:, : len(unit)] - mean) / unit) for mean, cov in pairs]
    )


def _rounding(run: Run[BayesStep], X: Floats, y: Ints) -> str:
    """scikit-learn's linear discriminant does not centre the data, so it loses digits far from the origin."""
    if isinstance(run.algorithm, DiscreteBayes) or not (np.abs(X.mean(axis=0)) > 1e4 * X.std(axis=0)).any():
        return ""
    centred = X - X.mean(axis=0)
    again = run.algorithm.fit(centred, y)
    same = np.allclose(again.final.posteriors(centred), run.final.posteriors(X), atol=1e-6)
    if same and ORACLE.check(again, centred, y).verdict == "agrees":
        return (
            "The data lies so far from the origin that scikit-learn loses precision. After centring the "
            "data, the two agree."
        )
    return ""


def requirements(run: Run[BayesStep], X: Floats, y: Ints) -> list[Measure]:
    model, final, counts = run.algorithm, run.final, np.bincount(y)
    priors = counts / len(y)
    if model.prior != "counted":
        priors = np.append(model.prior, priors[1:] * (1 - model.prior) / (1 - priors[0]))
    return [
        Measure("Priors", final.priors, priors, 1e-9),
        exactly("Loss matrix", final.loss, loss_matrix(model.loss, len(counts))),
        exactly("Has class densities (1 means yes)", final.densities is not None, True),
    ]


ORACLE = Oracle(
    counterpart,
    compare,
    "Naive is `GaussianNB`, shared is `LinearDiscriminantAnalysis`, full is `QuadraticDiscriminantAnalysis`, "
    "and mass functions are `CategoricalNB`. Covariances are divided by n, not n − 1. scikit-learn counts "
    "the priors and has no loss matrix, so its posteriors are reweighted to your priors and multiplied by λ.",
    # The posteriors under equal priors: the part that both sides fit.
    result=(
        "run.steps[1].posteriors(X[:3]).T",
        "(p := model.predict_proba(X[:3]) / np.bincount(y)) / p.sum(axis=1, keepdims=True)",
    ),
    requirements=requirements,
)
