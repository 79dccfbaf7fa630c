"""The SVM, an SMO update at a time: the margin, its support vectors, and the two objectives."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from playground.algorithms.margins.svm import machines
from playground.arrays import Floats, Ints
from playground.views.colors import ACCENT, GOOD, INK, MUTED, rgb
from playground.views.curves import axis_around, curve_panel
from playground.views.fields import Grid, class_field, signed_field
from playground.views.layers import Field, Labels, Layer, Lines, Points, Steps
from playground.views.plane import data_keys, data_panel, data_points, dots, marker_size
from playground.views.scene import Axis, Curve, Key, Panel, Scene
from playground.views.svm_captions import captions
from playground.views.svm_replay import Replay, Stretch, replay
from playground.views.trial import Trial
from playground.wording import num, percent

VIOLET = int(rgb(np.array([150, 110, 225])))
ROLES = {"on margin": INK, "inside": VIOLET, "misclassified": ACCENT}
MOST_SIDE_POINTS = 500
MOST_SLACK_LINES = 120


def margin_scene(trial: Trial) -> Scene:
    shown = replay(trial)
    # Every α of a hard margin may double, so there sizes compare within a step.
    largest = shown.alpha.max(axis=1, keepdims=True) if np.isinf(trial.run.algorithm.C) else shown.alpha.max()
    shares = shown.alpha / np.where(largest > 0, largest, 1)
    main = _main_panel(shown, "Support vectors, sized by α", shares)
    return Scene([main, _objectives_panel(shown), _kkt_panel(shown)], captions(shown), shown.ticks)


def slack_scene(trial: Trial) -> Scene:
    shown = replay(trial)
    slack = np.fmax(1 - shown.margins, 0)
    main = _main_panel(shown, "Points, sized by slack ξ", np.minimum(slack / 2, 1))
    curves = [
        Curve(name, shown.ticks, 100 * shares, color)
        for (name, shares), color in zip(shown.accuracy.items(), (INK, ACCENT), strict=False)
    ]
    panels = [main, _hinge_panel(shown, slack), curve_panel("Accuracy, %", "Step", curves)]
    return Scene(panels, captions(shown), shown.ticks)


def _main_panel(shown: Replay, title: str, shares: Floats) -> Panel:
    problem, roles = shown.trial.problem, shown.roles
    base = marker_size(len(problem.X) + len(problem.X_test))
    growth = np.interp(np.count_nonzero(roles[-1]), [15, 80], [0.75, 0.25])  # a crowd must not hide the field
    sizes = np.round(base * np.where(shares > 0, 0.8 + growth * np.sqrt(shares), 0.8)).astype(np.uint8)
    ever = roles.any(axis=0)
    rings = dots(
        problem.X[ever],
        size=Steps((np.round(1.35 * sizes + 0.4 * base) * (roles > 0))[:, ever].astype(np.uint8)),
        color=Steps(np.array([INK, *ROLES.values()])[roles[:, ever]]),
        symbol=0,
        hollow=True,
        coordinates=False,
    )
    layers: list[Layer] = []
    for stretch in shown.stretches:
        layers += [_field(shown, stretch), *_slack_lines(shown, stretch)]
    hard, linear = np.isinf(shown.trial.run.algorithm.C), shown.trial.run.algorithm.kernel == "linear"
    if shown.trial.run.status != "infeasible":
        layers.append(result_field(shown.trial, since=len(shown.ticks) - 1))
    if hard and linear:
        layers += [
            _hull(problem.X[problem.y == code], int(problem.palette[code])) for code in np.unique(problem.y)
        ]
    taking_part = np.isfinite(shown.margins)
    points = dots(
        problem.X,
        color=problem.palette[problem.y],
        size=Steps(sizes),
        opacity=Steps(np.where(taking_part, 1, 0.15)) if shown.voting else 1.0,
        link=np.arange(len(problem.X)),
    )
    held_out = data_points(problem, size=0.8 * base, opacity=0.7)[:-1]
    if shown.voting and held_out:
        of_pair = [
            np.isin(problem.y_test, stretch.pair) for stretch in shown.stretches for _ in stretch.steps
        ]
        held_out = [
            replace(
                held_out[0], opacity=Steps(np.vstack([np.where(of_pair, 0.7, 0.15), 0.7 + 0 * of_pair[0]]))
            )
        ]
    layers += [*held_out, rings, points, *_pair_marks(shown)]
    notes = [
        ", ".join(f"{name} {percent(s[t])}" for name, s in shown.accuracy.items() if np.isfinite(s[t]))
        for t in range(len(shown.ticks))
    ]
    legend = [*data_keys(problem), *(Key(role, color, "hollow", 0) for role, color in ROLES.items())]
    legend += [Key("margins", INK, "dash")] * (not shown.voting)
    if linear and not shown.voting:
        legend.append(Key("convex hull", MUTED, "area") if hard else Key("slack", MUTED, "line"))
    return data_panel(problem, title, layers, legend=legend, note=Steps(notes))


def _during(shown: Replay, stretch: Stretch, linger: bool = False) -> tuple[Ints, dict[str, Any]]:
    """The stretch's own step at each of the scene's, and when it has a boundary to show."""
    at = np.clip(np.arange(len(shown.ticks)) - stretch.start, 0, len(stretch.steps) - 1)
    return at, {"since": stretch.start + 1, "until": stretch.span.stop + linger}


def _field(shown: Replay, stretch: Stretch) -> Field:
    problem = shown.trial.problem
    grid, (at, when) = Grid(problem.bounds), _during(shown, stretch)
    scores, palette = stretch.solutions.scores(grid.points), problem.palette[list(stretch.pair)]
    # Early scores are too faint for a byte to place the boundary smoothly. Stay below the margin at 1.
    scores /= np.clip(np.abs(scores).max(axis=1, keepdims=True) / 0.9, 1e-9, 1)
    return signed_field(grid, scores, palette, levels=(1,), at=at, **when)


def result_field(trial: Trial, **style: Any) -> Field:
    """The last step's regions, on a finer grid than an animation can afford."""
    problem, final = trial.problem, trial.run.final
    grid = Grid(problem.bounds, 126, 90)
    scores = [step.solution.scores(grid.points)[0] for step in machines(final).values()]
    if len(scores) == 1:
        return signed_field(grid, scores[0], problem.palette[:2], levels=(1,), **style)
    winner = final.tally(scores).argmax(axis=1)
    # Votes jump, so tint by the winner's closest contest, which falls smoothly to 0 at a border.
    contests = [
        np.where(np.isin(winner, pair), np.abs(s), np.inf)
        for pair, s in zip(final.pairs, scores, strict=True)
    ]
    lead = np.zeros((len(winner), len(problem.classes)))
    lead[np.arange(len(winner)), winner] = np.min(contests, axis=0) + 1e-9
    return class_field(grid, lead, problem.palette, **style)


