"""What a PCA found: the covariance, the scree plot, the loadings and the map of the first two components."""

from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.problem import Problem, bounds_around
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.facts import measured, records
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Caption, Key, Panel, Records, Scene, TablePanel
from playground.scene.plane import data_keys, dots
from playground.scene.shapes import corners, rectangles, segments
from playground.scene.units import in_model_units
from playground.scene.worked import worked
from playground.wording import count, num, percent, shortened

DATA, CENTRE, COVARIANCE, EIGENVECTORS, ROTATE, PROJECT, RECONSTRUCT = range(7)  # the steps of a run
POSITIVE, NEGATIVE = 0, 1  # colours
MAX_MATRIX, MAX_BARS, MAX_ARROWS, MAX_LOADINGS = 5, 10, 8, 4


def point_colors(problem: Problem) -> Any:
    """PCA never sees the classes; they only colour the picture."""
    return problem.palette[problem.y] if problem.classes else 0


def spaced_rows(n: int, most: int) -> Ints:
    return np.linspace(0, n - 1, min(n, most)).round().astype(int)


def covariance_panel(fit: FitResult) -> Panel:
    """The covariance of the points as they are drawn at each step."""
    problem, final = fit.problem, fit.run.final
    d = problem.X.shape[1]
    m = min(d, MAX_MATRIX)
    U, variances, k = final.axes[:, :m], final.eigenvalues, final.kept
    given, rebuilt = U.T * variances @ U, U[:k].T * variances[:k] @ U[:k]
    turned = np.append(variances, [0] * m)[:m]
    tables = np.array([0 * given, given, np.diag(turned), np.diag(turned * (np.arange(m) < k)), rebuilt])
    tables = np.where(np.abs(tables) > 1e-14 * variances[0], tables, 0).reshape(5, -1)
    at = np.array([0, 0, 1, 1, 2, 3, 4])
    row, column = np.divmod(np.arange(m * m), m)
    texts = [["?"] * m * m, *([num(value, 3 if m < 4 else 2) for value in table] for table in tables[1:])]

    names = [problem.names[:m], [f"PC {j + 1}" for j in range(m)]]
    rotated, places = (at == 2) | (at == 3), np.arange(m)
    across, down = (
        Steps([[shortened(name, most) for name in set_] for set_ in names], rotated) for most in (28 // m, 12)
    )
    room = 0.1 + 0.028 * max(4, *map(len, down.values[0]))  # for the names on the left, as a share of C
    return Panel(
        in_model_units(problem, "Covariance matrix C"),
        Axis("", -0.5 - room * m, m - 0.5),
        Axis("", 0.5 - 1.16 * m, 0.5),
        [
            Labels(places, 0.5 - 1.08 * m, across, size=12),
            Labels(-0.5, -places, down, size=12, align="right", shift=(-5, 0)),
            rectangles(
                column - 0.48,
                column + 0.48,
                -row - 0.47,
                -row + 0.47,
                color=Steps(np.where(tables > 0, POSITIVE, np.where(tables < 0, NEGATIVE, MUTED)), at),
                fill=Tween(0.07 + 0.4 * np.abs(tables[at]) / variances[0]),
            ),
            Labels(column, -row, Steps(texts, at), size=16 if m < 4 else 12),
        ],
        bare=True,
        note=Steps([f"first {m} of {d}" * (d > m), "reconstructed"], at == 4),
    )


def scree_panel(fit: FitResult, still: bool = False) -> Panel:
    """Each feature's share of the variance and then each component's; if `still`, the last step alone."""
    X, final = fit.problem.X, fit.run.final
    m = min(len(final.eigenvalues), MAX_BARS)
    places, steps = np.arange(1, m + 1), np.arange(RECONSTRUCT if still else DATA, RECONSTRUCT + 1)
    spreads = [X.var(axis=0) * fit.problem.scaler.scale**2, X.var(axis=0), final.eigenvalues]
    at = np.searchsorted([CENTRE, EIGENVECTORS], steps, side="right")
    shares = np.array([100 * spread[:m] / spread.sum() for spread in spreads])[at]
    found = int(np.argmax(steps >= EIGENVECTORS))
    x, y = corners(places - 0.3, places + 0.3, 0.0, shares)
    axis = Axis("", 0.4, m + 0.6, ticks={})
    features = (
        [shortened(name, 36 // m) for name in fit.problem.names[:m]] if m <= 6 else list(map(str, places))
    )
    names = Steps([features, [f"PC {j}" if m <= 6 else str(j) for j in places]], at == 2)
    running = np.cumsum(shares[-1])
    texts = [[percent(s / 100) if m <= 6 else f"{s:.0f}" for s in row] for row in shares]
    return Panel(
        "Explained variance",
        axis,
        Axis("", -18, 118, ticks={0.0: "0", 50.0: "50%", 100.0: "100%"}),
        [
            Lines(
                x[0],
                Tween(y),
                color=Steps(np.where((at[:, None] == 2) & (places <= final.kept), ACCENT, MUTED)),
                fill=0.8,
                width=0,
            ),
            Lines(places, running, color=INK, width=1.5, dash="dot", since=found),
            Points(
                places,
                running,
                size=6,
                since=found,
                tips=[f"Cumulative: {percent(s / 100)}" for s in running],
            ),
            Labels(places, -9.0, names, size=12),
            Labels(places, Tween(shares), Steps(texts), shift=(0, -11), size=12),
        ],
        note=Steps(["", f"{percent(final.explained_variance_ratio.sum())} kept"], at == 2),
    )


def components_scene(fit: FitResult) -> Scene:
    problem, final = fit.problem, fit.run.final
    d, shares = problem.X.shape[1], final.eigenvalues / final.eigenvalues.sum()
    heaviest = int(np.abs(final.axes[0]).argmax())
    needed = min(int(np.searchsorted(np.cumsum(shares), 0.95)) + 1, len(shares))
    caption = Caption(
        f"The first two components explain {percent(shares[:2].sum())} of the variance of the {d} features. "
        f"To keep at least 95%, you need {count(needed, 'component')}. The feature with the largest weight "
        f"in PC 1 is {problem.names[heaviest]}.",
        "ratio_{j} = λ_{j} / Σ_{i} λ_{i}",
        "ratio_{1} = "
        + worked("{} / {}", final.eigenvalues[0], final.eigenvalues.sum(), equals=shares[0], as_percent=True),
    )
    return Scene([_biplot(fit, shares), scree_panel(fit, still=True), _loadings(fit)], [caption], ending="")


def component_records(fit: FitResult) -> Records:
    X, final = fit.problem.X, fit.run.final
    Z = (X - final.mean) @ final.axes[:3].T
    facts = [measured(f"PC {j + 1}", z) for j, z in enumerate(Z.T)]
    if final.kept < X.shape[1]:
        lost = np.linalg.norm(X - final.reconstruct(final.transform(X)), axis=1)
        facts.append(measured(in_model_units(fit.problem, "Reconstruction error"), lost))
    return records(fit.problem, facts)


def _biplot(fit: FitResult, shares: Floats) -> Panel:
    problem, final = fit.problem, fit.run.final
    Z, loadings = (problem.X - final.mean) @ final.axes[:2].T, final.axes[:2].T
    left, right, bottom, top = bounds_around(np.vstack([Z, -0.7 * Z]))
    lengths = np.linalg.norm(loadings, axis=1)
    shown = np.argsort(-lengths)[:MAX_ARROWS]
    shown = shown[lengths[shown] > 0.1 * lengths.max()]
    tips = loadings[shown] * 0.8 * min(-bottom, top) / lengths.max()
    heights, rightwards = 1.06 * tips[:, 1], tips[:, 0] > 0
    order = np.argsort(heights)
    for i, above in enumerate(order):  # names of columns that point the same way are stacked
        for below in order[:i]:
            if rightwards[above] == rightwards[below]:
                heights[above] = max(heights[above], heights[below] + 0.065 * (top - bottom))
    names = np.array([shortened(problem.names[j], 24) for j in shown])
    return Panel(
        "The first two components",
        Axis(f"PC 1 ({percent(shares[0])})", left, right),
        Axis(f"PC 2 ({percent(shares[1])})", bottom, top),
        [
            dots(Z, color=point_colors(problem), opacity=0.6, rows=np.arange(len(Z))),
            segments(np.zeros(2), tips, color=INK, arrow=True),
            Labels(tips[:, 0], heights, np.where(rightwards, names, ""), align="left", shift=(4, -9)),
            Labels(tips[:, 0], heights, np.where(rightwards, "", names), align="right", shift=(-4, -9)),
        ],
        equal=True,
        legend=[*data_keys(problem), Key("a feature’s direction", INK, "line")],
        note=f"PC 1 explains {percent(shares[0])}",
        records=component_records(fit),
    )


def _loadings(fit: FitResult) -> TablePanel:
    final = fit.run.final
    loadings = final.axes[: min(max(final.kept, 2), MAX_LOADINGS)].T
    return TablePanel(
        "Loadings",
        ["Feature", *(f"PC {j + 1}" for j in range(loadings.shape[1]))],
        [
            [name, *(num(round(weight, 3)) for weight in row)]
            for name, row in zip(fit.problem.names, loadings, strict=False)
        ],
        [
            (i, j + 1, POSITIVE if loadings[i, j] > 0 else NEGATIVE)
            for i, j in np.argwhere(abs(loadings) > 0.4)
        ],
        note="each feature’s weight",
    )
