"""A feature map lifts the plane into 3-D, where a flat cut is a curve below."""

from dataclasses import replace
from itertools import combinations, product
from typing import Any

import numpy as np

from playground.algorithms.features import LIFTS, Lift
from playground.arrays import Floats
from playground.data.problem import Problem, bounds_around
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import axis_around, curve_panel
from playground.scene.evaluation_panels import ending_if_failed
from playground.scene.facts import field_reading, measured
from playground.scene.fields import Grid, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Caption, Curve, Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points, marker_size
from playground.scene.prediction import Prediction, sign_reason, weighted_sum, with_query
from playground.scene.units import Positions, in_model_units
from playground.topics.support_vectors.solutions import log_spaced
from playground.wording import num, percent, vec

MAX_PLANES = 7
MAX_LIFTED = 1500
CIRCLE_TERMS = "[x₁², x₂², x₁, x₂, 1]"


def lift_scene(fit: FitResult) -> Scene:
    problem, final = fit.problem, fit.run.final
    lift = LIFTS[fit.run.algorithm.feature_map]
    counts = log_spaced(final.iteration, MAX_PLANES + 1)[1:] or [0]
    right = ((final.problem.after(counts).margins * final.problem.y > 0) == problem.y).mean(axis=1)
    telling = np.diff(right, prepend=-1) != 0  # the rest only fine-tune the plane
    telling[-1] = True
    counts, right = np.compress(telling, counts).tolist(), right[telling]
    found = final.problem.after(counts)
    # The steps: flat, lifted, a plane after each of `counts`, edge on, the cut, its trace.
    at = np.clip(np.arange(len(counts) + 5) - 2, 0, len(counts) - 1)

    grid = Grid(problem.bounds)
    field = signed_field(
        grid,
        found.scores(lift(grid.points)),
        problem.palette[:2],
        levels=(1,),
        at=at,
        since=2,
        reading=field_reading("f(x)"),
    )
    facts = [measured("y f(x)", np.where(np.arange(len(at))[:, None] < 2, np.nan, found.margins[at]))]
    below = data_panel(problem, "Original space", [field, *data_points(problem)], facts)

    def prediction(fit: FitResult, plane: int | None, query: Floats) -> Prediction:
        if plane is None:
            return Prediction(None, "no plane has been fitted yet")
        f, line = weighted_sum(found.w[plane], lift(query[None])[0], found.b[plane])
        return Prediction(int(f > 0), sign_reason("f", f), "f(x) = b + Σ w_{j} × φ_{j}(x)", f"f = {line}")

    below = with_query(below, fit, [None, None, *at[2:].tolist()], prediction)
    shares = np.where(np.arange(len(at)) < 2, np.nan, 100 * right[at])
    curve = curve_panel(
        "Training accuracy (%)",
        "Step",
        [Curve("training", np.arange(len(at)), shares, INK)],
        y=Axis("", 0, 105),
        note=Steps(["", "", *map(percent, right[at[2:]])]),
    )
    phi = f"φ(x) = ({', '.join(lift.names)})"
    x = problem.X[0]
    captions = [
        Caption(
            "Each point has two features. With these, a linear classifier can only draw a straight line.", phi
        ),
        Caption(
            "The feature map φ moves the points onto a curved surface in 3-D. Drag the plot to turn it.",
            phi,
            in_model_units(problem, f"φ{vec(x)} = {vec(lift(x[None])[0])}"),
        ),
        *(
            Caption(
                f"A linear SVM looks for a flat plane that separates the classes. After update {t:,} of "
                f"{final.iteration:,}, {percent(share)} of the points are on the correct side.",
                "f(x) = w·φ(x) + b",
                in_model_units(problem, f"w = {vec(w)}, b = {num(b, 3)}"),
            )
            for t, share, w, b in zip(counts, right, found.w, found.b, strict=True)
        ),
        Caption(
            "From the side, the plane is a straight line. In feature space, the classifier is linear.",
            "margin = 2 / ‖w‖",
            in_model_units(problem, f"margin = {num(found.width[-1], 3)}"),
        ),
        Caption(
            "The red curve shows where the plane meets the curved surface. There, the score f(x) is 0.",
            "w·φ(x) + b = 0",
            in_model_units(problem, f"{vec(found.w[-1])}·φ(x) = {num(-found.b[-1], 3)}"),
        ),
        _trace_caption(fit, found.w[-1], found.b[-1]),
    ]
    space = _space_panel(problem, lift, found.w[at], found.b[at])
    ending = ending_if_failed(fit)
    return Scene(
        [space, below, curve],
        captions,
        ending=ending,
        pace=0.9,
        run_steps=[None, None, *(fit.run.steps[t] for t in counts), None, None, None],
    )


