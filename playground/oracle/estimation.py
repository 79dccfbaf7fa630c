"""The conjugate updates against Bayes' rule worked by brute force, and the Gaussian's fit against SciPy."""

from typing import Any

import numpy as np

from playground.algorithms.probability.estimation import CoinEstimation, GaussianStep
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Measure, Oracle, judge

NODES = 2001
ZOOMS = 8
NEGLIGIBLE = 30  # a log-density this far below the peak adds nothing to an integral


def _by_brute_force(log_joint: Any, low: float, high: float) -> tuple[float, float, float]:
    """The posterior's peak, mean and deviation, on a grid that closes in on where its mass lies."""
    from scipy.integrate import simpson

    for _ in range(ZOOMS):
        theta = np.linspace(low, high, NODES)
        logs = log_joint(theta)
        held = np.flatnonzero(logs >= logs.max() - NEGLIGIBLE)
        if len(held) > NODES / 2:
            break
        low, high = theta[max(held[0] - 1, 0)], theta[min(held[-1] + 1, NODES - 1)]
    density = np.exp(logs - logs.max())
    density /= simpson(density)
    mean = low + simpson(density * (theta - low))
    return theta[logs.argmax()], mean, np.sqrt(simpson(density * (theta - mean) ** 2))


def compare_posterior(run: Run[Any], fitted: None, X: Floats, y: Any) -> Check:
    from scipy import stats

    model, final, x = run.algorithm, run.final, X[:, 0]
    if isinstance(model, CoinEstimation):
        prior, low, high = stats.beta(model.a, model.b), 0, 1
    else:
        prior, reach = stats.norm(model.prior_mean, model.prior_deviation), 9 * model.prior_deviation
        low, high = min(model.prior_mean, x.min()) - reach, max(model.prior_mean, x.max()) + reach
    values, counts = np.unique(x, return_counts=True)

    def log_likelihood(theta: Floats) -> Floats:
        if isinstance(model, CoinEstimation):
            return counts @ stats.bernoulli.logpmf(values[:, None], theta)
        return counts @ stats.norm.logpdf(values[:, None], theta, model.sigma)

    def log_joint(thetas: Floats) -> Floats:
        blocks = np.array_split(thetas, 20)  # a block at a time bounds the memory
        return prior.logpdf(thetas) + np.concatenate([log_likelihood(block) for block in blocks])

    peak, mean, deviation = _by_brute_force(log_joint, low, high)
    seen = run.steps[1:]
    measures = [
        Measure(
            "MLE after each step", [step.mle for step in seen], [x[: step.n].mean() for step in seen], 1e-9
        ),
        # With the deviation beside it, a value near 0 is judged on the posterior's own scale.
        Measure(
            "Posterior mean and standard deviation", [final.mean, final.deviation], [mean, deviation], 1e-6
        ),
        Measure("MAP estimate and standard deviation", [final.map, final.deviation], [peak, deviation], 0.02),
    ]
    blurred = abs(final.log_likelihood(np.array([final.mean]))[0]) > 1e9 and measures[0].close
    return judge(
        run,
        measures,
        "At this scale, rounding errors are too large for the check. Standardise the data." * bool(blurred),
    )


def compare_gaussian(run: Run[GaussianStep], fitted: None, X: Floats, y: Any) -> Check:
    from scipy.stats import multivariate_normal

    gaussian, (mean, covariance) = run.final.gaussian, multivariate_normal.fit(X)
    variances = np.diag(covariance)
    lowest = X.min(axis=0) - gaussian.unit  # a mean of 0, as after standardising, is all rounding error
    expected = {
        "full": covariance,
        "diag": np.diag(variances),
        "spherical": variances.mean() * np.eye(len(mean)),
    }
    measures = [
        Measure(
            "Mean, measured from the corner of the plot", gaussian.means[0] - lowest, mean - lowest, 1e-6
        ),
        Measure("Covariance", gaussian.covariances[0], expected[run.algorithm.covariance_type], 1e-6),
    ]
    floored = len(gaussian.collapsed) > 0 and measures[0].close
    return judge(
        run, measures, "The points have no spread in some direction, so a minimum variance is used." * floored
    )


POSTERIOR_ORACLE = Oracle(
    lambda run, X, y: None,
    compare_posterior,
    "scikit-learn has no such estimator. Instead, SciPy's prior is multiplied by every sample's likelihood "
    "on a fine grid, and integrated numerically. The MAP estimate is the highest point on the grid, so it "
    "is only as exact as the grid.",
    result=("[run.final.mle, run.final.map, run.final.mean]", ""),
)
GAUSSIAN_ORACLE = Oracle(
    lambda run, X, y: None,
    compare_gaussian,
    "The last step is compared with `scipy.stats.multivariate_normal.fit`. Both divide by n, not n − 1.",
    result=("run.final.gaussian.covariances[0]", ""),
)
