"""What the pictures of Bayes classifiers share: total risk, the working at a query, and the captions."""

from collections.abc import Sequence
from functools import cache
from statistics import NormalDist
from typing import Any

import numpy as np

from playground.algorithms.probability.bayes import BayesStep
from playground.algorithms.probability.class_densities import MassFunctions
from playground.algorithms.probability.gaussians import Gaussians
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.colors import ACCENT
from playground.scene.fit_result import FitResult
from playground.scene.layers import Steps
from playground.scene.panels import Caption, Panel, Scene, TablePanel
from playground.scene.units import Positions, in_model_units
from playground.scene.worked import worked
from playground.wording import num, percent

NODES = 3000


@cache
def normal_quadrature(d: int) -> Floats:
    """Standard normal points of equal weight, on a line or in the plane: an integral without random error."""
    shares = (np.arange(NODES) + 0.5) / NODES
    if d == 1:
        return np.array([[NormalDist().inv_cdf(share)] for share in shares.tolist()])
    turns = np.arange(NODES) * np.pi * (3 - np.sqrt(5))  # wound like a sunflower's seeds
    return np.sqrt(-2 * np.log(shares))[:, None] * np.column_stack([np.cos(turns), np.sin(turns)])


def gaussians_of(fit: FitResult) -> Gaussians:
    densities = fit.run.final.densities
    return getattr(densities, "gaussians", densities)


def decision_chances(fit: FitResult, rule: BayesStep) -> Floats:
    """P(decide i and truth j), if the final priors and densities are the truth."""
    final = fit.run.final
    K = len(final.priors)
    given_truth: list[Any]
    if isinstance(final.densities, MassFunctions):
        (masses,) = final.densities.tables
        decided = rule.decide(np.arange(masses.shape[1], dtype=float)[:, None])
        given_truth = [np.bincount(decided, mass, K) for mass in masses]
    else:
        gaussians = gaussians_of(fit)
        clouds = gaussians.from_noise(normal_quadrature(len(gaussians.unit)))
        given_truth = [np.bincount(rule.decide(cloud), minlength=K) / NODES for cloud in clouds]
    return np.transpose(given_truth) * final.priors


def total_risk(fit: FitResult, rule: BayesStep) -> float:
    return float((decision_chances(fit, rule) * fit.run.final.loss).sum())


def mean_loss(fit: FitResult, rule: BayesStep, X: Floats, y: Any) -> float:
    return float(fit.run.final.loss[rule.decide(X), y].mean())


def class_names(fit: FitResult) -> list[str]:
    return [fit.problem.classes[code] for code in np.asarray(fit.run.classes)]


def class_colors(fit: FitResult) -> Any:
    return fit.problem.palette[fit.run.classes]


def per_step(values: Sequence[Any]) -> Any:
    return Steps(values) if len(values) > 1 else values[0]


def risk_note(fit: FitResult, rules: Sequence[BayesStep]) -> Any:
    return per_step([f"total risk {num(round(total_risk(fit, rule), 3), 3)}" for rule in rules])


def _texts(values: Floats) -> list[str]:
    return [num(value, 3) for value in values]


def _without_floor(values: Floats) -> Floats:
    """Bayes' rule keeps posteriors from underflowing. What is left of that floor is no result."""
    return np.where(values < 1e-280, 0, values)


def working_table(fit: FitResult, query: Floats) -> TablePanel:
    """Bayes' rule at the query: a column more at each step, with the winning class tinted."""
    final, colors = fit.run.final, class_colors(fit)
    columns = [
        _texts(final.priors),
        _texts(np.exp(final.densities.log_density(query)[:, 0])),
        _texts(final.discriminants(query)[:, 0]),
        _texts(_without_floor(final.posteriors(query)[:, 0])),
        _texts(_without_floor(final.risks(query)[:, 0])),
    ]
    rows, marks = [], []
    for rule, known in zip(fit.run.steps, (1, 2, 4, 5), strict=True):
        shown = [column if c < known else [""] * len(column) for c, column in enumerate(columns)]
        rows.append(list(map(list, zip(class_names(fit), *shown, strict=True))))
        winner = int(rule.decide(query)[0])
        marks.append([(winner, known, int(colors[winner]))])
    header = ["", "P(ω)", f"{_p(fit)}(x|ω)", "g(x)", "P(ω|x)", "Risk"]
    note = "p and g use standardised x" * fit.problem.standardized
    return TablePanel("At the query point", header, Steps(rows), Steps(marks), note)


def loss_table(fit: FitResult) -> TablePanel:
    """Each cell is a loss times the chance of incurring it; they add up to the total risk."""
    names, loss = class_names(fit), fit.run.final.loss
    rows, marks = [], []
    for rule in fit.run.steps:
        chances = decision_chances(fit, rule)
        rows.append(
            [
                [
                    f"Predicted {name}",
                    *(f"{num(cost)} × {percent(p)}" for cost, p in zip(costs, ps, strict=True)),
                ]
                for name, costs, ps in zip(names, loss, chances, strict=True)
            ]
        )
        i, j = np.unravel_index((chances * loss).argmax(), loss.shape)
        marks.append([(int(i), int(j) + 1, ACCENT)] * bool(chances[i, j] * loss[i, j]))
    header = ["", *(f"Actual {name}" for name in names)]
    return TablePanel("Loss λ × probability", header, Steps(rows), Steps(marks), "the sum is the total risk")


