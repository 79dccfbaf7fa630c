"""The opening view: the visitor's line and its margin, which widens to the SVM's."""

from typing import Any

import numpy as np

from playground.algorithms.svm.margin import least_slack, slack_at
from playground.arrays import Floats, Ints
from playground.scene.boundaries import LinearBoundaries
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import curve_panel
from playground.scene.facts import measured
from playground.scene.fit_result import FitResult
from playground.scene.layers import Fact, Layer, Lines, Steps, Tween
from playground.scene.panels import Caption, Curve, Handle, Key, LazyCaptions, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points, dots, marker_size
from playground.scene.prediction import Prediction, sign_reason, weighted_sum, with_query
from playground.scene.units import in_model_units
from playground.scene.worked import worked
from playground.topics.support_vectors.solutions import result_field
from playground.topics.support_vectors.svm.asking import Explainer, point_facts
from playground.topics.support_vectors.svm.frames import SVMFrames, svm_frames
from playground.topics.support_vectors.svm.own_line import LINE, MOVES, OwnLine, has_one_line
from playground.topics.support_vectors.svm.support_vectors import (
    RING_KEY,
    rings,
    support_table,
    worked_weights,
)
from playground.topics.support_vectors.svm.views import VIOLET, convex_hulls
from playground.wording import count, num

MAX_SLACK_LINES = 120


def widest_scene(fit: FitResult) -> Scene:
    frames = svm_frames(fit, finished_only=True)
    if not has_one_line(fit):
        return _result_scene(frames)
    own = OwnLine(fit)
    problem, solved = fit.problem, own.best is not None
    # The last step repeats the SVM's line, to show how the support vectors give it.
    at = np.minimum(np.arange(MOVES + 2), MOVES) if solved else np.zeros(1, dtype=int)
    layers = [*_sides(own, at), *_margin(own, at[:1], VIOLET)]
    legend = [*data_keys(problem), Key("your line", VIOLET, "line")]
    facts = [measured(in_model_units(problem, "Distance to the line"), np.abs(own.distances[at]))]
    if solved:
        layers += [*_margin(own, at, INK, since=1), *_slack_lines(own, at), *rings(frames, since=MOVES)]
        legend += [Key("best line", INK, "line"), Key("margin", MUTED, "area"), RING_KEY]
        legend += [Key("slack", ACCENT, "line")] * (own.allowed_slack > 0)
        facts += _final_facts(frames)
    elif fit.run.status == "infeasible":
        layers += convex_hulls(problem)
        legend.append(Key("convex hull", MUTED, "area"))
    if not own.widths[0]:
        wrong, size = problem.X[own.distances[0] <= 0], 2.5 * marker_size(len(problem.X))
        layers.append(dots(wrong, color=VIOLET, symbol=0, hollow=True, size=size, coordinates=False))
        legend.append(Key("misclassified by your line", VIOLET, "hollow", 0))
    handles = [
        Handle(LINE, f"Your line, point {i + 1}", x, y, i, VIOLET, rewinds=True)
        for i, (x, y) in enumerate(own.ends)
    ]
    panel = data_panel(
        problem,
        "Your line and the best line" if solved else "Your line",
        [*layers, *data_points(problem)],
        facts,
        legend=legend,
        handles=handles,
        note=Steps([_note(own, t) for t in at]),
    )
    by_svm = Explainer(frames)

    def explain(fit: FitResult, step: Any, query: Floats) -> Prediction:
        return by_svm(fit, step, query) if step is fit.run.final else _side_of(step, query)

    panel = with_query(panel, fit, [fit.run.final if t == MOVES else own.path[t] for t in at], explain)
    return Scene(
        [panel, support_table(frames), _width_panel(own, at)] if solved else [panel],
        LazyCaptions(len(at), lambda t: _caption(own, t)),
        ending=_ending(fit),
        pace=1.5,
    )


