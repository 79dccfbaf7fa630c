"""Two dragged points, and their kernel worked out both ways."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.features import LIFTS
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.scene.colors import ACCENT, GOOD, INK
from playground.scene.fields import Grid
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Labels, Layer, Points
from playground.scene.panels import Caption, Handle, Panel, Scene, TablePanel
from playground.scene.plane import data_keys, data_panel, data_points
from playground.scene.prediction import OptionalQuery
from playground.scene.shapes import segments
from playground.scene.units import Positions, in_model_units
from playground.scene.worked import worked
from playground.settings import placed
from playground.topics.support_vectors.kernels.lift import lifted_rows, space_axes
from playground.wording import num, vec


def _point(name: str) -> Any:
    return placed(f"Point {name}", "Drag it on the plot.", when=lambda o: o.view == "trick")


@dataclass(frozen=True)
class TrickOptions(OptionalQuery):
    point_u: Any = _point("u")
    point_v: Any = _point("v")

    @staticmethod
    def starting_places(problem: Problem) -> dict[str, Floats]:
        """On round coordinates."""
        corners = np.reshape(problem.bounds, (2, 2)).T
        sides = corners[1] - corners[0]
        unit = 10 ** np.floor(np.log10(sides.min() / 2.5))
        u, v = np.round((corners[0] + sides * [[0.63, 0.85], [0.65, 0.3]]) / unit) * unit
        return {"point_u": u, "point_v": v}


def two_points(fit: FitResult) -> Floats:
    """Where they were dragged to, or else where they start."""
    starts = TrickOptions.starting_places(fit.problem).values()
    chosen = fit.options.point_u, fit.options.point_v
    return np.array([p if np.shape(p) == (2,) else start for p, start in zip(chosen, starts, strict=True)])


def trick_scene(fit: FitResult) -> Scene:
    problem, lift = fit.problem, LIFTS[fit.run.algorithm.feature_map]
    points, positions = two_points(fit), Positions(problem)
    lifted, colors = lift(points), [ACCENT, GOOD]
    direct, products = lift.kernel(*points), lifted[0] * lifted[1]

    cells = Grid(problem.bounds, 42, 30)
    layers: list[Layer] = [*data_points(problem, opacity=0.3)]
    handles = []
    for name, (x, y), other, color in zip("uv", points, lifted[::-1], colors, strict=True):
        live = [f"K ≈ {num(k, 2)}" for k in lift(cells.points) @ other]
        text = Dragged(name, live, f"{name} = {positions.point((x, y))}")
        layers += [
            segments(
                np.zeros(2), np.array([[x, y]]), color=color, arrow=True, follows=name, pull=np.array([0, 1])
            ),
            Labels(x, y, text, color=color, size=16, shift=(0, 26 if y < 0 else -26), follows=name),
        ]
        handles.append(Handle(name, f"Point {name}", x, y, color=color, **cells.edges))
    note = in_model_units(problem, f"K(u, v) = {num(direct)}")
    plane = data_panel(
        problem, "Original space: drag u and v", layers, handles=handles, legend=data_keys(problem), note=note
    )

    rows, sampled = lifted_rows(problem)
    cloud = lift(problem.X[rows])
    across, away, up = space_axes(lift, cloud, lifted, np.zeros(3))
    arrows = [
        Points(*cloud.T, color=problem.palette[problem.y[rows]], size=4, opacity=0.3),
        segments(np.zeros(3), lifted, color=np.array(colors), width=3, arrow=True),
        Labels(
            lifted[:, 0], lifted[:, 1], ["φ(u)", "φ(v)"], lifted[:, 2], color=np.array(colors), shift=(0, -12)
        ),
    ]
    title = f"Feature space, {sampled}" if sampled else "Feature space"
    space = Panel(title, across, away, arrows, z=up, note=f"φ(u)·φ(v) = {num(products.sum())}")
    table = TablePanel(
        "Two ways to the same number",
        ["", "φ(u)", "φ(v)", "Product"],
        [
            *([name, *map(num, row)] for name, *row in zip(lift.names, *lifted, products, strict=True)),
            ["φ(u)·φ(v)", "", "", num(products.sum())],
            [lift.kernel_formula, "", "", num(direct)],
        ],
        [(3, 3, INK), (4, 3, INK)],
        "standardised" * problem.standardized,
    )
    given = f"Standardised, u = {vec(points[0])} and v = {vec(points[1])}. " * problem.standardized
    caption = Caption(
        f"{given}The dot product of φ(u) and φ(v) is {num(products.sum())}. The kernel gives "
        f"{num(direct)} directly from u and v, so an SVM never needs to compute φ.",
        f"K(u, v) = {lift.kernel_formula} = φ(u)·φ(v)",
        in_model_units(problem, worked("{} + {} + {}", *products, equals=direct, digits=4)),
    )
    return Scene([plane, space, table], [caption], ending="", main_share=0.55)
