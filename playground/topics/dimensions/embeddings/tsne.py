"""The t-SNE map as it forms, beside PCA's."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.dimensions.pca import PCA
from playground.algorithms.dimensions.tsne import EARLY_ITERATIONS
from playground.arrays import Floats
from playground.data.problem import bounds_around
from playground.evaluation.trustworthiness import trustworthiness
from playground.scene.colors import ACCENT, MUTED, ramp
from playground.scene.curves import curve_panel
from playground.scene.facts import records
from playground.scene.fit_result import FitResult
from playground.scene.layers import Points, Steps, Tween
from playground.scene.panels import Axis, Caption, Curve, Panel, Scene
from playground.scene.plane import data_keys, data_panel, dots, marker_size
from playground.scene.shapes import rectangles
from playground.wording import num, percent

REACH = 2000  # the map is sent in whole numbers up to this: finer than a pixel, at half the bytes
RULE = "∇_{i} = 4 Σ_{j} (α p_{ij} − q_{ij}) w_{ij} (y_{i} − y_{j})"


class PrincipalPlane(NamedTuple):
    points: Floats  # on the first two components
    variance_share: float


def principal_plane(X: Floats) -> PrincipalPlane:
    final = PCA(n_components=2).fit(X).final
    return PrincipalPlane(final.transform(X), float(final.explained_variance_ratio.sum()))


def tsne_scene(fit: FitResult) -> Scene:
    problem, steps = fit.problem, fit.run.steps
    X, iterations = problem.X, np.array([step.iteration for step in steps])
    Z, share = principal_plane(X)
    # Without classes, colour by PC 1, so that a point can still be followed from one plot to the other.
    color = problem.palette[problem.y] if problem.classes else ramp(Z[:, 0].argsort().argsort() / len(X))
    style: dict[str, Any] = {"color": color, "rows": np.arange(len(X)), "size": marker_size(len(X))}

    # The map grows many thousand times over, so each step is scaled to fill the panel.
    maps = np.array([step.embedding for step in steps])
    low, high = maps.min(axis=1, keepdims=True), maps.max(axis=1, keepdims=True)
    widths = np.maximum((high - low).max(axis=2).ravel(), 1e-300)
    placed = (2 * REACH * (maps - (low + high) / 2) / widths[:, None, None]).round().astype(np.int16)
    axis = Axis("", -1.08 * REACH, 1.08 * REACH, ticks={})
    main = Panel(
        "t-SNE",
        axis,
        axis,
        [Points(Tween(placed[..., 0]), Tween(placed[..., 1]), **style)],
        equal=True,
        bare=True,
        records=records(problem),
        legend=data_keys(problem),
        note=Steps([f"{num(width, 2)} units across" for width in widths]),
    )
    if X.shape[1] == 2:
        beside = data_panel(problem, "The data", [dots(X, **style)], note="PCA would only rotate it")
    else:
        left, right, bottom, top = bounds_around(Z)
        note = f"{percent(share)} of the variance; trustworthiness {trustworthiness(X, Z):.3f}"
        axes = Axis("PC 1", left, right), Axis("PC 2", bottom, top)
        beside = Panel(f"PCA of {X.shape[1]} features", *axes, [dots(Z, **style)], equal=True, note=note)

    costs = np.array([step.kl_divergence for step in steps])
    early = rectangles([0], min(EARLY_ITERATIONS, iterations[-1]), 0, 2 * costs.max(), color=MUTED, fill=0.12)
    curve = curve_panel(
        "KL divergence",
        "Iteration",
        [Curve("KL", iterations, costs, ACCENT)],
        zero=True,
        layers=[early] * (fit.run.algorithm.early_exaggeration > 1),
        note=Steps([num(cost, 3) for cost in costs]),
    )
    return Scene(
        [main, beside, curve],
        _captions(fit),
        iterations.tolist(),
        "Iteration",
        layout="pair",
        run_steps=steps,
    )


def _captions(fit: FitResult) -> list[Caption]:
    algorithm, steps = fit.run.algorithm, fit.run.steps
    start = "random positions" if algorithm.init == "random" else "their PCA positions"
    captions = [
        Caption(
            f"Each of the {len(fit.problem.X)} points has about {num(algorithm.perplexity)} neighbours in "
            f"the data. On the map, the points start at {start}, very close together. The plot zooms to fit "
            "them.",
            "p_{j|i} ∝ exp(−‖x_{i} − x_{j}‖² / 2σ_{i}²)",
            f"σ_{{i}} is set so that 2^{{entropy}} = {num(algorithm.perplexity)}",
        )
    ]
    for before, step in pairwise(steps):
        if step is steps[-1]:
            story = (
                f"The trustworthiness is {trustworthiness(fit.problem.X, step.embedding):.3f}, where 1 "
                "means that neighbours on the map are also neighbours in the data."
            )
        elif step.exaggeration > 1:
            story = (
                f"Neighbours attract each other {num(step.exaggeration)} times more strongly than usual, so "
                "that clusters form early."
            )
        else:
            story = "Neighbours attract each other, and other points repel each other."
        change = f"{num(before.kl_divergence, 3)} → {num(step.kl_divergence, 3)}"
        worked = f"α = {num(step.exaggeration)};  KL = Σ p ln(p / q): {change}"
        captions.append(Caption(f"Iteration {step.iteration}. {story}", RULE, worked))
    return captions
