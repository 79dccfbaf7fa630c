"""The perceptron and the hinge classifier: each update as arrows, the losses, and the mistake bound."""

from functools import cached_property
from typing import Any

import numpy as np

from playground.algorithms.descent.losses import hinge_loss
from playground.algorithms.linear.hinge import POSITIVE, HingeClassifier
from playground.algorithms.linear.mistake_bound import mistake_bound
from playground.algorithms.run import thin
from playground.arrays import Floats
from playground.errors import InputError
from playground.views.boundaries import Boundaries
from playground.views.colors import ACCENT, GOOD, INK, MUTED
from playground.views.curves import axis_around, curve_panel
from playground.views.layers import Labels, Layer, Lines, Points, Steps, Tween
from playground.views.perceptron_captions import hinge_caption, perceptron_caption
from playground.views.plane import data_keys, data_panel, data_points, dots, marker_size
from playground.views.point_losses import LOG, LossCurve, loss_panel, rider_rows
from playground.views.scene import Axis, Caption, Curve, Key, Panel, Scene
from playground.views.trial import Trial
from playground.wording import count, num, percent, vec

ZERO_ONE = LossCurve("0-1", lambda m: (m <= 0) * 1.0)
HINGE = LossCurve("hinge", lambda m: hinge_loss(m, POSITIVE))


