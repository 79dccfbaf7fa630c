"""One query's neighbours, nearest first, and their vote."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.colors import ACCENT, INK
from playground.scene.fields import Grid, class_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Field, Labels, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Caption, Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points, marker_size
from playground.scene.shapes import corners
from playground.scene.units import Positions, in_model_units
from playground.scene.worked import worked
from playground.topics.classification.knn.neighbourhoods import (
    QUERY,
    ball_layer,
    voronoi_walls,
    wedge_layer,
    while_dragged,
)
from playground.topics.classification.knn.query import QueryVote
from playground.wording import count, num, shortened, vec

TOP = 250  # the height of the distance panel, in units of which a byte holds each distance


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
        f"The {step.k:,} nearest neighbours" if step.k > 1 else "The nearest neighbour",
        layers,
        named=Steps(np.append(-1, vote.rows)[vote.counts, None]),
        legend=[*data_keys(problem), Key("query point (drag it)", ACCENT, "hollow", 0)],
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
    return Panel("Distance d to the query point", x, y, layers, note=note)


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
    names = [shortened(name, 40 // len(places)) for name in problem.classes]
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
            f"What is the class of the query point at {place}? We measure its distance to all "
            f"{count(len(problem.X), 'point')}, and the nearest {fit.run.final.k:,} will vote.",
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
                f"Neighbour {rank} is at distance {num(distance, 3)}. It gives {worth} to class {name}.",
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
        said = (
            f"Class {first} ties with {rivals} at {num(votes.max(), 3)}. The first class wins a tie, so the "
            f"prediction is {first}."
        )
    else:
        said = f"The prediction is class {first}, with {num(votes.max(), 3)} of {num(votes.sum(), 3)} votes."
    if step.k < model.n_neighbors:
        return f"{said} {fit.run.reason}"
    if step.k < len(step.X):
        last, following = model.neighbours(replace(step, k=step.k + 1), vote.query[None]).distances[0, -2:]
        said += " The next point is just as near, but comes later in the table." * bool(last == following)
    return said