def circle_of(w: Floats, b: float) -> tuple[Floats, Floats, float] | None:
    """θ on `CIRCLE_TERMS`, the centre and the radius, if a plane through the bowl cuts it in a circle."""
    if abs(w[2]) <= 1e-9 * np.abs(w).max():
        return None
    theta = np.array([w[2], w[2], w[0], w[1], b]) / w[2]
    centre = -theta[2:4] / 2
    squared_radius = centre @ centre - theta[4]
    return (theta, centre, float(np.sqrt(squared_radius))) if squared_radius > 0 else None


def _trace_caption(fit: FitResult, w: Floats, b: float) -> Caption:
    sentence = "In the original space, the red curve is the decision boundary"
    if fit.run.algorithm.feature_map == "bowl" and (circle := circle_of(w, b)):
        theta, centre, radius = circle
        size, place = in_model_units(fit.problem, num(radius, 3)), Positions(fit.problem).point(centre)
        return Caption(
            f"{sentence}. It is a circle of radius {size} around {place}.",
            f"θ·{CIRCLE_TERMS} = 0",
            in_model_units(fit.problem, f"θ = [{vec(theta)[1:-1]}]"),
        )
    return Caption(
        f"{sentence}. It is linear in φ(x), but not in x.",
        "w·φ(x) + b = 0",
        in_model_units(fit.problem, f"w = {vec(w)}, b = {num(b, 3)}"),
    )


def space_axes(lift: Lift, *places: Floats) -> list[Axis]:
    return [axis_around(name, values) for name, values in zip(lift.names, np.vstack(places).T, strict=True)]