class Updates:
    """The steps of a run that are shown, and the panels that can be made of them."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.problem, model = trial, trial.problem, trial.run.algorithm
        self.hinge = isinstance(model, HingeClassifier)
        self.steps = [trial.run.steps[i] for i in thin(len(trial.run.steps))]
        self.ticks = np.array([step.iteration for step in self.steps])
        self.thetas = np.array([step.theta for step in self.steps])
        self.befores = np.array([step.theta if step.before is None else step.before for step in self.steps])
        self.signed = model.signed_points(self.problem.X, self.problem.y)
        self.unit = "Step" if self.hinge else "Mistake"

    @cached_property
    def margins(self) -> Floats:
        return self.thetas @ self.signed.T

    def scene(self, *panels: Panel, captions: Any = None, **options: Any) -> Scene:
        if captions is None:
            describe, wrong = (
                hinge_caption if self.hinge else perceptron_caption,
                (self.margins <= 0).sum(axis=1),
            )
            captions = [
                describe(self.trial, self.signed, *pair) for pair in zip(self.steps, wrong, strict=True)
            ]
        pace = 1.2 if len(self.steps) <= 25 else None
        return Scene(panels, captions, self.ticks.tolist(), self.unit, pace=pace, **options)

    def plane_panel(self, small: bool = False) -> Panel:
        problem = self.problem
        now, size = Boundaries(self.thetas, problem.bounds), marker_size(len(problem.X))
        layers: list[Layer] = [now.side(-1, problem.palette[0]), now.side(1, problem.palette[1])]
        keys = [Key("w", INK, "line"), Key("before", MUTED, "dash"), Key("change", ACCENT, "line")]
        if self.hinge:
            layers += [now.line(level, width=1.2, dash="dot") for level in (-1, 1)]
            keys = [keys[0], Key("margin ±1", INK, "dot")]
        else:
            layers.append(Boundaries(self.befores, problem.bounds).line(color=MUTED, width=1.5, dash="dash"))
        layers += [now.line(), *data_points(problem)]
        ring: dict[str, Any] = {"color": ACCENT, "hollow": True, "symbol": 0}
        if self.steps[-1].point is None:
            rows = rider_rows(problem)
            pulling = Steps((self.margins[:, rows] < 1) * round(size + 7))
            layers.insert(-1, dots(problem.X[rows], size=pulling, coordinates=False, opacity=0.7, **ring))
        else:
            at = np.array([[np.nan] * 2 if s.point is None else problem.X[s.point] for s in self.steps])
            layers.append(Points(Steps(at[:, 0]), Steps(at[:, 1]), size=size + 13, **ring))
        name = "at fault" if not self.hinge else "pulling" if self.steps[-1].point is None else "visited"
        arrows, scale = self.arrows(now.centre)
        return data_panel(
            problem,
            "Boundary" + (f", arrows × {num(scale)}" if scale != 1 else ""),
            layers + arrows,
            legend=() if small else [*data_keys(problem), Key(name, ACCENT, "hollow"), *keys],
            note=Steps([f"θ = {vec(theta)}" for theta in self.thetas]),
        )

    def arrows(self, centre: Floats) -> tuple[list[Layer], float]:
        """w before, the change and w after, from the origin if it is in view, at a scale that fits."""
        left, right, bottom, top = self.problem.bounds
        low, high = np.array([left, bottom]), np.array([right, top])
        tail = np.zeros(2) if (np.abs(centre) < 0.35 * (high - low)).all() else centre
        w = np.vstack([self.thetas[:, 1:], self.befores[:, 1:]])
        filled = float((np.abs(w) / np.where(w > 0, high - tail, tail - low)).max()) / 0.95
        scale = 1.0 if not filled or 0.2 < filled <= 1 else float(2.0 ** -np.ceil(np.log2(filled)))
        after, before = np.split(tail + scale * w, 2)

        def arrow(start: Floats, end: Floats, **style: Any) -> Lines:
            ends = np.stack(np.broadcast_arrays(start, end), axis=1)
            return Lines(Steps(ends[..., 0]), Steps(ends[..., 1]), arrow=True, since=1, **style)

        layers: list[Layer] = [arrow(tail, after, width=3)]
        if not self.hinge or self.steps[-1].point is not None:
            earlier = arrow(tail, before, color=MUTED, dash="dash")
            layers = [earlier, *layers, arrow(before, after, color=ACCENT, width=2.5)]
        return layers, scale

    def error_panel(self) -> Panel:
        errors = (self.margins <= 0).mean(axis=1)
        curves = [Curve("training", self.ticks, 100 * errors, ACCENT)]
        if len(self.problem.X_test):
            signed = np.column_stack([np.ones(len(self.problem.X_test)), self.problem.X_test])
            wrong = self.thetas @ signed.T * (2 * self.problem.y_test - 1) <= 0
            curves.append(Curve("test", self.ticks, 100 * wrong.mean(axis=1), MUTED, "dash"))
        notes = Steps([f"training {percent(error)}" for error in errors])
        return curve_panel("Error, %", self.unit, curves, zero=True, note=notes)

    def progress_panel(self) -> Panel:
        if not self.hinge:
            return self.error_panel()
        costs = [step.cost for step in self.steps]
        curve = Curve("cost", self.ticks, costs, ACCENT)
        return curve_panel("Cost J", "Step", [curve], zero=True, note=Steps([num(cost) for cost in costs]))

    def loss_panel(self) -> Panel:
        curves = [HINGE, ZERO_ONE] if self.hinge else [ZERO_ONE, HINGE]
        margins = self.margins[:, rider_rows(self.problem)]
        reach = 3.0 if self.hinge else float(np.clip(np.abs(margins).max(), 3, 12))
        means = Steps(
            [
                f"mean {curves[0].label} {num(loss, 3)}"
                for loss in curves[0].of_margin(self.margins).mean(axis=1)
            ]
        )
        x = Axis("Margin y θ·x", -reach, 1.5 * reach if self.hinge else reach)
        return loss_panel(self.problem, margins, [*curves, LOG._replace(label="log")], x, 3, note=means)


def updates_scene(trial: Trial) -> Scene:
    updates = Updates(trial)
    return updates.scene(
        updates.plane_panel(), updates.progress_panel(), updates.loss_panel(), main_share=0.6
    )


def losses_scene(trial: Trial) -> Scene:
    updates = Updates(trial)
    return updates.scene(
        updates.loss_panel(), updates.plane_panel(small=True), updates.error_panel(), main_share=0.56
    )


def bound_scene(trial: Trial) -> Scene:
    """The proof as a picture: ‖θ‖ lies between kγ and R√k, and those two lines meet at k = (R/γ)²."""
    updates = Updates(trial)
    bound = mistake_bound(updates.signed, trial.run.final.theta)
    if bound is None:
        raise InputError(
            "No boundary was found that splits these classes, so there is no margin γ and no bound. "
            "Choose separable data, or another view."
        )
    R, gamma, most = bound.radius, bound.margin, bound.mistakes
    k, ends = updates.ticks, np.array([1, most])
    lengths, progress = np.linalg.norm(updates.thetas, axis=1), updates.thetas @ bound.direction
    counted = np.where(k > 0, k, np.nan)
    main = Panel(
        "Why the mistakes must stop",
        axis_around("Mistakes k", [1, 1.5 * most], log=True),
        axis_around("", [gamma, 1.5 * most * gamma], log=True),
        [
            Lines([1, most, 1], [gamma, most * gamma, R], color=MUTED, fill=0.12, width=0),
            Lines(ends, R * np.sqrt(ends), color=ACCENT, dash="dash"),
            Lines(ends, gamma * ends, color=GOOD, dash="dash"),
            Points([most], [most * gamma], color=INK, hollow=True, size=12),
            Labels([most], [most * gamma], f"(R/γ)² = {num(most, 3)}", align="right", shift=(-6, -16)),
            *_trail(counted, progress, GOOD),
            *_trail(counted, lengths, ACCENT),
        ],
        legend=[
            Key("‖θ‖", ACCENT, "line"),
            Key("its ceiling R√k", ACCENT, "dash"),
            Key("θ·θ*", GOOD, "line"),
            Key("its floor kγ", GOOD, "dash"),
        ],
        note=f"R = {num(R, 3)}, γ = {num(gamma, 3)}",
    )
    captions = [
        Caption(
            f"After {count(int(n), 'mistake')}: each adds at least γ to θ·θ*, the progress along the best "
            "direction, but at most R² to ‖θ‖².",
            "kγ ≤ θ·θ* ≤ ‖θ‖ ≤ R√k",
            " ≤ ".join(num(value, 3) for value in (n * gamma, along, length, R * np.sqrt(n))),
        )
        for n, along, length in zip(k, progress, lengths, strict=True)
    ]
    return updates.scene(
        main, updates.plane_panel(small=True), updates.error_panel(), captions=captions, main_share=0.56
    )


def _trail(x: Floats, y: Floats, color: int) -> list[Layer]:
    y = np.where(y > 0, y, np.nan)
    return [
        Lines(x, y, color=color, width=2.5, upto=Steps(np.arange(len(x)) + 1)),
        Points(Tween(x), Tween(y), color=color, size=9, coordinates=True),
    ]