def _hull(X: Floats, color: int) -> Lines:
    """A straight hard margin exists exactly when the classes' convex hulls do not meet."""
    from scipy.spatial import ConvexHull, QhullError

    with suppress(QhullError):  # points on one line are their own hull
        X = X[ConvexHull(X - X[0]).vertices]
    return Lines(X[:, 0], X[:, 1], color=color, width=1, fill=0.16)


def _slack_lines(shown: Replay, stretch: Stretch) -> list[Layer]:
    """From each violating point to its own margin: ξ/‖w‖ long. Only a straight margin has such a distance."""
    solutions, pair_problem = stretch.solutions, stretch.solutions.problem
    if pair_problem.kernel.name != "linear" or np.isinf(pair_problem.C):
        return []
    worst = np.lexsort((-solutions.slack.sum(axis=0), -solutions.slack[-1]))[:MOST_SLACK_LINES]
    reach = solutions.slack[:, worst] * pair_problem.y[worst]
    w_squared = (solutions.w**2).sum(axis=1, keepdims=True)
    reach = np.divide(
        reach, w_squared, out=np.full(reach.shape, np.nan), where=(reach != 0) & (w_squared > 0)
    )
    at, when = _during(shown, stretch, linger=not shown.voting)
    x, y = (
        Steps(
            pair_problem.X[worst, axis, None] + (reach * solutions.w[:, axis, None])[..., None] * [0, 1], at
        )
        for axis in (0, 1)
    )
    return [Lines(x, y, color=MUTED, width=1.5, **when)]


