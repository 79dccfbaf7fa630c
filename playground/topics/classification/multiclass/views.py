"""One-vs-rest, one-vs-one and output codes: each binary problem, then the regions that they make together."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.algorithms.multiclass.schemes import OneVsRest, OutputCodes
from playground.arrays import Floats, Ints
from playground.scene.colors import ACCENT, FAINT, INK, MUTED
from playground.scene.comparison import frozen
from playground.scene.curves import axis_around
from playground.scene.facts import all_points, predicted_class
from playground.scene.fields import Grid, class_field, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Field, Layer, Points, Steps
from playground.scene.panels import Axis, Caption, Key, Panel, Scene, TablePanel
from playground.scene.plane import data_keys, data_panel, data_points, marker_size, training_dots
from playground.scene.query_point import bars_panel, drag_grid, query_controls, query_point
from playground.topics.classification.multiclass.captions import SchemeCaptions, problem_name, undecided
from playground.wording import count, percent

MAX_THUMBNAILS = 11
FLAT: dict[str, Any] = {"tint": (0.22, 0.22), "border": 1.2}
SIGNS = {1: "+1", -1: "−1", 0: ""}


class SchemePlots:
    """A scheme's timeline: the data, each of L problems, the plain vote, and the vote with ties broken."""

    def __init__(self, fit: FitResult) -> None:
        self.fit, self.problem, self.scheme = fit, fit.problem, fit.run.algorithm
        self.code = fit.run.final.code
        self.n_classes, self.n_problems = self.code.shape
        self.palette = self.problem.palette[: self.n_classes]
        self.grid = Grid(self.problem.bounds, *((126, 90) if self.n_problems <= 10 else (84, 60)))
        self.outputs = self.outputs_at(self.grid.points)
        # For drawing, each classifier at a common scale: a hesitant one would otherwise get a jagged border.
        self.scaled = 4 * self.outputs / (np.abs(self.outputs).mean(axis=1, keepdims=True) + 1e-300)
        self.at = (np.arange(self.n_problems + 3) - 1).clip(0, self.n_problems - 1)  # each step's problem

    def outputs_at(self, X: Floats) -> Floats:
        return self.scheme.outputs(self.fit.run.final, X)

    def side_color(self, column: Ints, side: int) -> int:
        (members,) = np.nonzero(column == side)
        if len(members) == 1:
            return int(self.palette[members[0]])
        return ACCENT if side > 0 and len(members) < len(column) - 1 else MUTED

    def regions(self, labels: Ints, lead: Any, **style: Any) -> Field:
        """Flat regions. The nearest binary boundary places their borders between the grid's nodes."""
        room = 3 * np.minimum(np.abs(self.scaled).min(axis=0), lead) + 1e-9
        scores = (labels[:, None] == np.arange(self.n_classes + 2)).astype(np.float32) * room[:, None]
        return class_field(self.grid, scores, [*self.palette, FAINT, INK], **FLAT, **style)

    def layers(self) -> list[Layer]:
        L, K, at = self.n_problems, self.n_classes, self.at
        colors = np.array([[self.side_color(column, side) for side in (-1, 1)] for column in self.code.T])
        votes = self.scheme.votes(self.code, self.outputs)
        totals = self.scheme.combine(self.code, self.outputs)
        unclear = np.where(votes.max(axis=1) == 0, K, K + 1)
        return [
            signed_field(
                self.grid, self.scaled, Steps(colors, at), at=at, since=1, until=L + 1, tint=(0.1, 0.26)
            ),
            self.regions(
                np.where(undecided(votes), unclear, votes.argmax(axis=1)), np.inf, since=L + 1, until=L + 2
            ),
            self.decided(totals, since=L + 2),
        ]

    def decided(self, totals: Floats, **style: Any) -> Field:
        lead = np.diff(np.sort(totals, axis=1))[:, -1]
        near = np.percentile(lead, 10) or 1
        if isinstance(self.scheme, OneVsRest):  # its totals are smooth, so they place the borders themselves
            return class_field(self.grid, totals / near, self.palette, **FLAT, **style)
        return self.regions(totals.argmax(axis=1), lead / near, **style)

    def main_panel(self, **options: Any) -> Panel:
        problem, L, at = self.problem, self.n_problems, self.at
        sides = self.code.T[:, problem.y]
        colors = np.array(
            [[self.side_color(column, s) if s else MUTED for s in column] for column in self.code.T]
        )
        size = marker_size(len(problem.X) + len(problem.X_test))
        # Within a problem, a point keeps its class's shape and takes its side's colour.
        relabelled = training_dots(
            problem,
            color=Steps(colors[:, problem.y], at),
            symbol=problem.palette[problem.y],
            size=Steps(np.where(sides == 0, 3, round(size)), at),
            since=1,
            until=L + 1,
        )
        score = ", ".join(f"{part} {percent(share)}" for part, share in self.fit.accuracies.items())
        names = [f"f{n}: {problem_name(problem, column)}" for n, column in enumerate(self.code.T, 1)]
        unclear = [Key("tie", INK, "area")]
        if isinstance(self.scheme, OneVsRest):
            unclear = [Key("no class chosen", FAINT, "area"), Key("several chosen", INK, "area")]
        return data_panel(
            problem,
            "Decision regions",
            [*self.layers(), *data_points(problem, until=1), relabelled, *data_points(problem, since=L + 1)],
            [predicted_class(problem, self.fit.run.predict(all_points(problem)))],
            legend=[*data_keys(problem), *unclear, Key("query (drag it)", INK, "hollow")],
            note=Steps(["", *names, "answers combined", f"accuracy: {score}"]),
            **options,
        )

    def heights(self, outputs: Floats) -> Floats:
        """What the bars show, after the classifiers that gave these outputs."""
        if isinstance(self.scheme, OneVsRest):
            return np.pad(outputs.T, ((0, 0), (0, self.n_classes - len(outputs))))
        votes = self.scheme.votes(self.code, outputs)
        return len(outputs) - votes if isinstance(self.scheme, OutputCodes) else votes

    def tally_panel(self, at_query: Floats, verdicts: list[str]) -> Panel:
        L = self.n_problems
        heights = np.array([self.heights(at_query[:n])[0] for n in (*range(L + 1), L, L)])
        dragged = self.heights(self.outputs_at(drag_grid(self.problem).points))
        if isinstance(self.scheme, OneVsRest):
            title = "Scores at the query"
            y = axis_around("", [*np.percentile(dragged, [20, 97]), *heights[-1]], zero=True)
        else:
            title = (
                "Hamming distance at the query"
                if isinstance(self.scheme, OutputCodes)
                else "Votes at the query"
            )
            y = Axis("", -0.15, max(dragged.max(), heights.max()) + 0.3, whole=True)
        return bars_panel(self.problem, title, y, heights, dragged, [""] * (L + 1) + verdicts)

    def code_panel(self, at_query: Floats) -> TablePanel:
        """The query's answers come first, so that they stay in view however many classes there are."""
        L = self.n_problems
        said = np.where(at_query[:, 0] > 0, 1, -1)
        words = [
            [name, *(SIGNS[s] for s in row)]
            for name, row in zip(self.problem.classes, self.code, strict=True)
        ]
        backed = (self.code == said) & ((said > 0) | (not isinstance(self.scheme, OneVsRest)))
        if isinstance(self.scheme, OutputCodes):
            tinted = [(k + 1, n + 1, ACCENT) for k, n in np.argwhere(~backed).tolist()]
            note = "shaded: differs from the query"
        else:
            tinted = [(k + 1, n + 1, int(self.palette[k])) for k, n in np.argwhere(backed).tolist()]
            note = "shaded: chosen" if isinstance(self.scheme, OneVsRest) else "shaded: gets the vote"
        at = np.arange(L + 3).clip(0, L)
        rows = [[["Query", *(SIGNS[s] for s in said[:n]), *[""] * (L - n)], *words] for n in range(L + 1)]
        marks = [[mark for mark in tinted if mark[1] <= n] for n in range(L + 1)]
        header = ["", *(f"f{n + 1}" for n in range(L))]
        return TablePanel("Code matrix", header, Steps(rows, at), Steps(marks, at), note)


