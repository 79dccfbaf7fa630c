"""EM for a Gaussian mixture, step by step."""

from typing import Any

import numpy as np

from playground.algorithms.probability.mixture import MixtureStep
from playground.arrays import Floats, Ints
from playground.views.centres import start_handles
from playground.views.colors import ACCENT, CLASS_RGB, INK, MUTED, rgb
from playground.views.curves import axis_around, curve_panel
from playground.views.ellipses import ELLIPSE_KEY, ellipse_layers, mean_markers
from playground.views.layers import Labels, Lines, Points, Steps, Tween
from playground.views.plane import data_panel, dots
from playground.views.scene import Axis, Caption, Curve, Key, Panel, Scene
from playground.views.shapes import corners
from playground.views.trial import Trial
from playground.wording import count, num, vec

SURE = 0.9  # a point is "in doubt" if no component takes this much of it
STARTS = {
    "random": "at random points",
    "k-means++": "at points spread out by k-means++",
    "k-means": "as the clusters that k-means found",
}


def blended(gamma: Floats) -> Ints:
    """The components' colours, mixed by responsibility. Pure colours stay classes, which draw faster."""
    mixed = rgb(gamma.T @ CLASS_RGB[: len(gamma)])
    return np.where(gamma.max(axis=0) > 0.97, gamma.argmax(axis=0), mixed)


def mixture_scene(trial: Trial) -> Scene:
    X, run = trial.problem.X, trial.run
    colors, symbols = [np.full(len(X), MUTED)], [np.zeros(len(X), dtype=int)]
    captions = [_start_caption(trial)]
    for before, step in zip(run.steps, run.steps[1:], strict=False):
        if step.phase == "E":
            gamma, log_p = step.explain(X)
            colors.append(blended(gamma))
            symbols.append(gamma.argmax(axis=0))
        captions.append(_e_caption(step, gamma, log_p) if step.phase == "E" else _m_caption(step, before))
    # Colours show the responsibilities, so they stay put while an M step moves the ellipses.
    at = np.cumsum([step.phase == "E" for step in run.steps])
    history, components = [step.gaussians for step in run.steps], np.arange(len(run.final.weights))
    means = np.array([gaussians.means for gaussians in history])
    ringed = np.array([np.isin(components, gaussians.collapsed) for gaussians in history])
    main = data_panel(
        trial.problem,
        "Components",
        [
            *ellipse_layers(history, components),
            dots(X, color=Steps(np.array(colors), at), symbol=Steps(np.array(symbols), at)),
            mean_markers(history, components),
            Points(
                Tween(means[..., 0]), Tween(means[..., 1]), color=ACCENT, hollow=True, size=Steps(28 * ringed)
            ),
        ],
        handles=start_handles(means),
        legend=[ELLIPSE_KEY, Key("start (drag it)", INK, "hollow")]
        + [Key("collapsed", ACCENT, "hollow")] * bool(ringed.any()),
    )
    values = np.array([step.log_likelihood for step in run.steps])
    curve = curve_panel(
        "Log-likelihood ln L",
        "Step",
        [Curve("ln L", run.indices, values, INK)],
        # The start is often so unlikely that it would flatten the rest of the curve.
        y=axis_around("", np.maximum(values, values[2] - 0.5 * (values[-1] - values[2]) - 0.1 * len(X))),
        note=Steps([num(value, 5) for value in values]),
    )
    weights = np.array([step.weights for step in run.steps])
    return Scene([main, curve, shares_panel("Weights π", weights)], captions, run.indices)


def shares_panel(title: str, shares: Floats, *extra: Any, **options: Any) -> Panel:
    """A bar per component, from a row of `shares` per step."""
    places = np.arange(shares.shape[1])
    x, y = corners(places - 0.35, places + 0.35, 0.0, shares)
    texts = Steps([[f"{share:.2f}" for share in row] for row in shares.tolist()])
    return Panel(
        title,
        Axis("Component", -0.6, len(places) - 0.4, ticks={float(j): str(j + 1) for j in places}),
        Axis("", 0, 1.18 * shares.max()),
        [
            Lines(x[0], Tween(y), color=places, fill=0.85, width=0),
            *extra,
            Labels(places, Tween(shares), texts, shift=(0, -9), size=12),
        ],
        **options,
    )


def _start_caption(trial: Trial) -> Caption:
    algorithm = trial.run.algorithm
    return Caption(
        f"Start: {count(algorithm.n_components, 'Gaussian')}, "
        f"{STARTS.get(algorithm.init, 'where you put them')}. Drag a ring to start one elsewhere.",
        "ln L = ∑_{i} ln ∑_{j} π_{j} N(x_{i} | μ_{j}, Σ_{j})",
        f"ln L = {num(trial.run.steps[0].log_likelihood, 5)}",
    )


def _e_caption(step: MixtureStep, gamma: Floats, log_p: Floats) -> Caption:
    largest = gamma.max(axis=0)
    i = int(largest.argmin())
    j, density = int(gamma[:, i].argmax()), np.exp(log_p[i])
    quotient = f"{num(largest[i] * density, 3)} / {num(density, 3)} = " if density else ""
    return Caption(
        f"Round {step.round}, E step: each point is shared among the components by how well they explain it; "
        f"{np.count_nonzero(largest < SURE):,} of {len(largest):,} are in doubt.",
        "γ_{ij} ← π_{j} N(x_{i} | μ_{j}, Σ_{j}) / p(x_{i})",
        f"x_{{{i + 1}}} = {vec(step.X[i])}: γ_{{{i + 1},{j + 1}}} = {quotient}{num(largest[i], 2)}",
    )


def _m_caption(step: MixtureStep, before: MixtureStep) -> Caption:
    means, collapsed = step.gaussians.means, step.gaussians.collapsed
    j = int(np.linalg.norm(means - before.gaussians.means, axis=1).argmax())
    N = step.weights[j] * len(step.X)
    warning = f" Component {collapsed[0] + 1} has collapsed to the floor." if len(collapsed) else ""
    return Caption(
        f"Round {step.round}, M step: each weight, mean and covariance is refitted to its shares; "
        f"log-likelihood {num(before.log_likelihood, 5)} → {num(step.log_likelihood, 5)}.{warning}",
        "N_{j} = ∑_{i} γ_{ij};  μ_{j} ← ∑_{i} γ_{ij} x_{i} / N_{j};  π_{j} ← N_{j} / n",
        f"μ_{{{j + 1}}} ← {vec(N * means[j])} / {num(N, 3)} = {vec(means[j])}",
    )