def parameter_table(fit: FitResult) -> TablePanel:
    gaussians, positions = gaussians_of(fit), Positions(fit.problem)
    d, covariances = len(gaussians.unit), gaussians.covariances
    deviations = np.sqrt(np.diagonal(covariances, axis1=1, axis2=2))
    means = [positions.coordinates(mean) for mean in gaussians.means]
    columns = [*(deviations * positions.scale[:d]).T]
    if d == 2:
        columns.append((covariances[:, 0, 1] / deviations.prod(axis=1)).round(2))
    header = ["", "μ₁", "μ₂", "σ₁", "σ₂", "ρ"] if d == 2 else ["", "Mean μ", "Standard deviation σ"]
    rows = list(
        map(list, zip(class_names(fit), *zip(*means, strict=True), *map(_texts, columns), strict=True))
    )
    return TablePanel("The Gaussians", header, rows)


def _p(fit: FitResult) -> str:
    return "P" if isinstance(fit.run.final.densities, MassFunctions) else "p"


def stepped_scene(fit: FitResult, panels: Sequence[Panel | TablePanel], query: Floats) -> Scene:
    final, names, p = fit.run.final, class_names(fit), _p(fit)
    first, likeliest, best, safest = (int(rule.decide(query)[0]) for rule in fit.run.steps)
    densities = np.exp(final.densities.log_density(query)[:, 0])
    posteriors, risks = _without_floor(np.array([final.posteriors(query), final.risks(query)]))[..., 0]
    evidence = densities @ final.priors
    posterior, risk = num(posteriors[best], 3), num(risks[safest], 3)
    if evidence > 1e-280:
        posterior = worked(
            "{} × {} / {}", densities[best], final.priors[best], evidence, equals=posteriors[best]
        )
    costly = [(cost, q) for cost, q in zip(final.loss[safest], posteriors, strict=True) if cost]
    if 0 < len(costly) < 3:
        risk = worked(" + ".join(["{} × {}"] * len(costly)), *np.ravel(costly), equals=risks[safest])
    zero_one = np.array_equal(final.loss, fit.run.steps[0].loss)
    captions = [
        Caption(
            f"The prior says how common each class is. Using only the priors, we predict {names[first]} "
            f"everywhere, because it is the most probable class.",
            "predict argmax_{j} P(ω_{j})",
            f"P(ω_{{{first + 1}}}) = {num(final.priors[first], 3)}",
        ),
        Caption(
            f"The {'probability mass function' if p == 'P' else 'density'} says how typical a point is of "
            f"each class. If we ignore the priors, the query point is most typical of {names[likeliest]}.",
            f"predict argmax_{{j}} {p}(x | ω_{{j}})",
            in_model_units(fit.problem, f"{p}(x | ω_{{{likeliest + 1}}}) = {num(densities[likeliest], 3)}"),
        ),
        Caption(
            f"Bayes’ rule combines the two into the posterior. The query point is {names[best]} with "
            f"probability {percent(posteriors[best])}. That class also has the largest discriminant g.",
            f"P(ω_{{j}} | x) = {p}(x | ω_{{j}}) P(ω_{{j}}) / {p}(x)",
            f"P(ω_{{{best + 1}}} | x) = {posterior}",
        ),
        Caption(
            f"The risk is the expected loss. At the query point, predicting {names[safest]} has the lowest "
            f"risk, {num(risks[safest], 3)}. "
            f"{'All mistakes cost the same, so the boundary does not move.' * zero_one}",
            "R(α_{i} | x) = ∑_{j} λ_{ij} P(ω_{j} | x)",
            f"R(α_{{{safest + 1}}} | x) = {risk}",
        ),
    ]
    return Scene(panels, captions, pace=0.6, run_steps=fit.run.steps)


def by_hand_scene(fit: FitResult, panels: Sequence[Panel | TablePanel], query: Floats, how: str) -> Scene:
    final = fit.run.final
    g = final.discriminants(query)[:, 0]
    j, problem = int(g.argmax()), fit.problem
    log_prior = np.log(final.priors[j])
    line = worked("{} − {}", g[j] - log_prior, -log_prior, equals=g[j])
    caption = Caption(
        f"{how} The mean loss on the training points is "
        f"{num(mean_loss(fit, final, problem.X, problem.y), 3)}.",
        "g_{j}(x) = ln p(x | ω_{j}) + ln P(ω_{j})",
        in_model_units(problem, f"at the query point, g_{{{j + 1}}} = {line}"),
    )
    return Scene(panels, [caption], ending="")


def own_classes(fit: FitResult) -> Problem:
    """The problem with only those classes that have training points."""
    return Problem(fit.problem.X, classes=tuple(class_names(fit)), palette=class_colors(fit))
