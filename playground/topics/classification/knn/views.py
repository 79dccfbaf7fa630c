"""One query's neighbours, nearest first, and their vote."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.algorithms.neighbours.search import Neighbours, nearest
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.colors import ACCENT, INK
from playground.scene.fields import Grid, class_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Field, Labels, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Caption, Handle, Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points, marker_size
from playground.scene.shapes import corners
from playground.scene.units import Positions, in_model_units
from playground.scene.worked import worked
from playground.settings import Settings, flag, placed
from playground.topics.classification.knn.neighbourhoods import (
    QUERY,
    ball_layer,
    voronoi_walls,
    wedge_layer,
    while_dragged,
)
from playground.wording import count, num, vec

MAX_LOOKUPS = 12_000  # neighbours sent ahead for a drag, over all cells
PLACES_TRIED = 300  # for the query, until the user moves it
TOP = 250  # the height of the distance panel, in units of which a byte holds each distance


@dataclass(frozen=True)
class VoteOptions(Settings):
    query: Any = placed(
        "Query", "The place to classify. Drag it, or click the plot.", when=lambda o: o.view == "vote"
    )
    regions: bool = flag(
        True,
        "Show regions",
        "Tint each place by the class that wins there. At k = 1, Euclidean distance gives Voronoi cells.",
        when=lambda o: o.view == "vote",
    )


def query_of(fit: FitResult) -> Floats:
    """Where the user put it, or else a place where the classes mix, whatever the settings."""
    if np.shape(fit.options.query) == (2,):
        return np.array(fit.options.query)
    X, y = fit.problem.X, fit.problem.y
    raw = fit.problem.scaler.undo(X)  # so that standardising does not move it
    pairs = np.random.default_rng(0).integers(len(X), size=(PLACES_TRIED, 2))
    blend = np.array([0.48, 0.52])  # exactly halfway, the two would tie as neighbours
    found = nearest(blend @ raw[pairs], raw, min(7, len(X)))
    votes = (y[found.rows][..., None] == np.arange(y.max() + 1)).sum(axis=1)
    second, first = np.sort(votes)[:, -2:].T
    contested = np.minimum(second, 2) * (first > second)
    # Of the places between two points, the best has a close vote, and room for the ball to show.
    return blend @ X[pairs[np.lexsort((found.distances[:, 0], contested))[-1]]]


def region_field(problem: Problem, grid: Grid, votes: Floats, border: float = 1.2) -> Field:
    """Tinted by the winner's lead in the share of the vote."""
    shares = votes / votes.sum(axis=-1, keepdims=True)
    # Votes jump from node to node. Softening the lead, but never the winner, keeps borders from being stairs.
    soft = shares.reshape(-1, grid.rows, grid.columns, shares.shape[-1])
    soft = np.pad(soft.astype(np.float32), ((0, 0), (1, 1), (1, 1), (0, 0)), mode="edge")
    soft = soft[:, :-2] + soft[:, 1:-1] + soft[:, 2:]
    soft = (soft[:, :, :-2] + soft[:, :, 1:-1] + soft[:, :, 2:]).reshape(shares.shape)
    kept = soft.argmax(axis=-1, keepdims=True) == votes.argmax(axis=-1, keepdims=True)
    scores = np.where(kept, 0.45 * soft.astype(float), shares / 1024)
    return class_field(grid, scores, problem.palette, tint=(0.05, 0.42), border=border)


