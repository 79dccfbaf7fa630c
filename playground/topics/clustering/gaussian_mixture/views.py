"""EM for a Gaussian mixture, step by step."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.algorithms.probability.mixture import MixtureStep
from playground.arrays import Array, Floats, Ints
from playground.scene.colors import ACCENT, CLASS_RGB, INK, MUTED, rgb
from playground.scene.curves import axis_around, curve_panel
from playground.scene.ellipses import ELLIPSE_KEY, ellipse_layers, mean_markers
from playground.scene.facts import category, kept_steps, measured
from playground.scene.fit_result import FitResult
from playground.scene.layers import Fact, Points, Steps, Tween
from playground.scene.panels import Caption, Curve, Key, Scene
from playground.scene.plane import data_panel, dots, marker_size
from playground.scene.units import Positions, in_model_units
from playground.scene.worked import worked
from playground.topics.clustering.cluster_bars import cluster_bars
from playground.topics.clustering.starts import start_handles
from playground.wording import count, num

MIN_CERTAINTY = 0.9  # a point is "uncertain" if no component takes this much of it
MAX_MIXED = 1000  # the player is slow to draw more points than this in colours of their own
SHADES = 8  # of an overlay; so few compress well
LARGEST_EXPONENT = 700  # of e, that a float can hold
OPENING_ROUNDS, LATER_ROUNDS = 12, 10
STARTS = {
    "random": "at random points",
    "k-means++": "at points spread out by k-means++",
    "k-means": "at the clusters that k-means found",
}


def responsibility_points(X: Floats, gammas: Sequence[Floats], at: Any = None) -> Points:
    """Points in their components' colours, mixed by responsibility.

    With `at`, step t shows the `at[t]`-th of `gammas`, counting from 1, and grey for 0.
    """
    copies, mix = (1, _mixed) if len(X) <= MAX_MIXED else (2, _overlaid)
    styles = [mix(gamma) for gamma in gammas]
    style: dict[str, Any] = styles[0]
    if at is not None:
        grey = {"color": MUTED, "symbol": 0, "opacity": np.arange(copies * len(X)) % copies == 0}
        style = {
            name: Steps(np.array([np.full(len(first), grey[name]), *(each[name] for each in styles)]), at)
            for name, first in style.items()
        }
    return dots(
        X.repeat(copies, axis=0), size=marker_size(len(X)), rows=np.arange(len(X)).repeat(copies), **style
    )


def responsibility_facts(gammas: Sequence[Floats], at: Ints | None = None) -> list[Fact]:
    """Each point's two largest responsibilities. `at` is as in `responsibility_points`."""
    at = np.ones(1, dtype=int) if at is None else at
    k, n = gammas[0].shape
    kept = kept_steps(len(at), 2 * n)
    gamma = np.array([gammas[i - 1] for i in at[kept]])
    facts, names, known = [], [str(j + 1) for j in range(k)], at[kept, None] > 0
    for label in ("Most likely component", "Second most likely")[:k]:
        best = gamma.argmax(axis=1)[:, None]
        share = np.take_along_axis(gamma, best, axis=1)[:, 0].round(4)
        np.put_along_axis(gamma, best, -1, axis=1)
        facts += [
            category(label, np.where(known, best[:, 0], -1), names, kept),
            measured("Its responsibility γ", np.where(known, share, np.nan), kept),
        ]
    return facts


def _mixed(gamma: Floats) -> dict[str, Array]:
    """Pure colours stay classes, which draw faster."""
    likeliest = gamma.argmax(axis=0)
    mixed = rgb(gamma.T @ CLASS_RGB[: len(gamma)])
    return {"color": np.where(gamma.max(axis=0) > 0.97, likeliest, mixed), "symbol": likeliest}


def _overlaid(gamma: Floats) -> dict[str, Array]:
    """Each point twice: in its likeliest component's colour and, if uncertain, faintly in the next one's."""
    rest = gamma.copy()
    likeliest, first = rest.argmax(axis=0), rest.max(axis=0)
    rest[likeliest, np.arange(len(likeliest))] = 0
    runner_up, second = rest.argmax(axis=0), rest.max(axis=0)
    overlay = np.rint(SHADES * second / (first + second)) / SHADES * (first < MIN_CERTAINTY)
    return {
        "color": np.column_stack([likeliest, np.where(overlay, runner_up, likeliest)]).ravel(),
        "symbol": likeliest.repeat(2),
        "opacity": np.column_stack([np.ones(len(overlay)), overlay]).ravel(),
    }


def _shown(steps: Sequence[MixtureStep]) -> list[int]:
    """The opening rounds, and a spread of the later ones, which creep. Each M step keeps the E step after."""
    last = steps[-1].iteration - 1
    later = np.linspace(min(OPENING_ROUNDS, last), last, LATER_ROUNDS + 1).round()
    rounds = {*range(OPENING_ROUNDS), *later.tolist()}
    return [i for i, step in enumerate(steps) if step.iteration - (step.phase == "E") in rounds]