def _pair_marks(shown: Replay) -> list[Layer]:
    places = np.full((len(shown.ticks), 2, 2), np.nan)
    for stretch in shown.stretches:
        for at, step in enumerate(stretch.steps, stretch.start):
            if update := step.update:
                places[at] = step.problem.X[[update.i, update.j]]
    x, y = Steps(places[..., 0]), Steps(places[..., 1])
    return [
        Lines(x, y, color=INK, width=2, dash="dot"),
        Points(x, y, color=INK, symbol=0, size=32, opacity=0.2),
        Labels(x, y, ["i", "j"], size=18, shift=(19, -17), math=True),
    ]


def _objectives_panel(shown: Replay) -> Panel:
    dual, primal = (np.where((s > 0) & np.isfinite(s), s, np.nan) for s in (shown.dual, shown.primal))
    curves = [Curve("dual", shown.ticks, dual, GOOD)]
    if np.isfinite(primal).any():
        curves.append(Curve("primal", shown.ticks, primal, ACCENT))
    notes = [
        f"gap {num(p - d if p - d > 1e-9 * p else 0, 3)}"
        if np.isfinite(p)
        else f"dual {num(d)}" * bool(d > 0)
        for p, d in zip(primal, shown.dual, strict=True)
    ]
    title = "Objectives" if len(curves) > 1 else "Dual objective"
    return curve_panel(title, "Step", curves, log=True, note=Steps(notes))


def _by_margin(shown: Replay, heights: Floats) -> tuple[Axis, Points]:
    """The training points, placed across by y f(x). Those beyond the axis wait at its ends."""
    problem = shown.trial.problem
    rows = np.arange(len(problem.X))[:: -(-len(problem.X) // MOST_SIDE_POINTS)]
    low, high = np.clip([shown.margins[-1].min(), shown.margins[-1].max()], [-3, 2], [-1, 5])
    x = Steps(np.clip(shown.margins[:, rows], low, high).round(2))
    points = Points(x, Steps(heights[:, rows]), color=problem.palette[problem.y[rows]], size=7, link=rows)
    return axis_around("y f(x): 0 is the boundary, 1 the margin", [low, high]), points


def _kkt_panel(shown: Replay) -> Panel:
    C, reached = shown.trial.run.algorithm.C, shown.alpha.max()
    x, points = _by_margin(shown, shown.alpha)
    y = axis_around("α", [0, C if 2 * reached > C else reached])
    top = min(C, 2 * y.high)
    allowed = Lines([x.low, 1, 1, x.high], [top, top, 0, 0], color=GOOD, width=7, opacity=0.3)
    return Panel(
        "KKT conditions", x, y, [allowed, points], legend=[Key("where points must end", GOOD, "area")]
    )


def _hinge_panel(shown: Replay, slack: Floats) -> Panel:
    top = 1 - float(np.clip(shown.margins[-1].min(), -3, -1))
    x, points = _by_margin(shown, np.minimum(slack, top).round(2))
    hinge = Lines([x.low, 1, x.high], [1 - x.low, 0, 0], color=MUTED)
    notes = Steps([f"Σξ = {num(total, 3)}" for total in slack.sum(axis=1)])
    return Panel("Slack is the hinge loss", x, axis_around("ξ", [0, top]), [hinge, points], note=notes)