class QueryVote:
    """The vote at the query, step by step, and the finished vote at each cell that a drag may cross."""

    def __init__(self, fit: FitResult) -> None:
        problem, model, step = fit.problem, fit.run.algorithm, fit.run.final
        self.query = query_of(fit)
        self.counts = np.array([0, *(kept.k for kept in fit.run.steps)])  # neighbours so far, at each step
        found = model.neighbours(step, self.query[None])
        self.rows, self.distances, self.weights = (
            found.rows[0],
            found.distances[0],
            model.vote_weights(found.distances)[0],
        )
        self.votes = np.vstack([np.zeros(step.n_classes), model.running_votes(step, found)[0]])[self.counts]
        self.since = np.searchsorted(self.counts, np.arange(step.k) + 1)  # the step at which each one joins

        rows = min(35, int(np.sqrt(MAX_LOOKUPS / step.k / 1.4)))
        self.cells = Grid(problem.bounds, round(1.4 * rows), rows)
        self.drag_neighbours: Neighbours = model.neighbours(step, self.cells.points)
        self.drag_votes = model.votes(step, self.drag_neighbours)
        # On the plane their order does not show, and in the data's order they repeat from cell to cell.
        self.drag_rows = np.sort(self.drag_neighbours.rows)

    def per_neighbour(self, values: Any, ranked: bool = False) -> Dragged:
        """From a value per training point."""
        return Dragged(
            QUERY, values[self.drag_neighbours.rows if ranked else self.drag_rows], values[self.rows]
        )

    def handle(self) -> Handle:
        return Handle(QUERY, "The query", self.query[0], self.query[1], color=ACCENT, **self.cells.edges)


def vote_scene(fit: FitResult) -> Scene:
    vote = QueryVote(fit)
    panels = [_plane(fit, vote), _distances_panel(fit, vote), _votes_panel(fit, vote)]
    pace = max(1.5, len(vote.counts) / 6)
    ending = _verdict(fit, vote)
    return Scene(
        panels,
        _captions(fit, vote),
        vote.counts.tolist(),
        "Neighbour",
        ending,
        pace=pace,
        run_steps=[None, *fit.run.steps],
    )


def _plane(fit: FitResult, vote: QueryVote) -> Panel:
    problem, model, step = fit.problem, fit.run.algorithm, fit.run.final
    layers: list[Layer] = []
    if fit.options.regions:
        grid = Grid(problem.bounds, *((98, 70) if step.k < 40 else (70, 50)))
        votes = model.votes(step, model.neighbours(step, grid.points))
        if step.k == 1 and model.metric == "euclidean":
            layers += [region_field(problem, grid, votes, border=0), voronoi_walls(problem)]
        else:
            layers.append(region_field(problem, grid, votes))

    radii, ahead = np.append(0, vote.distances)[vote.counts], vote.drag_neighbours.distances[:, -1]
    if model.metric == "cosine":
        layers.append(wedge_layer(problem, vote.query, radii, vote.cells.points, ahead))
    else:
        layers.append(ball_layer(model, vote.query, radii, ahead))

    joined: dict[str, Any] = {
        "color": vote.per_neighbour(problem.palette[problem.y]),
        "since": while_dragged(0, vote.since),
    }
    spokes = [
        np.column_stack(np.broadcast_arrays(at, column))
        for at, column in zip(vote.query, problem.X.T, strict=True)
    ]
    x, y = map(vote.per_neighbour, problem.X.T)
    layers += [
        Lines(
            vote.per_neighbour(spokes[0]),
            vote.per_neighbour(spokes[1]),
            width=2 if step.k < 30 else 0.8,
            follows=QUERY,
            pull=[1, 0],
            **joined,
        ),
        # Beneath the handle, for pictures that have none: comparisons, sweeps and exports.
        Points(*vote.query, color=ACCENT, symbol=0, size=12, hollow=True, follows=QUERY),
        *data_points(problem),
        Points(x, y, size=marker_size(len(problem.X)) + 3, outline=INK, link=np.arange(step.k), **joined),
    ]
    return data_panel(
        problem,
        f"The {count(step.k, 'nearest point')}" if step.k > 1 else "The nearest point",
        layers,
        legend=[*data_keys(problem), Key("query (drag it)", ACCENT, "hollow", 0)],
        handles=[vote.handle()],
        click=QUERY,
    )


