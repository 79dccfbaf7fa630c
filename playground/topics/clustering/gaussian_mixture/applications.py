"""Uses of a fitted mixture: choosing k, generating points, and detecting whether a query is novel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.algorithms.probability.mixture import GaussianMixture, MixtureStep
from playground.algorithms.run import thin
from playground.arrays import Floats
from playground.data.splits import stratified_sample
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import axis_around
from playground.scene.ellipses import ELLIPSE_KEY, ellipse_layers
from playground.scene.facts import measured
from playground.scene.fields import Grid, shade_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Layer, Lines, Points, Steps
from playground.scene.panels import Axis, Caption, Key, Panel, Scene
from playground.scene.plane import data_panel, dots, marker_size, training_dots
from playground.scene.query_point import bars_panel, drag_grid, query_controls, query_point
from playground.scene.shapes import rectangles
from playground.scene.units import Positions, in_model_units
from playground.scene.worked import worked
from playground.settings import Settings, number, placed
from playground.topics.clustering.cluster_bars import cluster_bars
from playground.topics.clustering.gaussian_mixture.views import responsibility_facts, responsibility_points
from playground.wording import count, num, percent

MAX_COMPONENTS = 10
CHOICE_POINTS = 1000


@dataclass(frozen=True)
class MixtureOptions(Settings):
    n_samples: int = number(
        300,
        "New points",
        "How many points to sample from the fitted mixture.",
        slider_values=(10, 30, 100, 300, 1000, 3000),
        low=1,
        when=lambda page: page.view == "generate",
    )
    contamination: float = number(
        0.02,
        "Fraction marked novel",
        "The threshold is set so that this fraction of the training points has a lower density. "
        "scikit-learn calls this contamination.",
        slider_values=(0.005, 0.01, 0.02, 0.05, 0.1, 0.2),
        positive=True,
        high=0.5,
        when=lambda page: page.view == "query",
    )
    query: Any = placed("Query point", "Drag it, or click the plot.", when=lambda page: page.view == "query")


def _fitted_panel(
    fit: FitResult, title: str, layers: Sequence[Layer], fill: float = 0.1, **options: Any
) -> Panel:
    final = fit.run.final
    ellipses = ellipse_layers([final.gaussians], np.arange(len(final.weights)), fill)
    return data_panel(fit.problem, title, [*ellipses, *layers], **options)


def _best_fits(fit: FitResult, X: Floats, models: Sequence[GaussianMixture]) -> list[MixtureStep]:
    """One unlucky start would put a false kink in the curve, so each k also starts from k + 1’s fit."""
    best: list[MixtureStep] = []
    for model in reversed(models):
        starts: list[Any] = ["k-means"]
        if best:
            starts.append(np.delete(best[0].gaussians.means, best[0].weights.argmin(), axis=0))
        fits = [replace(model, init=start).fit(X).final for start in starts]
        if len(X) == len(fit.problem.X) and model.n_components == len(fit.run.final.weights):
            fits.append(fit.run.final)
        # A collapsed component buys likelihood without describing anything, so such fits come last.
        best.insert(
            0, max(fits, key=lambda final: (not len(final.gaussians.collapsed), final.log_likelihood))
        )
    return best


def bic_scene(fit: FitResult) -> Scene:
    X, algorithm = fit.problem.X, fit.run.algorithm
    sample = X[stratified_sample(np.zeros(len(X), dtype=int), CHOICE_POINTS)]
    ks = np.arange(min(MAX_COMPONENTS, len(np.unique(sample, axis=0)))) + 1
    models = [replace(algorithm, n_components=k, init="k-means", seed=0, tol=3e-4) for k in ks.tolist()]
    finals = _best_fits(fit, sample, models)
    bic = np.array([model.bic(final) for model, final in zip(models, finals, strict=True)])
    misfit = np.array([-2 * final.log_likelihood for final in finals])
    collapsed = np.array([len(final.gaussians.collapsed) > 0 for final in finals])
    best, here = np.lexsort((bic, collapsed))[0], min(algorithm.n_components, len(ks)) - 1

    curve = Panel(
        "BIC: lower is better",
        axis_around("Components k", [0.8, len(ks) + 0.2], ticks={float(k): str(k) for k in ks}),
        axis_around("", [bic, misfit], steady=True),
        [
            Lines(ks, misfit, color=MUTED, dash="dash"),
            Lines(ks, bic),
            Points(ks, bic, size=6, coordinates=True),
            Points(ks[collapsed], bic[collapsed], color=ACCENT, hollow=True, size=18),
            Points(ks[[here]], bic[[here]], color=ACCENT, size=14),
        ],
        legend=[Key("BIC", INK, "line"), Key("−2 ln L", MUTED, "dash"), Key("chosen k", ACCENT)]
        + [Key("collapsed", ACCENT, "hollow")] * bool(collapsed.any()),
        click="k",
        note="click to set k",
    )
    using = f", on {len(sample):,} of {len(X):,} points" if len(sample) < len(X) else ""
    line = worked(
        "{} + {} ln {}", misfit[here], models[here].n_parameters(2), len(sample), equals=bic[here], digits=4
    )
    caption = Caption(
        "More components fit better, so BIC adds a penalty for each of the m parameters. It is lowest at k "
        f"= {ks[best]}{', ignoring collapsed fits' * bool(collapsed[bic.argmin()] > collapsed[best])}. Each "
        f"k uses the best of a few runs{using}.",
        "BIC = −2 ln L + m ln n",
        in_model_units(fit.problem, f"k = {ks[here]}: {line}"),
    )
    title = f"Result with k = {algorithm.n_components}"
    points = responsibility_points(X, [fit.run.final.explain(X)[0]])
    main = _fitted_panel(fit, title, [points], legend=[ELLIPSE_KEY])
    return Scene([main, curve], [caption], ending="")


def generating_scene(fit: FitResult) -> Scene:
    final, n = fit.run.final, fit.options.n_samples
    new, which = final.sample(n, fit.run.algorithm.seed)
    latest = np.array(thin(n, 60))
    size, places = marker_size(max(n, len(final.X))), np.arange(len(final.weights))
    main = _fitted_panel(
        fit,
        "New points from the mixture",
        [
            training_dots(fit.problem, color=MUTED, opacity=0.3),
            dots(new, color=which, size=size, since=np.searchsorted(latest, np.arange(n))),
            Points(Steps(new[latest, 0]), Steps(new[latest, 1]), color=ACCENT, hollow=True, size=size + 10),
        ],
        fill=0.04,
        legend=[Key("data", MUTED), Key("new, by component", 0), Key("latest", ACCENT, "hollow")],
    )
    shares = np.cumsum(which[:, None] == places, axis=0)[latest] / (latest[:, None] + 1)
    weights = rectangles(places - 0.45, places + 0.45, final.weights, final.weights, width=2)
    bars = cluster_bars(
        "Fraction of the new points", shares, ".2f", [weights], legend=[Key("weight π", INK, "line")]
    )
    positions = Positions(fit.problem)
    captions = [
        Caption(
            f"For new point {i + 1:,}, component {j + 1} is chosen (probability "
            f"{percent(final.weights[j])}). The point is then sampled from its Gaussian.",
            "j ∼ π;  x ∼ N(μ_{j}, Σ_{j})",
            f"j = {j + 1};  x = {_drawn(positions, final.gaussians.means[j], new[i])}",
        )
        for i, j in zip(latest.tolist(), which[latest].tolist(), strict=True)
    ]
    ending = "If the model is good, the new points look like the grey data."
    return Scene([main, bars], captions, (latest + 1).tolist(), "Point", ending)


def _drawn(positions: Positions, mean: Floats, point: Floats) -> str:
    mean, point = positions.in_data_units(mean), positions.in_data_units(point)
    return worked("{} + {}", mean, point - mean, equals=point, digits=positions.digits)


def query_of(fit: FitResult) -> Floats:
    """Until it is placed, the most evenly shared of the clearly ordinary points."""
    if fit.options.query is not None:
        return query_point(fit)
    gamma, log_p = fit.run.final.explain(fit.problem.X)
    unusual = log_p < np.quantile(log_p, fit.options.contamination) + 0.2
    return fit.problem.X[[(gamma.max(axis=0) + unusual).argmin()]]


def query_scene(fit: FitResult) -> Scene:
    fit = replace(fit, options=replace(fit.options, query=query_of(fit)[0]))
    problem, final = fit.problem, fit.run.final
    gamma, log_p = final.explain(problem.X)
    threshold = np.quantile(log_p, fit.options.contamination)
    query, k = query_point(fit), len(final.weights)
    shares, (density,) = final.explain(query)
    dragged_shares, dragged_density = final.explain(drag_grid(problem).points)

    novel, grid = problem.X[log_p < threshold], Grid(problem.bounds, 126, 90)
    # The shade passes one half exactly at the threshold, which is where the contour is drawn.
    shade = 0.5 + (final.explain(grid.points)[1] - threshold) / 10
    main = data_panel(
        problem,
        "Density p(x)",
        [
            shade_field(grid, shade, INK, levels=[0.5], tint=(0, 0.22)),
            responsibility_points(problem.X, [gamma]),
            dots(novel, color=ACCENT, hollow=True, size=marker_size(len(problem.X)) + 10),
        ],
        [*responsibility_facts([gamma]), measured(in_model_units(problem, "ln p(x)"), log_p)],
        legend=[
            Key("threshold", INK, "line"),
            Key("novel", ACCENT, "hollow"),
            Key("query (drag it)", INK, "hollow"),
        ],
        **query_controls(fit),
    )
    components = replace(problem, classes=tuple(str(j + 1) for j in range(k)), palette=np.arange(k))
    bars = bars_panel(components, "Responsibilities γ", Axis("", 0, 1.05), shares.T, dragged_shares.T, [""])
    j = int(shares.argmax())
    caption = Caption(
        f"The query point at {Positions(problem).point(query[0])} belongs to component {j + 1} with "
        f"probability {percent(shares[j, 0])}. It is "
        f"{'novel: its density is' if density < threshold else 'normal: its density is not'} below the "
        f"threshold. The threshold marks {count(len(novel), 'training point')} as novel.",
        "novel if ln p(x) = ln ∑_{j} π_{j} N(x | μ_{j}, Σ_{j}) < τ",
        in_model_units(
            problem, f"ln p(x) = {num(density)} {'<' if density < threshold else '≥'} {num(threshold)}"
        ),
    )
    histogram = _density_histogram(log_p, threshold, density, dragged_density)
    histogram = replace(histogram, x=replace(histogram.x, title=in_model_units(problem, histogram.x.title)))
    return Scene([main, replace(bars, note="at the query"), histogram], [caption], ending="")


def _density_histogram(log_p: Floats, threshold: float, density: float, dragged: Floats) -> Panel:
    low, high = threshold - 4, log_p.max() + 0.5
    counts, edges = np.histogram(log_p.clip(low), 30, (low, high))
    x = axis_around("ln p(x)", [low, high])
    at_query = Dragged("query", dragged.clip(low, high), np.clip(density, low, high))
    verdicts = ["the query is normal", "the query is novel"]
    return Panel(
        "Training points",
        x,
        Axis("", 0, 1.1 * counts.max(), whole=True),
        [
            rectangles(edges[:-1], edges[1:], 0, counts, color=MUTED, fill=0.55),
            rectangles([x.low], threshold, 0, 2 * counts.max(), color=ACCENT, fill=0.1),
            Lines(np.full(2, threshold), np.array([0, 2 * counts.max()]), width=1.2),
            Points(at_query, 0.12 * counts.max(), color=INK, symbol=4, size=14),
        ],
        legend=[Key("novel", ACCENT, "area"), Key("query", INK, symbol=4)],
        note=Dragged(
            "query", verdicts, verdicts[int(density < threshold)], (dragged < threshold).astype(int)
        ),
    )
