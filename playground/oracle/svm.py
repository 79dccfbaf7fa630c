"""The SVM against scikit-learn's SVC."""

from math import inf
from typing import Any

import numpy as np

from playground.algorithms.multiclass.votes import OneVsOneStep
from playground.algorithms.run import Run
from playground.algorithms.svm.svm import SVMStep, binary_svms
from playground.arrays import Floats
from playground.errors import InputError
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge

HARD_C = 1e10
MAX_CHI2_POINTS = 3000  # scikit-learn holds the whole Gram matrix for a kernel that SVC lacks
_ROWS_AT_ONCE = 500


def counterpart(run: Run[Any], X: Floats, y: Any) -> Estimator | None:
    if run.status == "infeasible":
        return None
    model, kernel = run.algorithm, binary_svms(run.final)[0, 1].problem.kernel
    arguments: dict[str, Any] = {"C": min(model.C, HARD_C), "kernel": kernel.name}
    if kernel.name in ("poly", "rbf", "sigmoid"):
        arguments["gamma"] = model.gamma
    if kernel.name in ("poly", "sigmoid"):
        arguments["coef0"] = model.coef0
    if kernel.name == "poly":
        arguments["degree"] = model.degree
    if isinstance(run.final, OneVsOneStep):
        arguments["break_ties"] = True
    arguments |= {"tol": min(model.tol, 1e-5), "max_iter": max(10**9 // len(X) // 5, 10 * len(X))}

    first = None
    if kernel.name == "cosine":
        first, arguments["kernel"] = Estimator("sklearn.preprocessing.Normalizer"), "linear"
    if kernel.name == "chi2":
        if len(X) > MAX_CHI2_POINTS:
            raise InputError(f"The chi-squared kernel can be checked on {MAX_CHI2_POINTS:,} points at most.")
        arguments["kernel"] = Estimator(
            "sklearn.gaussian_process.kernels.PairwiseKernel", {"metric": "chi2", "gamma": kernel.gamma}
        )
        first = _shift(X)
    svc = Estimator("sklearn.svm.SVC", arguments)
    return (
        Estimator("sklearn.pipeline.Pipeline", {"steps": [("prepare", first), ("svc", svc)]})
        if first
        else svc
    )


def _shift(X: Floats) -> Estimator | None:
    """Min-max scaling onto a column's own length is a plain shift."""
    columns = []
    for at, column in enumerate(np.transpose(X)):
        onto = {"feature_range": (0, float(np.ptp(column)) or 1), "clip": True}
        scaler = Estimator("sklearn.preprocessing.MinMaxScaler", onto)
        columns.append((f"x{at}", scaler if column.min() < 0 else "passthrough", [at]))
    return (
        Estimator("sklearn.compose.ColumnTransformer", {"transformers": columns}) if np.min(X) < 0 else None
    )


def compare(run: Run[Any], fitted: Any, X: Floats, y: Any, lifted: Floats | None = None) -> Check:
    """`lifted` is φ(X), if that is what our SVM saw."""
    seen = X if lifted is None else lifted
    finals = tuple(binary_svms(run.final).values())
    measures = _overlap(finals) if fitted is None else _measures(finals, fitted, X, seen)
    if not _fitted_on(run, seen, np.asarray(y)):
        return Check("disagrees", measures, "This run was fitted to other data.")
    if fitted is None:
        if not measures[0].close:
            return Check("disagrees", measures)
        return Check(
            "agrees", measures, "SVC cannot report that no hard margin exists, so the proof was recomputed."
        )
    check = judge(run, measures)
    if check.verdict != "disagrees" or not all(_meets_kkt(step, run.algorithm) for step in finals):
        return check
    if not finals[0].problem.kernel.is_mercer:
        remark = (
            "This kernel is not positive semidefinite, so there can be several optima. This run found one."
        )
        return Check("tie or convention", measures, remark)
    if _svc(fitted).fit_status_:
        return Check(
            "not converged", measures, "scikit-learn reached its iteration limit. This run converged."
        )
    if run.algorithm.tol > 1e-5:
        return Check(
            "not converged",
            measures,
            "This run stopped within its tolerance. Lower the tolerance to get closer.",
        )
    remark = (
        "This run meets the KKT conditions in double precision. SVC uses single precision for the kernel."
    )
    return Check("tie or convention", measures, remark)


def _svc(fitted: Any) -> Any:
    return fitted[-1] if hasattr(fitted, "steps") else fitted


def _measures(finals: tuple[SVMStep, ...], fitted: Any, X: Floats, seen: Floats) -> list[Measure]:
    svc = _svc(fitted)
    svc.decision_function_shape = "ovo"
    theirs = fitted.decision_function(np.array(X))
    ours = np.column_stack([step.solution.scores(seen)[0] for step in finals])
    if len(finals) > 1:
        return [Measure("Scores f(x) of every pair", ours, -theirs, 5e-3)]
    beta = svc.dual_coef_[0]
    dual = np.abs(beta).sum() - beta @ (theirs[svc.support_] - svc.intercept_[0]) / 2
    return [
        Measure("Dual objective", finals[0].dual, dual, 1e-4),
        Measure("Scores f(x)", ours[:, 0], theirs, 5e-3),
    ]


def _fitted_on(run: Run[Any], X: Floats, y: Any) -> bool:
    classes, codes = np.unique(y, return_inverse=True)
    finals = binary_svms(run.final)
    return len(classes) == max(finals)[1] + 1 and all(
        np.array_equal(step.problem.X, X[np.isin(codes, pair)])
        and np.array_equal(step.problem.y > 0, codes[np.isin(codes, pair)] == pair[1])
        for pair, step in finals.items()
    )


def _recomputed(step: SVMStep) -> tuple[Floats, float]:
    """Σ αᵢyᵢ K(xᵢ, x) at the training points and the largest K, by scikit-learn's kernel functions."""
    from sklearn.metrics.pairwise import pairwise_kernels

    problem, kernel = step.problem, step.problem.kernel
    X = problem.X - (problem.X.mean(axis=0) if kernel.name in ("linear", "rbf") else kernel.origin)
    settings = {"gamma": kernel.gamma, "degree": kernel.degree, "coef0": kernel.coef0}
    beta, sums, largest = (step.alpha * problem.y)[step.support], [], 0.0
    for at in range(0, len(X), _ROWS_AT_ONCE):
        rows = X[at : at + _ROWS_AT_ONCE]
        K = pairwise_kernels(rows, X[step.support], kernel.name, filter_params=True, **settings)
        sums.append(K @ beta)
        largest = max(largest, np.abs(K).max())
    return np.concatenate(sums), max(largest, np.abs(kernel.diagonal(X)).max())


def _meets_kkt(step: SVMStep, model: Any) -> bool:
    alpha, y = step.alpha, step.problem.y
    margins = y * step.solution.scores(step.problem.X)[0]
    allowed = 1.01 * model.tol
    return bool(
        np.ptp(y * margins - _recomputed(step)[0]) <= allowed  # the scores differ from the sums by b alone
        and alpha.max() <= model.C
        and abs(alpha @ y) <= 1e-9 * alpha.sum()
        and margins[alpha < model.C].min(initial=inf) >= 1 - allowed
        and margins[alpha > 0].max(initial=-inf) <= 1 + allowed
    )


def _overlap(finals: tuple[SVMStep, ...]) -> list[Measure]:
    """α weights each class into a mean. If the two means coincide, nothing can pass between the classes."""
    proved = False
    for step in finals:
        sums, largest = _recomputed(step)
        w_squared = (step.alpha * step.problem.y) @ sums
        proved |= 4 * w_squared <= 2e-12 * largest * step.alpha.sum() ** 2
    return [Measure("No hard margin exists (1 is yes)", 1, int(proved), 0)]


def requirements(run: Run[Any], X: Floats, y: Any) -> list[Measure]:
    """The reference and the test of KKT take the kernel from the run."""
    model, step = run.algorithm, binary_svms(run.final)[0, 1]
    kernel, name = step.problem.kernel, getattr(model, "kernel", "linear")
    measures = [
        exactly("Has the chosen kernel (1 is yes)", kernel.name == name, True),
        exactly("Made an update (1 is yes)", step.iteration > 0, True),
    ]
    if name in ("poly", "rbf", "sigmoid", "chi2") and np.ptp(X) > 1e-90:
        gamma = 1 / (X.shape[1] * np.var(X)) if model.gamma == "scale" else model.gamma
        measures.append(Measure("γ", kernel.gamma, gamma, 1e-9))
    if name in ("poly", "sigmoid"):
        measures.append(
            exactly("Degree and offset", (kernel.degree, kernel.coef0), (model.degree, model.coef0))
        )
    return measures


ORACLE = Oracle(
    counterpart,
    compare,
    "`SVC` solves the same dual problem, and its `dual_coef_` is αy. It gets a smaller tolerance, so "
    "scores may differ by about this run's tolerance. A hard margin becomes `C=1e10`. The cosine kernel is "
    "a linear one on rows scaled to length 1, and chi-squared is passed as a function. With more than two "
    "classes both use one-vs-one, and break tied votes by the summed scores.",
    result=("(run.predict(X) == y).mean()", "model.score(X, y)"),
    requirements=requirements,
)