def _distances_panel(fit: FitResult, vote: QueryVote) -> Panel:
    problem, k = fit.problem, fit.run.final.k
    across = (np.arange(k) + 0.5) / k  # on an axis that is the same for every k
    # Room for the usual distances among the points, since the axis stays put during a drag.
    highest = _round_above(
        max(1.1 * vote.distances[-1], np.quantile(vote.drag_neighbours.distances[:, -1], 0.2))
    )
    shown: dict[str, Any] = {"since": while_dragged(0, vote.since), "link": np.arange(k)}
    color = vote.per_neighbour(problem.palette[problem.y], ranked=True)
    ahead = (np.minimum(vote.drag_neighbours.distances / highest, 1) * TOP + 0.5).astype(np.uint8)
    heights, stems = vote.distances / highest * TOP, np.array([0, 1], dtype=np.uint8)
    layers: list[Layer] = [
        Lines(
            np.column_stack([across, across]),
            Dragged(QUERY, ahead[..., None] * stems, heights[:, None] * stems),
            color=color,
            width=min(3, 100 / k),
            **shown,
        ),
        Points(
            across,
            Dragged(QUERY, ahead, heights),
            color=color,
            size=float(np.clip(200 / k, 3, 12)),
            tips=[f"Neighbour {rank}: {num(distance, 3)}" for rank, distance in enumerate(vote.distances, 1)],
            **shown,
        ),
    ]
    if k <= 10:
        texts = [num(distance, 2) for distance in vote.distances]
        layers.append(
            Labels(across, heights, texts, shift=(0, -15), size=12, opacity=while_dragged(0, 1), **shown)
        )
    note = "standardised" if problem.standardized and fit.run.algorithm.metric != "cosine" else ""
    x = Axis("Neighbours, nearest first", -0.02, 1.02, ticks={})
    y = Axis("", -10, TOP + 10, scale=highest / TOP)
    return Panel("Distance d", x, y, layers, note=note)


def _round_above(value: float) -> float:
    """The next round number: an axis that ends there seldom moves when k changes."""
    decade = 10.0 ** np.floor(np.log10(value or 1))
    return float(
        next(factor * decade for factor in (1, 1.5, 2, 2.5, 3, 4, 5, 7, 10) if factor * decade >= value)
    )


def _votes_panel(fit: FitResult, vote: QueryVote) -> Panel:
    problem, ahead = fit.problem, vote.drag_votes
    places, total = np.arange(ahead.shape[1]), vote.votes[-1].sum()
    weighted = fit.run.algorithm.weights == "distance"
    resting = 100 * vote.votes / total
    moving = (100 * ahead / ahead.sum(axis=1, keepdims=True) + 0.5).astype(np.uint8)
    x, y = corners(places - 0.3, places + 0.3, 0.0, resting)
    labelled = resting if weighted else vote.votes  # 1/d has no upper limit, so weighted votes show shares
    texts = Steps([[num(value, 3) + "%" * weighted for value in row] for row in labelled])
    names = [
        name if len(name) <= 40 // len(places) else name[: 40 // len(places) - 1] + "…"
        for name in problem.classes
    ]
    leads = (ahead == ahead.max(axis=1, keepdims=True)).sum(axis=1)
    notes = np.array(
        [[f"{name} wins", f"a tie, which goes to {name}"] for name in problem.classes], dtype=object
    )
    note = notes[vote.votes[-1].argmax(), int(len(_leaders(vote.votes[-1])) > 1)]
    panel = Panel(
        "Votes",
        Axis(
            "", -0.6, len(places) - 0.4, ticks=dict(zip(places.astype(float).tolist(), names, strict=False))
        ),
        Axis("", 0, 115, ticks={0.0: "0", 50.0: "50%", 100.0: "100%"}),
        [
            Lines(
                x[0],
                Dragged(QUERY, corners(0, 0, np.uint8(0), moving)[1], Tween(y)),
                color=problem.palette[places],
                fill=0.85,
                width=0,
            ),
            Labels(places, Tween(resting), texts, shift=(0, -9), size=12, opacity=while_dragged(0, 1)),
        ],
    )
    by_step = Steps([""] * (len(resting) - 1) + [note])
    return replace(panel, note=Dragged(QUERY, notes[ahead.argmax(axis=1), (leads > 1) * 1].tolist(), by_step))