def _result_scene(frames: SVMFrames) -> Scene:
    """One straight line cannot be compared with a curved boundary, or with a vote of several."""
    fit, problem = frames.fit, frames.fit.problem
    solved = fit.run.status != "infeasible"
    layers = [result_field(fit), *rings(frames)] if solved else []
    legend = [*data_keys(problem), RING_KEY] + [Key("margin edges", INK, "dash")] * (not frames.voting)
    panel = data_panel(
        problem,
        "The SVM’s boundary" if solved else "Data",
        [*layers, *data_points(problem)],
        _final_facts(frames) if solved else (),
        legend=legend if solved else data_keys(problem),
        note=frames.accuracy_note(-1),
    )
    panel = with_query(panel, fit, [fit.run.final], Explainer(frames))
    k, support = len(problem.classes), count(np.count_nonzero(frames.alpha[-1]), "support vector")
    if frames.voting:
        caption = Caption(
            f"With {k} classes, each pair of classes has its own SVM, and these vote. To drag a line of your "
            "own, choose two classes and the linear kernel.",
            "k(k − 1) / 2 classifiers for k classes",
            worked("{} × {} / 2", k, k - 1, equals=k * (k - 1) // 2),
        )
    else:
        caption = Caption(
            f"With this kernel, the boundary depends on {support}. "
            * solved
            + "The margin is not a straight band in this plot. To drag a line of your own, choose the linear "
            "kernel.",
            "f(x) = Σ α_{i}y_{i} K(x_{i}, x) + b",
        )
    return Scene([panel, support_table(frames)] if solved else [panel], [caption], ending=_ending(fit))


def _width_panel(own: OwnLine, at: Ints) -> Panel:
    steps, widths = np.arange(len(at)), own.widths[at]
    return curve_panel(
        in_model_units(own.fit.problem, "Margin width"),
        "Step",
        [Curve("margin width", steps, widths)],
        zero=True,
        layers=[Lines(steps[[0, -1]], widths[[0, 0]], color=VIOLET, dash="dash")],
        legend=[Key("your line", VIOLET, "dash"), Key("moving to the best line", INK, "line")],
    )


def _ending(fit: FitResult) -> str:
    """How the solver ended matters in this view only if it found no optimum."""
    return "" if fit.run.status == "converged" else fit.run.reason


def _final_facts(frames: SVMFrames) -> list[Fact]:
    return point_facts(frames.alpha[-1], frames.margins[-1])


def _outline(own: OwnLine, at: Ints, reach: Floats) -> Floats:
    """(steps, 4 corners, 2): for each step's line, the strip between two signed distances from it."""
    lines = LinearBoundaries(own.path[at], own.fit.problem.bounds)
    ends, normal = lines.ends(), lines.normal[:, None]
    low, high = (np.clip(side, -lines.reach, lines.reach).reshape(-1, 1, 1) for side in reach)
    return np.hstack([ends + low * normal, ends[:, ::-1] + high * normal])


def _moving(vertices: Floats, **style: Any) -> Lines:
    x, y = (Tween(v) if len(v) > 1 else v[0] for v in (vertices[..., 0], vertices[..., 1]))
    return Lines(x, y, **style)


def _sides(own: OwnLine, at: Ints) -> list[Layer]:
    return [
        _moving(_outline(own, at, np.array([0, far])), color=int(color), fill=0.09, width=0)
        for far, color in zip((-np.inf, np.inf), own.fit.problem.palette, strict=False)
    ]


def _margin(own: OwnLine, at: Ints, color: int, **style: Any) -> list[Layer]:
    band = _outline(own, at, np.outer([-0.5, 0.5], own.widths[at]))
    return [
        _moving(band, color=color, fill=0.1 if color == INK else 0.2, width=1, dash="dash", **style),
        _moving(_outline(own, at, np.zeros(2))[:, :2], color=color, width=2.5, **style),
    ]


def _slack_lines(own: OwnLine, at: Ints) -> list[Layer]:
    """From each point that has slack to its own edge of the margin."""
    if not own.allowed_slack:
        return []
    X, y, widths = own.solution.problem.X, own.solution.problem.y, own.widths[at]
    slack = slack_at(own.distances[at], np.where(widths > 0, widths, np.nan))
    worst = np.argsort(-np.nansum(slack, axis=0), kind="stable")[:MAX_SLACK_LINES]
    lengths = np.where(slack > 0, slack * y * widths[:, None] / 2, np.nan)[:, worst]
    x_ends, y_ends = (
        Steps(X[worst, axis, None] + (lengths * own.path[at, 1 + axis, None])[..., None] * [0, 1])
        for axis in (0, 1)
    )
    return [Lines(x_ends, y_ends, color=ACCENT, width=2)]


def _side_of(line: Floats, query: Floats) -> Prediction:
    distance, numbers = weighted_sum(line[1:], query, line[0])
    rule = "signed distance d = b + w·x, with ‖w‖ = 1"
    return Prediction(int(distance > 0), sign_reason("d", distance), rule, f"d = {numbers}")


def _width(own: OwnLine, t: int) -> str:
    return num(own.widths[t], 3) if own.widths[t] else "none"


def _note(own: OwnLine, t: int) -> str:
    other = f", {'best' if t == MOVES else 'moving line'}: {_width(own, t)}" * bool(t)
    return in_model_units(own.fit.problem, f"your margin: {_width(own, 0)}{other}")


def _caption(own: OwnLine, t: int) -> Caption:
    if t < MOVES:
        return _line_caption(own, t)
    problem, final, width = own.fit.problem, own.fit.run.final, own.widths[-1]
    slack = f" with a total slack of {num(own.allowed_slack, 3)}" * (own.allowed_slack > 0)
    converged = own.fit.run.status == "converged"
    if t == MOVES:
        claim = f"No line has a wider margin{slack}." if converged else "It is the best line found so far."
        return Caption(
            f"This is the line that the SVM finds. Its margin is {num(width, 3)} wide. {claim}",
            "margin width = 2 / ‖w‖",
            in_model_units(problem, worked("2 / {}", np.linalg.norm(own.solution.w[0]), equals=width)),
        )
    yours = f"yours is {_width(own, 0)} wide" if own.widths[0] else f"your line {_fault(own, 0)}"
    cost = " Red lines mark points inside the margin." * bool(own.allowed_slack and own.widths[0])
    rule, numbers = worked_weights(final)
    return Caption(
        f"The {'best' if converged else 'SVM’s'} margin is {num(width, 3)} wide, and {yours}. The "
        f"{count(len(final.support), 'circled point')} are the support vectors, which decide the "
        f"line.{cost}",
        rule,
        in_model_units(problem, numbers),
    )


def _line_caption(own: OwnLine, t: int) -> Caption:
    slack = num(own.allowed_slack, 3)
    rule = (
        f"margin: the widest band with total slack Σξ ≤ {slack}"
        if own.allowed_slack
        else "margin width = 2 × the distance to the nearest point"
    )
    lead = "The line moves towards the best one. It" if t else "Your line"
    if not own.widths[t]:
        return Caption(f"{lead} {_fault(own, t)}.", rule)
    sentence = f"{lead} has a margin that is {_width(own, t)} wide."
    if own.allowed_slack:
        meaning = " Points may enter it by the same total amount as in the SVM. That amount is called slack."
        return Caption(sentence + meaning * (t == 0), rule)
    numbers = worked("2 × {}", own.distances[t].min(), equals=own.widths[t])
    meaning = " The margin is the widest band around the line that has no point inside it."
    return Caption(sentence + meaning * (t == 0), rule, in_model_units(own.fit.problem, numbers))


def _fault(own: OwnLine, t: int) -> str:
    if own.allowed_slack:
        needed, allowed = num(least_slack(own.distances[t : t + 1])[0], 3), num(own.allowed_slack, 3)
        if needed == allowed:  # as printed
            return f"has no margin, because it needs slightly more slack than the limit of {allowed}"
        return f"has no margin, because it needs a slack of {needed} and the limit is {allowed}"
    wrong = count(np.count_nonzero(own.distances[t] <= 0), "point")
    return f"has no margin, because it misclassifies {wrong}"