def mixture_scene(fit: FitResult) -> Scene:
    X, run, shown = fit.problem.X, fit.run, _shown(fit.run.steps)
    steps, ticks = [run.steps[i] for i in shown], [run.indices[i] for i in shown]
    gammas, captions, positions = [], [_start_caption(fit)], Positions(fit.problem)
    named = np.full((len(steps), 1), -1)
    for i, step in zip(shown[1:], steps[1:], strict=True):
        if step.phase == "E":
            gamma, log_p = step.explain(step.X)
            gammas.append(gamma)
            captions.append(_e_caption(fit, positions, step, gamma, log_p))
            named[len(captions) - 1] = gamma.max(axis=0).argmin()
        else:
            captions.append(_m_caption(positions, step, run.steps[i - 1]))
    # Colours show the responsibilities, so they stay put while an M step moves the ellipses.
    at = np.cumsum([step.phase == "E" for step in steps])
    points = responsibility_points(X, gammas, at)
    history, components = [step.gaussians for step in steps], np.arange(len(run.final.weights))
    means = np.array([gaussians.means for gaussians in history])
    ringed = np.array([gaussians.variances[:, 0] for gaussians in history]) <= run.algorithm.floor
    main = data_panel(
        fit.problem,
        "Components",
        [
            *ellipse_layers(history, components),
            points,
            mean_markers(history, components),
            Points(
                Tween(means[..., 0]), Tween(means[..., 1]), color=ACCENT, hollow=True, size=Steps(28 * ringed)
            ),
        ],
        responsibility_facts(gammas, at),
        Steps(named),
        handles=start_handles(means, "mean"),
        legend=[ELLIPSE_KEY, Key("starting mean (drag it)", INK, "hollow")]
        + [Key("collapsed", ACCENT, "hollow")] * bool(ringed.any()),
    )
    values = np.array([step.log_likelihood for step in steps])
    curve = curve_panel(
        in_model_units(fit.problem, "Log-likelihood ln L"),
        "Step",
        [Curve("ln L", ticks, values, INK)],
        # The start is often so unlikely that it would flatten the rest of the curve.
        y=axis_around(
            "", np.maximum(values, values[2] - 0.5 * (values[-1] - values[2]) - 0.1 * len(X)), steady=True
        ),
        note=Steps([num(value, 5) for value in values]),
    )
    weights = np.array([step.weights for step in steps])
    return Scene(
        [main, curve, cluster_bars("Component weights π", weights, ".2f")], captions, ticks, run_steps=steps
    )


def _start_caption(fit: FitResult) -> Caption:
    algorithm = fit.run.algorithm
    return Caption(
        f"EM starts with {count(algorithm.n_components, 'Gaussian')} "
        f"{STARTS.get(algorithm.init, 'at the positions that you chose')}. Drag a ring to change where one "
        "starts.",
        "ln L = ∑_{i} ln ∑_{j} π_{j} N(x_{i} | μ_{j}, Σ_{j})",
        in_model_units(fit.problem, f"ln L = {num(fit.run.steps[0].log_likelihood, 5)}"),
    )


def _e_caption(
    fit: FitResult, positions: Positions, step: MixtureStep, gamma: Floats, log_p: Floats
) -> Caption:
    largest = gamma.max(axis=0)
    i = int(largest.argmin())
    j, share = int(gamma[:, i].argmax()), num(largest[i], 2)
    row = fit.problem.row_number(i)
    log_density = log_p[i] - np.log(positions.scale).sum()  # in the axes' units, like the point
    if abs(log_density) < LARGEST_EXPONENT:
        density = np.exp(log_density)
        share = worked("{} / {}", largest[i] * density, density, equals=largest[i], digits=2)
    return Caption(
        f"Iteration {step.iteration}, E step. Each point gets a probability γ of belonging to each "
        f"component. {np.count_nonzero(largest < MIN_CERTAINTY):,} of {len(largest):,} points are uncertain.",
        "γ_{ij} ← π_{j} N(x_{i} | μ_{j}, Σ_{j}) / p(x_{i})",
        f"x_{{{row}}} = {positions.point(step.X[i])}: γ_{{{row},{j + 1}}} = {share}",
    )


def _m_caption(positions: Positions, step: MixtureStep, before: MixtureStep) -> Caption:
    means, collapsed = step.gaussians.means, step.gaussians.collapsed
    j = int(np.linalg.norm(means - before.gaussians.means, axis=1).argmax())
    N, mean = step.weights[j] * len(step.X), positions.in_data_units(means[j])
    line = worked("{} / {}", N * mean, N, equals=mean, digits=positions.digits)
    warning = f" Component {collapsed[0] + 1} has collapsed." if len(collapsed) else ""
    return Caption(
        f"Iteration {step.iteration}, M step. Each Gaussian is refitted to its points. ln L goes from "
        f"{num(before.log_likelihood, 5)} to {num(step.log_likelihood, 5)}.{warning}",
        "n_{j} = ∑_{i} γ_{ij};  μ_{j} ← ∑_{i} γ_{ij} x_{i} / n_{j};  π_{j} ← n_{j} / n",
        f"μ_{{{j + 1}}} ← {line}",
    )