def _leaders(votes: Floats) -> list[int]:
    return np.flatnonzero(votes == votes.max()).tolist()


def _captions(fit: FitResult, vote: QueryVote) -> list[Caption]:
    problem, model = fit.problem, fit.run.algorithm
    weighted, place = model.weights == "distance", Positions(problem).point(vote.query)
    captions = [
        Caption(
            f"Which class is the query at {place}? Measure its distance "
            f"to all {count(len(problem.X), 'point')}, and let the nearest {fit.run.final.k:,} vote.",
            f"ŷ = argmax_{{c}} Σ_{{i}} w_{{i}} [y_{{i}} = c],  w_{{i}} = {'1 / d_{i}' if weighted else 1}",
            f"q = {place}" + f", standardised {vec(vote.query)}" * problem.standardized,
        )
    ]
    for rank in vote.counts[1:]:
        row, distance, weight = (values[rank - 1] for values in (vote.rows, vote.distances, vote.weights))
        worth = f"a vote of weight {num(weight, 3)}" if weighted else "one vote"
        name = problem.classes[problem.y[row]]
        rule, line = _distance_worked(model, vote.query, problem.X[row], distance)
        captions.append(
            Caption(
                f"Neighbour {rank} is {num(distance, 3)} away: {worth} for class {name}.",
                rule,
                in_model_units(problem, f"d = {line}"),
            )
        )
    return captions


def _distance_worked(model: Any, q: Floats, x: Floats, distance: float) -> tuple[str, str]:
    if model.metric == "cosine":
        rule, lengths = "d = 1 − q·x / (‖q‖ ‖x‖)", np.linalg.norm([q, x], axis=1)
        if not lengths.all():  # the origin has no direction
            return rule, num(distance, 3)
        return rule, worked("1 − {} / ({} × {})", q @ x, *lengths, equals=distance)
    a, b = np.abs(q - x)
    if model.metric == "minkowski":
        line = worked("({}^{{}} + {}^{{}})^{1/{}}", a, model.p, b, model.p, model.p, equals=distance)
        return "d = (|q₁ − x₁|^{p} + |q₂ − x₂|^{p})^{1/p}", line
    rule, formula = {
        "euclidean": ("d = √((q₁ − x₁)² + (q₂ − x₂)²)", "√({}² + {}²)"),
        "manhattan": ("d = |q₁ − x₁| + |q₂ − x₂|", "{} + {}"),
        "chebyshev": ("d = max(|q₁ − x₁|, |q₂ − x₂|)", "max({}, {})"),
    }[model.metric]
    return rule, worked(formula, a, b, equals=distance)


def _verdict(fit: FitResult, vote: QueryVote) -> str:
    model, step, votes = fit.run.algorithm, fit.run.final, vote.votes[-1]
    first, *others = (fit.problem.classes[code] for code in _leaders(votes))
    if others:
        rivals = " and ".join(others)
        said = f"Class {first} ties with {rivals} at {num(votes.max(), 3)}; the first of them wins."
    else:
        said = f"Class {first} wins with {num(votes.max(), 3)} of {num(votes.sum(), 3)}."
    if step.k < model.n_neighbors:
        return f"{said} {fit.run.reason}"
    if step.k < len(step.X):
        last, following = model.neighbours(replace(step, k=step.k + 1), vote.query[None]).distances[0, -2:]
        said += " The next point is just as near; the earlier row took the last place." * bool(
            last == following
        )
    return said
