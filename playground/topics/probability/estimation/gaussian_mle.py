"""Samples arriving in the plane, and the Gaussian that makes them likeliest."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import curve_panel
from playground.scene.ellipses import ELLIPSE_KEY, ellipse_layers, mean_markers
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Points, Steps
from playground.scene.panels import Caption, Curve, Key, Scene
from playground.scene.plane import data_panel, dots, marker_size
from playground.scene.units import Positions, in_model_units
from playground.wording import num, vec

COVARIANCE_RULES = {
    "full": "Σ = ∑_{i} (x_{i} − μ)(x_{i} − μ)^{T} / n",
    "diag": "σ_{j}² = ∑_{i} (x_{ij} − μ_{j})² / n",
    "spherical": "σ² = ∑_{i} ‖x_{i} − μ‖² / 2n",
}


def sample_layers(X: Floats, ns: Ints) -> list[Layer]:
    """Step t has seen the first `ns[t]` rows. The rest wait, faint, and the latest is ringed."""
    since = np.searchsorted(ns, np.arange(len(X)) + 1)
    x, y = np.where(ns[:, None] > 0, X[ns - 1], np.nan).T
    return [
        dots(X, rows=np.arange(len(X)), color=MUTED, opacity=0.25, until=since),
        dots(X, rows=np.arange(len(X)), color=INK, opacity=0.8, since=since),
        Points(Steps(x), Steps(y), color=ACCENT, hollow=True, size=marker_size(len(X)) + 10),
    ]


def gaussian_estimates(fit: FitResult) -> dict[str, Floats]:
    """Each parameter's estimate at every step, in the model's units."""
    means = np.array([step.gaussian.means[0] for step in fit.run.steps])
    covariances = np.array([step.gaussian.covariances[0] for step in fit.run.steps])
    first, second = np.sqrt(np.diagonal(covariances, axis1=1, axis2=2)).T
    correlation = (covariances[:, 0, 1] / first / second).round(9)
    return {"μ₁": means[:, 0], "μ₂": means[:, 1], "σ₁": first, "σ₂": second, "ρ": correlation}


def gaussian_scene(fit: FitResult) -> Scene:
    problem, steps, found = fit.problem, fit.run.steps, gaussian_estimates(fit)
    ns, history = np.array([step.n for step in steps]), [step.gaussian for step in steps]
    main = data_panel(
        problem,
        "Maximum likelihood Gaussian",
        [*ellipse_layers(history, 1), *sample_layers(problem.X, ns), mean_markers(history, 1, symbol=0)],
        legend=[
            Key("used", INK),
            Key("not used yet", MUTED),
            Key("mean", 1, symbol=0),
            ELLIPSE_KEY._replace(color=1),
        ],
    )
    curves = [
        Curve(name, ns, values, color)
        for (name, values), color in zip(found.items(), (0, 5, 2, 3, 4), strict=True)
    ]
    note = "standardised" * problem.standardized
    means = curve_panel("Estimated mean", "Samples n", curves[:2], note=note)
    shape = curve_panel("Standard deviations, correlation", "Samples n", curves[2:], zero=True, note=note)
    captions, positions = [], Positions(problem)
    covariance_type = fit.run.algorithm.covariance_type
    for t, step in enumerate(steps):
        mean, spread = positions.point(step.gaussian.means[0]), np.array([found["σ₁"][t], found["σ₂"][t]])
        # A circle among standardised points is no circle in the data's own units.
        sigma = (
            in_model_units(problem, num(spread[0], 3))
            if covariance_type == "spherical"
            else vec(spread * positions.scale)
        )
        per_sample = in_model_units(
            problem, f"{num(step.gaussian.log_density(problem.X[: step.n]).mean(), 3)} per sample"
        )
        state = f"The fitted Gaussian has mean {mean}. Its log-likelihood is {per_sample}."
        if len(step.gaussian.collapsed):
            state = "The samples so far have no spread in one direction, so the likelihood has no maximum."
        captions.append(
            Caption(
                f"Sample {step.n:,} is {positions.point(problem.X[step.n - 1])}. {state}",
                f"μ = ∑_{{i}} x_{{i}} / n;  {COVARIANCE_RULES[covariance_type]}",
                f"μ = {mean};  σ = {sigma};  ρ = {num(found['ρ'][t], 2)}",
            )
        )
    return Scene([main, means, shape], captions, ns.tolist(), "Sample", run_steps=steps)