def combining_scene(fit: FitResult) -> Scene:
    plots = SchemePlots(fit)
    at_query = plots.outputs_at(query_point(fit))
    texts = SchemeCaptions(fit, at_query)
    panels: list[Panel | TablePanel] = [
        plots.main_panel(**query_controls(fit)),
        plots.code_panel(at_query),
        plots.tally_panel(at_query, texts.verdicts()),
    ]
    return Scene(
        panels,
        texts.captions(),
        main_share=0.58,
        pace=max(0.7, plots.n_problems / 12),
        run_steps=[None, *fit.run.steps, None, None],
    )


def problems_scene(fit: FitResult) -> Scene:
    plots = SchemePlots(fit)
    main, L = replace(plots.main_panel(), legend=(), note=""), plots.n_problems
    layers = [replace(layer, size=4) if isinstance(layer, Points) else layer for layer in main.layers]
    main = replace(main, layers=layers, bare=True, drawable=False)
    panels = [replace(frozen(main, L + 2), title="Combined")]
    for n, column in enumerate(plots.code.T[:MAX_THUMBNAILS], 1):
        panels.append(replace(frozen(main, n), title=f"f{n}: {problem_name(fit.problem, column)}"))
    which = "each" if L <= MAX_THUMBNAILS else f"the first {MAX_THUMBNAILS}"
    classifiers = count(L, "binary classifier")
    sentence = f"The first plot shows the combined prediction. The others show {which} of the {classifiers}."
    return Scene(panels, [Caption(sentence)], layout="grid")