def lifted_rows(problem: Problem) -> tuple[slice, str]:
    """The points that a 3-D panel draws, and its note if they are not all. The fit uses all."""
    n = len(problem.X)
    stride = -(-n // MAX_LIFTED)
    return slice(None, None, stride), f"{-(-n // stride):,} of {n:,} points" * (stride > 1)


def _space_panel(problem: Problem, lift: Lift, w: Floats, b: Floats) -> Panel:
    steps, (rows, note) = len(w), lifted_rows(problem)
    X, color = problem.X[rows], problem.palette[problem.y[rows]]
    lifted = lift(X)
    height = lifted[:, 2]
    floor = height.min() - 0.45 * np.ptp(height)  # room for the trace beneath the sheet

    def on_floor(points: Floats) -> Floats:
        return np.column_stack([points, np.full(len(points), floor)])

    def moving(points: Floats, raised: Floats, shape: tuple[int, ...] = (-1,)) -> list[Tween]:
        frames = np.where(raised[:, None, None], lift(points), on_floor(points))
        return [Tween(frames[..., axis].reshape(steps, *shape)) for axis in range(3)]

    x, y, z = space_axes(lift, lifted, on_floor(X))
    if lift.names[0] != "x₁":  # the floor then shows other coordinates than the sheet above it
        x, y = replace(x, title=f"x₁ → {x.title}"), replace(y, title=f"x₂ → {y.title}")
    z = Axis(z.title, floor if floor < height.min() else z.low, z.high)
    box = np.array([[axis.low, axis.high] for axis in (x, y, z)])

    def within_box(points: Floats) -> Floats:
        return np.all((lift(points) >= box[:, 0]) & (lift(points) <= box[:, 1]), axis=1)

    area = bounds_around(X, equal_scale=False)
    threads = np.vstack(
        [
            Grid(area, 36, 11).points,
            Grid(area, 11, 36).points.reshape(36, 11, 2).swapaxes(0, 1).reshape(-1, 2),
        ]
    )
    sheet = moving(np.where(within_box(threads)[:, None], threads, np.nan), np.arange(steps) > 0, (22, 36))
    fine = Grid(area, 110, 110)
    cut = _zero_crossings(fine, lift(fine.points) @ w[-1] + b[-1])
    cut = cut[within_box(cut)] if len(cut) else cut
    planes = np.array([_plane_in_box(*plane, box) for plane in zip(w, b, strict=True)])
    size = marker_size(len(X))
    layers: list[Layer] = [
        Points(X[:, 0], X[:, 1], floor, color=color, size=0.7 * size, opacity=0.35, since=1),
        Lines(*sheet, color=MUTED, width=1, opacity=0.55),
        Lines(*(Steps(planes[..., axis]) for axis in range(3)), color=INK, width=1, fill=0.13, since=2),
        Points(*moving(X, np.arange(steps) > 0), color=color, size=size),
    ]
    if len(cut):
        style: dict[str, Any] = {"color": ACCENT, "outline": ACCENT, "symbol": 0, "size": 2.5}
        layers += [
            Points(*lift(cut).T, since=steps - 2, **style),
            Points(*moving(cut, np.arange(steps) < steps - 1), since=steps - 2, **style),
        ]
    tilt = w[-1] * np.ptp(box, axis=1)
    along_plane = (np.degrees(np.arctan2(-tilt[1], tilt[0])) + 120) % 180 - 120
    camera = np.array([(-20, 55), *[(-30, 14)] * (steps - 4), (along_plane, 0), (-35, 22), (-35, 24)], float)
    legend = [
        *data_keys(problem),
        Key("separating plane", MUTED, "area"),
        Key("decision boundary", ACCENT, "line"),
    ]
    return Panel(
        in_model_units(problem, "Feature space"),
        x,
        y,
        layers,
        z=z,
        camera=Tween(camera),
        legend=legend,
        note=note,
    )


def _zero_crossings(grid: Grid, values: Floats) -> Floats:
    """Where `values` change sign between neighbouring nodes: so close together that they draw a curve."""
    values, nodes = values.reshape(grid.rows, -1), grid.points.reshape(grid.rows, -1, 2)
    found = []
    for f, p in (values, nodes), (values.T, nodes.swapaxes(0, 1)):
        crossed = (f[:-1] > 0) != (f[1:] > 0)
        share = f[:-1][crossed] / (f[:-1][crossed] - f[1:][crossed])
        found.append(p[:-1][crossed] + share[:, None] * (p[1:][crossed] - p[:-1][crossed]))
    return np.vstack(found)


def _plane_in_box(w: Floats, b: float, box: Floats) -> Floats:
    """The corners, in order, of the plane w·z + b = 0 within the box: at most 6, padded with NaN."""
    ends = np.array(list(product(*box)))
    f = ends @ w + b
    edges = [(i, j) for i, j in combinations(range(8), 2) if i ^ j in (1, 2, 4) and (f[i] > 0) != (f[j] > 0)]
    polygon = np.full((6, 3), np.nan)
    if 3 <= len(edges) <= 6:
        cuts = np.array([ends[i] + f[i] / (f[i] - f[j]) * (ends[j] - ends[i]) for i, j in edges])
        sides = np.ptp(box, axis=1)
        across = np.delete((cuts - cuts.mean(axis=0)) / sides, np.abs(w * sides).argmax(), axis=1)
        polygon[: len(cuts)] = cuts[np.arctan2(*across.T).argsort()]
    return polygon
