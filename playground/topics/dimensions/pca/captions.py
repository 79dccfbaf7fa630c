"""What each phase of PCA did, worked through for the first point."""

from playground.algorithms.dimensions.pca import PCAStep
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.panels import Caption
from playground.scene.units import Positions, in_model_units
from playground.scene.worked import worked
from playground.wording import count, num, percent, vec


def pca_captions(problem: Problem, final: PCAStep) -> list[Caption]:
    (n, d), variances = problem.X.shape, final.eigenvalues
    x, positions = problem.X[0] - final.mean, Positions(problem)
    if d == 2:
        (u1, u2), z = final.axes[0], final.axes[0] @ x
        rotated = worked("{} × {} + {} × {}", u1, x[0], u2, x[1], equals=z)
    else:
        rotated = f"u_{{1}} · {_short(x)} = {num(final.axes[0] @ x, 3)}"
    return [
        Caption(
            f"The data has {count(n, 'point')} and {d} features. PCA looks for the directions in which the "
            "points vary most.",
            "μ = (Σ_{i} x_{i}) / n",
            f"μ = {_place(positions, final.mean)}",
        ),
        _centre(problem, final, positions),
        _covariance(problem, final),
        Caption(
            "The eigenvectors of C are the principal components. The first one, u₁, is the direction of "
            f"greatest variance. It explains {percent(variances[0] / variances.sum())} of the total.",
            "C u = λ u",
            in_model_units(problem, f"u_{{1}} = {_short(final.axes[0])}; λ_{{1}} = {num(variances[0], 3)}"),
        ),
        Caption(
            "Rotate the points so that the principal components become the axes. No information is lost, "
            "and the covariance between the new coordinates is 0.",
            "z_{j} = u_{j} · x",
            in_model_units(problem, f"z_{{1}} = {rotated}"),
        ),
        _project(final, d),
        _reconstruct(problem, final, positions),
    ]


def _short(values: Floats) -> str:
    return vec(values) if len(values) <= 3 else vec(values[:2])[:-1] + ", …)"


def _place(positions: Positions, point: Floats) -> str:
    return positions.point(point) if len(point) <= 3 else positions.point(point[:2])[:-1] + ", …)"


def _centre(problem: Problem, final: PCAStep, positions: Positions) -> Caption:
    x, mean = problem.X[0], _place(positions, final.mean)
    if problem.standardized:
        return Caption(
            "Standardise the data: subtract each feature’s mean and divide by its standard deviation. The "
            "units of the features then have no effect.",
            "x ← (x − μ) / σ",
            f"μ = {mean}; σ = {_short(problem.scaler.scale)}",
        )
    return Caption(
        "Centre the data: subtract the mean μ from every point. The mean of the points is then 0.",
        "x ← x − μ",
        worked("{} − {}", x, positions.in_data_units(final.mean), equals=x - final.mean)
        if len(x) == 2
        else f"μ = {mean}",
    )


def _covariance(problem: Problem, final: PCAStep) -> Caption:
    first, second = (problem.X[:, :2] - final.mean[:2]).T
    products, divisor = first @ second, len(first) - 1
    if products**2 <= 0.01 * (first @ first) * (second @ second):  # a correlation within ±0.1
        trend = "are almost uncorrelated"
    else:
        trend = "tend to increase together" if products > 0 else "tend to change in opposite directions"
    covariance = num(products / divisor, 3)
    return Caption(
        "Compute the covariance matrix C. Its diagonal holds each feature’s variance. The covariance "
        f"{covariance} shows that {problem.names[0]} and {problem.names[1]} {trend}.",
        "C = (Σ_{i} x_{i} x_{i}^{T}) / (n − 1)",
        in_model_units(
            problem, "C_{12} = " + worked("{} / {}", products, divisor, equals=products / divisor)
        ),
    )


def _project(final: PCAStep, d: int) -> Caption:
    k, total, kept = final.kept, final.eigenvalues.sum(), final.explained_variance.sum()
    unseen = " The removed components are not drawn, so no point moves here." * (d > 3 and 1 < k < d)
    return Caption(
        f"Project the points: keep {k} of their {d} coordinates. This loses "
        f"{percent(final.eigenvalues[k:].sum() / total)} of the variance.{unseen}",
        "kept = Σ_{j ≤ k} λ_{j} / Σ_{j} λ_{j}",
        "kept = " + worked("{} / {}", kept, total, equals=kept / total, digits=4, as_percent=True),
    )


def _reconstruct(problem: Problem, final: PCAStep, positions: Positions) -> Caption:
    x, error = problem.X[0], in_model_units(problem, num(final.eigenvalues[final.kept :].sum(), 3))
    return Caption(
        f"Reconstruct the points: rotate back and add the mean. The mean squared error, {error}, equals the "
        "variance that was lost.",
        f"x′ = μ + {'σ ' * problem.standardized}Σ_{{j ≤ k}} z_{{j}} u_{{j}}",
        f"x = {_place(positions, x)}; x′ = {_place(positions, final.reconstruct(final.transform(x)))}",
    )
